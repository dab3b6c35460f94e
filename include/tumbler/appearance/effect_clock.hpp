#pragma once

#include <tumbler/ecs.hpp>

namespace tumbler {

/// A tick system that advances the `time` of each active water plane and particle emitter, and destroys the
/// emitters that ask for it when they are done. That is how a load finds the waves where they were, smoke
/// already risen, and old sparks spent.
class EffectClockSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "EffectClockSystem"; }
};

}  // namespace tumbler
