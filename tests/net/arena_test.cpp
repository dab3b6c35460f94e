#include "fixture.hpp"

namespace tumbler::test {
namespace {

class SharedArena : public Network, public testing::WithParamInterface<NetworkMode> {
 public:
  static int CountBolts(Machine& machine, int player) {
    return InventorySystem::Count(machine.world, machine.FindPlayer(player), "bolt");
  }
  void Edit(const char* entity, const char* type, const char* json) {
    host.keys.SendCommand(0, WorldEdit{.entity = host.Named(entity), .name = type, .json = json});
  }
};

INSTANTIATE_TEST_SUITE_P(Modes, SharedArena, testing::Values(NetworkMode::Authority, NetworkMode::Rollback),
                         [](const auto& mode) { return mode.index == 0 ? "Authority" : "Rollback"; });

TEST_P(SharedArena, TwoPlayersWalkShootAndSeeTheSameFight) {
  Serve(GetParam(), TUMBLER_SOURCE_DIR "/examples/arena/arena.json");
  Peer& hero = Join({.loss = 0.02, .lagSeconds = 0.02});
  Peer& guest = Join();
  EXPECT_EQ(hero.FindPlayer(0), hero.Named("Hero"));
  EXPECT_EQ(guest.FindPlayer(1), guest.Named("Guest"));
  for (Peer& peer : peers) {
    EXPECT_EQ(peer.world.GetEntitiesWith<Camera>().Without<ForOtherPlayer>().Count(), 1U);
    EXPECT_EQ(peer.world.GetEntitiesWith<UIScreen>().Without<ForOtherPlayer>().Count(), 1U);
    // A row shows its widgets in the order of its children.
    for (const auto [label, name] : peer.world.GetEntitiesWith<NameComponent>().each()) {
      if (name.name != "Bolts") continue;
      EXPECT_EQ(peer.Get<Children>(peer.Get<Parent>(label).entity).entities.at(1), label);
    }
  }

  guest.keys.Press(Control::S);
  guest.keys.Press(Control::R);
  EXPECT_TRUE(RunUntil([&] { return !hero.world.GetEntitiesWith<ProjectileComponent>().IsEmpty(); }, 120));
  Run(30);
  guest.keys.ReleaseAll();
  Edit("Captain", "HealthComponent", R"({"health": 0})");
  Edit("Captain", "RagdollComponent", R"({"mode": "Physics"})");
  Edit("Top crate", "DestructibleComponent", R"({"health": 0})");
  for (const char* guard : {"Sentry", "Watchman"}) Edit(guard, "ActiveComponent", R"({"isActive": false})");
  Run(180);

  EXPECT_GT(host.At(host.Named("Guest")).z, 4);
  EXPECT_LT(CountBolts(host, 1), 12);
  for (Peer& peer : peers) {
    EXPECT_LT(glm::distance(peer.At(peer.Named("Guest")), host.At(host.Named("Guest"))), 0.01f);
    EXPECT_EQ(CountBolts(peer, 1), CountBolts(host, 1));
    EXPECT_TRUE(peer.world.HasComponent<LimpComponent>(peer.Named("Captain")));
    EXPECT_FALSE(peer.Named("Top crate"));
    EXPECT_FALSE(peer.world.GetEntitiesWith<DebrisComponent>().IsEmpty());
    EXPECT_EQ(peer.world.GetEntitiesWith<InteractionComponent>().Count(),
              host.world.GetEntitiesWith<InteractionComponent>().Count());
    EXPECT_THAT(peer.notices, ElementsAre());
  }

  Edit("Guest", "Transform", R"({"position": [14.5, 0, 15.2]})");
  Run(45);
  guest.keys.Press(Control::E);
  ASSERT_TRUE(
      RunUntil([&] { return guest.world.HasComponent<ConversationComponent>(guest.Named("Guest")); }, 120));
  EXPECT_EQ(guest.Get<ConversationComponent>(guest.Named("Guest")).partner, guest.Named("Quartermaster"));
}

TEST_P(SharedArena, BothFallWithTheLastLifeAndAGuestStartsTheGameAgain) {
  Serve(GetParam(), TUMBLER_SOURCE_DIR "/examples/arena/arena.json");
  Join(kPerfectLink);
  Peer& guest = Join(kPerfectLink);
  const auto areAllAt = [&](float lives, float health) {
    return std::ranges::all_of(peers, [&](Peer& peer) {
      return GetVariable(peer.world, "lives") == lives &&
             peer.Get<HealthComponent>(peer.Named("Guest")).health == health;
    });
  };
  for (const float lives : {2.0f, 1.0f, 0.0f}) {
    Edit("Hero", "HealthComponent", R"({"health": 0})");
    Run(150);
    ASSERT_EQ(GetVariable(host.world, "lives"), lives);
  }
  ASSERT_TRUE(areAllAt(0, 0));

  const EntityID captain = guest.Named("Captain");
  for (const auto [button, name] : guest.world.GetEntitiesWith<NameComponent>().each()) {
    if (name.name != "Retry") continue;
    const EntityID screen = guest.Get<Parent>(guest.Get<Parent>(button).entity).entity;
    if (!guest.world.HasComponent<ForOtherPlayer>(screen)) guest.keys.SendCommand(0, UIPress{button});
  }
  EXPECT_TRUE(RunUntil([&] { return areAllAt(3, 100); }, 120));
  Run(30);
  EXPECT_FALSE(guest.world.IsAlive(captain));
  EXPECT_EQ(FindByTag(guest.world, "Guard").size(), 3U);
  EXPECT_LT(glm::distance(guest.At(guest.Named("Captain")), host.At(host.Named("Captain"))), 1.5f);
  EXPECT_THAT(guest.notices, ElementsAre());
}

using ServedArena = Network;

TEST_F(ServedArena, ClientWatchesTheServersCinematicAndGetsItsCameraBack) {
  Serve(NetworkMode::Authority, TUMBLER_SOURCE_DIR "/examples/arena/arena.json");
  Peer& peer = Join(kPerfectLink);
  const auto findView = [&peer] {
    for (const auto [entity, camera] : peer.world.GetEntitiesWith<const Camera>().each()) {
      if (camera.isActive) return entity;
    }
    return EntityID();
  };
  const EntityID own = findView();
  RunActions(host.world, std::vector<Action>{actions::PlayTimeline{"Victory"}}, {host.Named("Hero")});
  Run(40);
  ASSERT_NE(findView(), own);
  EXPECT_GT(peer.At(findView()).z, 12);
  EXPECT_EQ(peer.Get<Text3DComponent>(peer.Named("Sign")).text, "The yard is yours");
  peer.keys.Press(Control::Enter);
  Run(40);
  EXPECT_EQ(findView(), own);
}

}  // namespace
}  // namespace tumbler::test
