#pragma once

// Jolt's own objects, for experts. Link tumbler::physics_native, which brings Jolt's headers and flags.
//
// Reading is always safe between steps, and so are settings, listeners, forces and velocities. Leave adding
// and removing bodies and constraints to the components: snapshots know of no others.

#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <Jolt/Physics/PhysicsSystem.h>

#include <tumbler/physics/physics_system.hpp>

namespace tumbler {

struct NativePhysics {
  /// Good for as long as `physics`. While it has a contact listener of yours, no contact events are sent.
  /// From then on all rays and contacts in that space go through Jolt's trees, which can be slower.
  [[nodiscard]] static JPH::PhysicsSystem& GetSystem(PhysicsSystem& physics,
                                                     PhysicsSpace space = PhysicsSpace::ThreeD);

  /// Null if the entity has no body. Ask again after a step, a snapshot or a restore: the body may have been
  /// made anew, and asking is what tells the next snapshot that you may have changed it.
  [[nodiscard]] static JPH::Body* GetBody(PhysicsSystem& physics, EntityID entity);

  [[nodiscard]] static EntityID GetEntity(const JPH::Body& body) {
    return {static_cast<std::uint32_t>(body.GetUserData()),
            static_cast<std::uint32_t>(body.GetUserData() >> 32)};
  }
};

}  // namespace tumbler
