#include "player.hpp"

#include <algorithm>
#include <cmath>

#include "scene/shared/checks.hpp"

namespace tumbler::detail {
namespace {

constexpr float kFastestPlayback = 1e6f;

void MixBones(PoseComponent& pose, const PoseComponent& other, float share, std::size_t first,
              std::size_t end) {
  for (std::size_t bone = first; bone < end; ++bone) {
    if (pose.bones[bone] != other.bones[bone])
      pose.bones[bone] = Mix(pose.bones[bone], other.bones[bone], share);
  }
}

void MixMorphs(PoseComponent& pose, const PoseComponent& other, float share, std::size_t first,
               std::size_t end) {
  for (std::size_t i = first; i < end; ++i)
    pose.morphWeights[i] += share * (other.morphWeights[i] - pose.morphWeights[i]);
}

bool Holds(const AnimationCondition& condition, float value) {
  switch (condition.test) {
    case AnimationCondition::Test::Above:
      return value > condition.value;
    case AnimationCondition::Test::Below:
      return value < condition.value;
    case AnimationCondition::Test::Equals:
      return value == condition.value;
    case AnimationCondition::Test::Trigger:
      break;
  }
  return value != 0.0f;
}

bool IsTrigger(const AnimationCondition& condition) {
  return condition.test == AnimationCondition::Test::Trigger;
}

}  // namespace

const AnimationStateMachine* GetStateMachine(const World& world, const std::string& name) {
  if (name.empty()) return nullptr;
  const auto* machines = world.TryGetResource<AnimationStateMachines>();
  if (machines == nullptr) FailUnknown("state machine", name, {});
  return &GetNamed(machines->byName, name, "state machine");
}

glm::vec3 ClipPlayer::Play(float seconds) {
  AnimationController& base = m_controller;
  RequireFinite(base.blendFactor, "blendFactor");
  RequireRange(base.fadeDuration, 0.0f, kLargest, "fadeDuration");
  if (!base.isPlaying) seconds = 0.0f;
  for (const std::string& fault : m_rig.GetFaults()) m_work.errors.Add(m_world, m_entity, fault);
  if (!base.rootMotionBone.empty())
    m_work.errors.Try(m_world, m_entity, [&] { m_rootBone = m_rig.GetBone(base.rootMotionBone); });

  m_work.local = m_rig.GetLocalRest();
  Run({base.currentAnimation, base.time, base.playback, base.stateMachine, base.playbackSpeed, base.loop,
       true, false},
      seconds);
  std::swap(m_work.local, m_work.layer);
  for (AnimationLayer& layer : base.layers) {
    m_work.errors.Try(m_world, m_entity, [&] {
      Run({layer.currentAnimation, layer.time, layer.playback, layer.stateMachine, layer.playbackSpeed,
           layer.loop, false, layer.isAdditive},
          seconds);
      MixIn(layer);
    });
  }
  for (const auto& entry : base.morphWeights) {
    m_work.errors.Try(m_world, m_entity, [&] {
      RequireFinite(entry.second, "a morph weight");
      for (const std::size_t place : m_rig.GetMorphs(entry.first))
        m_work.local.morphWeights[place] = entry.second;
    });
  }
  return m_travel;
}

/// Leaves in `layer` what the channel makes of `local`.
void ClipPlayer::Run(const Channel& channel, float seconds) {
  RequireRange(channel.speed, -kFastestPlayback, kFastestPlayback, "playbackSpeed");
  RequireFinite(channel.time, "time");
  m_machine = nullptr;
  m_work.errors.Try(m_world, m_entity, [&] { m_machine = GetStateMachine(m_world, channel.stateMachine); });
  FollowWrites(channel);
  if (m_machine != nullptr) m_work.errors.Try(m_world, m_entity, [&] { TakeTransition(channel); });

  AnimationPlayback& playback = channel.playback;
  float& weight = playback.current.weight;
  weight = playback.fadeDuration > 0.0f && weight >= 0.0f ? weight + seconds / playback.fadeDuration : 1.0f;
  if (!(weight < 1.0f) || playback.fading.empty()) {
    weight = 1.0f;
    playback.fading.clear();
  }

  m_sampledWeight = 0.0f;
  const auto play = [&](Track& track, float share) {
    Blend blend;
    m_work.errors.Try(m_world, m_entity, [&] { blend = Resolve(track); });
    const Stride stride = Advance(track, blend, seconds * channel.speed);
    Sample(channel, blend, stride, share);
    return std::pair(blend, stride);
  };
  for (Track& track : playback.fading) play(track, std::clamp(track.weight, 0.0f, 1.0f) * (1.0f - weight));
  const auto [blend, stride] = play(playback.current, weight);
  if (m_sampledWeight == 0.0f) m_work.layer = m_work.local;

  SendEvents(blend, stride);
  // A pose with no length ends as soon as it has played.
  const bool ends = stride.ends || (blend.duration == 0.0f && seconds != 0.0f && !playback.hasEnded);
  if (ends && !blend.loop && !channel.animation.empty())
    m_work.finishes.push_back({m_entity, channel.animation});
  playback.hasEnded = playback.hasEnded || ends || stride.wraps != 0.0f;
  channel.time = playback.current.time;
}

void ClipPlayer::FollowWrites(const Channel& channel) {
  AnimationPlayback& playback = channel.playback;
  Track& current = playback.current;
  if (m_machine != nullptr && channel.animation.empty()) channel.animation = m_machine->start;
  const bool isSought = channel.time != current.time;
  if (channel.animation != current.animation) {
    if (playback.hasStarted) StartFade(playback, m_controller.isPlaying ? m_controller.fadeDuration : 0.0f);
    current.animation = channel.animation;
    if (!isSought) channel.time = GetStartTime(channel);
  }
  playback.hasStarted = true;
  playback.hasEnded = playback.hasEnded && !isSought;
  current.time = channel.time;
  current.loop = channel.loop;
  if (!channel.isBase) return;
  current.blendAnimation = m_controller.blendAnimation;
  current.blendFactor = m_controller.blendFactor;
}

/// Backwards, one that does not loop starts at its end.
float ClipPlayer::GetStartTime(const Channel& channel) const {
  const AnimationState* state = FindState(channel.animation);
  const bool loops = state != nullptr ? state->loop : channel.loop;
  return !loops && channel.speed * (state != nullptr ? state->speed : 1.0f) < 0.0f ? kLargest : 0.0f;
}

const AnimationState* ClipPlayer::FindState(const std::string& name) const {
  if (m_machine == nullptr) return nullptr;
  const auto found = m_machine->states.find(name);
  return found != m_machine->states.end() ? &found->second : nullptr;
}

const SampledClip* ClipPlayer::FindClip(const std::string& name) const {
  const SampledClip* clip = nullptr;
  if (!name.empty()) m_work.errors.Try(m_world, m_entity, [&] { clip = &m_rig.GetClip(name); });
  return clip;
}

void ClipPlayer::StartFade(AnimationPlayback& playback, float duration) {
  constexpr std::size_t kMostFading = 4;
  std::vector<Track>& fading = playback.fading;
  for (Track& track : fading) track.weight *= 1.0f - playback.current.weight;
  fading.push_back(playback.current);
  if (fading.size() > kMostFading) fading.erase(std::ranges::min_element(fading, {}, &Track::weight));
  playback.current.weight = 0.0f;
  playback.fadeDuration = duration;
  playback.hasEnded = false;
}

float ClipPlayer::GetParameter(const std::string& name) const {
  const auto found = m_controller.parameters.find(name);
  if (found == m_controller.parameters.end()) return 0.0f;
  if (!std::isfinite(found->second)) Fail({"the parameter \"", name, "\" is not finite"});
  return found->second;
}

bool ClipPlayer::Allows(const AnimationTransition& transition, const Channel& channel) const {
  const bool isFromHere =
      transition.from.empty()
          ? transition.to != channel.animation || std::ranges::any_of(transition.when, IsTrigger)
          : std::ranges::find(transition.from, channel.animation) != transition.from.end();
  if (!isFromHere || !std::ranges::all_of(transition.when, [this](const AnimationCondition& condition) {
        return Holds(condition, GetParameter(condition.parameter));
      }))
    return false;
  if (transition.exitTime <= 0.0f || channel.playback.hasEnded) return true;
  const Blend blend = Resolve(channel.playback.current);
  const float played = blend.rate * channel.speed < 0.0f ? blend.duration - channel.time : channel.time;
  return played >= transition.exitTime * blend.duration;
}

void ClipPlayer::TakeTransition(const Channel& channel) {
  for (const AnimationTransition& transition : m_machine->transitions) {
    if (!Allows(transition, channel)) continue;
    GetNamed(m_machine->states, transition.to, "state");
    for (const AnimationCondition& condition : transition.when) {
      if (IsTrigger(condition)) m_controller.parameters[condition.parameter] = 0.0f;
    }
    StartFade(channel.playback, transition.duration);
    channel.playback.current.animation = channel.animation = transition.to;
    channel.playback.current.time = GetStartTime(channel);
    return;
  }
}

ClipPlayer::Blend ClipPlayer::Resolve(const Track& track) const {
  if (const AnimationState* state = FindState(track.animation)) return ResolveState(*state);
  const float share = track.blendAnimation.empty() ? 0.0f : track.blendFactor;
  Blend blend = MakeBlend(track.animation, track.blendAnimation, share,
                          track.animation.empty() ? track.blendAnimation : track.animation);
  blend.loop = track.loop;
  return blend;
}

ClipPlayer::Blend ClipPlayer::ResolveState(const AnimationState& state) const {
  RequireRange(state.speed, -kFastestPlayback, kFastestPlayback, "a state's speed");
  Blend blend;
  if (state.blend.empty()) {
    blend = MakeBlend(state.clip, state.clip, 0.0f, state.clip);
  } else {
    const float value = GetParameter(state.parameter);
    std::size_t after = 0;
    while (after + 1 < state.blend.size() && state.blend[after].at <= value) ++after;
    const AnimationState::BlendPoint& low = state.blend[after - std::min<std::size_t>(after, 1)];
    const AnimationState::BlendPoint& high = state.blend[after];
    blend = MakeBlend(low.clip, high.clip, high.at > low.at ? (value - low.at) / (high.at - low.at) : 0.0f,
                      state.blend.front().clip);
  }
  blend.rate *= state.speed;
  blend.loop = state.loop;
  return blend;
}

ClipPlayer::Blend ClipPlayer::MakeBlend(const std::string& first, const std::string& second, float share,
                                        const std::string& reference) const {
  share = share > 0.0f ? std::min(share, 1.0f) : 0.0f;
  Blend blend{{Blend::Part{nullptr, &first, 1.0f - share}, Blend::Part{nullptr, &second, share}}};
  // A cycle takes the mean of the lengths of the clips that have any.
  float length = 0.0f;
  float timedShare = 0.0f;
  for (Blend::Part& part : blend.parts) {
    part.clip = FindClip(*part.name);
    if (part.clip == nullptr) continue;
    length += part.share * part.clip->GetDuration();
    timedShare += part.clip->GetDuration() > 0.0f ? part.share : 0.0f;
  }
  if (length == 0.0f) return blend;
  length /= timedShare;
  const SampledClip* pacer = reference == first ? blend.parts[0].clip : FindClip(reference);
  blend.duration = pacer != nullptr ? pacer->GetDuration() : 0.0f;
  if (blend.duration == 0.0f) blend.duration = 1.0f;
  blend.rate = blend.duration / length;
  return blend;
}

float ClipPlayer::Blend::GetClipTime(const Part& part, float time) const {
  return duration > 0.0f ? time * (part.clip->GetDuration() / duration) : 0.0f;
}

ClipPlayer::Stride ClipPlayer::Advance(Track& track, const Blend& blend, float seconds) {
  const float step = std::clamp(seconds * blend.rate, -kLargest, kLargest);
  const float duration = blend.duration;
  if (!std::isfinite(track.time)) track.time = 0.0f;
  if (duration == 0.0f) return {};
  const auto wrap = [duration](float time) {
    return std::clamp(time - std::floor(time / duration) * duration, 0.0f, duration);
  };
  Stride stride{.isForward = step >= 0.0f};
  if (blend.loop) {
    stride.from = wrap(track.time);
    stride.wraps = std::floor((stride.from + step) / duration);
    stride.to = wrap(stride.from + step);
  } else {
    stride.from = std::clamp(track.time, 0.0f, duration);
    stride.to = std::clamp(stride.from + step, 0.0f, duration);
    stride.ends = stride.to != stride.from && stride.to == (stride.isForward ? duration : 0.0f);
  }
  track.time = stride.to;
  return stride;
}

/// A stride has its start but not its end, so that each moment is passed once.
bool ClipPlayer::Stride::Passes(float time) const {
  const bool isAfterStart = isForward ? time >= from : time <= from;
  const bool isBeforeEnd = ends || (isForward ? time < to : time > to);
  if (wraps == 0.0f) return isAfterStart && isBeforeEnd;
  return isAfterStart || isBeforeEnd || std::abs(wraps) > 1.0f;
}

void ClipPlayer::SendEvents(const Blend& blend, const Stride& stride) {
  const Blend::Part& main = blend.parts[blend.parts[1].share > blend.parts[0].share ? 1 : 0];
  if (main.clip == nullptr || main.clip->GetDuration() == 0.0f) return;
  const auto send = [&](const std::vector<ClipEvent>& events) {
    for (const ClipEvent& event : events) {
      const float time = event.time * (blend.duration / main.clip->GetDuration());
      if (!stride.Passes(std::min(time, blend.duration)) || event.clip != *main.name) continue;
      m_work.events.push_back({m_entity, event.name, event.clip});
      const auto* pose = m_world.TryGetComponent<Transform>(m_entity);
      if (!event.soundFile.empty())
        m_work.sounds.push_back(
            {event.soundFile, pose != nullptr ? pose->position : glm::vec3(0.0f), event.volume});
    }
  };
  send(m_controller.events);
  if (m_machine != nullptr) send(m_machine->events);
}

void ClipPlayer::Sample(const Channel& channel, const Blend& blend, const Stride& stride, float weight) {
  for (const Blend::Part& part : blend.parts) {
    const float share = weight * part.share;
    if (!(share > 0.0f)) continue;
    const bool isFirst = m_sampledWeight == 0.0f;
    PoseComponent& pose = isFirst ? m_work.layer : m_work.clip;
    pose = m_work.local;
    if (part.clip != nullptr) {
      const float time = blend.GetClipTime(part, stride.to);
      channel.isAdditive ? part.clip->Add(time, pose) : part.clip->Apply(time, pose);
      TakeRootMotion(blend, part, stride, channel.isBase ? share : 0.0f, pose);
    }
    m_sampledWeight += share;
    if (isFirst) continue;
    MixBones(m_work.layer, pose, share / m_sampledWeight, 0, pose.bones.size());
    MixMorphs(m_work.layer, pose, share / m_sampledWeight, 0, pose.morphWeights.size());
  }
}

void ClipPlayer::TakeRootMotion(const Blend& blend, const Blend::Part& part, const Stride& stride,
                                float weight, PoseComponent& pose) {
  if (!m_rootBone) return;
  const std::size_t bone = *m_rootBone;
  const std::optional<glm::vec3> start = part.clip->FindPosition(bone, 0.0f);
  if (!start) return;
  const std::optional<std::size_t> parent = m_rig.GetParent(bone);
  BonePose frame = parent ? m_rig.GetRest()[*parent] : BonePose{};
  frame.position = {};
  const auto getTravel = [&](float time) {
    const glm::vec3 position = part.clip->FindPosition(bone, blend.GetClipTime(part, time)).value_or(*start);
    return frame.TransformPoint(position - *start) * glm::vec3(1.0f, 0.0f, 1.0f);
  };
  const glm::vec3 travel = getTravel(stride.to);
  pose.bones[bone].position -= RelativeTo(frame, BonePose{travel}).position;
  m_travel += weight * (travel - getTravel(stride.from) + stride.wraps * getTravel(blend.duration));
}

void ClipPlayer::MixIn(const AnimationLayer& layer) {
  RequireFinite(layer.weight, "a layer's weight");
  const float weight = std::clamp(layer.weight, 0.0f, 1.0f);
  const std::size_t first = layer.bone.empty() ? 0 : m_rig.GetBone(layer.bone);
  const std::size_t end = layer.bone.empty() ? m_rig.GetCount() : m_rig.GetEnd(first);
  MixBones(m_work.local, m_work.layer, weight, first, end);
  // A mesh's node is seldom below a bone, so a mask leaves morph targets in.
  MixMorphs(m_work.local, m_work.layer, weight, 0, m_work.local.morphWeights.size());
}

}  // namespace tumbler::detail
