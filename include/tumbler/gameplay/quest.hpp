#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/gameplay/entity_filter.hpp>
#include <tumbler/gameplay/inventory.hpp>

namespace tumbler {

enum class QuestState { NotStarted, Active, Completed, Failed };

struct QuestGoal {
  enum class Type {
    Kill,      ///< Deaths and breakages that are credited to the one who has the quest.
    Collect,   ///< How many of `item` are in the inventory now.
    Talk,      ///< Conversations begun.
    Reach,     ///< Entries into a TriggerVolumeComponent.
    Interact,  ///< Uses of an InteractionComponent.
    Custom,    ///< The values of the Signals called `signal`, that are about that one or about nobody.
  };

  Type type = Type::Kill;
  int count = 1;
  std::string text{};  ///< For the journal.
  /// For Kill, Talk, Reach and Interact: the one that counts, or the tag of those that do. With neither, any.
  EntityFilter entity{};
  std::string tag{};
  std::string item{};
  bool isHandedIn = false;  ///< Completion takes the collected items.
  std::string signal{};
};

/// Scenes define them under "quests". Conditions and actions are about the one who has the quest.
struct Quest {
  static constexpr const char* kKind = "quest";

  std::string title{};                       ///< If empty, the name that it is defined under.
  std::vector<std::string> prerequisites{};  ///< Quests that must be Completed before it starts.
  std::vector<Condition> conditions{};       ///< For starting.
  std::vector<QuestGoal> goals{};
  Goods rewards{};
  bool autoStart = false;     ///< Every tracker takes it as soon as it may.
  bool autoComplete = false;  ///< Otherwise something has to complete it, such as a conversation.
  float timeLimit = 0.0f;     ///< Seconds after which it fails unless its goals are met; 0 for no limit.

  std::vector<Action> onStart{};
  std::vector<Action> onComplete{};
  std::vector<Action> onFail{};
  std::string origin{};  ///< Its "file:line", for errors. Saves do not keep it.
};

/// Lets an entity take quests. Starting one adds it, and so does QuestSystem to players, if there are any
/// quests.
struct QuestTrackerTag {
  struct Record {
    std::string quest{};
    QuestState state = QuestState::Active;
    std::vector<double> progress{};  ///< For each goal.
    double elapsed = 0.0;
  };

  std::vector<Record> quests{};  ///< In the order in which they were started.
  int activeCount = 0;           ///< Set by QuestSystem.
  int completedCount = 0;        ///< Set by QuestSystem.
};

struct QuestChanged {
  EntityID entity{};
  std::string quest{};
  QuestState state = QuestState::Active;

  friend bool operator==(const QuestChanged&, const QuestChanged&) = default;
};

/// A quest as its taker would read it.
struct JournalEntry {
  struct Goal {
    std::string text{};
    int progress = 0;
    int count = 1;
  };

  std::string title{};
  QuestState state = QuestState::Active;
  std::vector<Goal> goals{};
};

/// Counts events towards goals. An unknown quest throws Error from the static calls.
class QuestSystem final : public ISystem {
 public:
  [[nodiscard]] static QuestState GetState(const World& world, EntityID entity, const std::string& quest);
  /// It is NotStarted or Failed, and its prerequisites and conditions hold.
  [[nodiscard]] static bool CanStart(const World& world, EntityID entity, const std::string& quest);
  /// It is Active, and its goals are met.
  [[nodiscard]] static bool CanComplete(const World& world, EntityID entity, const std::string& quest);
  [[nodiscard]] static std::vector<JournalEntry> GetJournal(const World& world, EntityID entity);

  static bool Start(World& world, EntityID entity, const std::string& quest);
  /// Pays the rewards. False, with the quest still Active, if they do not fit the inventory.
  static bool Complete(World& world, EntityID entity, const std::string& quest);
  /// False unless it was Active.
  static bool Fail(World& world, EntityID entity, const std::string& quest);

  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "QuestSystem"; }

 private:
  void CountEvents(World& world);

  ReaderID m_reader{"QuestSystem"};
};

namespace conditions {

/// "Quest" in files.
struct QuestIs {
  std::string quest{};
  QuestState state = QuestState::Completed;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

struct CanStartQuest {
  std::string quest{};
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

struct CanCompleteQuest {
  std::string quest{};
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

}  // namespace conditions

namespace actions {

// Each ends the list if it cannot be done.

struct StartQuest {
  static constexpr bool kMayEndList = true;
  std::string quest{};
  void Run(ActionContext& context) const;
};

struct CompleteQuest {
  static constexpr bool kMayEndList = true;
  std::string quest{};
  void Run(ActionContext& context) const;
};

struct FailQuest {
  static constexpr bool kMayEndList = true;
  std::string quest{};
  void Run(ActionContext& context) const;
};

}  // namespace actions

namespace triggers {

/// "Quest" in files. About whoever's quest has come to this state.
struct OnQuest {
  using Event = QuestChanged;
  std::string quest{};
  QuestState state = QuestState::Completed;

  [[nodiscard]] std::string_view GetKey() const { return quest; }
  [[nodiscard]] static std::string_view GetKey(const QuestChanged& event) { return event.quest; }
  [[nodiscard]] std::optional<Scope> Match(const QuestChanged& event) const {
    return event.state == state ? std::optional(Scope{event.entity}) : std::nullopt;
  }
};

}  // namespace triggers

}  // namespace tumbler
