#include "sampled_clip.hpp"

#include <algorithm>
#include <utility>

namespace tumbler::detail {
namespace {

using Interpolation = AnimationChannel::Interpolation;

bool IsConstant(const AnimationChannel& channel, std::size_t width) {
  const std::span<const float> values(channel.values);
  return channel.interpolation != Interpolation::Cubic &&
         std::ranges::equal(values.subspan(width), values.first(values.size() - width));
}

}  // namespace

SampledClip::SampledClip(const AnimationClip& clip, const Model& source, const Skeleton& skeleton)
    : m_duration(clip.GetDuration()) {
  constexpr float kShortest = 1e-5f;
  if (m_duration < kShortest) m_duration = 0.0f;
  const Model& model = skeleton.GetModel();
  std::vector<std::span<const float>> timelines;
  std::multimap<std::ptrdiff_t, Track> numbered;  // By timeline, so that each is searched once.
  for (const AnimationChannel& channel : clip.channels) {
    const std::optional<std::size_t> bone =
        &source == &model ? channel.node : model.FindNode(source.nodes[channel.node].name);
    const std::size_t width = source.GetWidth(channel);
    const bool isMorph = channel.property == Property::MorphWeights;
    if (!bone || (isMorph && model.GetMorphCount(*bone) != width)) continue;

    const std::span<const float> times(channel.times.data(),
                                       IsConstant(channel, width) ? 1 : channel.times.size());
    auto same = std::ranges::find_if(timelines, [&](auto known) { return std::ranges::equal(known, times); });
    if (same == timelines.end()) same = timelines.insert(same, times);
    numbered.emplace(same - timelines.begin(),
                     Track{*same, channel.values.data(), channel.property, channel.interpolation,
                           isMorph ? model.nodes[*bone].firstMorphWeight : *bone, width});
  }
  m_tracks.reserve(numbered.size());
  for (const auto& [number, track] : numbered) m_tracks.push_back(track);
}

SampledClip::Moment SampledClip::Track::Find(float time) const {
  const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
  if (after == 0) return {};
  if (after == times.size()) return {after - 1, after - 1};
  const float span = times[after] - times[after - 1];
  return {after - 1, after, (time - times[after - 1]) / span, span};
}

float SampledClip::Track::GetNumber(const Moment& moment, std::size_t index) const {
  const float t = moment.share;
  if (interpolation != Interpolation::Cubic) {
    const float from = values[moment.before * width + index];
    return interpolation == Interpolation::Step ? from
                                                : from + t * (values[moment.after * width + index] - from);
  }
  // A key is its slope in, its value and its slope out.
  const float* from = values + 3 * moment.before * width + index;
  const float* to = values + 3 * moment.after * width + index;
  const float rest = 1.0f - t;
  return from[width] + t * t * (3.0f - 2.0f * t) * (to[width] - from[width]) +
         moment.span * t * rest * (rest * from[2 * width] - t * to[0]);
}

glm::vec3 SampledClip::Track::GetVector(const Moment& moment) const {
  return {GetNumber(moment, 0), GetNumber(moment, 1), GetNumber(moment, 2)};
}

glm::quat SampledClip::Track::GetTurn(const Moment& moment) const {
  if (interpolation != Interpolation::Linear)
    return glm::normalize(glm::quat(GetNumber(moment, 3), GetVector(moment)));
  const auto getKey = [this](std::size_t key) {
    const float* at = values + 4 * key;
    return glm::quat::wxyz(at[3], at[0], at[1], at[2]);
  };
  return Slerp(getKey(moment.before), getKey(moment.after), moment.share);
}

template <class Visit>
void SampledClip::ForEachTrack(float time, Visit visit) const {
  const float* timeline = nullptr;
  Moment moment;
  for (const Track& track : m_tracks) {
    if (std::exchange(timeline, track.times.data()) != track.times.data()) moment = track.Find(time);
    visit(track, moment);
  }
}

void SampledClip::Apply(float time, PoseComponent& local) const {
  ForEachTrack(time, [&local](const Track& track, const Moment& moment) {
    if (track.property == Property::Rotation) {
      local.bones[track.target].rotation = track.GetTurn(moment);
    } else if (track.property == Property::Position) {
      local.bones[track.target].position = track.GetVector(moment);
    } else if (track.property == Property::Scale) {
      local.bones[track.target].scale = track.GetVector(moment);
    } else {
      for (std::size_t i = 0; i < track.width; ++i)
        local.morphWeights[track.target + i] = track.GetNumber(moment, i);
    }
  });
}

void SampledClip::Add(float time, PoseComponent& local) const {
  ForEachTrack(time, [&local](const Track& track, const Moment& moment) {
    if (track.property == Property::Rotation) {
      local.bones[track.target].rotation *= glm::conjugate(track.GetTurn({})) * track.GetTurn(moment);
    } else if (track.property == Property::Position) {
      local.bones[track.target].position += track.GetVector(moment) - track.GetVector({});
    } else if (track.property == Property::Scale) {
      local.bones[track.target].scale += track.GetVector(moment) - track.GetVector({});
    } else {
      for (std::size_t i = 0; i < track.width; ++i)
        local.morphWeights[track.target + i] += track.GetNumber(moment, i) - track.GetNumber({}, i);
    }
  });
}

std::optional<glm::vec3> SampledClip::FindPosition(std::size_t bone, float time) const {
  for (const Track& track : m_tracks) {
    if (track.target == bone && track.property == Property::Position)
      return track.GetVector(track.Find(time));
  }
  return std::nullopt;
}

}  // namespace tumbler::detail
