#pragma once

#include <tumbler/ecs.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// Spawns NetworkSettings::playerPrefab for those who join, and destroys it when they leave.
class PlayerSeatSystem final : public ISystem {
 public:
  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "PlayerSeatSystem"; }

 private:
  ReaderID m_reader{"PlayerSeatSystem"};
};

/// Registers this module's types, marks as Replicated those of the other modules that are registered so far,
/// and adds PlayerSeatSystem in Phase::Input. The input and scene modules must come first.
void RegisterNetModule(Schema& schema, SystemManager& systems);

}  // namespace tumbler
