#pragma once

#include <tumbler/physics/physics_system.hpp>

namespace tumbler {

/// The resource by which other systems find the world's physics. The update systems set it.
struct Physics {
  const PhysicsSystem* system = nullptr;

  const PhysicsSystem* operator->() const { return system; }
};

/// Steps the 3D bodies at a fixed rate: components go in, and poses, velocities and events come out.
class PhysicsUpdateSystem : public ISystem {
 public:
  /// `physics` must outlive it. Throws Error if that is null, or the step is not from 1e-7 to 0.25 s.
  explicit PhysicsUpdateSystem(PhysicsSystem* physics, float fixedTimestep = 1.0f / 60)
      : PhysicsUpdateSystem(physics, fixedTimestep, PhysicsSpace::ThreeD) {}

  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "PhysicsUpdateSystem"; }

  /// For a loop that passes its frame times. Under a Level, use Level::GetAlpha.
  [[nodiscard]] float GetInterpolationAlpha() const { return m_physics->GetAlpha(m_space); }
  [[nodiscard]] float GetFixedTimestep() const { return m_fixedTimestep; }

 protected:
  PhysicsUpdateSystem(PhysicsSystem* physics, float fixedTimestep, PhysicsSpace space);

 private:
  PhysicsSystem* m_physics;
  float m_fixedTimestep;
  PhysicsSpace m_space;
};

/// The same for the 2D bodies.
class Physics2DUpdateSystem final : public PhysicsUpdateSystem {
 public:
  explicit Physics2DUpdateSystem(PhysicsSystem* physics, float fixedTimestep = 1.0f / 60)
      : PhysicsUpdateSystem(physics, fixedTimestep, PhysicsSpace::TwoD) {}

  [[nodiscard]] const char* GetName() const override { return "Physics2DUpdateSystem"; }
};

}  // namespace tumbler
