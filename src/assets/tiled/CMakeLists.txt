target_sources(tumbler_assets PRIVATE register.cpp)
