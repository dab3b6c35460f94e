#include "fixture.hpp"

namespace tumbler::test {
namespace {

struct BadScene {
  const char* name;
  const char* text;  ///< The fault is on its second line.
  const char* message;
};

constexpr BadScene kBadScenes[] = {
    {"UnknownItem", R"({"items": {"ore": {}}, "recipes": {"r": {
       "results": ["oer"]}}})",
     R"("oer", which is not in "items"; did you mean "ore"?)"},
    {"UnknownItemInABag", R"({"entities": [{"components": {"InventoryTag": {
       "stacks": ["ore"]}}}]})",
     R"(not in "items")"},
    {"UnknownItemInACondition", R"({"dialogues": {"d": {"nodes": {"start": {"type": "Choice", "choices": [
       {"conditions": [{"Any": [{"HasItem": "key"}]}]}]}}}}})",
     R"(not in "items")"},
    {"UnknownPrefab", R"({"prefabs": {"Crate": {}}, "timelines": {"t": {
       "onEnd": [{"Spawn": "Crat"}]}}})",
     R"(did you mean "Crate"?)"},
    {"UnknownEntity", R"({"timelines": {"t": {
       "onEnd": [{"Destroy": {}, "entity": "Door"}]}}})",
     "Door"},
    {"UnknownQuest", R"({"quests": {"b": {
       "prerequisites": ["a"]}}})",
     R"(not in "quests")"},
    {"UnknownTree", R"({"entities": [{"components": {
       "DialogueTriggerComponent": {"treeName": "d"}}}]})",
     R"(not in "dialogues")"},
    {"UnknownNode", R"({"dialogues": {"d": {"nodes": {"bye": "Bye",
       "start": {"next": "by"}}}}})",
     R"(dialogue "d": there is no node "by"; did you mean "bye"?)"},
    {"UnknownNodeOfAChoice", R"({"dialogues": {"d": {"nodes": {"start": {"type": "Choice", "choices": [
       {"next": "x"}]}}}}})",
     R"(there is no node "x")"},
    {"NoFirstNode", R"({"dialogues": {
       "d": {"nodes": {"hello": "Hi"}}}})",
     R"(there is no node "start")"},
    {"EndlessDialogue", R"({"dialogues": {"d": {"nodes": {
       "start": {"type": "Event", "next": "start"}}}}})",
     "goes round for ever"},
    {"PrerequisiteCycle", R"({"quests": {
       "a": {"prerequisites": ["b"]},
       "b": {"prerequisites": ["c"]}, "c": {"prerequisites": ["a"]}}})",
     R"(prerequisite cycle: "a" -> "b" -> "c" -> "a")"},
    {"LootCycle", R"({"loot": {
       "a": [{"table": "a"}]}})",
     R"(contains itself: "a" -> "a")"},
    {"NegativeCount", R"({"items": {"ore": {}}, "recipes": {"r": {
       "ingredients": [{"item": "ore", "count": -2}]}}})",
     "count must be"},
    {"OverflowingCount", R"({"items": {"ore": {}}, "quests": {"q": {
       "rewards": [{"item": "ore", "count": 4294967297}]}}})",
     "count must be"},
    {"CountsThatOverflowTogether", R"({"items": {"ore": {}}, "entities": [{"components": {
       "InventoryTag": {"stacks": [{"item": "ore", "count": 1000000000}, "ore"]}}}]})",
     "over 1000000000"},
    {"ResultsThatOverflowTogether", R"({"items": {"ore": {}}, "recipes": {
       "r": {"results": [{"item": "ore", "count": 1000000000}, "ore"]}}})",
     "over 1000000000"},
    {"ContentsOfNoPickup", R"({"entities": [{"components": {
       "InteractionComponent": {"contents": {"currency": 1}}}}]})",
     "only the type Pickup"},
    {"SignalLoop", R"({"rules": {
       "Ping": {"trigger": {"Signal": "a"}, "actions": [{"Add": "n"}, {"Signal": "b"}]},
       "Pong": {"trigger": {"Signal": "b"}, "actions": [{"Signal": "a"}]}}})",
     R"(rules trigger each other for ever: "Ping" -> "Pong" -> "Ping")"},
    {"SignalLoopThroughAResponse", R"({"rules": {
       "Any": {"trigger": {"Signal": "a"}, "actions": [{"Signal": "b"}]}},
       "responses": {"Echo": {"signal": "b", "actions": [{"Signal": "a"}]}}})",
     R"("Any" -> "Echo" -> "Any")"},
    {"UnknownAction", R"({"rules": {"r": {"trigger": {"Timer": 1},
       "actions": [{"Hurts": 1}]}}})",
     R"(did you mean "Hurt"?)"},
    {"TwoActionsInOne", R"({"rules": {"r": {"trigger": {"Timer": 1},
       "actions": [{"Wait": 1, "Hurt": 1}]}}})",
     R"(has both "Wait" and "Hurt")"},
    {"NoAction", R"({"rules": {"r": {"trigger": {"Timer": 1},
       "actions": [{"on": "Other"}]}}})",
     "does not say which Action it is"},
    {"NoName", R"({"rules": {"r": {"trigger": {"Timer": 1},
       "actions": [{"GiveItem": {"count": 2}}]}}})",
     "it must name its item"},
    {"NoTrigger", R"({"rules": {
       "r": {}}})",
     R"(it needs a "trigger")"},
    {"GoalWithoutItsItem", R"({"quests": {"q": {
       "goals": [{"type": "Collect", "tag": "ore"}]}}})",
     R"(a Collect goal needs an "item")"},
    {"ChoicesOnAText", R"({"dialogues": {"d": {"nodes": {
       "start": {"choices": ["Yes"]}}}}})",
     "the type Choice or Branch"},
    {"FallingTiers", R"({"achievements": {
       "a": {"type": "Tiered", "tiers": [5, 2]}}})",
     "above the one before"},
    {"KeysOutOfOrder", R"({"timelines": {
       "t": {"camera": [{"time": 1}, {"time": 0}]}}})",
     "in order of time"},
};

using BadGameplay = GameplayTest;

TEST_F(BadGameplay, IsRefusedWithFileAndLineAndChangesNothing) {
  const std::uint64_t before = game.GetStateHash();
  for (const BadScene& scene : kBadScenes) {
    EXPECT_THAT([&] { LoadSceneText(world, game.GetSchema(), scene.text, "game.json"); },
                ThrowsError("game.json:2: ", scene.message))
        << scene.name;
    EXPECT_EQ(game.GetStateHash(), before) << scene.name;
  }
}

TEST_F(BadGameplay, ACycleMayBeClosedByALaterScene) {
  Load(R"({"quests": {"a": {}, "b": {"prerequisites": ["a"]}}})");
  EXPECT_THAT(
      [&] {
        LoadSceneText(world, game.GetSchema(), R"({"quests": {"a": {"prerequisites": ["b"]}}})", "mod.json");
      },
      ThrowsError("mod.json:1: prerequisite cycle"));
  EXPECT_THAT(GetDefinition<Quest>(world, "a")->prerequisites, IsEmpty());
}

TEST_F(BadGameplay, ALongChainOfPrerequisitesIsNoFault) {
  std::string scene = R"({"quests": {"0": {})";
  constexpr int kLength = 20'000;
  for (int i = 1; i < kLength; ++i)
    scene.append(",\"")
        .append(std::to_string(kLength - i))
        .append(R"(": {"prerequisites": [")")
        .append(std::to_string((kLength - i + 1) % kLength))
        .append("\"]}");
  Load(scene + "}}");
  EXPECT_EQ(GetDefinitions<Quest>(world).Get().size(), std::size_t{kLength});
}

TEST_F(BadGameplay, NamesFromPlainWritesAreReportedOnceAndTheGameGoesOn) {
  world.AddComponent(hero, QuestTrackerTag{{{"lost"}}});
  world.AddComponent(hero, CrafterComponent{.queue = {{"lost"}}});
  world.Spawn(Transform{}, CinematicTriggerComponent{"lost"});
  world.Spawn(Transform{}, DialogueTriggerComponent{.treeName = "lost", .requiresInteract = false});
  world.Spawn(Transform{}, InteractionComponent{.requiredItem = "lost"});
  Tick(10);
  EXPECT_THAT(TakeErrors(), testing::UnorderedElementsAre(HasSubstr("no quest \"lost\""),
                                                          HasSubstr("no recipe"), HasSubstr("no timeline"),
                                                          HasSubstr("no dialogue"), HasSubstr("no item")));
}

}  // namespace
}  // namespace tumbler::test
