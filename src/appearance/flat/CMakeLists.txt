target_sources(tumbler_appearance PRIVATE register.cpp scene_draft.cpp scrolling.cpp sprite_animator.cpp tile_collision.cpp
                                          tiled_properties.cpp tiled_scene.cpp tilemap.cpp)
