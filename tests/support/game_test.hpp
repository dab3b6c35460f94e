#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include <tumbler/game/game.hpp>
#include <tumbler/reflect/scene_file.hpp>
#include <tumbler/scene/labels.hpp>

namespace tumbler::test {

/// A game on one thread. Errors given to GetErrorHandler fail the test, unless the test takes them.
class GameTest : public testing::Test {
 public:
  GameTest() { game.SetThreadCount(1); }
  ~GameTest() override { EXPECT_THAT(m_errors, testing::IsEmpty()); }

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

  ErrorHandler GetErrorHandler() {
    return [this](const EntityError& error) { m_errors.push_back(error.message); };
  }
  std::vector<std::string> TakeErrors() { return std::exchange(m_errors, {}); }

  template <class T>
  T& Get(EntityID entity) {
    return world.GetComponent<T>(entity);
  }
  glm::vec3& At(EntityID entity) { return Get<Transform>(entity).position; }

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
