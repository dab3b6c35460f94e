#pragma once

#include <memory>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// Reports other entities whose position crosses a boundary round this entity's position. The volume ignores
/// rotation and scale, and includes its surface.
struct TriggerVolumeComponent {
  enum class Shape { Sphere, AABB };

  Shape shape = Shape::Sphere;
  float radius = 5.0f;         ///< Of a Sphere, in metres.
  glm::vec3 extents{5.0f};     ///< Half-sizes of an AABB, in metres.
  std::string onEnterEvent{};  ///< The name that its Enter events carry.
  std::string onExitEvent{};   ///< The name that its Exit events carry.
  bool oneShot = false;        ///< Reports the first entity to enter, and that one's exit, and no more.
  std::string targetTag{};     ///< If not empty, only entities with this tag are noticed.

  bool spent = false;              ///< Set when a one-shot fires. Clear it to arm the trigger again.
  std::vector<EntityID> inside{};  ///< Those that have entered and not left, in order of id.
};

/// Within a tick these come by trigger in slot order; for each, exits and then enters, in order of id.
struct TriggerEvent {
  enum class Type { Enter, Exit };

  Type type = Type::Enter;
  EntityID trigger{};
  EntityID entity{};   ///< On Exit it may be dead: that is one way to leave.
  std::string name{};  ///< The trigger's onEnterEvent or onExitEvent.

  friend bool operator==(const TriggerEvent&, const TriggerEvent&) = default;
};

/// Sends TriggerEvents. Positions are tested once a tick, so something fast can skip a thin volume.
/// A parked entity neither enters nor leaves, and a parked trigger reports nothing, until it resumes.
class ProximityTriggerSystem final : public ISystem {
 public:
  ProximityTriggerSystem();
  ~ProximityTriggerSystem() override;

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "ProximityTriggerSystem"; }

 private:
  struct Scratch;

  std::unique_ptr<Scratch> m_scratch;
};

}  // namespace tumbler
