#pragma once

// The actions that make, move and change entities.

#include <optional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/entity_filter.hpp>
#include <tumbler/scene/tween.hpp>

namespace tumbler {

/// A remark, for subtitles.
struct Speech {
  EntityID speaker{};
  std::string text{};
  float duration = 3.0f;  ///< Seconds to show it for.

  friend bool operator==(const Speech&, const Speech&) = default;
};

namespace actions {

/// Spawns a prefab at `offset` in the subject's frame or, with no subject, at that point of the world.
struct Spawn {
  std::string prefab{};
  glm::vec3 offset{0.0f};
  std::vector<Action> then{};  ///< About the new entity, with the subject as the other party.
  void Run(ActionContext& context) const;
};

struct Destroy {
  static void Run(ActionContext& context);
};

/// Takes the subject to `to`, or to `place`, or nowhere, and then `by` further.
struct Move {
  std::optional<glm::vec3> to{};  ///< As before any origin shift.
  EntityFilter place{};
  glm::vec3 by{0.0f};
  float duration = 0.0f;  ///< If above 0 it glides there, in place of any tween. A jump ends a glide.
  Ease ease = Ease::Linear;
  void Run(ActionContext& context) const;
};

/// "Tween" in files. Replaces the subject's TweenComponent.
struct PlayTween {
  std::vector<Tween> steps{};
  LoopMode loopMode = LoopMode::Once;
  void Run(ActionContext& context) const;
};

/// Strikes a body, in 3D or 2D, or launches a character.
struct Push {
  glm::vec3 impulse{0.0f};
  bool isLocal = false;  ///< Along the subject's own axes.
  void Run(ActionContext& context) const;
};

/// Parks or resumes the subject and everything attached below it.
struct SetActive {
  bool isActive = true;
  void Run(ActionContext& context) const;
};

struct SetTag {
  std::string tag{};
  void Run(ActionContext& context) const;
};

/// Of the subject's Text3DComponent.
struct SetText {
  std::string text{};
  void Run(ActionContext& context) const;
};

/// Plays a clip or state of the subject's AnimationController, sets one of its parameters, or both.
struct Animate {
  std::string clip{};
  std::string parameter{};
  float value = 1.0f;
  void Run(ActionContext& context) const;
};

/// "PlaySound" in files. It comes from the subject, or from everywhere if that has no Transform.
struct EmitSound {
  std::string soundFile{};
  float volume = 1.0f;
  float pitch = 1.0f;
  float minDistance = 4.0f;  ///< At full volume within this.
  void Run(ActionContext& context) const;
};

/// Sends Speech, and plays the recording if there is one.
struct Speak {
  std::string text{};
  std::string soundFile{};
  float duration = 3.0f;
  void Run(ActionContext& context) const;
};

}  // namespace actions

}  // namespace tumbler
