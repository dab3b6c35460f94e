#pragma once

// OpenAL's own objects, for experts. Link tumbler::audio_native, which brings OpenAL's headers and library.
//
// The engine never makes its context current for longer than one of its own calls, so use
// alcSetThreadContext around yours. Leave the listener alone: the engine places its sounds relative to it.

#include <AL/al.h>
#include <AL/alc.h>

#include <tumbler/audio/audio_engine.hpp>

namespace tumbler {

struct NativeAudio {
  /// Opens the output if need be, and is null if there is none. Good until the engine dies or loses its
  /// device.
  [[nodiscard]] static ALCcontext* GetContext(AudioEngine& engine);
};

}  // namespace tumbler
