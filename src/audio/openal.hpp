#pragma once

// OpenAL Soft exports its extensions' functions, so none has to be looked up.
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

namespace tumbler::detail {

/// Makes a context, which may be null, this thread's own until the end of the scope. Every al call needs one.
class AudioContextScope {
 public:
  explicit AudioContextScope(ALCcontext* context) : m_isSet(context != nullptr) {
    if (!m_isSet) return;
    m_previous = alcGetThreadContext();
    alcSetThreadContext(context);
  }
  AudioContextScope(const AudioContextScope&) = delete;
  AudioContextScope& operator=(const AudioContextScope&) = delete;
  ~AudioContextScope() {
    if (m_isSet) alcSetThreadContext(m_previous);
  }

 private:
  bool m_isSet;
  ALCcontext* m_previous = nullptr;
};

}  // namespace tumbler::detail
