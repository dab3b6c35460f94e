#include "fixture.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {
namespace {

class Quests : public GameplayTest {
 public:
  void Kill(const char* tag, EntityID killer) {
    ApplyDamage(world, world.Spawn(TagComponent{tag}, HealthComponent{}), 100, killer);
    Tick();
  }
  QuestState StateOf(const std::string& quest) { return QuestSystem::GetState(world, hero, quest); }
  std::vector<int> ListProgress() {
    const std::vector<JournalEntry> journal = QuestSystem::GetJournal(world, hero);
    std::vector<int> progress;
    for (const JournalEntry::Goal& goal : journal.at(0).goals) progress.push_back(goal.progress);
    return progress;
  }
};

using Achievements = GameplayTest;

TEST_F(Quests, TheFifthKillPermitsCompletionWhichPaysOnceAndUnlocksTheSequel) {
  Load(R"({"items": {"cheese": {}}, "quests": {
    "Rats": {"title": "Rat trouble", "goals": [{"type": "Kill", "tag": "Rat", "count": 5, "text": "Kill rats"}],
             "rewards": {"items": [{"item": "cheese", "count": 2}], "currency": 10},
             "onStart": [{"Add": "starts"}], "onComplete": [{"Add": "ends"}]},
    "King": {"prerequisites": ["Rats"]}},
    "rules": {"r": {"trigger": {"Quest": "Rats"}, "actions": [{"Add": "seen"}]}}})");
  Kill("Rat", hero);
  EXPECT_EQ(StateOf("Rats"), QuestState::NotStarted);
  Do(R"([{"StartQuest": "Rats"}, {"StartQuest": "Rats"}, {"Set": "twice"}])");
  for (int i = 0; i < 4; ++i) Kill("Rat", hero);
  Kill("Cat", hero);
  Kill("Rat", world.CreateEntity());
  EXPECT_FALSE(QuestSystem::Complete(world, hero, "Rats"));
  EXPECT_FALSE(Holds(R"([{"CanStartQuest": "King"}])"));
  const JournalEntry entry = QuestSystem::GetJournal(world, hero).at(0);
  EXPECT_EQ(std::tuple(entry.title, entry.goals.at(0).text, entry.goals[0].progress, entry.goals[0].count),
            std::tuple("Rat trouble", "Kill rats", 4, 5));

  Kill("Rat", hero);
  EXPECT_TRUE(Holds(R"([{"CanCompleteQuest": "Rats"}, {"Quest": {"quest": "Rats", "state": "Active"}}])"));
  for (int i = 0; i < 2; ++i) Do(R"([{"CompleteQuest": "Rats"}])");
  EXPECT_FALSE(QuestSystem::Start(world, hero, "Rats"));
  EXPECT_TRUE(QuestSystem::Start(world, hero, "King"));
  Tick();
  EXPECT_EQ(std::pair(Count("cheese"), Get<InventoryTag>(hero).currency), std::pair(2, std::int64_t{10}));
  EXPECT_EQ(std::tuple(Var("starts"), Var("ends"), Var("seen"), Var("twice")), std::tuple(1, 1, 1, 0));
  const auto& tracker = Get<QuestTrackerTag>(hero);
  EXPECT_EQ(std::pair(tracker.activeCount, tracker.completedCount), std::pair(1, 1));
}

TEST_F(Quests, EachTypeOfGoalCountsItsOwnEvents) {
  Load(R"({"items": {"herb": {}}, "dialogues": {"Hi": {"nodes": {"start": "Hello"}}},
    "entities": [
      {"name": "Elder"}, {"name": "Child"},
      {"name": "Peak", "components": {"Transform": {"position": [0, 50, 0]}, "TriggerVolumeComponent": {}}},
      {"name": "Bell", "components": {"TagComponent": {"tag": "Bell"}, "InteractionComponent": {}}}],
    "quests": {"All": {"autoComplete": true, "goals": [
      {"type": "Collect", "item": "herb", "count": 3, "isHandedIn": true}, {"type": "Talk", "entity": "Elder"},
      {"type": "Reach", "entity": "Peak"}, {"type": "Interact", "tag": "Bell", "count": 2},
      {"type": "Custom", "signal": "pray", "count": 5}, {"type": "Kill"}]}}})");
  QuestSystem::Start(world, hero, "All");
  InventorySystem::Add(world, hero, "herb", 2);
  DialogueSystem::Start(world, hero, "Hi", Named("Child"));
  InteractionSystem::Interact(world, hero, Named("Bell"));
  world.Send(Signal{"pray", {}, {}, 3});
  world.Send(Signal{"pray", Named("Child")});
  Say("pray");
  Say("curse");
  ApplyDamage(world, world.Spawn(Transform{}, DestructibleComponent{}), 100, hero);
  Tick();
  EXPECT_THAT(ListProgress(), ElementsAre(2, 0, 0, 1, 4, 1));

  DialogueSystem::Start(world, hero, "Hi", Named("Elder"));
  InteractionSystem::Interact(world, hero, Named("Bell"));
  world.Send(Signal{"pray", hero, {}, 1e300});
  At(hero).y = 50;
  InventorySystem::Remove(world, hero, "herb");
  Tick();
  EXPECT_THAT(ListProgress(), ElementsAre(1, 1, 1, 2, 5, 1));
  InventorySystem::Add(world, hero, "herb", 3);
  Tick();
  EXPECT_EQ(std::pair(StateOf("All"), Count("herb")), std::pair(QuestState::Completed, 1));
}

TEST_F(Quests, AConversationSeesTheGoalThatItMeets) {
  Load(R"({"quests": {"Q": {"goals": [{"type": "Talk"}, {"type": "Custom", "signal": "s"}]}},
    "dialogues": {"D": {"nodes": {"start": {"type": "Event", "actions": [{"CompleteQuest": "Q"}]}}}}})");
  QuestSystem::Start(world, hero, "Q");
  for (int i = 0; i < 10; ++i) world.Send(Signal{"s", hero, {}, 0.1});
  Tick();
  DialogueSystem::Start(world, hero, "D");
  EXPECT_EQ(StateOf("Q"), QuestState::Completed);
}

TEST_F(Quests, ConditionsThatAskEachOtherAreReported) {
  Load(R"({"quests": {"A": {"autoStart": true, "conditions": [{"CanStartQuest": "B", "not": true}]},
                      "B": {"conditions": [{"CanStartQuest": "A", "not": true}]}}})");
  Tick(2);
  EXPECT_THAT(TakeErrors(), ElementsAre("<text>:1: entity \"Hero\": conditions ask each other for ever"));
}

TEST_F(Quests, ARewardWaitsForRoom) {
  Load(R"({"items": {"anvil": {"weight": 200}},
           "quests": {"Gift": {"autoStart": true, "autoComplete": true, "conditions": [{"Flag": "go"}], "rewards": ["anvil"]}}})");
  Tick(5);
  EXPECT_EQ(StateOf("Gift"), QuestState::NotStarted);
  SetVariable(world, "go", 1);
  Tick(5);
  EXPECT_EQ(StateOf("Gift"), QuestState::Active);
  Get<InventoryTag>(hero).maxWeight = 1000;
  Tick(5);
  EXPECT_EQ(std::pair(StateOf("Gift"), Count("anvil")), std::pair(QuestState::Completed, 1));
}

TEST_F(Quests, FailWhenTimeRunsOutAndMayBeTriedAfresh) {
  Load(R"({"quests": {"Race": {"timeLimit": 1, "goals": [{"count": 2}], "onFail": [{"Add": "fails"}]}}})");
  QuestSystem::Start(world, hero, "Race");
  Kill("Rat", hero);
  Tick(58);
  EXPECT_EQ(StateOf("Race"), QuestState::Active);
  Tick();
  EXPECT_EQ(StateOf("Race"), QuestState::Failed);
  Do(R"([{"StartQuest": "Race"}])");
  EXPECT_THAT(ListProgress(), ElementsAre(0));
  Do(R"([{"FailQuest": "Race"}, {"FailQuest": "Race"}])");
  EXPECT_EQ(Var("fails"), 2);
}

constexpr std::string_view kTen =
    R"({"achievements": {"Ten": {"target": 10, "points": 25, "reward": [{"Add": "paid"}]}}})";

TEST_F(Achievements, SixThenARestartThenFourUnlocksExactlyOnce) {
  const TempFolder folder;
  Load(kTen);
  AchievementSystem::AddProgress(world, "Ten", 6);
  game.Save(folder.GetPath() / "game.save");
  AchievementSystem::SaveProfile(world, folder.GetPath() / "profile.json");
  for (const bool isNewGame : {false, true}) {
    Game next;
    if (isNewGame) {
      LoadSceneText(next.GetWorld(), next.GetSchema(), kTen);
      AchievementSystem::LoadProfile(next.GetWorld(), folder.GetPath() / "profile.json");
    } else {
      next.Load(folder.GetPath() / "game.save");
    }
    std::vector<double> paid;
    for (const double amount : {3.0, 1.0, 10.0}) {
      AchievementSystem::AddProgress(next.GetWorld(), "Ten", amount);
      paid.push_back(GetVariable(next.GetWorld(), "paid"));
    }
    EXPECT_THAT(paid, ElementsAre(0, 1, 1));
    const AchievementStatus status = AchievementSystem::GetStatus(next.GetWorld(), "Ten");
    EXPECT_EQ(std::tuple(status.progress, status.unlocked, status.points), std::tuple(10, 1, 25));
  }
}

TEST_F(Achievements, EachTypeCountsInItsOwnWay) {
  Load(R"({"achievements": {
    "a": {"type": "Binary", "title": "First", "target": 50}, "b": {"type": "Hidden", "target": 2},
    "c": {"type": "Cumulative", "target": 2},
    "d": {"type": "Tiered", "tiers": [{"target": 1, "points": 1, "reward": [{"GiveMoney": 1}]}, 3, {"target": 9, "points": 100}]}},
    "rules": {"r": {"trigger": {"Achieved": "d"}, "actions": [{"Add": "tiers"}]}}})");
  Do(R"([{"Progress": {"achievement": "a", "amount": 0.1}}, {"Progress": "b"},
         {"Progress": {"achievement": "c", "amount": 7}}, {"Progress": {"achievement": "d", "amount": 4}}])");
  Tick();
  const std::vector<AchievementStatus> list = AchievementSystem::List(world);
  ASSERT_EQ(list.size(), 3U);
  EXPECT_EQ(std::pair(list[0].title, list[0].unlocked), std::pair(std::string("First"), 1));
  EXPECT_EQ(std::pair(list[1].progress, list[1].unlocked), std::pair(7.0, 1));
  EXPECT_EQ(std::tuple(list[2].target, list[2].points, Var("tiers")), std::tuple(9, 11, 2));
  EXPECT_TRUE(Holds(
      R"([{"Unlocked": {"achievement": "d", "tiers": 2}}, {"Unlocked": "b", "not": true}, {"HasMoney": 1}])"));
  Do(R"([{"Progress": "b"}])");
  EXPECT_EQ(AchievementSystem::List(world).size(), 4U);
  EXPECT_THAT([&] { AchievementSystem::AddProgress(world, "b", -1); }, ThrowsError("0 or more"));
}

TEST_F(Achievements, AreAnnouncedOnlyOnceTheirTickIsConfirmed) {
  Load(kTen);
  Load(
      R"({"rules": {"r": {"trigger": {"Signal": "win"}, "actions": [{"Progress": {"achievement": "Ten", "amount": 10}}]}}})");
  int announced = 0;
  game.GetFrameSystems().AddSystem(
      "Announce", [&](EventReader<AchievementUnlocked> sent) { announced += static_cast<int>(sent.size()); });
  game.SetConfirmedTickCount(0);
  const Snapshot start = game.TakeSnapshot();
  for (int guess = 0; guess < 2; ++guess) {
    game.Restore(start);
    Say("win");
    game.Advance(0.1);
  }
  EXPECT_EQ(announced, 0);
  game.SetConfirmedTickCount(100);
  game.Advance(0.1);
  EXPECT_EQ(announced, 1);
}

}  // namespace
}  // namespace tumbler::test
