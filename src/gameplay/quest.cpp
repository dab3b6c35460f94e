#include <tumbler/gameplay/quest.hpp>

#include <algorithm>

#include <tumbler/gameplay/destruction.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/gameplay/player.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/trigger.hpp>

#include "bag.hpp"
#include "deeds.hpp"
#include "gameplay/shared/reporting.hpp"
#include "subject.hpp"
#include "timing.hpp"

namespace tumbler {
namespace {

using detail::gameplay::Deed;
using QuestRecord = QuestTrackerTag::Record;
using GoalType = QuestGoal::Type;

const QuestRecord* FindQuestRecord(const World& world, EntityID entity, const std::string& quest) {
  const auto* tracker = world.TryGetComponent<QuestTrackerTag>(entity);
  if (tracker == nullptr) return nullptr;
  const auto found = std::ranges::find(tracker->quests, quest, &QuestRecord::quest);
  return found != tracker->quests.end() ? &*found : nullptr;
}

int GetGoalProgress(const World& world, EntityID entity, const Quest& quest, const QuestRecord& record,
                    std::size_t index) {
  const QuestGoal& goal = quest.goals[index];
  if (record.state == QuestState::Completed) return goal.count;
  if (goal.type == GoalType::Collect)
    return std::min(InventorySystem::Count(world, entity, goal.item), goal.count);
  const double progress = index < record.progress.size() ? record.progress[index] : 0.0;
  // Ten tenths make a whole.
  return progress > 0.0 ? static_cast<int>(std::min<double>(progress + 1e-9, goal.count)) : 0;
}

void CountQuests(QuestTrackerTag& tracker) {
  const auto count = [&tracker](QuestState state) {
    return static_cast<int>(std::ranges::count(tracker.quests, state, &QuestRecord::state));
  };
  tracker.activeCount = count(QuestState::Active);
  tracker.completedCount = count(QuestState::Completed);
}

void SetQuestState(World& world, EntityID entity, const std::string& quest, QuestState state,
                   const std::vector<Action>& actions) {
  auto& tracker = detail::GetOrAdd<QuestTrackerTag>(world, entity);
  const auto found = std::ranges::find(tracker.quests, quest, &QuestRecord::quest);
  world.Send(QuestChanged{entity, quest, state});
  if (found == tracker.quests.end()) {
    tracker.quests.push_back({quest, state});
  } else if (state == QuestState::Active) {
    *found = {quest, state};
  } else {
    found->state = state;
  }
  CountQuests(tracker);
  RunActions(world, actions, {entity});
}

bool MeetsGoal(const Deed& deed, const QuestGoal& goal) {
  if (goal.type != deed.type) return false;
  if (deed.type == GoalType::Custom) return goal.signal == deed.name;
  return goal.entity.Accepts(deed.thing) && (goal.tag.empty() || goal.tag == deed.name);
}

Goods ListHandedIn(const Quest& quest) {
  Goods goods;
  for (const QuestGoal& goal : quest.goals) {
    if (goal.type == GoalType::Collect && goal.isHandedIn) goods.items.push_back({goal.item, goal.count});
  }
  return goods;
}

/// Runs out the time of an active quest, and completes one that does so by itself.
void TendQuest(World& world, EntityID entity, QuestRecord& record, float deltaTime) {
  const std::string name = record.quest;
  const auto quest = GetDefinition<Quest>(world, name);
  record.elapsed += deltaTime;
  const bool isLate = quest->timeLimit > 0.0f && detail::gameplay::IsDue(quest->timeLimit - record.elapsed);
  if (!isLate && !quest->autoComplete) return;
  if (!QuestSystem::CanComplete(world, entity, name)) {
    if (isLate) QuestSystem::Fail(world, entity, name);
  } else if (quest->autoComplete) {
    QuestSystem::Complete(world, entity, name);
  }
}

}  // namespace

void detail::gameplay::CreditDeed(World& world, EntityID entity, const Deed& deed) {
  auto* tracker = world.TryGetComponent<QuestTrackerTag>(entity);
  if (tracker == nullptr || !(deed.amount > 0.0)) return;
  for (QuestRecord& record : tracker->quests) {
    if (record.state != QuestState::Active) continue;
    const auto quest = FindDefinition<Quest>(world, record.quest);
    for (std::size_t i = 0; quest != nullptr && i < quest->goals.size(); ++i) {
      if (!MeetsGoal(deed, quest->goals[i])) continue;
      record.progress.resize(quest->goals.size());
      record.progress[i] = std::min<double>(record.progress[i] + deed.amount, quest->goals[i].count);
    }
  }
}

QuestState QuestSystem::GetState(const World& world, EntityID entity, const std::string& quest) {
  static_cast<void>(GetDefinition<Quest>(world, quest));
  const QuestRecord* record = FindQuestRecord(world, entity, quest);
  return record != nullptr ? record->state : QuestState::NotStarted;
}

bool QuestSystem::CanStart(const World& world, EntityID entity, const std::string& quest) {
  const QuestState state = GetState(world, entity, quest);
  if (!world.IsAlive(entity) || state == QuestState::Active || state == QuestState::Completed) return false;
  const auto kind = GetDefinition<Quest>(world, quest);
  return std::ranges::all_of(kind->prerequisites,
                             [&](const std::string& earlier) {
                               return GetState(world, entity, earlier) == QuestState::Completed;
                             }) &&
         ConditionSystem::Test(world, kind->conditions, {entity});
}

bool QuestSystem::CanComplete(const World& world, EntityID entity, const std::string& quest) {
  const auto kind = GetDefinition<Quest>(world, quest);
  const QuestRecord* record = FindQuestRecord(world, entity, quest);
  if (record == nullptr || record->state != QuestState::Active) return false;
  for (std::size_t i = 0; i < kind->goals.size(); ++i) {
    if (GetGoalProgress(world, entity, *kind, *record, i) < kind->goals[i].count) return false;
  }
  // Two goals may ask for the same item.
  const Goods handedIn = ListHandedIn(*kind);
  return handedIn.items.empty() ||
         detail::gameplay::Bag(world, entity).Take(handedIn).GetResult() == ItemResult::Ok;
}

std::vector<JournalEntry> QuestSystem::GetJournal(const World& world, EntityID entity) {
  std::vector<JournalEntry> journal;
  const auto* tracker = world.TryGetComponent<QuestTrackerTag>(entity);
  if (tracker == nullptr) return journal;
  for (const QuestRecord& record : tracker->quests) {
    const auto quest = GetDefinition<Quest>(world, record.quest);
    if (record.state == QuestState::NotStarted) continue;
    journal.push_back({quest->title.empty() ? record.quest : quest->title, record.state});
    for (std::size_t i = 0; i < quest->goals.size(); ++i) {
      journal.back().goals.push_back(
          {quest->goals[i].text, GetGoalProgress(world, entity, *quest, record, i), quest->goals[i].count});
    }
  }
  return journal;
}

bool QuestSystem::Start(World& world, EntityID entity, const std::string& quest) {
  if (!CanStart(world, entity, quest)) return false;
  SetQuestState(world, entity, quest, QuestState::Active, GetDefinition<Quest>(world, quest)->onStart);
  return true;
}

bool QuestSystem::Complete(World& world, EntityID entity, const std::string& quest) {
  if (!CanComplete(world, entity, quest)) return false;
  const auto kind = GetDefinition<Quest>(world, quest);
  const Goods handedIn = ListHandedIn(*kind);
  if (!handedIn.items.empty() || !kind->rewards.items.empty() || kind->rewards.currency != 0) {
    if (!world.HasComponent<InventoryTag>(entity))
      detail::Fail({"the quest \"", quest, "\" has rewards, but ", NameForError(world, entity),
                    " has no InventoryTag"});
    if (InventorySystem::Exchange(world, entity, handedIn, kind->rewards) != ItemResult::Ok) return false;
  }
  SetQuestState(world, entity, quest, QuestState::Completed, kind->onComplete);
  return true;
}

bool QuestSystem::Fail(World& world, EntityID entity, const std::string& quest) {
  if (GetState(world, entity, quest) != QuestState::Active) return false;
  SetQuestState(world, entity, quest, QuestState::Failed, GetDefinition<Quest>(world, quest)->onFail);
  return true;
}

void QuestSystem::Prepare(World& world) {
  world.Subscribe<Death>(m_reader);
  world.Subscribe<Broken>(m_reader);
  world.Subscribe<TriggerEvent>(m_reader);
  world.Subscribe<Signal>(m_reader);
}

void QuestSystem::CountEvents(World& world) {
  using detail::gameplay::CreditDeed;
  for (const Death& death : world.ReadEvents<Death>(m_reader))
    CreditDeed(world, death.killer, {GoalType::Kill, death.entity, death.tag});
  for (const Broken& broken : world.ReadEvents<Broken>(m_reader))
    CreditDeed(world, broken.source, {GoalType::Kill, broken.entity, broken.tag});
  for (const TriggerEvent& crossing : world.ReadEvents<TriggerEvent>(m_reader)) {
    if (crossing.type == TriggerEvent::Type::Enter)
      CreditDeed(world, crossing.entity,
                 {GoalType::Reach, crossing.trigger, GetTag(world, crossing.trigger)});
  }
  for (const Signal& signal : world.ReadEvents<Signal>(m_reader)) {
    const Deed deed{GoalType::Custom, {}, signal.name, signal.value};
    if (signal.subject) {
      CreditDeed(world, signal.subject, deed);
      continue;
    }
    for (const EntityID entity : world.GetEntitiesWith<QuestTrackerTag>()) CreditDeed(world, entity, deed);
  }
}

void QuestSystem::Update(World& world, float deltaTime) {
  CountEvents(world);
  const SharedMap<Quest> quests = GetDefinitions<Quest>(world);
  for (const EntityID player : world.GetEntitiesWith<PlayerComponent>().Without<QuestTrackerTag>()) {
    if (!quests.Get().empty()) world.AddComponent<QuestTrackerTag>(player);
  }
  const float seconds = IsGameplayPaused(world) ? 0.0f : deltaTime;
  for (const EntityID entity : world.GetEntitiesWith<QuestTrackerTag>()) {
    if (!IsActive(world, entity)) continue;
    // Looked up at each turn, since a quest's actions may do anything.
    for (std::size_t i = 0;; ++i) {
      auto* tracker = world.TryGetComponent<QuestTrackerTag>(entity);
      if (tracker == nullptr) break;
      if (i >= tracker->quests.size()) {
        CountQuests(*tracker);
        break;
      }
      if (tracker->quests[i].state == QuestState::Active)
        detail::TryGameplay(world, {}, entity,
                            [&] { TendQuest(world, entity, tracker->quests[i], seconds); });
    }
    for (const auto& entry : quests) {
      if (!entry.second.autoStart) continue;
      detail::TryGameplay(world, entry.second.origin, entity, [&] {
        if (GetState(world, entity, entry.first) == QuestState::NotStarted) Start(world, entity, entry.first);
      });
    }
  }
}

bool conditions::QuestIs::Test(const World& world, const Scope& scope) const {
  return QuestSystem::GetState(world, scope.subject, quest) == state;
}

bool conditions::CanStartQuest::Test(const World& world, const Scope& scope) const {
  return QuestSystem::CanStart(world, scope.subject, quest);
}

bool conditions::CanCompleteQuest::Test(const World& world, const Scope& scope) const {
  return QuestSystem::CanComplete(world, scope.subject, quest);
}

void actions::StartQuest::Run(ActionContext& context) const {
  context.endsList = !QuestSystem::Start(context.world, detail::gameplay::RequireSubject(context), quest);
}

void actions::CompleteQuest::Run(ActionContext& context) const {
  context.endsList = !QuestSystem::Complete(context.world, detail::gameplay::RequireSubject(context), quest);
}

void actions::FailQuest::Run(ActionContext& context) const {
  context.endsList = !QuestSystem::Fail(context.world, detail::gameplay::RequireSubject(context), quest);
}

}  // namespace tumbler
