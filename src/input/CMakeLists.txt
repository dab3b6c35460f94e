tumbler_module(input
  SOURCES action_mapper.cpp describe.cpp input.cpp input_action_system.cpp local_input.cpp
  USES ecs reflect state
  PACKAGES glm
  PUBLIC glm::glm-header-only)
