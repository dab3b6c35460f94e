#pragma once

#include <tumbler/ecs.hpp>

namespace tumbler {

/// Shows what a walker or an agent does in its AnimationController.
///
/// It sets the parameters "speed", in metres a second and eased over a tenth of a second, "state", the number
/// of the AIComponent::State, and "inCover", and the trigger "attack".
class AgentAnimationSystem final : public ISystem {
 public:
  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "AgentAnimationSystem"; }

 private:
  ReaderID m_reader{"AgentAnimationSystem"};
};

}  // namespace tumbler
