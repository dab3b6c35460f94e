#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <string>
#include <vector>

#include <tumbler/game.hpp>

#include "support/near.hpp"

namespace tumbler::test {

using Shape = ColliderComponent::ShapeType;

inline constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
inline constexpr RigidBodyComponent kUndamped{.linearDamping = 0, .angularDamping = 0};

/// A game whose physics errors fail the test, unless the test takes them.
class PhysicsTest : public testing::Test {
 public:
  PhysicsTest() {
    game.SetThreadCount(1);
    physics.SetErrorHandler([this](const EntityError& error) { m_errors.push_back(error.message); });
  }
  ~PhysicsTest() override { EXPECT_THAT(m_errors, testing::IsEmpty()); }

  void Tick(int count = 1) {
    for (int tick = 0; tick < count; ++tick) game.Tick();
  }

  void Load(std::string_view scene) { LoadSceneText(world, game.GetSchema(), scene); }
  void TurnOffGravity() { world.SetResource(PhysicsSettings{glm::vec3(0.0f)}); }
  std::vector<std::string> TakeErrors() { return std::exchange(m_errors, {}); }

  EntityID AddWall(glm::vec3 position, glm::vec3 size, glm::vec3 rotation = glm::vec3(0.0f)) {
    return world.Spawn(Transform{position, rotation}, ColliderComponent{.dimensions = size});
  }
  /// Its top is at 0.
  EntityID AddFloor(float size = 100) { return AddWall({0, -0.5f, 0}, {size, 1, size}); }
  EntityID AddBody(glm::vec3 position, RigidBodyComponent body = {}, ColliderComponent collider = {}) {
    return world.Spawn(Transform{position}, body, collider);
  }

  template <class T>
  T& Get(EntityID entity) {
    return world.GetComponent<T>(entity);
  }
  Transform& Pose(EntityID entity) { return Get<Transform>(entity); }
  glm::vec3& At(EntityID entity) { return Pose(entity).position; }
  RigidBodyComponent& Body(EntityID entity) { return Get<RigidBodyComponent>(entity); }

  /// Fills `events` with those of each tick from now on.
  template <class Event>
  void Record(std::vector<Event>& events) {
    Record(events, game);
  }
  template <class Event>
  static void Record(std::vector<Event>& events, Game& source) {
    source.GetSystems().In(Phase::Late).AddSystem("Record", [&events](EventReader<Event> sent) {
      events.insert(events.end(), sent.begin(), sent.end());
    });
  }

  Game game;
  World& world = game.GetWorld();
  PhysicsSystem& physics = game.GetPhysics();

 private:
  std::vector<std::string> m_errors;
};

}  // namespace tumbler::test
