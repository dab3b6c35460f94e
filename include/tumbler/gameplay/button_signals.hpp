#pragma once

#include <tumbler/ecs/reader_id.hpp>
#include <tumbler/ecs/system.hpp>

namespace tumbler {

/// Turns each UIPress command into its button's Signal, about the entity of the player who pressed, with the
/// button as the other party. A button that is gone or disabled sends nothing.
class ButtonSignalSystem final : public ISystem {
 public:
  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "ButtonSignalSystem"; }

 private:
  ReaderID m_reader{"ButtonSignalSystem"};
};

}  // namespace tumbler
