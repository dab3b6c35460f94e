// Interaction, dialogue and cinematics.

#include <tumbler/ai/agent.hpp>
#include <tumbler/appearance/camera.hpp>
#include <tumbler/appearance/sound.hpp>
#include <tumbler/physics/character.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

class Interaction : public GameplayTest {
 public:
  EntityID AddThing(const std::string& fields, glm::vec3 position = {0, 0, -2}) {
    const EntityID thing = LoadSceneText(
        world, game.GetSchema(),
        std::string(
            R"({"items": {"key": {}}, "entities": [{"name": "Thing", "components": {"InteractionComponent": {)") +
            fields + "}}}]}")[0];
    world.AddComponent<Transform>(thing, position);
    return thing;
  }
  const PromptComponent& Prompt() { return Get<PromptComponent>(hero); }
};

TEST_F(Interaction, ASingleUseHoldFailsWhenShortOrFarAndThenWorksOnce) {
  std::vector<InteractionEvent> uses;
  Record(uses);
  const EntityID valve = AddThing(R"("type": "Hold", "holdDuration": 2, "usesRemaining": 1)");
  Hold("Interact", 114);
  Hold("Interact", 114);
  At(valve).z = -3;
  Hold("Interact", 200);
  EXPECT_THAT(uses, IsEmpty());

  At(valve).z = -2;
  game.GetLocalInput().SetAction(0, "Interact", 1.0f);
  Tick(60);
  EXPECT_NEAR(Prompt().progress, 0.5f, 1e-4f);
  Tick(60);
  EXPECT_EQ(uses.size(), 1U);
  Hold("Interact", 200);
  Hold("Interact", 200);
  EXPECT_THAT(uses, ElementsAre(InteractionEvent{hero, valve}));
  EXPECT_FALSE(Prompt().target);
}

TEST_F(Interaction, OneHoldIsOneUse) {
  AddThing(R"("type": "Hold", "holdDuration": 0.1, "actions": [{"Add": "n"}])");
  Hold("Interact", 100);
  Hold("Interact", 100);
  EXPECT_EQ(Var("n"), 2);
}

TEST_F(Interaction, TheNearestThingThatIsFacedIsOffered) {
  const EntityID behind = AddThing(R"("displayName": "Gate", "actionVerb": "Open")", {0, 0, 1});
  const EntityID ahead = AddThing(R"("interactionRadius": 5)", {0, 1, -4});
  const EntityID aside = AddThing("", {1, 0, -1});
  Tick();
  EXPECT_EQ(std::pair(Prompt().target, Prompt().text), std::pair(aside, std::string("Use Thing")));
  Get<PlayerComponent>(hero).facingAngle = 60;
  Tick();
  EXPECT_EQ(Prompt().target, ahead);
  Get<PlayerComponent>(hero).view = world.Spawn(Transform{.rotation = {-30, 180, 0}});
  Tick();
  EXPECT_EQ(std::pair(Prompt().target, Prompt().text), std::pair(behind, std::string("Open Gate")));
  Allow(world, hero, AbilityComponent::Flag::Interact, false);
  Tick();
  EXPECT_FALSE(Prompt().target);
  Allow(world, hero, AbilityComponent::Flag::Interact);
  Health() = 0;
  Tick();
  EXPECT_EQ(Prompt().text, "");
}

TEST_F(Interaction, AToggleFlipsAndCoolsDown) {
  const EntityID lever = AddThing(
      R"("type": "Toggle", "cooldownDuration": 1, "actions": [{"Add": "on"}], "offActions": [{"Add": "off"}])");
  Get<PlayerComponent>(hero).interactAction = "Use";
  Press("Interact");
  for (int i = 0; i < 30; ++i) Press("Use");
  EXPECT_TRUE(Get<InteractionComponent>(lever).isOn);
  Press("Use");
  EXPECT_FALSE(Get<InteractionComponent>(lever).isOn);
  EXPECT_EQ(std::pair(Var("on"), Var("off")), std::pair(1.0, 1.0));
}

TEST_F(Interaction, ALockNeedsItsItemAndConditions) {
  const EntityID door =
      AddThing(R"("requiredItem": "key", "consumesItem": true, "conditions": [{"Flag": "night"}])");
  world.AddComponent<TagComponent>(door, "Door");
  Load(
      R"({"rules": {"r": {"trigger": {"Interacted": {"tag": "Door"}}, "actions": [{"Destroy": {}, "on": "Other"}]}}})");
  for (const char* step :
       {R"([{"Set": "night"}])", R"([{"GiveItem": "key"}, {"Set": {"name": "night", "value": 0}}])"}) {
    Do(step);
    Press("Interact");
    EXPECT_TRUE(Prompt().isLocked);
  }
  SetVariable(world, "night", 1);
  Press("Interact");
  EXPECT_EQ(Count("key"), 0);
  EXPECT_FALSE(world.IsAlive(door));
}

TEST_F(Interaction, OnlyOneOfTwoPlayersGetsAnAutomaticPickup) {
  const EntityID rival = world.Spawn(Transform{}, PlayerComponent{1}, InventoryTag{});
  const EntityID purse = AddThing(
      R"("type": "Pickup", "isAutomatic": true, "contents": {"items": ["key"], "currency": 5}, "actions": [{"Add": "n"}])",
      {0, 0, 9});
  Tick();
  At(purse).z = 1;
  Tick(2);
  EXPECT_FALSE(world.IsAlive(purse));
  EXPECT_EQ(Count("key") + InventorySystem::Count(world, rival, "key"), 1);
  EXPECT_EQ(Get<InventoryTag>(hero).currency + Get<InventoryTag>(rival).currency, 5);
  EXPECT_EQ(Var("n"), 1);
}

class Conversations : public GameplayTest {
 public:
  Conversations() {
    Load(R"({"items": {"key": {}},
      "entities": [{"name": "Warden", "components": {"Transform": {"position": [2, 0, -2]},
                                                     "DialogueTriggerComponent": {"treeName": "Gate"}}}],
      "rules": {"r": {"trigger": {"Signal": "open"}, "actions": [{"Add": "opened"}]},
                "s": {"trigger": {"Talked": "Gate"}, "actions": [{"Add": "talks"}]}},
      "dialogues": {"Gate": {"start": "who", "nodes": {
        "who": {"type": "Branch", "next": "hello", "choices": [
          {"conditions": [{"Flag": "opened"}], "actions": [{"Add": "returns"}], "next": "again"}]},
        "hello": {"text": "Halt.", "next": "ask"},
        "ask": {"type": "Choice", "speaker": "You", "choices": [
          {"text": "I have the key.", "conditions": [{"HasItem": "key"}], "actions": [{"TakeItem": "key"}], "next": "open"},
          "Goodbye."]},
        "open": {"type": "Event", "signal": "open", "next": "end"},
        "end": {"type": "End", "actions": [{"SetTag": "Friend", "on": "Other"}]},
        "again": {"text": "Go on in.", "soundFile": "in.wav", "duration": 1}}}}})");
    warden = Named("Warden");
  }

  bool IsTalking() { return Holds(R"([{"IsTalking": {}}])"); }
  const ConversationComponent& Talk() { return Get<ConversationComponent>(hero); }
  std::vector<std::string> ListOptions() {
    std::vector<std::string> texts;
    for (const auto& option : Talk().options) texts.push_back(option.text);
    return texts;
  }

  EntityID warden;
};

TEST_F(Conversations, AGatedChoiceAppearsOnlyWithTheKeyAndFiresItsEventOnce) {
  Tick();
  EXPECT_EQ(Get<PromptComponent>(hero).text, "Talk to Warden");
  Press("Interact");
  EXPECT_EQ(std::pair(Talk().speaker, Talk().text), std::pair(std::string("Warden"), std::string("Halt.")));
  EXPECT_TRUE(IsNear(Get<Transform>(warden).GetForward(), {-0.7071f, 0, 0.7071f}, 1e-3f));
  Press("Interact");
  Press("Interact");
  EXPECT_EQ(Talk().speaker, "You");
  EXPECT_THAT(ListOptions(), ElementsAre("Goodbye."));
  Press("Choice2");

  InventorySystem::Add(world, hero, "key");
  Tick();
  EXPECT_THAT(ListOptions(), ElementsAre("I have the key.", "Goodbye."));
  Hold("Choice1", 30);
  EXPECT_FALSE(IsTalking());
  EXPECT_EQ(std::tuple(Var("opened"), Var("talks"), Count("key")), std::tuple(1, 1, 0));
  EXPECT_EQ(GetTag(world, warden), "Friend");
}

TEST_F(Conversations, RepliesComeAsCommandsAndAStaleChoiceIsRefused) {
  InventorySystem::Add(world, hero, "key");
  Do(R"([{"StartDialogue": "Gate"}])");
  game.GetLocalInput().SendCommand(1, DialogueReply{});
  Tick();
  EXPECT_EQ(Talk().node, "hello");
  game.GetLocalInput().SendCommand(0, DialogueReply{});
  Tick();
  InventorySystem::Remove(world, hero, "key");
  game.GetLocalInput().SendCommand(0, DialogueReply{0});
  game.GetLocalInput().SendCommand(0, DialogueReply{1'000'000});
  Tick();
  EXPECT_EQ(Var("opened"), 0);
  game.GetLocalInput().SendCommand(0, DialogueReply{0});
  Tick();
  EXPECT_FALSE(IsTalking());
}

TEST_F(Conversations, ABranchAndATimedLineNeedNoInput) {
  int sounds = 0;
  game.GetFrameSystems().AddSystem(
      "Listen", [&](EventReader<SoundEvent> sent) { sounds += static_cast<int>(sent.size()); });
  SetVariable(world, "opened", 1);
  Get<DialogueTriggerComponent>(warden) = {
      .treeName = "Gate", .requiresInteract = false, .facePlayer = false};
  game.Advance(1.0 / 60);
  Tick(58);
  EXPECT_EQ(Talk().text, "Go on in.");
  Tick(100);
  EXPECT_FALSE(IsTalking());
  EXPECT_EQ(std::tuple(Var("returns"), sounds, Get<Transform>(warden).rotation.y), std::tuple(1, 1, 0));

  Get<DialogueTriggerComponent>(warden).oneShot = true;
  for (const float x : {50.0f, 0.0f, 50.0f, 0.0f}) {
    At(hero).x = x;
    Tick(100);
  }
  EXPECT_EQ(Var("returns"), 2);
}

TEST_F(Conversations, EndWhenThePartiesPartAndTheLastPressDoesNotBeginAnother) {
  SetVariable(world, "opened", 1);
  Press("Interact");
  Press("Interact");
  EXPECT_FALSE(IsTalking());
  Press("Interact");
  At(hero).x = -3;
  Tick();
  EXPECT_TRUE(IsTalking());
  At(hero).x = -4;
  Tick();
  EXPECT_FALSE(IsTalking());
  DialogueSystem::Start(world, hero, "Gate", warden);
  world.DestroyEntity(warden);
  Tick();
  EXPECT_EQ(Var("talks"), 3);
}

TEST_F(Conversations, AFailedPaymentEndsItBeforeTheGoods) {
  Load(R"({"dialogues": {"Shop": {"nodes": {
    "start": {"type": "Choice", "choices": [{"actions": [{"TakeItem": "key"}], "next": "sold"}]},
    "sold": {"type": "Event", "actions": [{"Add": "swords"}]}}}}})");
  InventorySystem::Add(world, hero, "key");
  At(warden).x = 100;
  for (int i = 0; i < 2; ++i) {
    DialogueSystem::Start(world, hero, "Shop", warden);
    Tick(2);
    EXPECT_TRUE(DialogueSystem::Choose(world, hero, 0));
    EXPECT_FALSE(IsTalking());
  }
  EXPECT_EQ(Var("swords"), 1);
}

TEST_F(Conversations, ANodesActionsMayEndOrReplaceIt) {
  Load(R"({"dialogues": {
    "Quit": {"nodes": {"start": {"type": "Event", "actions": [{"EndDialogue": {}}], "next": "b"}, "b": "Unseen"}},
    "Hand": {"nodes": {"start": {"type": "Event", "actions": [{"EndDialogue": {}}, {"StartDialogue": "Gate"}], "next": "b"}, "b": "Unseen"}},
    "Loop": {"nodes": {"start": {"type": "Branch", "choices": [{"next": "start"}]}}}}})");
  DialogueSystem::Start(world, hero, "Quit");
  EXPECT_FALSE(IsTalking());
  DialogueSystem::Start(world, hero, "Hand");
  EXPECT_EQ(Talk().text, "Halt.");
  DialogueSystem::Start(world, hero, "Loop");
  EXPECT_FALSE(IsTalking());
  EXPECT_THAT(TakeErrors(), ElementsAre("<text>:4: the dialogue goes round for ever from here"));
}

class Cinematics : public GameplayTest {
 public:
  Cinematics() {
    Load(R"({"entities": [
        {"name": "Eye", "components": {"Transform": {}, "Camera": {"isActive": true, "farPlane": 77}}},
        {"name": "Tower", "components": {"Transform": {"position": [10, 5, 40]}}},
        {"name": "Cue", "components": {"Transform": {"position": [0, 0, -20]},
                                       "CinematicTriggerComponent": {"sequenceName": "Tour", "radius": 4}}}],
      "timelines": {"Tour": {"duration": 4, "onEnd": [{"Add": "ends"}],
        "camera": [{"position": [0, 5, 0], "rotation": [0, 170, 0], "fov": 40},
                   {"time": 2, "position": [8, 5, 0], "rotation": [0, -170, 0], "fov": 60},
                   {"time": 2, "position": [10, 5, 0], "lookAt": [20, 5, 0]},
                   {"time": 3, "position": [10, 5, 8], "watch": "Tower", "ease": "QuadIn"}],
        "cues": [{"time": 1, "actions": [{"Hurt": 1}]}, {"time": 3, "actions": [{"Hurt": 2}]},
                 {"time": 3, "actions": [{"Hurt": 4}], "runsIfSkipped": false}]}}})");
  }

  EntityID FindView() {
    std::vector<EntityID> active;
    for (const auto [entity, camera] : world.GetEntitiesWith<Camera>().each()) {
      if (camera.isActive) active.push_back(entity);
    }
    EXPECT_EQ(active.size(), 1U);
    return active.at(0);
  }
  void WalkTo(float z) {
    At(hero).z = z;
    Tick();
  }
  CinematicTriggerComponent& Trigger() { return Get<CinematicTriggerComponent>(Named("Cue")); }
};

TEST_F(Cinematics, TheViewFollowsItsKeysWhileAIStandsStillAndReenteringDoesNothing) {
  world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {200, 1, 200}});
  const EntityID guard =
      world.Spawn(Transform{{30, 0, 0}}, CharacterControllerComponent{},
                  AIComponent{.detectionRadius = 0, .waypoints = {{90, 0, 0}, {30, 0, 0}}});
  Tick(60);
  WalkTo(-15);
  EXPECT_EQ(FindView(), Named("Eye"));
  WalkTo(-17);
  const EntityID view = FindView();
  EXPECT_EQ(At(view), glm::vec3(0, 5, 0));
  Tick();
  const float stood = At(guard).x;
  EXPECT_GT(stood, 32);
  Tick(59);
  EXPECT_TRUE(IsNear(At(view), {4, 5, 0}, 1e-3f));
  EXPECT_TRUE(IsNear(Get<Transform>(view).GetForward(), {0, 0, 1}, 1e-3f));
  EXPECT_NEAR(Get<Camera>(view).fov, 50, 1e-3f);
  EXPECT_EQ(std::pair(Get<Camera>(view).farPlane, Health()), std::pair(77.0f, 99.0f));
  Tick(60);
  EXPECT_TRUE(IsNear(Get<Transform>(view).GetForward(), {1, 0, 0}, 1e-3f));
  Tick(30);
  EXPECT_TRUE(IsNear(At(view), {10, 5, 2}, 1e-3f));
  Tick(89);
  EXPECT_TRUE(IsNear(Get<Transform>(view).GetForward(), {0, 0, 1}, 1e-3f));
  EXPECT_NEAR(At(guard).x, stood, 1e-4f);

  Tick(60);
  EXPECT_FALSE(world.IsAlive(view));
  EXPECT_GT(At(guard).x, stood + 2);
  WalkTo(0);
  WalkTo(-20);
  EXPECT_EQ(FindView(), Named("Eye"));
  EXPECT_EQ(std::pair(Health(), Var("ends")), std::pair(93.0f, 1.0));
}

TEST_F(Cinematics, SkippingRunsTheCuesThatMatter) {
  Trigger().playOnce = false;
  Get<PlayerComponent>(hero).skipAction = "Menu";
  WalkTo(-20);
  Press("Menu");
  Tick(10);
  EXPECT_EQ(std::tuple(Health(), Var("ends"), IsGameplayPaused(world)), std::tuple(97, 1, false));

  Trigger().skippable = Trigger().pauseGameplay = false;
  WalkTo(0);
  WalkTo(-20);
  Press("Menu");
  EXPECT_FALSE(CinematicSystem::Skip(world));
  EXPECT_FALSE(IsGameplayPaused(world));
  EXPECT_NE(FindView(), Named("Eye"));
}

TEST_F(Cinematics, OneThatIsWalkedIntoDuringAnotherPlaysAfterIt) {
  Do(R"([{"PlayTimeline": {"timeline": "Tour", "pauseGameplay": false}}])");
  WalkTo(-20);
  EXPECT_FALSE(IsGameplayPaused(world));
  EXPECT_TRUE(CinematicSystem::Skip(world));
  Tick();
  EXPECT_TRUE(IsGameplayPaused(world));
}

}  // namespace
}  // namespace tumbler::test
