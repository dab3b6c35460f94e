#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <string>
#include <vector>

#include <tumbler/game/game.hpp>
#include <tumbler/gameplay/errors.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/reflect/scene_file.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/labels.hpp>

#include "support/near.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();

struct Notes {
  std::vector<std::string> lines;
};

/// An action that adds "text subject other" to the Notes, with "-" for whoever has no name.
struct Note {
  std::string text{};

  void Run(ActionContext& context) const {
    std::string line = text;
    for (const EntityID entity : {context.scope.subject, context.scope.other}) {
      const auto* name = context.world.TryGetComponent<NameComponent>(entity);
      line.append(" ").append(name != nullptr ? name->name : "-");
    }
    context.world.GetResource<Notes>().lines.push_back(line);
  }
};

/// An action that destroys every entity.
struct Wipe {
  static void Run(ActionContext& context) {
    for (const EntityID entity : context.world.GetEntitiesWith<>()) context.world.DestroyEntity(entity);
  }
};

/// A Game that fails the test if an error is reported and not taken.
class Battlefield : public testing::Test {
 public:
  Battlefield() {
    game.SetThreadCount(1);
    AddAction<Note>(game.GetSchema(), "Note").Field("text", &Note::text);
    AddAction<Wipe>(game.GetSchema(), "Wipe");
    game.GetSchema().MarkTransient<Notes>();
    const auto keep = [this](const EntityError& error) { m_errors.push_back(error.message); };
    SetGameplayErrorHandler(world, keep);
    game.GetPhysics().SetErrorHandler(keep);
  }
  ~Battlefield() override { EXPECT_THAT(m_errors, IsEmpty()); }

  void Load(const std::string& scene) {
    LoadSceneText(world, game.GetSchema(), scene, "field.json");
    game.GetPhysics().Sync(world);
  }

  /// A scene of one entity with these components.
  EntityID Place(const std::string& name, const glm::vec3& at, const std::string& components) {
    std::string scene = R"({"entities": [{"name": ")";
    scene.append(name).append(R"(", "components": {"Transform": {"position": [)");
    for (int axis = 0; axis < 3; ++axis) scene.append(std::to_string(at[axis])).append(",");
    Load(scene.append("]},").append(components).append("}}]}"));
    return Find(name);
  }

  /// A static cube of a metre, with 100 health.
  EntityID PlaceDummy(const std::string& name, const glm::vec3& at, const std::string& more = "") {
    return Place(name, at, std::string(R"("ColliderComponent": {}, "HealthComponent": {},)").append(more));
  }

  void Tick(int ticks = 1) {
    while (ticks-- > 0) game.Tick();
  }

  [[nodiscard]] EntityID Find(std::string_view name) const { return FindByName(world, name); }
  template <class T>
  T& Get(std::string_view name) {
    return world.GetComponent<T>(Find(name));
  }
  float HealthOf(std::string_view name) { return Get<HealthComponent>(name).health; }
  glm::vec3& PositionOf(EntityID entity) { return world.GetComponent<Transform>(entity).position; }
  template <class T>
  [[nodiscard]] std::size_t Count() const {
    return world.GetEntitiesWith<T>().Count();
  }

  /// Those that the reader has not seen. Call it once before they are sent.
  template <class Event>
  std::vector<Event> Take() {
    const EventReader<Event> events = world.ReadEvents<Event>(m_reader);
    return {events.begin(), events.end()};
  }
  std::vector<std::string> TakeErrors() { return std::exchange(m_errors, {}); }
  std::vector<std::string> TakeNotes() { return std::exchange(m_notes.lines, {}); }

  Game game;
  World& world = game.GetWorld();

 private:
  Notes& m_notes = world.SetResource<Notes>();
  ReaderID m_reader{"Battlefield"};
  std::vector<std::string> m_errors;
};

}  // namespace tumbler::test
