tumbler_module(render
  SOURCES buffer.cpp debug_lines.cpp debug_shapes.cpp deformer.cpp device.cpp frame_times.cpp game_window.cpp
          gpu_mesh.cpp graphics_engine.cpp input_devices.cpp instance_table.cpp lighting_system.cpp
          material_system.cpp mesh_cache.cpp mesh_scene.cpp orbit_camera.cpp pass_runner.cpp patches.cpp pipeline.cpp
          pose_tracker.cpp quads.cpp reactive_systems.cpp render_system.cpp render_view.cpp scene_decals.cpp
          scene_effects.cpp scene_foliage.cpp scene_inputs.cpp scene_sky.cpp scene_terrain.cpp scene_text.cpp
          scene_views.cpp scene_water.cpp scenery.cpp shadow_plan.cpp shelter.cpp texture_system.cpp video.cpp passes/air_pass.cpp
          passes/color_filter.cpp passes/cull_pass.cpp passes/decal_pass.cpp passes/drawers.cpp passes/flat_passes.cpp
          passes/landscape_passes.cpp passes/light_pass.cpp passes/opaque_pass.cpp passes/post_effect.cpp
          passes/shadow_pass.cpp passes/sky_passes.cpp passes/tone_map_pass.cpp passes/transparent_pass.cpp
          flat/flat_camera.cpp flat/flat_scene.cpp flat/flat_view_drawer.cpp flat/sprite_list.cpp
          flat/sprite_render_system.cpp flat/tilemap_render_system.cpp
  USES ecs reflect state input scene assets appearance physics animation ai ui
  PACKAGES SDL3 Glslc
  PRIVATE SDL3::SDL3
  NATIVE SDL3::SDL3)

if(TARGET tumbler_render)
  set(shaders bloom.frag color_filter.frag cull.comp cull_reset.comp decal_copy.frag depth.frag depth_cutout.frag flat.frag flat.vert
              masked.frag mesh.vert placeholder.frag quad.frag quad.vert screen.vert sky.frag sky_light.frag
              solid.frag sprite.frag sprite.vert terrain.frag terrain.vert tone_map.frag water.frag water.vert)
  list(TRANSFORM shaders PREPEND shaders/)
  tumbler_shaders(tumbler_render NAMESPACE tumbler::detail::shaders FILES ${shaders})

  # SDL's structures are meant to be left zero where they are not given.
  target_compile_options(tumbler_render PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wno-missing-field-initializers>)
endif()
