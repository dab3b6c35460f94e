#pragma once

#include "skeleton.hpp"

namespace tumbler::detail {

/// A clip bound to a skeleton. It reads the keys where they lie, in the clip's model.
class SampledClip {
 public:
  /// `source` is the model that has the clip. If it is another than the skeleton's, bones go by name.
  SampledClip(const AnimationClip& clip, const Model& source, const Skeleton& skeleton);

  [[nodiscard]] float GetDuration() const { return m_duration; }
  [[nodiscard]] bool IsEmpty() const { return m_tracks.empty(); }

  /// Sets what the clip animates in a pose whose bones are relative to their parents.
  void Apply(float time, PoseComponent& local) const;
  /// Adds how that differs from the clip's start.
  void Add(float time, PoseComponent& local) const;
  /// Absent if the clip does not move the bone.
  [[nodiscard]] std::optional<glm::vec3> FindPosition(std::size_t bone, float time) const;

 private:
  using Property = AnimationChannel::Property;

  /// Between two keys, which are the same outside the channel.
  struct Moment {
    std::size_t before = 0;
    std::size_t after = 0;
    float share = 0.0f;
    float span = 0.0f;
  };

  struct Track {
    /// Shared by tracks that have the same times, and only one key long if the value never changes.
    std::span<const float> times;
    const float* values = nullptr;
    Property property = Property::Position;
    AnimationChannel::Interpolation interpolation = AnimationChannel::Interpolation::Linear;
    std::size_t target = 0;  ///< A bone, or the first morph weight.
    std::size_t width = 0;

    [[nodiscard]] Moment Find(float time) const;
    [[nodiscard]] float GetNumber(const Moment& moment, std::size_t index) const;
    [[nodiscard]] glm::vec3 GetVector(const Moment& moment) const;
    [[nodiscard]] glm::quat GetTurn(const Moment& moment) const;
  };

  template <class Visit>
  void ForEachTrack(float time, Visit visit) const;

  std::vector<Track> m_tracks;
  float m_duration;
};

}  // namespace tumbler::detail
