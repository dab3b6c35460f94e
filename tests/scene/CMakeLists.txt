tumbler_tests(scene
  SOURCES area_test.cpp hierarchy_test.cpp labels_test.cpp math_test.cpp random_test.cpp spline_test.cpp
          time_of_day_test.cpp transform_test.cpp trigger_test.cpp tween_test.cpp weather_test.cpp wind_test.cpp
          world_origin_test.cpp)
