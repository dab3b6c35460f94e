#pragma once

#include <map>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// A moment in a clip. Passing it sends an AnimationEvent, unless the clip is the lesser part of a blend or
/// is fading out.
struct ClipEvent {
  std::string clip{};
  float time = 0.0f;  ///< Seconds into the clip.
  std::string name{};
  std::string soundFile{};  ///< Also plays this at the entity.
  float volume = 1.0f;
};

struct AnimationEvent {
  EntityID entity{};
  std::string name{};
  std::string clip{};
};

/// A clip or state that does not loop has reached its end, where it holds still.
struct AnimationFinished {
  EntityID entity{};
  std::string animation{};
};

/// What the system last saw of a controller or layer, and its cross-fade. Leave it as it is.
struct AnimationPlayback {
  struct Track {
    std::string animation{};
    float time = 0.0f;
    bool loop = true;
    std::string blendAnimation{};
    float blendFactor = 0.0f;
    float weight = 1.0f;
  };

  Track current{};
  std::vector<Track> fading{};  ///< Their weights are shares of what `current` leaves.
  float fadeDuration = 0.0f;
  bool hasStarted = false;
  bool hasEnded = false;  ///< It has reached its end at least once.
};

/// Plays over whatever is below it. The fields that it shares with AnimationController mean the same.
struct AnimationLayer {
  std::string currentAnimation{};  ///< With none, the layer fades out.
  float weight = 1.0f;
  std::string bone{};       ///< It moves only this bone and those below it; with none, all.
  bool isAdditive = false;  ///< Adds how the clip differs from its own first frame.
  float playbackSpeed = 1.0f;
  bool loop = true;
  float time = 0.0f;
  std::string stateMachine{};
  AnimationPlayback playback{};
};

/// Bends bones towards a point, after the clips have posed them.
struct IKGoal {
  enum class Type {
    TwoBone,  ///< Brings `bone` there by turning its parent and grandparent, as for a hand or a foot.
    LookAt,   ///< Turns `bone` so that `aimAxis` points there.
    Fabrik,   ///< Brings `bone` there by turning `chainLength` of its ancestors.
  };

  Type type = Type::TwoBone;
  std::string bone{};
  /// In the coordinates of `target`, or with none in the world's, where an origin shift does not move it.
  glm::vec3 position{0.0f};
  EntityID target{};  ///< The goal is passed over once this is dead.
  float weight = 1.0f;
  /// The way that the knee or elbow should point, along the entity's own axes. Zero keeps the clip's.
  glm::vec3 pole{0.0f};
  glm::vec3 aimAxis{0.0f, 0.0f, -1.0f};  ///< Where the bone looks at rest, along the entity's own axes.
  float maxAngle = 180.0f;               ///< The most that LookAt turns it.
  int chainLength = 3;
};

/// Poses the model that the entity got from "model" or SpawnModel.
struct AnimationController {
  /// A state of the state machine, or a clip. Writing another cross-fades to its start.
  std::string currentAnimation{};
  float playbackSpeed = 1.0f;    ///< Below 0 it plays backwards.
  bool isPlaying = true;         ///< While false, time stands still in every layer.
  bool loop = true;              ///< For a clip; a state has its own.
  float blendFactor = 0.0f;      ///< The share of `blendAnimation`.
  std::string blendAnimation{};  ///< A clip that is mixed with the current one, and kept in step with it.
  float fadeDuration = 0.2f;     ///< Seconds, for a change of `currentAnimation` here or in a layer.
  float time = 0.0f;             ///< Seconds into the clip, or a blend's first clip. Write it to seek.

  std::string stateMachine{};                 ///< One of the world's AnimationStateMachines.
  std::map<std::string, float> parameters{};  ///< What its conditions and blends read. A missing one is 0.
  std::vector<AnimationLayer> layers{};
  std::vector<ClipEvent> events{};
  std::vector<IKGoal> ik{};
  std::map<std::string, float> morphWeights{};  ///< By the target's name. They override the clips'.

  /// The level motion of this bone is taken out of the pose and given to the entity: to its character
  /// controller, its dynamic body or else its Transform.
  std::string rootMotionBone{};
  /// Further glTF files whose clips it can play, matched by the names of bones. The first of a file also has
  /// the file's name: "Run" for Run.glb.
  std::vector<std::string> clipFiles{};
  /// Turns the pose half round, for a model that faces +Z as most glTF characters do. An entity faces -Z.
  bool facesPlusZ = false;

  AnimationPlayback playback{};
};

}  // namespace tumbler
