#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tumbler/assets/bone_pose.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/physics/collider.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/scene/entity_error.hpp>

namespace tumbler {

/// Hands the bones of the entity's model to physics. While it does, each limb is a child entity with a
/// capsule, a body and a joint.
struct RagdollComponent {
  enum class Mode {
    Animated,  ///< It has no bodies, once it has blended back.
    Blended,   ///< The first limb follows the animation, and springs pull the rest after it.
    Physics,   ///< Limp. If the whole of it is, the entity follows it and has no body of its own meanwhile.
  };

  /// A limb, and its joint with the nearest limb above it. Angles are from the model's rest pose.
  struct Bone {
    std::string bone{};
    float radius = 0.0f;  ///< In the model's units, like `length`. With 0 it is fitted to the skin.
    float length = 0.0f;
    float swingLimit = 45.0f;
    float minLimit = -20.0f;  ///< Of the twist along the bone, or of the hinge. At most 0.
    float maxLimit = 20.0f;
    glm::vec3 hingeAxis{0.0f};  ///< Along the model's axes, at rest. Zero for a joint that swings.
  };

  struct Impulse {
    std::string bone{};       ///< It goes to the limb that carries this bone, or with none to the first.
    glm::vec3 impulse{0.0f};  ///< Newton seconds, along the world's axes.
  };

  Mode mode = Mode::Animated;
  /// With none, every bone that carries a good part of the skin. They are read when the limbs are made.
  std::vector<Bone> bones{};
  std::vector<std::string> physicalBones{};  ///< Physics takes only these and what is below; with none, all.
  float blendWeight = 0.5f;                  ///< Physics' share of the pose while it is Blended.
  float blendInTime = 0.3f;                  ///< Seconds for that share to rise from 0 to 1.
  float blendOutTime = 0.5f;
  float stiffness = 12.0f;                    ///< Of Blended's springs, in radians a second.
  float mass = 70.0f;                         ///< Shared among the limbs by their volume.
  std::uint32_t layer = 31;                   ///< Of the limbs.
  std::uint32_t layerMask = kAllLayers >> 1;  ///< Without `layer`, limbs pass through each other.
  std::vector<Impulse> impulses{};  ///< Add to these. They wait for the limbs, unless it is Animated.

  // Set by the system.
  std::vector<EntityID> limbs{};
  float weight = 0.0f;      ///< Physics' share of the pose now.
  float rootWeight = 0.0f;  ///< And its share of where the first limb is.
};

/// On each limb of a ragdoll. RagdollSystem sets it.
struct RagdollLimb {
  EntityID owner{};
  std::uint32_t node = 0;    ///< Its bone, among Model::nodes.
  std::uint32_t parent = 0;  ///< The limb that it is joined to, by its place in the list.
  glm::quat turn = glm::quat::wxyz(1.0f, 0.0f, 0.0f, 0.0f);  ///< Of its body, within the bone.
  /// Where the animation last had its body, with no origin shifts.
  glm::dvec3 animatedPosition{0.0};
  glm::quat animatedRotation = glm::quat::wxyz(1.0f, 0.0f, 0.0f, 0.0f);
};

/// Keeps an entity's own body while its ragdoll is limp. RagdollSystem adds it, and puts the body back.
struct LimpComponent {
  glm::vec3 offset{0.0f};    ///< Of the entity from the ground below its first limb.
  glm::dvec3 position{0.0};  ///< Where the entity was last put, with no origin shifts.
  std::optional<ColliderComponent> collider{};
  std::optional<RigidBodyComponent> rigidBody{};
  std::optional<CharacterControllerComponent> character{};
};

/// Runs after physics and AnimationUpdateSystem, and changes the PoseComponent that the latter wrote.
class RagdollSystem final : public ISystem {
 public:
  RagdollSystem();
  ~RagdollSystem() override;

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "RagdollSystem"; }

  /// Each error is reported once.
  void SetErrorHandler(ErrorHandler handler);
  /// What was wrong at the last update.
  [[nodiscard]] const std::vector<EntityError>& GetErrors() const;

 private:
  struct State;

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler
