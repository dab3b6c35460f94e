tumbler_module(audio
  SOURCES acoustics.cpp audio_engine.cpp output.cpp reverb.cpp sound_bank.cpp update_system.cpp voice.cpp
  USES ecs reflect scene assets appearance
  PACKAGES OpenALSoft
  PRIVATE OpenALSoft::OpenALSoft)

if(TARGET tumbler_audio)
  add_library(tumbler_audio_native INTERFACE)
  add_library(tumbler::audio_native ALIAS tumbler_audio_native)
  set_target_properties(tumbler_audio_native PROPERTIES EXPORT_NAME audio_native)
  target_link_libraries(tumbler_audio_native INTERFACE tumbler_audio OpenALSoft::OpenALSoft)
  set_property(GLOBAL PROPERTY TUMBLER_audio_EXTRAS tumbler_audio_native)
endif()
