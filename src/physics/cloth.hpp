#pragma once

#include <vector>

#include <tumbler/scene/wind.hpp>

#include "cloth_contacts.hpp"
#include "stage.hpp"

namespace tumbler::detail {

/// Moves the particles of new cloth to the component's `vertices`, if it has a full set.
void SeedCloth(const World& world, BodyRecord& record);

class ClothDriver {
 public:
  /// Before a step: steers the pins towards the Transform, and blows.
  void Drive(const Stage& stage);
  /// After a step: fills in each component's `vertices`.
  static void Write(const Stage& stage);

 private:
  /// True if there is any wind on it.
  bool Blow(BodyRecord& record, float influence, float seconds);

  ClothContacts m_contacts;
  WindField m_wind;
  std::vector<glm::vec3> m_areas;  ///< Each particle's share of the cloth, along its normal.
};

}  // namespace tumbler::detail
