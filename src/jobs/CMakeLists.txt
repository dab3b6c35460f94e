tumbler_module(jobs
  SOURCES job_system.cpp shared_loop.cpp
  USES ecs
  PACKAGES Threads Taskflow
  PUBLIC Threads::Threads
  HEADERS_OF Taskflow::Taskflow)
