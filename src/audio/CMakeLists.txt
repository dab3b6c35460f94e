tumbler_module(audio
  SOURCES acoustics.cpp audio_engine.cpp output.cpp reverb.cpp sound_bank.cpp update_system.cpp voice.cpp
  USES ecs reflect scene assets appearance
  PACKAGES OpenALSoft
  PRIVATE OpenALSoft::OpenALSoft
  NATIVE OpenALSoft::OpenALSoft)
