// How loading and the built-in systems grow with the number of entities.

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <tumbler/game.hpp>
#include <tumbler/reflect.hpp>
#include <tumbler/scene.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using namespace tumbler;

struct GameTrial : Trial {
  explicit GameTrial(const Population& population) : size(population.size) { Renew(); }
  void Renew() { game.emplace().SetThreadCount(1); }
  std::size_t Run() override {
    game->Tick();
    return size;
  }
  std::uint64_t Checksum() override { return game->GetWorld().GetEntitiesWith<Transform>().Count(); }

  /// On a square grid, four metres apart, so that the density is the same at any size.
  Transform PlaceOf(std::size_t index) const {
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(size)));
    const std::size_t row = index / side;
    return {.position = {static_cast<float>(index % side) * 4, 0, static_cast<float>(row) * 4}};
  }

  std::optional<Game> game;
  std::size_t size;
};

/// Named entities made from a prefab, each but every tenth attached by name to the one before.
struct Load : GameTrial {
  explicit Load(const Population& population) : GameTrial(population) {
    text =
        R"({"version": 1, "prefabs": {"Crate": {"components": {"TagComponent": {"tag": "crate"}}}}, "entities": [)";
    for (std::size_t i = 0; i < size; ++i) {
      text += R"({"name": "Crate )" + std::to_string(i) + R"(", "prefab": "Crate", )";
      if (i % 10 != 0) text += R"("parent": "Crate )" + std::to_string(i - 1) + R"(", )";
      text += R"("components": {"Transform": {"position": [1.5, 2, 3]}}},)";
    }
    text += "]}";
  }
  void Reset() override { Renew(); }
  std::size_t Run() override { return LoadSceneText(game->GetWorld(), game->GetSchema(), text).size(); }

  std::string text;
};

/// Chains of ten, whose roots all turn.
struct Hierarchy : GameTrial {
  explicit Hierarchy(const Population& population) : GameTrial(population) {
    EntityID previous;
    for (std::size_t i = 0; i < size; ++i) {
      const EntityID entity = game->GetWorld().Spawn(PlaceOf(i));
      if (i % 10 != 0) Attach(game->GetWorld(), entity, previous);
      previous = entity;
    }
    game->GetSystems().AddSystem("Turn", [](Transform& pose, Without<Parent>) { pose.rotation.y += 1; });
  }
};

struct Followers : GameTrial {
  explicit Followers(const Population& population) : GameTrial(population) {
    const EntityID road = game->GetWorld().Spawn(SplineComponent{
        {{0, 0, 0}, {90, 0, 0}, {90, 0, 40}, {0, 0, 70}}, SplineComponent::Type::CatmullRom, true});
    for (const std::uint8_t dice : population.dice) {
      game->GetWorld().Spawn(Transform{}, SplineFollowerComponent{.splineEntity = road,
                                                                  .loopMode = LoopMode::Loop,
                                                                  .distance = static_cast<float>(dice)});
    }
  }
};

/// Every tenth entity is a trigger.
struct Triggers : GameTrial {
  explicit Triggers(const Population& population) : GameTrial(population) {
    for (std::size_t i = 0; i < size; ++i) {
      i % 10 == 0 ? game->GetWorld().Spawn(PlaceOf(i), TriggerVolumeComponent{})
                  : game->GetWorld().Spawn(PlaceOf(i));
    }
  }
};

struct Tweens : GameTrial {
  explicit Tweens(const Population& population) : GameTrial(population) {
    const Tween rise{.field = "position.y", .from = {0}, .to = {5}};
    game->GetWorld().SpawnMany(size, Transform{},
                               TweenComponent{.steps = {rise}, .loopMode = LoopMode::PingPong});
  }
};

/// The same entities in ten games, which take as much of the caches as one large game does.
template <class T>
struct TenGames : Trial {
  explicit TenGames(const Population& population) : tenth(population.size / 10) {
    for (auto& game : games) game = std::make_unique<T>(tenth);
  }
  std::size_t Run() override {
    std::size_t handled = 0;
    for (const auto& game : games) handled += game->Run();
    return handled;
  }
  std::uint64_t Checksum() override { return games.size() * games[0]->Checksum(); }

  Population tenth;
  std::array<std::unique_ptr<T>, 10> games;
};

template <class T>
void EnterTick(Suite& suite, const std::string& workload) {
  suite.Time<T>(workload, "world");
  suite.Time<TenGames<T>>(workload, "ten-games");
}

}  // namespace

void EnterRuntime(Suite& suite) {
  suite.Time<Load>("scene-load", "world");
  EnterTick<Hierarchy>(suite, "scene-hierarchy");
  EnterTick<Followers>(suite, "scene-followers");
  EnterTick<Triggers>(suite, "scene-triggers");
  EnterTick<Tweens>(suite, "scene-tweens");
}

}  // namespace bench
