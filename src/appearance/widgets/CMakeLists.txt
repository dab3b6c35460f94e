target_sources(tumbler_appearance PRIVATE register.cpp)
