#pragma once

#include <limits>
#include <string>
#include <vector>

#include <tumbler/ai.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/scene/active.hpp>

#include "support/game_test.hpp"
#include "support/near.hpp"

namespace tumbler::test {

using State = AIComponent::State;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

/// A game whose AI errors fail the test, unless the test takes them.
class AITest : public GameTest {
 public:
  AITest() { AISystem::SetErrorHandler(world, GetErrorHandler()); }

  EntityID AddWall(glm::vec3 position, glm::vec3 size, glm::vec3 rotation = glm::vec3(0.0f)) {
    return world.Spawn(Transform{position, rotation}, ColliderComponent{.dimensions = size});
  }
  EntityID AddRegion(NavRegionComponent region = {.extents = {20, 10, 20}}) {
    return world.Spawn(NameComponent{"Region"}, Transform{}, region);
  }
  /// A floor 40 m across with its top at 0, and a region over it, which it returns.
  EntityID AddYard() {
    AddWall({0, -0.5f, 0}, {40, 1, 40});
    return AddRegion();
  }
  EntityID AddGuard(glm::vec3 position, const AIComponent& agent = {}) {
    return world.Spawn(NameComponent{"Guard"}, Transform{position}, agent);
  }
  EntityID AddPlayer(glm::vec3 position) {
    return world.Spawn(Transform{position}, TagComponent{"Player"}, HealthComponent{1e6f, 1e6f});
  }
  EntityID AddWalker(glm::vec3 position, Movement movement) {
    const EntityID walker = world.Spawn(NameComponent{"Walker"}, Transform{position});
    MovementSystem::Start(world, walker, MovementSlot::Default, std::move(movement));
    return walker;
  }

  AIComponent& Agent(EntityID entity) { return Get<AIComponent>(entity); }
  MovementComponent& Legs(EntityID entity) { return Get<MovementComponent>(entity); }
  BlackboardComponent& Board(EntityID entity) { return AISystem::GetBlackboard(world, entity); }
  /// Whether all its movements ended in time.
  [[nodiscard]] bool Finish(EntityID walker, int most = 1200) {
    return TickUntil([&] { return !MovementSystem::GetTopSlot(Legs(walker)); }, most);
  }
};

}  // namespace tumbler::test
