tumbler_module(scene
  SOURCES area.cpp describe.cpp ease.cpp error_log.cpp family.cpp frame.cpp hierarchy.cpp hierarchy_system.cpp
          labels.cpp math.cpp module.cpp random.cpp rotation.cpp shift.cpp spline.cpp spline_cache.cpp
          spline_follower.cpp time_of_day.cpp transform.cpp trigger.cpp tween.cpp tween_field.cpp
          volume_grid.cpp weather.cpp wind.cpp world_origin.cpp
  USES ecs reflect
  PACKAGES glm
  PUBLIC glm::glm-header-only)
