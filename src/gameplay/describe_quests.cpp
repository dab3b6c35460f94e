#include <tumbler/gameplay/quest.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>

#include "cycles.hpp"
#include "describe.hpp"

namespace tumbler::detail::gameplay {
namespace {

std::string CheckQuestGoal(const QuestGoal& goal) {
  using Type = QuestGoal::Type;
  if ((goal.type == Type::Collect) == goal.item.empty())
    return R"(a Collect goal needs an "item", and no other goal has one)";
  if ((goal.type == Type::Custom) == goal.signal.empty())
    return R"(a Custom goal needs a "signal", and no other goal has one)";
  if (goal.isHandedIn && goal.type != Type::Collect) return "only a Collect goal can be handed in";
  const bool hasThing = !goal.entity.IsAny() || !goal.tag.empty();
  if (hasThing && (goal.type == Type::Collect || goal.type == Type::Custom))
    return R"(a Collect or Custom goal has no "entity" or "tag")";
  return !goal.entity.IsAny() && !goal.tag.empty() ? R"(give "entity" or "tag", not both)" : "";
}

void RefusePrerequisiteCycles(const World& definitions) {
  const SharedMap<Quest> quests = GetDefinitions<Quest>(definitions);
  NameGraph graph;
  for (const auto& [name, quest] : quests)
    graph[name] = {quest.origin, {quest.prerequisites.begin(), quest.prerequisites.end()}};
  RefuseCycles(graph, "prerequisite cycle");
}

template <class T>
TypeBuilder<T> WithQuest(TypeBuilder<T> type, const char* description) {
  return WithName(type.Describe(description), "quest", &T::quest, Quest::kKind);
}

void DescribeQuestVocabulary(Schema& schema) {
  using namespace actions;
  using namespace conditions;
  WithQuest(AddCondition<QuestIs>(schema, "Quest"), "Its quest is in this state.")
      .Field("state", &QuestIs::state);
  WithQuest(AddCondition<CanStartQuest>(schema, "CanStartQuest"), "It could start the quest now.");
  WithQuest(AddCondition<CanCompleteQuest>(schema, "CanCompleteQuest"),
            "Its quest is active, with the goals met.");
  WithQuest(AddAction<StartQuest>(schema, "StartQuest"), "Starts a quest, or else ends the list.");
  WithQuest(AddAction<CompleteQuest>(schema, "CompleteQuest"),
            "Completes and pays a quest, or else ends the list.");
  WithQuest(AddAction<FailQuest>(schema, "FailQuest"), "Fails an active quest, or else ends the list.");
  AddTrigger<triggers::OnQuest>(schema, "Quest")
      .Describe("This quest of the subject's, or any, has come to this state.")
      .Field("quest", &triggers::OnQuest::quest)
      .Asset(Quest::kKind)
      .Field("state", &triggers::OnQuest::state);
}

}  // namespace

void DescribeQuests(Schema& schema) {
  using Type = QuestGoal::Type;
  using Record = QuestTrackerTag::Record;
  schema.AddEnum<QuestState>("QuestState")
      .Value("NotStarted", QuestState::NotStarted)
      .Value("Active", QuestState::Active)
      .Value("Completed", QuestState::Completed)
      .Value("Failed", QuestState::Failed);
  schema.AddEnum<Type>("QuestGoalType")
      .Value("Kill", Type::Kill)
      .Value("Collect", Type::Collect)
      .Value("Talk", Type::Talk)
      .Value("Reach", Type::Reach)
      .Value("Interact", Type::Interact)
      .Value("Custom", Type::Custom);
  schema.AddStruct<QuestGoal>("QuestGoal")
      .Field("type", &QuestGoal::type)
      .Field("count", &QuestGoal::count)
      .Range(1, kMostCount)
      .Field("text", &QuestGoal::text)
      .Field("entity", &QuestGoal::entity)
      .Describe("The one to kill, talk to, reach or use.")
      .Field("tag", &QuestGoal::tag)
      .Describe("Or the tag of those that count.")
      .Field("item", &QuestGoal::item)
      .Asset(Item::kKind)
      .Field("isHandedIn", &QuestGoal::isHandedIn)
      .Describe("Completion takes the collected items.")
      .Field("signal", &QuestGoal::signal)
      .Validate(CheckQuestGoal);
  AddDefinitions<Quest>(schema, "Quest", "quests")
      .Field("title", &Quest::title)
      .Field("prerequisites", &Quest::prerequisites)
      .Asset(Quest::kKind)
      .Field("conditions", &Quest::conditions)
      .Describe("For starting.")
      .Field("goals", &Quest::goals)
      .Field("rewards", &Quest::rewards)
      .Field("autoStart", &Quest::autoStart)
      .Field("autoComplete", &Quest::autoComplete)
      .Field("timeLimit", &Quest::timeLimit)
      .Range(0, kLongest)
      .Field("onStart", &Quest::onStart)
      .Field("onComplete", &Quest::onComplete)
      .Field("onFail", &Quest::onFail)
      .OnRead(NoteOrigin);
  schema.AddSceneCheck({{Quest::kKind}, RefusePrerequisiteCycles});

  WithQuest(schema.AddStruct<Record>("QuestRecord").Shorthand(), "How far one quest has got.")
      .Field("state", &Record::state)
      .Field("progress", &Record::progress)
      .Range(0, kMostCount)
      .Field("elapsed", &Record::elapsed);
  schema.AddComponent<QuestTrackerTag>("QuestTrackerTag")
      .Field("quests", &QuestTrackerTag::quests)
      .Field("activeCount", &QuestTrackerTag::activeCount)
      .Describe("Set by QuestSystem.")
      .Field("completedCount", &QuestTrackerTag::completedCount)
      .Describe("Set by QuestSystem.");
  schema.AddEvent<QuestChanged>("QuestChanged")
      .Field("entity", &QuestChanged::entity)
      .Field("quest", &QuestChanged::quest)
      .Field("state", &QuestChanged::state);
  DescribeQuestVocabulary(schema);
}

}  // namespace tumbler::detail::gameplay
