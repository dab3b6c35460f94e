#pragma once

// Two armies that fight for ever among pillars and crates. The tests and the benchmark share it.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <tumbler/ai.hpp>
#include <tumbler/game/game.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/projectile.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/random.hpp>

namespace tumbler::test {

/// Each agent has a kinematic body, and for each there are two dynamic bodies, which never sleep, and ten
/// shots in the air. The field grows with them.
class Battle : public Game {
 public:
  static constexpr std::size_t kBodiesAnAgent = 2;
  static constexpr std::size_t kShotsAnAgent = 10;

  enum class Fallen {
    GetUp,     ///< Where they lie, so only shots are spawned and destroyed.
    Replaced,  ///< By new entities, and each death replaces a crate too.
  };

  struct Tally {
    std::uint64_t deaths = 0;
    std::uint64_t shots = 0;
  };

  Battle(std::size_t agents, std::size_t threads, Fallen fallen = Fallen::GetUp)
      : m_agents(agents), m_half(0.5f * std::sqrt(kSquareMetresAnAgent * static_cast<float>(agents))) {
    SetThreadCount(threads);
    GetSchema().AddResource<Tally>("Tally").Field("deaths", &Tally::deaths).Field("shots", &Tally::shots);
    World& world = GetWorld();
    world.SetResource<Tally>();
    world.SetResource(Random{1});
    // The budgets grow with the armies, or a small battle would do more for each agent.
    const auto share = [agents](std::uint32_t ofAThousand) {
      return std::max(static_cast<std::uint32_t>(ofAThousand * agents / 1000), 1U);
    };
    world.SetResource(AISettings{share(AISettings().maxLooksPerTick), share(AISettings().maxPathsPerTick)});
    LayOutField();
    for (std::size_t i = 0; i < agents; ++i) Enlist(i % 2 == 0);
    for (std::size_t i = 0; i < kBodiesAnAgent * agents; ++i) DropCrate();

    const SystemManager::InPhase late = GetSystems().In(Phase::Late);
    late.AddSystem("Reinforce", [this, fallen](EventReader<Death> deaths, Commands& later) {
      for (const Death& death : deaths)
        later.Run([this, fallen, dead = death.entity](World&) { Bury(dead, fallen); });
    });
    late.AddSystem("Fire", [this](Commands& later) { later.Run([this](World&) { Fire(); }); });
  }

  [[nodiscard]] Tally GetTally() const { return GetWorld().GetResource<Tally>(); }

 private:
  static constexpr float kSquareMetresAnAgent = 64;
  static constexpr float kPillarSpacing = 16;

  Random& Dice() { return GetWorld().GetResource<Random>(); }

  void LayOutField() {
    World& world = GetWorld();
    const float side = 2 * m_half;
    world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {side, 1, side}});
    for (const float edge : {-m_half, m_half}) {
      world.Spawn(Transform{{edge, 2, 0}}, ColliderComponent{.dimensions = {1, 4, side}});
      world.Spawn(Transform{{0, 2, edge}}, ColliderComponent{.dimensions = {side, 4, 1}});
    }
    const int pillars = static_cast<int>(m_half / kPillarSpacing);
    for (int x = -pillars; x <= pillars; ++x) {
      for (int z = -pillars; z <= pillars; ++z)
        world.Spawn(Transform{kPillarSpacing * glm::vec3(x, 0, z)},
                    ColliderComponent{.dimensions = {2, 6, 2}});
    }
    world.Spawn(Transform{}, NavRegionComponent{.extents = {m_half, 2, m_half}});
    Navigation::Bake(world);
  }

  glm::vec3 ChoosePlace() {
    for (const float most = m_half - 2;;) {
      const glm::vec3 point{Dice().Range(-most, most), 0, Dice().Range(-most, most)};
      const glm::vec3 fromPillar = point - kPillarSpacing * glm::round(point / kPillarSpacing);
      if (glm::length(fromPillar) > 2.5f) return point;
    }
  }

  void Enlist(bool isRed) {
    const glm::vec3 post = ChoosePlace();
    GetWorld().Spawn(Transform{post}, TagComponent{isRed ? "Red" : "Blue"}, HealthComponent{},
                     RigidBodyComponent{.type = BodyType::Kinematic},
                     ColliderComponent{.shapeType = ColliderComponent::ShapeType::Capsule,
                                       .dimensions = {0.6f, 1.8f, 0.6f},
                                       .offset = {0, 0.9f, 0}},
                     AIComponent{.detectionRadius = 12,
                                 .attackRange = 2,
                                 .moveSpeed = 3.5f,
                                 .targetTag = isRed ? "Blue" : "Red",
                                 .waypoints = {ChoosePlace(), post}});
  }

  void DropCrate() {
    GetWorld().Spawn(Transform{ChoosePlace() + glm::vec3(0, 1, 0)}, ColliderComponent{},
                     RigidBodyComponent{.mass = 15, .canSleep = false});
  }

  void Bury(EntityID dead, Fallen fallen) {
    World& world = GetWorld();
    ++world.GetResource<Tally>().deaths;
    if (fallen == Fallen::GetUp) {
      Revive(world, dead);
      return;
    }
    const bool isRed = GetTag(world, dead) == "Red";
    world.DestroyEntity(dead);
    Enlist(isRed);
    world.DestroyEntity(*world.GetEntitiesWith<RigidBodyComponent>().Without<AIComponent>().begin());
    DropCrate();
  }

  /// Agents lob shots in turn, until the air is full again.
  void Fire() {
    World& world = GetWorld();
    std::uint64_t& fired = world.GetResource<Tally>().shots;
    m_shooters.clear();
    for (const EntityID agent : world.GetEntitiesWith<AIComponent>()) m_shooters.push_back(agent);
    for (std::size_t shots = world.GetEntitiesWith<ProjectileComponent>().Count();
         shots < kShotsAnAgent * m_agents; ++shots) {
      const EntityID owner = m_shooters[fired++ % m_shooters.size()];
      const Transform& stance = world.GetComponent<Transform>(owner);
      const glm::vec3 aim = stance.GetForward() + glm::vec3(0, 0.3f, 0) + 0.3f * Dice().InsideSphere();
      world.Spawn(
          Transform{stance.position + glm::vec3(0, 1.4f, 0)},
          ProjectileComponent{.owner = owner, .direction = aim, .speed = 20, .damage = 10, .maxLifetime = 3});
    }
  }

  std::size_t m_agents;
  float m_half;
  std::vector<EntityID> m_shooters;  ///< Scratch.
};

}  // namespace tumbler::test
