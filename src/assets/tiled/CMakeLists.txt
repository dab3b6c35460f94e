target_sources(tumbler_assets PRIVATE cells.cpp element.cpp json.cpp objects.cpp packing.cpp reader.cpp tilesets.cpp xml.cpp)
