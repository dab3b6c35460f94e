target_sources(tumbler_ui PRIVATE
  accessibility_system.cpp field_reader.cpp focus.cpp key_list.cpp setting.cpp ui_input.cpp ui_system.cpp
  widget_assets.cpp widget_layout.cpp widget_painter.cpp widget_tree.cpp)
