#pragma once

#include <mutex>
#include <vector>

#include "stage.hpp"

namespace tumbler::detail {

/// Continuous collision. After a step, a body that moved further than it is thick is swept along its path and
/// drawn back to the first thing that it hit, where the next step finds an ordinary contact.
///
/// Jolt's own is not used: against moving bodies its result depends on how loose the broad phase's boxes are
/// and on their order, and both differ after a restore.
class FastBodies {
 public:
  [[nodiscard]] static bool IsFast(const BodyRecord& record, float seconds) {
    const float reach = record.blueprint->safeTravel;
    const JPH::Vec3 travel = record.body->GetLinearVelocity() * seconds;
    const JPH::Vec3 squares = travel * travel;  // Quicker than LengthSq's one instruction.
    return squares.GetX() + squares.GetY() + squares.GetZ() > reach * reach;
  }

  /// From any thread.
  void Add(const BodyRecord& record);

  /// Sweeps those that were added, and forgets them. Calls `moved` for each that it draws back.
  void Sweep(const Stage& stage, FunctionRef<void(BodyRecord&)> moved);

  /// Each trigger and body that the last Sweep found to have crossed, in no fixed order.
  [[nodiscard]] const std::vector<std::pair<EntityID, EntityID>>& GetCrossings() const { return m_crossings; }

 private:
  struct Flight {
    JPH::Vec3 setback = JPH::Vec3::sZero();
    JPH::BodyID body;
  };

  JPH::Vec3 FindSetback(const Stage& stage, const BodyRecord& record);

  std::vector<Flight> m_flights;
  std::vector<std::pair<EntityID, EntityID>> m_crossings;
  std::mutex m_mutex;
};

}  // namespace tumbler::detail
