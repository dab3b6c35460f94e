#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>

namespace tumbler {

/// What rules and responses share.
struct Reaction {
  std::vector<Condition> conditions{};
  std::vector<Action> actions{};
  bool oneShot = false;
  float cooldown = 0.0f;  ///< Seconds after it has run for which it does not run again.
  int priority = 0;
  std::string origin{};  ///< Its "file:line", for errors. Saves do not keep it.
};

/// When `trigger` fires and the conditions hold, the actions run. The rules of one event go by priority, the
/// highest first, and then by name. Scenes define them under "rules".
struct Rule {
  static constexpr const char* kKind = "rule";

  RuleTrigger trigger{};
  Reaction reaction{};
};

/// One possible answer to a Signal. Only the best of those that are ready and whose conditions hold runs: by
/// priority, then by the number of conditions, and then the one that ran longest ago. Scenes define them
/// under "responses".
struct Response {
  static constexpr const char* kKind = "response";

  std::string signal{};
  Reaction reaction{};
};

/// A resource that EventResponseSystem keeps.
struct RuleStates {
  struct Timer {
    double dueAt = 0.0;
    std::string rule{};
  };

  double clock = 0.0;
  std::map<std::string, double> lastRunAt{};  ///< Of those that are one-shots or have cooldowns.
  std::vector<Timer> timers{};                ///< A heap.
  std::vector<std::string> armed{};           ///< The rules whose timers have been started, in order.
  std::uint64_t armedDigest = 0;
};

/// A resource that DynamicResponseSystem keeps.
struct ResponseStates {
  double clock = 0.0;
  std::map<std::string, double> lastRunAt{};
};

/// Runs rules, and the actions that have been waiting. A rule costs nothing until its event or its time
/// comes.
///
/// What a rule sets off is answered in the same update. Rules that set each other off without end are
/// reported, and passed over for the rest of that update.
class EventResponseSystem final : public ISystem {
 public:
  EventResponseSystem();
  ~EventResponseSystem() override;

  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "EventResponseSystem"; }

 private:
  class Dispatcher;

  std::unique_ptr<Dispatcher> m_dispatcher;
};

/// Answers each Signal with the best Response. A signal that an answer sends is answered at the next update.
class DynamicResponseSystem final : public ISystem {
 public:
  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "DynamicResponseSystem"; }

 private:
  using Entry = SharedMap<Response>::Entries::value_type;

  [[nodiscard]] const Entry* Choose(const World& world, const Signal& signal,
                                    const ResponseStates& states) const;

  ReaderID m_reader{"DynamicResponseSystem"};
  SharedMap<Response> m_indexed;
  std::multimap<std::string_view, const Entry*> m_bySignal;
};

}  // namespace tumbler
