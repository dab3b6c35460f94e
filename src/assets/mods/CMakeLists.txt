target_sources(tumbler_assets PRIVATE choices.cpp load_order.cpp manifest.cpp mod_files.cpp mod_system.cpp needs.cpp
                                      settings_file.cpp)
