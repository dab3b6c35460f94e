#include <algorithm>
#include <cmath>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/gameplay/entity_filter.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/gameplay/variables.hpp>
#include <tumbler/scene/labels.hpp>

#include "describe.hpp"
#include "hooks.hpp"

namespace tumbler {
namespace {

template <class Holder>
double LookUpVariable(const Holder* holder, const std::string& name) {
  if (holder == nullptr) return 0.0;
  const auto found = holder->values.find(name);
  return found != holder->values.end() ? found->second : 0.0;
}

void RequireVariable(const std::string& name, double value) {
  if (!std::isfinite(value)) detail::Fail({"the variable \"", name, "\" must be finite"});
}

/// A dump writes null for an entity that is gone, which must not come to mean the subject.
void NoteNamed(Target& target) {
  if (target.entity) target.on = Target::Role::Named;
}

template <class T>
TypeBuilder<T> DescribeTarget(TypeBuilder<T> type) {
  return type.Field("on", [](T& value) -> auto& { return value.target.on; })
      .Describe("Whom it is about, unless \"entity\" or \"tag\" says.")
      .Field("entity", [](T& value) -> auto& { return value.target.entity; })
      .Field("tag", [](T& value) -> auto& { return value.target.tag; })
      .Validate([](const T& value) -> std::string {
        return value.target.entity && !value.target.tag.empty() ? R"(give "entity" or "tag", not both)" : "";
      });
}

}  // namespace

std::vector<Scope> Target::Resolve(const World& world, const Scope& scope) const {
  if (entity || (on == Role::Named && tag.empty())) return {{entity, scope.subject}};
  if (tag.empty()) return {on == Role::Other ? Scope{scope.other, scope.subject} : scope};
  const std::vector<EntityID> tagged = FindByTag(world, tag);
  std::vector<Scope> scopes(tagged.size());
  std::ranges::transform(tagged, scopes.begin(), [&](EntityID one) { return Scope{one, scope.subject}; });
  return scopes;
}

bool ConditionSystem::Test(const World& world, const Condition& condition, const Scope& scope) {
  // A condition may ask about a quest or a recipe, which has conditions of its own.
  constexpr int kDeepest = 100;
  thread_local int depth = 0;
  ++depth;
  const detail::OnExit leave([] { --depth; });
  if (depth > kDeepest) detail::Fail({"conditions ask each other for ever"});
  const detail::ConditionBehavior* behavior = condition.GetBehavior();
  const auto holds = [&](const Scope& one) { return behavior->test(condition.GetData(), world, one); };
  return (behavior == nullptr || std::ranges::any_of(condition.target.Resolve(world, scope), holds)) !=
         condition.isNegated;
}

bool ConditionSystem::Test(const World& world, std::span<const Condition> conditions, const Scope& scope) {
  return std::ranges::all_of(conditions, [&](const Condition& one) { return Test(world, one, scope); });
}

double GetVariable(const World& world, const std::string& name) {
  return LookUpVariable(world.TryGetResource<Variables>(), name);
}

double GetVariable(const World& world, EntityID entity, const std::string& name) {
  return LookUpVariable(world.TryGetComponent<VariablesComponent>(entity), name);
}

void SetVariable(World& world, const std::string& name, double value) {
  RequireVariable(name, value);
  detail::GetOrAddResource<Variables>(world).values[name] = value;
}

void SetVariable(World& world, EntityID entity, const std::string& name, double value) {
  RequireVariable(name, value);
  if (world.IsAlive(entity)) detail::GetOrAdd<VariablesComponent>(world, entity).values[name] = value;
}

void detail::gameplay::DescribeVocabulary(Schema& schema) {
  using Role = Target::Role;
  schema.AddEnum<Role>("TargetRole",
                       {{"Subject", Role::Subject}, {"Other", Role::Other}, {"Named", Role::Named}});
  schema.AddStruct<EntityFilter>("EntityFilter")
      .Describe("An entity's name or id. Leave it out for any.")
      .Shorthand()
      .Field("entity", &EntityFilter::entity)
      .Field("isNamed", &EntityFilter::isNamed)
      .OnRead([](EntityFilter& filter, const std::string& /*origin*/) { filter.isNamed = !filter.IsAny(); });
  schema.AddStruct<Scope>("Scope").Field("subject", &Scope::subject).Field("other", &Scope::other);
  DescribeTarget(schema.AddStruct<Condition>("Condition").Describe("One test, under the key of its kind."))
      .Field("not", &Condition::isNegated)
      .OnRead([](Condition& condition, const std::string& /*origin*/) { NoteNamed(condition.target); });
  DescribeTarget(schema.AddStruct<Action>("Action").Describe("One step, under the key of its kind."))
      .OnRead([](Action& action, const std::string& origin) {
        NoteNamed(action.target);
        action.origin = origin;
      });
  schema.AddStruct<RuleTrigger>("Trigger").Describe("What sets a rule off, under the key of its kind.");

  schema.AddEvent<Signal>("Signal")
      .Field("name", &Signal::name)
      .Field("subject", &Signal::subject)
      .Field("other", &Signal::other)
      .Field("value", &Signal::value);
  schema.AddStruct<WaitingActions::Step>("WaitingStep")
      .Field("action", &WaitingActions::Step::action)
      .Field("scope", &WaitingActions::Step::scope)
      .Field("hasSubject", &WaitingActions::Step::hasSubject);
  schema.AddStruct<WaitingActions::List>("WaitingList")
      .Field("dueAt", &WaitingActions::List::dueAt)
      .Field("order", &WaitingActions::List::order)
      .Field("steps", &WaitingActions::List::steps);
  schema.AddResource<WaitingActions>("WaitingActions")
      .Describe("Kept by EventResponseSystem.")
      .Field("clock", &WaitingActions::clock)
      .Range(0, kLongest)
      .Field("nextOrder", &WaitingActions::nextOrder)
      .Field("lists", &WaitingActions::lists);
  schema.AddResource<Variables>("Variables").Field("values", &Variables::values);
  schema.AddComponent<VariablesComponent>("VariablesComponent").Field("values", &VariablesComponent::values);
  schema.AddResource<GameplayPause>("GameplayPause").Field("isPaused", &GameplayPause::isPaused);
  schema.MarkTransient<GameplayHooks>();
}

}  // namespace tumbler
