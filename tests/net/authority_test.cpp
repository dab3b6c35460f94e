#include "fixture.hpp"

namespace tumbler::test {
namespace {

class Authority : public Network {
 public:
  Authority() { Serve(); }

  static float GetGap(Machine& one, Machine& other, const char* name) {
    return glm::distance(one.At(one.Named(name)), other.At(other.Named(name)));
  }
  float GetPlayerGap(Peer& peer, int player) {
    return glm::distance(peer.At(peer.FindPlayer(player)), host.At(host.FindPlayer(player)));
  }
  EntityID SpawnNamed(const char* name, NetworkIdentity identity = {}) {
    return host.world.Spawn(NameComponent{name}, Transform{}, HealthComponent{}, identity);
  }
};

TEST_F(Authority, TwoClientsSettleWithinACentimetreOverABadLink) {
  Peer& first = Join();
  Peer& second = Join();
  first.keys.Press(Control::A);
  second.keys.Press(Control::D);
  Run(90);
  first.keys.ReleaseAll();
  second.keys.ReleaseAll();
  Run(240);
  EXPECT_LT(host.At(host.FindPlayer(0)).x, -5);
  EXPECT_GT(host.At(host.Named("Crate")).x, 4);
  for (Peer& peer : peers) {
    EXPECT_LT(GetPlayerGap(peer, 0), 0.01f);
    EXPECT_LT(GetPlayerGap(peer, 1), 0.01f);
    EXPECT_LT(GetGap(peer, host, "Crate"), 0.01f);
    EXPECT_EQ(peer.world.GetEntityCount(), host.world.GetEntityCount());
  }
}

TEST_F(Authority, OwnerMovesAtOnceAndNeedsNoCorrectionInTheOpen) {
  Peer& peer = Join({.loss = 0});
  const std::uint64_t rewinds = peer.client->GetStats().rewinds;
  peer.keys.Press(Control::A);
  Run(4);
  EXPECT_LT(peer.At(peer.FindPlayer(0)).x, -0.1f);
  EXPECT_NEAR(host.At(host.FindPlayer(0)).x, 0, 1e-3f);
  peer.keys.Press(Control::Space);
  Run(180);
  EXPECT_EQ(peer.client->GetStats().rewinds, rewinds);
}

TEST_F(Authority, OwnerIsCorrectedAndKeepsTheInputThatTheServerHasYetToUse) {
  Peer& peer = Join();
  peer.keys.Press(Control::A);
  Run(30);
  host.At(host.FindPlayer(0)).z = -30;
  host.Get<HealthComponent>(host.FindPlayer(0)).health = 42;
  ASSERT_TRUE(RunUntil([&] { return peer.At(peer.FindPlayer(0)).z < -29; }, 60));
  EXPECT_LT(peer.At(peer.FindPlayer(0)).x, host.At(host.FindPlayer(0)).x - 0.5f);
  EXPECT_EQ(peer.Get<HealthComponent>(peer.FindPlayer(0)).health, 42);
  EXPECT_NEAR(peer.At(peer.Named("Eyes")).z, -30, 0.01f);
}

TEST_F(Authority, OthersMoveSmoothlyThoughStateComesSeldomAndIsLost) {
  Peer& mover = Join(kPerfectLink);
  Peer& watcher = Join();
  mover.keys.Press(Control::A);
  Run(60);
  const float stride = host.Get<CharacterControllerComponent>(host.FindPlayer(0)).moveSpeed / 60;
  int even = 0;
  for (int tick = 0; tick < 300; ++tick) {
    const float before = watcher.At(watcher.FindPlayer(0)).x;
    const std::uint64_t count = watcher.GetTickCount();
    Run();
    const float expected = stride * static_cast<float>(watcher.GetTickCount() - count);
    if (std::abs(before - watcher.At(watcher.FindPlayer(0)).x - expected) < 0.1f * stride) ++even;
  }
  EXPECT_GT(even, 280);
}

TEST_F(Authority, WhatAClientWritesToItsOwnWorldIsOverruled) {
  Peer& owner = Join();
  Peer& cheat = Join();
  for (const EntityID entity : {cheat.FindPlayer(0), cheat.FindPlayer(1), cheat.Named("Crate")})
    cheat.At(entity).x += 50;
  cheat.Get<HealthComponent>(cheat.FindPlayer(0)).health = 1;
  cheat.keys.SetAction(0, "Unbound", 1);
  cheat.keys.SetAction(1, "Move", 1);
  cheat.world.DestroyEntity(cheat.Named("Far crate"));
  cheat.world.Instantiate("Crate");
  Run(240);
  EXPECT_NEAR(host.At(host.FindPlayer(0)).x, 0, 1e-3f);
  EXPECT_NEAR(host.At(host.FindPlayer(1)).x, 0, 1e-3f);
  EXPECT_LT(GetPlayerGap(owner, 0) + GetPlayerGap(cheat, 0) + GetPlayerGap(cheat, 1), 0.01f);
  EXPECT_LT(GetGap(cheat, host, "Crate") + GetGap(cheat, host, "Far crate"), 0.01f);
  EXPECT_EQ(cheat.Get<HealthComponent>(cheat.FindPlayer(0)).health, 100);
  EXPECT_EQ(cheat.world.GetEntityCount(), host.world.GetEntityCount());
}

TEST_F(Authority, SpawnsChangesAndRemovalsAreMirroredWithTheirReferences) {
  Peer& peer = Join();
  // So that ids differ between the two.
  peer.world.SpawnMany(100, NameComponent{"Local"}, Transform{});
  const EntityID pole = SpawnNamed("Pole");
  const EntityID cloth = host.world.Spawn(NameComponent{"Cloth"}, Transform{{0, 2, 0}}, ColliderComponent{});
  Attach(host.world, cloth, pole);
  host.world.AddComponent(pole, Banner{"Forward", {1.5f}, cloth, 7});
  ASSERT_TRUE(RunUntil([&] { return static_cast<bool>(peer.Named("Pole")); }));
  EXPECT_NE(peer.Named("Cloth"), cloth);
  EXPECT_EQ(peer.Get<Banner>(peer.Named("Pole")).bearer, peer.Named("Cloth"));
  EXPECT_EQ(peer.Get<NetworkIdentity>(peer.Named("Pole")).networkId,
            host.Get<NetworkIdentity>(pole).networkId);

  host.Get<Banner>(pole) = {"Zurück, zurück!", {0.1f, -3e20f, 0}, host.FindPlayer(0), 8};
  host.At(pole).x = 9;
  host.world.RemoveComponent<HealthComponent>(pole);
  host.world.AddComponent(pole, TagComponent{"Planted"});
  SetVariable(host.world, "score", 3);
  Run(90);
  const auto& banner = peer.Get<Banner>(peer.Named("Pole"));
  EXPECT_EQ(banner.motto, "Zurück, zurück!");
  EXPECT_THAT(banner.weights, ElementsAre(0.1f, -3e20f, 0));
  EXPECT_EQ(banner.bearer, peer.FindPlayer(0));
  EXPECT_EQ(banner.secret, 7);
  EXPECT_EQ(peer.At(peer.Named("Cloth")), glm::vec3(9, 2, 0));
  EXPECT_FALSE(peer.world.HasComponent<HealthComponent>(peer.Named("Pole")));
  EXPECT_EQ(GetTag(peer.world, peer.Named("Pole")), "Planted");
  EXPECT_EQ(GetVariable(peer.world, "score"), 3);

  host.world.DestroyEntity(pole);
  EXPECT_TRUE(RunUntil([&] { return !peer.Named("Pole") && !peer.Named("Cloth"); }));
}

TEST_F(Authority, SwitchesHoldBackThePoseTheHealthOrEverything) {
  Peer& peer = Join(kPerfectLink);
  const EntityID entities[] = {SpawnNamed("A", {.replicateTransform = false}),
                               SpawnNamed("B", {.replicateHealth = false}),
                               SpawnNamed("C", {.isServerAuthority = false})};
  Run(30);
  for (const EntityID entity : entities) {
    host.At(entity).x = 1;
    host.Get<HealthComponent>(entity).health = 50;
  }
  Run(30);
  const auto get = [&](const char* name) {
    return glm::vec2(peer.At(peer.Named(name)).x, peer.Get<HealthComponent>(peer.Named(name)).health);
  };
  EXPECT_EQ(get("A"), glm::vec2(0, 50));
  EXPECT_EQ(get("B"), glm::vec2(1, 100));
  EXPECT_EQ(get("C"), glm::vec2(0, 100));
}

TEST_F(Authority, SpawnsSurviveTheRewindsOfCorrections) {
  Peer& peer = Join();
  std::deque<EntityID> alive;
  for (int tick = 0; tick < 300; ++tick) {
    host.Get<HealthComponent>(host.FindPlayer(0)).health -= 0.1f;
    alive.push_back(SpawnNamed(std::to_string(tick).c_str()));
    if (alive.size() > 20) {
      host.world.DestroyEntity(alive.front());
      alive.pop_front();
    }
    Run();
  }
  Run(180);
  EXPECT_GT(peer.client->GetStats().rewinds, 50U);
  EXPECT_EQ(peer.world.GetEntityCount(), host.world.GetEntityCount());
  for (int tick = 280; tick < 300; ++tick) EXPECT_TRUE(peer.Named(std::to_string(tick))) << tick;
}

TEST_F(Authority, MoreMovingThanOneSendingHoldsAllGetTheirTurn) {
  const std::vector<EntityID> crowd =
      host.world.SpawnMany(4000, Transform{}, NetworkIdentity{}, FocusComponent{});
  Peer& peer = Join({.lagSeconds = 0.03});
  for (int tick = 0; tick < 60; ++tick) {
    for (const EntityID entity : crowd) host.At(entity) += glm::vec3(1);
    Run();
  }
  for (const EntityID entity : crowd) ASSERT_GT(peer.At(entity).x, 10) << entity;
  Run(60);
  for (const EntityID entity : crowd) ASSERT_EQ(peer.At(entity), glm::vec3(60)) << entity;
}

TEST_F(Authority, EntitiesAtRestCostNoBytes) {
  Join(kPerfectLink);
  const auto measure = [this] {
    Run(180);
    const std::uint64_t before = server->GetStats().bytesSent;
    Run(60);
    return server->GetStats().bytesSent - before;
  };
  const std::uint64_t few = measure();
  for (int i = 0; i < 50; ++i) host.world.Instantiate("Crate", Transform{{2 * i, 0.5f, -9}});
  // Only the count of datagrams has gained a byte.
  EXPECT_LE(measure(), few + 20);
}

TEST_F(Authority, EveryTapAndCommandArrivesOnceWithItsEntity) {
  std::vector<PlayerCommand<Salute>> salutes;
  host.GetSystems().AddSystem("Hear", [&](EventReader<PlayerCommand<Salute>> sent) {
    salutes.insert(salutes.end(), sent.begin(), sent.end());
  });
  Join(kPerfectLink);
  Peer& peer = Join({.loss = 0.3});
  for (int i = 0; i < 20; ++i) {
    peer.keys.Press(Control::Space);
    peer.keys.Release(Control::Space);
    peer.keys.SendCommand(0, Salute{peer.FindPlayer(1)});
    Run(20);
  }
  Run(60);
  ASSERT_EQ(salutes.size(), 20U);
  EXPECT_EQ(salutes.back().player, 1);
  EXPECT_EQ(salutes.back().command.target, host.FindPlayer(1));
  EXPECT_EQ(std::get<double>(host.Get<Script>(host.FindPlayer(1)).members.at("jumps").held), 20);
}

TEST_F(Authority, EachMachineHearsAnEventOnceWhetherOrNotItPredictedIt) {
  Peer& speaker = Join({.loss = 0});
  Join();
  std::map<const Peer*, int> heard;
  for (Peer& peer : peers) {
    peer.GetFrameSystems().AddSystem("Hear", [&](EventReader<Speech> speeches) {
      for (const Speech& speech : speeches) heard[&peer] += speech.speaker == peer.FindPlayer(0) ? 1 : 100;
    });
  }
  speaker.keys.Press(Control::Space);
  Run(240);
  for (const Peer& peer : peers) EXPECT_EQ(heard[&peer], 1);
}

TEST_F(Authority, OnlyTheLocalPlayersCameraIsUsed) {
  Join(kPerfectLink);
  Peer& peer = Join(kPerfectLink);
  for (const int player : {0, 1}) {
    const EntityID root = peer.FindPlayer(player);
    EXPECT_EQ(peer.Get<NetworkIdentity>(root).isLocalPlayer, player == 1);
    EXPECT_EQ(peer.world.HasComponent<ForOtherPlayer>(peer.Get<Children>(root).entities.at(0)), player == 0);
  }
}

}  // namespace
}  // namespace tumbler::test
