#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tumbler/game.hpp>

#include "support/arm_model.hpp"
#include "support/near.hpp"

namespace tumbler::test {

inline constexpr const char* kGuard = TUMBLER_SOURCE_DIR "/examples/arena/art/guard.glb";

/// A game that has the model "arm", and whose errors fail the test unless the test takes them.
class AnimationTest : public testing::Test {
 public:
  AnimationTest() {
    game.SetThreadCount(1);
    game.GetAssets().AddModel("arm", MakeArm());
    const auto keep = [this](const EntityError& error) { m_errors.push_back(error.message); };
    game.GetPhysics().SetErrorHandler(keep);
    SystemManager& systems = game.GetSystems();
    dynamic_cast<AnimationUpdateSystem&>(*systems.GetSystem("AnimationUpdateSystem")).SetErrorHandler(keep);
    dynamic_cast<RagdollSystem&>(*systems.GetSystem("RagdollSystem")).SetErrorHandler(keep);
  }
  ~AnimationTest() override { EXPECT_THAT(m_errors, testing::IsEmpty()); }

  void Tick(int count = 1) {
    for (int tick = 0; tick < count; ++tick) game.Tick();
  }
  std::vector<std::string> TakeErrors() { return std::exchange(m_errors, {}); }

  /// Makes `figure`.
  AnimationController& Add(AnimationController controller, const std::string& model = "arm",
                           const Transform& pose = {}) {
    figure = SpawnModel(world, model, pose)[0];
    world.AddComponent<NameComponent>(figure, "Figure");
    return world.AddComponent(figure, std::move(controller));
  }

  template <class T>
  T& Get() {
    return world.GetComponent<T>(figure);
  }
  Transform Bone(const char* name) {
    return FindBone(world, figure, name).value_or(Transform{glm::vec3(NAN)});
  }
  glm::vec3 At(const char* name) { return Bone(name).position; }
  /// Of the forearm, in degrees about Z.
  float GetBend() { return Bone("Elbow").rotation.z; }

  /// Fills `events` with those of each tick from now on.
  template <class Event>
  void Record(std::vector<Event>& events) {
    game.GetSystems().In(Phase::Late).AddSystem("Record", [&events](EventReader<Event> sent) {
      events.insert(events.end(), sent.begin(), sent.end());
    });
  }

  Game game;
  World& world = game.GetWorld();
  EntityID figure;

 private:
  std::vector<std::string> m_errors;
};

}  // namespace tumbler::test
