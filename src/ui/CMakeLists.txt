tumbler_module(ui
  SOURCES draw_list.cpp font.cpp font_system.cpp glyph_atlas.cpp system_font.cpp
  USES ecs reflect input scene assets appearance
  PACKAGES Freetype HarfBuzzLibrary
  PRIVATE Freetype::Freetype HarfBuzzLibrary::HarfBuzzLibrary)

if(TARGET tumbler_ui)
  add_subdirectory(widgets)
endif()
