#include "fixture.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using Node = BehaviorNode::Type;

/// Its action "Log" notes its key, and then does as its value says: 0 or none succeeds, 1 fails, 2 runs on.
class Trees : public AITest {
 public:
  Trees() {
    AISystem::AddAction(world, "Log", [this](BehaviorContext& context) {
      log += context.node.key;
      return static_cast<BehaviorStatus>(static_cast<int>(context.node.value.value_or(0)));
    });
  }

  static BehaviorNode Log(const char* key, BehaviorStatus status = BehaviorStatus::Success) {
    return {.type = Node::Action, .name = "Log", .key = key, .value = static_cast<float>(status)};
  }
  static BehaviorNode Of(Node type, std::vector<BehaviorNode> children) {
    return {.type = type, .children = std::move(children)};
  }

  void Plant(std::string_view tree) {
    Load(std::string(R"({"behaviorTrees": {"main": )").append(tree).append("}}"));
  }
  /// What the tree logs over some ticks, with a dot after each.
  std::string Trace(int ticks) {
    log.clear();
    for (; ticks > 0; --ticks, log += '.') Tick();
    return log;
  }
  std::string Trace(BehaviorNode tree, int ticks) {
    AISystem::AddTree(world, "main", std::move(tree));
    return Trace(ticks);
  }
  bool Holds(BehaviorNode condition) {
    return Trace(Of(Node::Sequence, {std::move(condition), Log("y")}), 1) == "y.";
  }

  std::string log;
  EntityID guard = AddGuard({}, {.behaviorTreeName = "main"});
  const BehaviorNode twoTicks{.type = Node::Wait, .duration = 2.0f / 60};
};

TEST_F(Trees, OfTwoGuardsThatShareATreeOnlyTheOneThatHearsInvestigates) {
  Plant(
      R"({"type": "Selector", "children": [{"type": "Investigate", "duration": 1}, {"type": "Wait", "duration": 9}]})");
  const EntityID deaf = AddGuard({-30, 0, 0}, {.behaviorTreeName = "main"});
  Tick(5);
  world.Send(Noise{{10, 0, 0}});
  ASSERT_TRUE(TickUntil([&] { return At(guard).x > 8.95f; }));
  Tick(20);
  EXPECT_EQ(Agent(guard).state, State::Alert);
  EXPECT_NEAR(Get<Transform>(guard).rotation.y, -30, 10) << "it looks about";
  EXPECT_EQ(Agent(deaf).state, State::Idle);
  EXPECT_EQ(At(deaf), glm::vec3(-30, 0, 0));
  Tick(50);
  EXPECT_FALSE(Board(guard).noise);
  EXPECT_EQ(Agent(guard).state, State::Idle);
  EXPECT_NEAR(Get<Transform>(guard).rotation.y, -90, 0.1f);
}

TEST_F(Trees, CompositesRunTheirChildrenInOrder) {
  using enum BehaviorStatus;
  EXPECT_EQ(Trace(Of(Node::Selector, {Log("a", Failure), Log("b", Running), Log("c")}), 2), "ab.ab.");
  EXPECT_EQ(Trace(Of(Node::Sequence, {Log("a"), twoTicks, Log("b", Failure), Log("c")}), 4), "a..b.a.");
  EXPECT_EQ(Trace(Of(Node::Sequence, {Of(Node::Parallel, {Log("a"), twoTicks}), Log("b")}), 4), "a..b.a.");
  EXPECT_EQ(Trace(Of(Node::Parallel, {Log("a", Running), Log("b", Failure), Log("c")}), 1), "ab.");
}

TEST_F(Trees, DecoratorsChangeWhatTheirChildSays) {
  using enum BehaviorStatus;
  EXPECT_TRUE(Holds(Of(Node::Invert, {{Node::HasTarget}})));
  EXPECT_TRUE(Holds(Of(Node::Succeed, {{Node::HasTarget}})));
  EXPECT_EQ(
      Trace(Of(Node::Sequence, {{.type = Node::Repeat, .value = 3, .children = {Log("a")}}, Log("b")}), 4),
      "a.a.ab.a.");
  EXPECT_EQ(Trace(Of(Node::Selector,
                     {{.type = Node::Cooldown, .duration = 0.04f, .children = {Log("a")}}, Log("b")}),
                  4),
            "a.b.b.a.");
  EXPECT_EQ(
      Trace(Of(Node::Selector,
               {{.type = Node::Timeout, .duration = 2.0f / 60, .children = {Log("a", Running)}}, Log("b")}),
            4),
      "a.a.b.a.");
  AISystem::AddTree(world, "part", Of(Node::Sequence, {Log("a"), twoTicks}));
  const BehaviorNode part{.type = Node::Subtree, .name = "part"};
  EXPECT_EQ(Trace(Of(Node::Sequence, {part, part, Log("b")}), 5), "a..a..b.");
}

TEST_F(Trees, FailingConditionInterruptsItsSequenceWhichThenStartsOver) {
  AISystem::AddCondition(
      world, "Armed", [](const BehaviorContext& context) { return context.blackboard.numbers["ammo"] > 0; });
  Board(guard).numbers["ammo"] = 1;
  EXPECT_EQ(
      Trace(Of(Node::Sequence, {{Node::Condition, "Armed"}, Log("a"), Log("b", BehaviorStatus::Running)}), 2),
      "ab.b.");
  Board(guard).numbers["ammo"] = 0;
  EXPECT_EQ(Trace(1), ".");
  Board(guard).numbers["ammo"] = 1;
  EXPECT_EQ(Trace(1), "ab.");
}

TEST_F(Trees, ConditionsReadSensesHealthAndTheBlackboard) {
  for (const Node type : {Node::SeesTarget, Node::HasTarget, Node::HeardNoise, Node::InRange, Node::InCover})
    EXPECT_FALSE(Holds({type}));
  const EntityID player = AddPlayer({10, 0, 0});
  world.Send(Noise{});
  for (const Node type : {Node::SeesTarget, Node::HasTarget, Node::HeardNoise, Node::InRange})
    EXPECT_TRUE(Holds({type}));
  EXPECT_FALSE(Holds({.type = Node::InRange, .distance = 9}));
  At(player).x = 100;
  EXPECT_FALSE(Holds({Node::SeesTarget}));
  EXPECT_TRUE(Holds({Node::HasTarget}));

  world.AddComponent(guard, HealthComponent{60, 200});
  EXPECT_TRUE(Holds({.type = Node::HealthBelow, .value = 0.31f}));
  EXPECT_FALSE(Holds({.type = Node::HealthBelow, .value = 0.29f}));

  const auto onKey = [](Node type, std::optional<float> value = {}) {
    return BehaviorNode{.type = type, .key = "k", .value = value};
  };
  EXPECT_TRUE(Holds(onKey(Node::SetKey, 3)));
  EXPECT_TRUE(Holds(onKey(Node::HasKey)));
  EXPECT_TRUE(Holds(onKey(Node::KeyEquals, 3)));
  EXPECT_TRUE(Holds(onKey(Node::KeyAbove, 2)));
  EXPECT_FALSE(Holds(onKey(Node::KeyAbove, 3)));
  EXPECT_TRUE(Holds(onKey(Node::KeyBelow, 4)));
  EXPECT_FALSE(Holds(onKey(Node::KeyBelow, 3)));
  EXPECT_TRUE(Holds(onKey(Node::ClearKey)));
  EXPECT_FALSE(Holds(onKey(Node::HasKey)));

  const std::string rolls =
      Trace(Of(Node::Sequence, {{.type = Node::Chance, .value = 0.25f}, Log("y")}), 1000);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(rolls, 'y')), 250, 50);
}

TEST_F(Trees, PatrolGoesOnToItsPendingWaypointAfterAFlight) {
  Plant(R"({"children": [{"type": "Sequence", "children": [{"type": "HasKey", "key": "panic"},
    {"type": "Flee", "duration": 2}, {"type": "ClearKey", "key": "panic"}]}, {"type": "Patrol", "pace": 0.4}]})");
  Agent(guard).waypoints = {{4, 0, 0}, {4, 0, 8}, {0, 0, 8}};
  ASSERT_TRUE(TickUntil([&] { return At(guard).z > 1; }));
  EXPECT_NEAR(glm::length(Legs(guard).velocity), 2, 0.01f);
  world.Send(Noise{At(guard) + glm::vec3(0, 0, 1)});
  Board(guard).numbers["panic"] = 1;
  Tick(120);
  EXPECT_EQ(Agent(guard).state, State::Fleeing);
  EXPECT_NEAR(At(guard).z, -9, 0.3f);
  EXPECT_TRUE(TickUntil([&] { return glm::distance(At(guard), {4, 0, 8}) < 0.4f; }, 530));
  EXPECT_EQ(Agent(guard).state, State::Patrolling);
}

TEST_F(Trees, ErrandsGoToTheBlackboardsPlacesAndHome) {
  Load(
      R"({"behaviorTrees": {"main": {"type": "Wander", "distance": 2}, "errand": {"type": "Sequence", "children": [
    {"type": "MoveTo", "key": "well"}, {"type": "MoveTo", "key": "friend", "distance": 3}, {"type": "GoHome"},
    {"type": "Wait", "duration": 100}]}},
    "entities": [{"name": "Pal", "components": {"Transform": {"position": [20, 0, 10]}}},
                 {"name": "Page", "components": {"Transform": {"position": [10, 0, 0]},
      "AIComponent": {"behaviorTreeName": "errand"},
      "BlackboardComponent": {"points": {"well": [20, 0, 0]}, "entities": {"friend": "Pal"}}}}]})");
  const EntityID page = Named("Page");
  for (const glm::vec3 stop : {glm::vec3(20, 0, 0), glm::vec3(20, 0, 7), glm::vec3(10, 0, 0)})
    EXPECT_TRUE(TickUntil([&] { return glm::distance(At(page), stop) < 0.1f; }, 200));
  EXPECT_EQ(Agent(guard).state, State::Patrolling);
  EXPECT_TRUE(IsNear(At(guard), {}, 2));
  EXPECT_NE(At(guard), glm::vec3(0));
}

TEST_F(Trees, OwnActionWalksKeepsTimeAndSetsTheState) {
  float lasted = 0;
  AISystem::AddAction(world, "Fetch", [&](BehaviorContext& context) {
    lasted = context.elapsed;
    context.state = State::Alert;
    return context.move({.point = {5, 0, 0}});
  });
  AISystem::AddTree(world, "main", Of(Node::Sequence, {{Node::Action, "Fetch"}, Log("a")}));
  Tick(10);
  EXPECT_EQ(Agent(guard).state, State::Alert);
  ASSERT_TRUE(TickUntil([&] { return !log.empty(); }));
  EXPECT_TRUE(IsNear(At(guard), {5, 0, 0}, 0.05f));
  EXPECT_NEAR(lasted, 1.15f, 0.1f);
}

TEST_F(Trees, OwnActionMayDestroyAgentsAndReplaceTrees) {
  const EntityID other = AddGuard({}, {.behaviorTreeName = "main"});
  const EntityID third = AddGuard({}, {.behaviorTreeName = "main"});
  AISystem::AddAction(world, "Havoc", [&](BehaviorContext& context) {
    AISystem::AddTree(world, "main", Log("n"));
    AISystem::AddAction(world, "Havoc", [](BehaviorContext&) { return BehaviorStatus::Success; });
    world.DestroyEntity(other);
    world.DestroyEntity(context.agent);
    return BehaviorStatus::Success;
  });
  EXPECT_EQ(Trace(Of(Node::Sequence, {{Node::Action, "Havoc"}, Log("a")}), 2), "a.n.");
  EXPECT_TRUE(world.IsAlive(third));
}

TEST_F(Trees, UnknownCyclicAndOvergrownTreesAreEachReportedOnce) {
  Load(R"({"behaviorTrees": {"a": {"children": [{"type": "Subtree", "name": "b"}]},
    "b": {"type": "Subtree", "name": "a"}, "odd": {"type": "Action", "name": "Dance"}}})");
  for (std::string name = "x"; name.size() < 40; name += 'x') {
    const BehaviorNode half{Node::Subtree, name + 'x'};
    AISystem::AddTree(world, name, name.size() < 20 ? Of(Node::Sequence, {half, half}) : Log(""));
  }
  for (const char* name : {"a", "odd", "x"}) AddGuard({}, {.behaviorTreeName = name});
  Tick(30);
  EXPECT_THAT(TakeErrors(),
              ElementsAre(HasSubstr(R"(entity "Guard": there is no behaviour tree "main")"),
                          R"(entity "Guard": behaviour tree "a" contains itself: a -> b -> a)",
                          HasSubstr(R"(uses the action "Dance")"), HasSubstr("more than 4096 nodes")));
  EXPECT_EQ(Trace(Log("a"), 1), "a.");
}

TEST_F(Trees, MalformedNodesAreRefusedWithTheirLine) {
  EXPECT_THAT([&] { Plant("{\"children\": [\n{\"type\": \"Patrl\"}]}"); }, ThrowsError(":2:", "\"Patrol\""));
  EXPECT_THAT([&] { Plant("{\"children\": [\n\n{\"type\": \"Wait\"}]}"); },
              ThrowsError(":3:", "needs a duration"));
  EXPECT_THAT([&] { Plant(R"({"type": "Invert"})"); }, ThrowsError(":1:", "exactly one child"));
  EXPECT_THAT([&] { Plant(R"({"type": "HealthBelow", "value": 30})"); },
              ThrowsError("value must be from 0 to 1"));
  EXPECT_THAT([&] { AISystem::AddTree(world, "t", Of(Node::Sequence, {{Node::MoveTo}})); },
              ThrowsError("needs a key"));
  EXPECT_THAT(MakeJsonSchema(game.GetSchema()),
              testing::AllOf(HasSubstr("\"behaviorTrees\""), HasSubstr("\"TakeCover\"")));
}

constexpr const char* kSentry = R"({"type": "Selector", "children": [
  {"type": "Sequence", "children": [{"type": "SeesTarget"}, {"type": "TakeCover"}, {"type": "Attack"}]},
  {"type": "Attack"}, {"type": "Chase"}]})";

TEST_F(Trees, SentryWhoseCoverIsOutOfRangeComesOutToFight) {
  Plant(kSentry);
  AddYard();
  AddWall({0, 0.5f, 9}, {4, 1, 0.5f});
  world.Spawn(Transform{{0, 0, 10}}, CoverPointComponent{});
  At(guard) = {0, 0, 11};
  Agent(guard).attackRange = 8;
  const EntityID player = AddPlayer({0, 0, -6});
  Tick(600);
  EXPECT_LT(Get<HealthComponent>(player).health, Get<HealthComponent>(player).maxHealth);
}

TEST_F(Trees, EveryAgentGetsATurnToSearch) {
  Plant(kSentry);
  world.SetResource(AISettings{.maxSearchesPerTick = 1});
  for (int i = 0; i < 100; ++i) AddGuard({0.1f * static_cast<float>(i), 0, 5}, {.behaviorTreeName = "main"});
  AddPlayer({});
  std::vector<AttackEvent> attacks;
  Record(attacks);
  Tick(300);
  for (const EntityID agent : world.GetEntitiesWith<AIComponent>())
    EXPECT_NE(std::ranges::find(attacks, agent, &AttackEvent::attacker), attacks.end()) << agent;
}

TEST_F(Trees, BlowSendsOffAnAgentThatIsLookingAbout) {
  Agent(guard).behaviorTreeName.clear();
  world.AddComponent<HealthComponent>(guard);
  world.Send(Noise{{0, 0, 0.5f}});
  Tick(30);
  ApplyDamage(world, guard, 1, world.Spawn(Transform{{15, 0, 0}}));
  EXPECT_TRUE(TickUntil([&] { return At(guard).x > 13; }));
}

TEST_F(Trees, FieldThatANodeWouldIgnoreIsRefused) {
  EXPECT_THAT([&] { Plant(R"({"type": "Attack", "distance": 2})"); }, ThrowsError("takes no distance"));
}

}  // namespace
}  // namespace tumbler::test
