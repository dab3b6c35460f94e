#pragma once

#include <array>

#include <tumbler/animation/state_machine.hpp>
#include <tumbler/appearance/sound.hpp>

#include "rig.hpp"
#include "scene/shared/error_log.hpp"

namespace tumbler::detail {

/// What one task has to hand to the world, and the memory that it works in.
struct PosingWork {
  struct RootMotion {
    EntityID entity;
    glm::vec3 travel;  ///< Along the world's axes.
  };

  ErrorLog errors{"animation", ErrorLog::Repeat::Never};
  std::vector<AnimationEvent> events;
  std::vector<AnimationFinished> finishes;
  std::vector<SoundEvent> sounds;
  std::vector<RootMotion> motions;

  // In these, bones are relative to their parents.
  PoseComponent local;
  PoseComponent layer;
  PoseComponent clip;
  std::vector<glm::vec3> chain;
};

/// Advances one controller and its layers, and blends their clips into `work.local`.
class ClipPlayer {
 public:
  ClipPlayer(const World& world, EntityID entity, AnimationController& controller, const Rig& rig,
             PosingWork& work)
      : m_world(world), m_entity(entity), m_controller(controller), m_rig(rig), m_work(work) {}

  /// Returns the root motion, in the model's coordinates. Throws Error if a number cannot be used; what
  /// has an unknown name is only listed, and left out.
  glm::vec3 Play(float seconds);

 private:
  using Track = AnimationPlayback::Track;

  /// The fields that a controller and a layer have in common.
  struct Channel {
    std::string& animation;
    float& time;
    AnimationPlayback& playback;
    const std::string& stateMachine;
    float speed;
    bool loop;
    bool isBase;
    bool isAdditive;
  };

  /// What a track comes to. Its time is that of a clip `duration` long, with which its own keep in step.
  struct Blend {
    struct Part {
      const SampledClip* clip = nullptr;  ///< Null shows what is below.
      const std::string* name = nullptr;
      float share = 0.0f;
    };

    std::array<Part, 2> parts{Part{.share = 1.0f}, Part{}};
    float duration = 0.0f;
    float rate = 1.0f;
    bool loop = true;

    [[nodiscard]] float GetClipTime(const Part& part, float time) const;
  };

  /// One update's move along a track.
  struct Stride {
    float from = 0.0f;
    float to = 0.0f;
    float wraps = 0.0f;  ///< Negative when it goes backwards.
    bool isForward = true;
    bool ends = false;

    [[nodiscard]] bool Passes(float time) const;
  };

  void Run(const Channel& channel, float seconds);
  void FollowWrites(const Channel& channel);
  void TakeTransition(const Channel& channel);
  [[nodiscard]] bool Allows(const AnimationTransition& transition, const Channel& channel) const;
  [[nodiscard]] float GetStartTime(const Channel& channel) const;
  [[nodiscard]] const AnimationState* FindState(const std::string& name) const;
  /// Null for no name, and for an unknown one, which it lists as an error.
  [[nodiscard]] const SampledClip* FindClip(const std::string& name) const;
  [[nodiscard]] float GetParameter(const std::string& name) const;
  [[nodiscard]] Blend Resolve(const Track& track) const;
  [[nodiscard]] Blend ResolveState(const AnimationState& state) const;
  [[nodiscard]] Blend MakeBlend(const std::string& first, const std::string& second, float share,
                                const std::string& reference) const;
  void SendEvents(const Blend& blend, const Stride& stride);
  void Sample(const Channel& channel, const Blend& blend, const Stride& stride, float weight);
  void TakeRootMotion(const Blend& blend, const Blend::Part& part, const Stride& stride, float weight,
                      PoseComponent& pose);
  void MixIn(const AnimationLayer& layer);

  static void StartFade(AnimationPlayback& playback, float duration);
  static Stride Advance(Track& track, const Blend& blend, float seconds);

  const World& m_world;
  EntityID m_entity;
  AnimationController& m_controller;
  const Rig& m_rig;
  PosingWork& m_work;

  std::optional<std::size_t> m_rootBone;
  glm::vec3 m_travel{0.0f};
  // Of the channel in hand.
  const AnimationStateMachine* m_machine = nullptr;
  float m_sampledWeight = 0.0f;
};

/// Null for no name. Throws Error if the world has no such machine.
[[nodiscard]] const AnimationStateMachine* GetStateMachine(const World& world, const std::string& name);

}  // namespace tumbler::detail
