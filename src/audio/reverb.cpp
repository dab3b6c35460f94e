#include "reverb.hpp"

#include <AL/efx-presets.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace tumbler::detail {
namespace {

using ReverbZone = AudioReverbZoneComponent;

EFXEAXREVERBPROPERTIES GetPresetProperties(ReverbZone::Preset preset) {
  switch (preset) {
    case ReverbZone::Preset::Generic:
      break;
    case ReverbZone::Preset::Room:
      return EFX_REVERB_PRESET_ROOM;
    case ReverbZone::Preset::Hall:
      return EFX_REVERB_PRESET_CONCERTHALL;
    case ReverbZone::Preset::Cave:
      return EFX_REVERB_PRESET_CAVE;
    case ReverbZone::Preset::Arena:
      return EFX_REVERB_PRESET_ARENA;
    case ReverbZone::Preset::Forest:
      return EFX_REVERB_PRESET_FOREST;
    case ReverbZone::Preset::Underwater:
      return EFX_REVERB_PRESET_UNDERWATER;
  }
  return EFX_REVERB_PRESET_GENERIC;
}

bool IsSameRoom(const SoundReverb& a, const SoundReverb& b) {
  return a.preset == b.preset && a.decayTime == b.decayTime;
}

/// Within limits, with equal rooms as one, and the loudest first.
std::vector<SoundReverb> ChooseReverbs(std::span<const SoundReverb> reverbs, std::size_t most) {
  std::vector<SoundReverb> chosen;
  for (SoundReverb reverb : reverbs) {
    if (!(reverb.level > 0.0f) || std::isnan(reverb.decayTime)) continue;
    reverb.decayTime = std::clamp(reverb.decayTime, ReverbZone::kMinDecayTime, ReverbZone::kMaxDecayTime);
    const auto same =
        std::ranges::find_if(chosen, [&](const auto& other) { return IsSameRoom(reverb, other); });
    if (same == chosen.end()) {
      chosen.push_back(reverb);
    } else {
      same->level += reverb.level;
    }
  }
  std::ranges::sort(chosen, std::ranges::greater(), &SoundReverb::level);
  chosen.resize(std::min(chosen.size(), most));
  return chosen;
}

}  // namespace

ReverbSlots::ReverbSlots() {
  alcGetIntegerv(alcGetContextsDevice(alcGetThreadContext()), ALC_MAX_AUXILIARY_SENDS, 1, &m_sends);
  m_sends = std::clamp(m_sends, 0, kCount);
  alGenEffects(1, &m_effect);
  alEffecti(m_effect, AL_EFFECT_TYPE, AL_EFFECT_EAXREVERB);
  for (Slot& slot : m_slots) {
    alGenAuxiliaryEffectSlots(1, &slot.id);
    alAuxiliaryEffectSloti(slot.id, AL_EFFECTSLOT_AUXILIARY_SEND_AUTO, AL_FALSE);
  }
}

ReverbSlots::~ReverbSlots() {
  for (const Slot& slot : m_slots) alDeleteAuxiliaryEffectSlots(1, &slot.id);
  alDeleteEffects(1, &m_effect);
}

void ReverbSlots::Set(std::span<const SoundReverb> reverbs) {
  const std::span slots = std::span(m_slots).first(static_cast<std::size_t>(m_sends));
  std::vector<SoundReverb> waiting = ChooseReverbs(reverbs, slots.size());
  // A room keeps its slot, and with it its tail. So, failing that, does one whose decay is being changed.
  const auto assign = [&](auto fits) {
    for (Slot& slot : slots) {
      const auto found =
          std::ranges::find_if(waiting, [&](const auto& reverb) { return fits(slot, reverb); });
      if (slot.isWanted || found == waiting.end()) continue;
      Load(slot, *found);
      waiting.erase(found);
    }
  };
  assign([](const Slot& slot, const SoundReverb& to) { return slot.reverb && IsSameRoom(*slot.reverb, to); });
  assign([](const Slot& slot, const SoundReverb& to) {
    return slot.reverb && slot.reverb->preset == to.preset;
  });
  assign([](const Slot&, const SoundReverb&) { return true; });

  for (Slot& slot : slots) {
    if (std::exchange(slot.isWanted, false) || !slot.reverb) continue;
    // It fades for one update. Then it is taken out, since even a silent reverb costs time.
    alAuxiliaryEffectSlotf(slot.id, AL_EFFECTSLOT_GAIN, 0.0f);
    if (std::exchange(slot.reverb->level, 0.0f) != 0.0f) continue;
    alAuxiliaryEffectSloti(slot.id, AL_EFFECTSLOT_EFFECT, AL_EFFECT_NULL);
    slot.reverb.reset();
  }
}

void ReverbSlots::Load(Slot& slot, const SoundReverb& reverb) const {
  if (!slot.reverb || !IsSameRoom(*slot.reverb, reverb)) {
    const EFXEAXREVERBPROPERTIES room = GetPresetProperties(reverb.preset);
    const std::pair<ALenum, float> values[] = {
        {AL_EAXREVERB_DENSITY, room.flDensity},
        {AL_EAXREVERB_DIFFUSION, room.flDiffusion},
        {AL_EAXREVERB_GAIN, room.flGain},
        {AL_EAXREVERB_GAINHF, room.flGainHF},
        {AL_EAXREVERB_DECAY_TIME, reverb.decayTime},
        // Above 1, the treble would outlast the time that was asked for.
        {AL_EAXREVERB_DECAY_HFRATIO, std::min(room.flDecayHFRatio, 1.0f)},
        {AL_EAXREVERB_REFLECTIONS_GAIN, room.flReflectionsGain},
        {AL_EAXREVERB_REFLECTIONS_DELAY, room.flReflectionsDelay},
        {AL_EAXREVERB_LATE_REVERB_GAIN, room.flLateReverbGain},
        {AL_EAXREVERB_LATE_REVERB_DELAY, room.flLateReverbDelay},
        {AL_EAXREVERB_ECHO_TIME, room.flEchoTime},
        {AL_EAXREVERB_ECHO_DEPTH, room.flEchoDepth},
        {AL_EAXREVERB_MODULATION_TIME, room.flModulationTime},
        {AL_EAXREVERB_MODULATION_DEPTH, room.flModulationDepth}};
    for (const auto& [parameter, value] : values) alEffectf(m_effect, parameter, value);
    alEffecti(m_effect, AL_EAXREVERB_DECAY_HFLIMIT, room.iDecayHFLimit);
    alAuxiliaryEffectSloti(slot.id, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(m_effect));
  }
  if (!slot.reverb || slot.reverb->level != reverb.level)
    alAuxiliaryEffectSlotf(slot.id, AL_EFFECTSLOT_GAIN, std::min(reverb.level, 1.0f));
  slot.reverb = reverb;
  slot.isWanted = true;
}

void ReverbSlots::Connect(ALuint source, bool isWet) const {
  for (ALint send = 0; send < m_sends; ++send) {
    const auto slot = static_cast<ALint>(isWet ? m_slots[static_cast<std::size_t>(send)].id : 0);
    alSource3i(source, AL_AUXILIARY_SEND_FILTER, slot, send, AL_FILTER_NULL);
  }
}

}  // namespace tumbler::detail
