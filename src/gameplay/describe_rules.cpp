#include <tumbler/gameplay/triggers.hpp>

#include "describe.hpp"
#include "reactions.hpp"

namespace tumbler::detail::gameplay {
namespace {

template <class T>
TypeBuilder<T> DescribeReaction(TypeBuilder<T> type) {
  const auto part = [](auto member) {
    return [member](T& value) -> auto& { return value.reaction.*member; };
  };
  return type.Field("conditions", part(&Reaction::conditions))
      .Field("actions", part(&Reaction::actions))
      .Field("oneShot", part(&Reaction::oneShot))
      .Field("cooldown", part(&Reaction::cooldown))
      .Range(0, kLongest)
      .Field("priority", part(&Reaction::priority))
      .OnRead([](T& value, const std::string& origin) { value.reaction.origin = origin; });
}

template <class T>
void DescribeCrossing(Schema& schema, const std::string& key, const char* description) {
  AddTrigger<T>(schema, key)
      .Describe(description)
      .Field("name", &T::name)
      .Describe("The name that the volume gives the event; empty for any.")
      .Field("volume", &T::volume);
}

void DescribeTriggers(Schema& schema) {
  using namespace triggers;
  schema.AddAlternative<RuleTrigger, Timer>("Timer")
      .Shorthand()
      .Describe("After some seconds, and then at intervals. It has no subject.")
      .Field("after", &Timer::after)
      .Range(0, kLongest)
      .Field("every", &Timer::every)
      .Range(0, kLongest);
  AddTrigger<OnSignal>(schema, "Signal")
      .Describe("A Signal of this name, or any.")
      .Field("name", &OnSignal::name);
  DescribeCrossing<Enter>(schema, "Enter", "The subject has entered a TriggerVolumeComponent.");
  DescribeCrossing<Exit>(schema, "Exit", "The subject has left a TriggerVolumeComponent.");
  AddTrigger<Touch>(schema, "Touch")
      .Describe("The subject has struck this body. One of them must report contacts.")
      .Field("body", &Touch::body)
      .Field("minSpeed", &Touch::minSpeed)
      .AtLeast(0)
      .Validate([](const Touch& touch) -> std::string {
        return touch.body.IsAny() ? "it must name its body" : "";
      });
  AddTrigger<Overlap>(schema, "Overlap")
      .Describe("The subject's body has entered this trigger collider, or any.")
      .Field("collider", &Overlap::collider);
}

}  // namespace

void DescribeRules(Schema& schema) {
  DescribeTriggers(schema);
  DescribeReaction(AddDefinitions<Rule>(schema, "Rule", "rules").Field("trigger", &Rule::trigger))
      .Validate([](const Rule& rule) -> std::string {
        return rule.trigger.GetBehavior() != nullptr ? "" : R"(it needs a "trigger")";
      });
  DescribeReaction(
      AddDefinitions<Response>(schema, "Response", "responses").Field("signal", &Response::signal))
      .Validate([](const Response& response) -> std::string {
        return response.signal.empty() ? R"(it needs a "signal")" : "";
      });
  schema.AddSceneCheck({{Rule::kKind, Response::kKind}, RefuseSignalLoops});

  schema.AddStruct<RuleStates::Timer>("RuleTimer")
      .Field("dueAt", &RuleStates::Timer::dueAt)
      .Field("rule", &RuleStates::Timer::rule);
  schema.AddResource<RuleStates>("RuleStates")
      .Describe("Kept by EventResponseSystem.")
      .Field("clock", &RuleStates::clock)
      .Field("lastRunAt", &RuleStates::lastRunAt)
      .Field("timers", &RuleStates::timers)
      .Field("armed", &RuleStates::armed)
      .Field("armedDigest", &RuleStates::armedDigest);
  schema.AddResource<ResponseStates>("ResponseStates")
      .Describe("Kept by DynamicResponseSystem.")
      .Field("clock", &ResponseStates::clock)
      .Field("lastRunAt", &ResponseStates::lastRunAt);
}

}  // namespace tumbler::detail::gameplay
