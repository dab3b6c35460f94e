#pragma once

#include <array>
#include <optional>
#include <span>

#include <tumbler/audio/audio_engine.hpp>

#include "openal.hpp"

namespace tumbler::detail {

/// Two reverbs, so that one room can fade into the next while each keeps its own tail. Every call, and the
/// constructor and destructor, need the context.
class ReverbSlots {
 public:
  static constexpr int kCount = 2;

  ReverbSlots();
  ReverbSlots(const ReverbSlots&) = delete;
  ReverbSlots& operator=(const ReverbSlots&) = delete;
  ~ReverbSlots();

  void Set(std::span<const SoundReverb> reverbs);
  /// Sends a source to the reverbs, or to none.
  void Connect(ALuint source, bool isWet) const;

 private:
  struct Slot {
    ALuint id = 0;
    std::optional<SoundReverb> reverb;
    bool isWanted = false;
  };

  void Load(Slot& slot, const SoundReverb& reverb) const;

  std::array<Slot, kCount> m_slots;
  ALuint m_effect = 0;
  ALCint m_sends = 0;  ///< The user's OpenAL settings may allow fewer than kCount.
};

}  // namespace tumbler::detail
