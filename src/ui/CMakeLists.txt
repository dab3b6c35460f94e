tumbler_module(ui
  SOURCES draw_list.cpp font.cpp font_set.cpp font_system.cpp glyph_atlas.cpp language_code.cpp language_table.cpp
          localization_system.cpp number_rules.cpp system_font.cpp typesetter.cpp unicode.cpp
  USES ecs reflect input scene assets appearance
  PACKAGES Freetype HarfBuzzLibrary IcuCommon IcuI18n
  PRIVATE Freetype::Freetype HarfBuzzLibrary::HarfBuzzLibrary IcuI18n::IcuI18n IcuCommon::IcuCommon)

if(TARGET tumbler_ui)
  add_subdirectory(widgets)
endif()
