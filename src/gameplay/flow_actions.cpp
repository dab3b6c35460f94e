#include <tumbler/gameplay/flow_actions.hpp>

#include <iostream>

#include <tumbler/ecs/detail/get_or_add.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/gameplay/variables.hpp>
#include <tumbler/scene/random.hpp>

#include "describe.hpp"

namespace tumbler {

void actions::Wait::Run(ActionContext& context) const { context.wait = seconds; }

void actions::If::Run(ActionContext& context) const {
  context.next = ConditionSystem::Test(context.world, conditions, context.scope) ? &then : &otherwise;
}

void actions::Chance::Run(ActionContext& context) const {
  context.next = detail::GetOrAddResource<Random>(context.world).Chance(probability) ? &then : &otherwise;
}

void actions::SendSignal::Run(ActionContext& context) const {
  context.world.Send(Signal{name, context.scope.subject, context.scope.other, value});
}

void actions::Set::Run(ActionContext& context) const {
  isOwn ? SetVariable(context.world, context.scope.subject, name, value)
        : SetVariable(context.world, name, value);
}

void actions::Add::Run(ActionContext& context) const {
  const double held =
      isOwn ? GetVariable(context.world, context.scope.subject, name) : GetVariable(context.world, name);
  Set{name, held + amount, isOwn}.Run(context);
}

void actions::Pause::Run(ActionContext& context) const { context.world.SetResource(GameplayPause{isPaused}); }

void actions::Print::Run(ActionContext& context) const {
  if (!context.world.IsResimulating()) std::cerr << text << '\n';
}

void detail::gameplay::DescribeFlowActions(Schema& schema) {
  using namespace actions;
  AddAction<Wait>(schema, "Wait")
      .Describe("Holds the rest of the list back.")
      .Field("seconds", &Wait::seconds)
      .Range(0, kLongest);
  AddAction<If>(schema, "If")
      .Describe("Runs one list or the other, and then goes on.")
      .Field("conditions", &If::conditions)
      .Field("then", &If::then)
      .Field("else", &If::otherwise);
  AddAction<Chance>(schema, "Chance")
      .Describe("Runs one list or the other at random, and then goes on.")
      .Field("probability", &Chance::probability)
      .Range(0, 1)
      .Field("then", &Chance::then)
      .Field("else", &Chance::otherwise);
  AddAction<SendSignal>(schema, "Signal")
      .Describe("Sends a Signal, for rules, responses, quests and scripts.")
      .Field("name", &SendSignal::name)
      .Field("value", &SendSignal::value);
  AddAction<Set>(schema, "Set")
      .Describe("Sets a variable, or raises a flag.")
      .Field("name", &Set::name)
      .Field("value", &Set::value)
      .Field("isOwn", &Set::isOwn)
      .Describe(kIsOwnText);
  AddAction<Add>(schema, "Add")
      .Describe("Adds to a variable.")
      .Field("name", &Add::name)
      .Field("amount", &Add::amount)
      .Field("isOwn", &Add::isOwn)
      .Describe(kIsOwnText);
  AddAction<Pause>(schema, "Pause")
      .Describe("Holds agents, players, shots and scripts still, or lets them go on.")
      .Field("isPaused", &Pause::isPaused);
  AddAction<Print>(schema, "Print").Describe("Writes a line to stderr.").Field("text", &Print::text);
}

}  // namespace tumbler
