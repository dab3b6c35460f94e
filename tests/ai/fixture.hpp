#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <string>
#include <vector>

#include <tumbler/ai.hpp>
#include <tumbler/game/game.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/reflect/scene_file.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/labels.hpp>

#include "support/near.hpp"

namespace tumbler::test {

using State = AIComponent::State;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

/// A game whose AI errors fail the test, unless the test takes them.
class AITest : public testing::Test {
 public:
  AITest() {
    game.SetThreadCount(1);
    AISystem::SetErrorHandler(world, [this](const AIError& error) { m_errors.push_back(error.message); });
  }
  ~AITest() override { EXPECT_THAT(m_errors, IsEmpty()); }

  void Tick(int count = 1) {
    for (int tick = 0; tick < count; ++tick) game.Tick();
  }
  /// Whether it came true within that many ticks.
  [[nodiscard]] bool TickUntil(FunctionRef<bool()> isDone, int most = 1200) {
    for (; most > 0 && !isDone(); --most) game.Tick();
    return isDone();
  }

  void Load(std::string_view scene) { LoadSceneText(world, game.GetSchema(), scene); }
  EntityID Named(std::string_view name) { return FindByName(world, name); }
  std::vector<std::string> TakeErrors() { return std::exchange(m_errors, {}); }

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

  template <class T>
  T& Get(EntityID entity) {
    return world.GetComponent<T>(entity);
  }
  glm::vec3& At(EntityID entity) { return Get<Transform>(entity).position; }
  AIComponent& Agent(EntityID entity) { return Get<AIComponent>(entity); }
  MovementComponent& Legs(EntityID entity) { return Get<MovementComponent>(entity); }
  BlackboardComponent& Board(EntityID entity) { return AISystem::GetBlackboard(world, entity); }
  /// Whether all its movements ended in time.
  [[nodiscard]] bool Finish(EntityID walker, int most = 1200) {
    return TickUntil([&] { return !MovementSystem::GetTopSlot(Legs(walker)); }, most);
  }

  /// Fills `events` with those of each tick from now on.
  template <class Event>
  void Record(std::vector<Event>& events) {
    game.GetSystems()
        .In(Phase::Late)
        .AddSystem(std::string(TypeOf<Event>().name), [&events](EventReader<Event> sent) {
          events.insert(events.end(), sent.begin(), sent.end());
        });
  }

  Game game;
  World& world = game.GetWorld();

 private:
  std::vector<std::string> m_errors;
};

}  // namespace tumbler::test
