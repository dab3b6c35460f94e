#include <tumbler/gameplay/conditions.hpp>

#include <algorithm>

#include <tumbler/gameplay/variables.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/time_of_day.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "describe.hpp"
#include "places.hpp"

namespace tumbler {

bool conditions::All::Test(const World& world, const Scope& scope) const {
  return ConditionSystem::Test(world, conditions, scope);
}

bool conditions::Any::Test(const World& world, const Scope& scope) const {
  return std::ranges::any_of(conditions,
                             [&](const Condition& one) { return ConditionSystem::Test(world, one, scope); });
}

bool conditions::Flag::Test(const World& world, const Scope& scope) const {
  return !Variable{name, Variable::Comparison::Equals, 0.0, isOwn}.Test(world, scope);
}

bool conditions::Variable::Test(const World& world, const Scope& scope) const {
  const double held = isOwn ? GetVariable(world, scope.subject, name) : GetVariable(world, name);
  switch (test) {
    case Comparison::AtLeast:
      return held >= value;
    case Comparison::AtMost:
      return held <= value;
    case Comparison::Above:
      return held > value;
    case Comparison::Below:
      return held < value;
    case Comparison::Equals:
      break;
  }
  return held == value;
}

bool conditions::HasTag::Test(const World& world, const Scope& scope) const {
  return world.HasComponent<TagComponent>(scope.subject) && GetTag(world, scope.subject) == tag;
}

bool conditions::Near::Test(const World& world, const Scope& scope) const {
  return detail::gameplay::AreWithin(world, scope.subject, place.IsAny() ? scope.other : place.entity,
                                     radius);
}

bool conditions::Within::Test(const World& world, const Scope& scope) const {
  const auto* pose = world.TryGetComponent<Transform>(scope.subject);
  return pose != nullptr &&
         glm::all(glm::lessThanEqual(glm::abs(pose->position - FromUnshifted(world, center)), extents));
}

bool conditions::Hour::Test(const World& world, const Scope& /*scope*/) const {
  const auto* clock = world.TryGetResource<TimeOfDay>();
  const double hour = clock != nullptr ? clock->hour : TimeOfDay().hour;
  return from <= until ? hour >= from && hour < until : hour >= from || hour < until;
}

void detail::gameplay::DescribeConditions(Schema& schema) {
  using namespace conditions;
  using Comparison = Variable::Comparison;
  AddCondition<All>(schema, "All").Describe("All of these hold.").Field("conditions", &All::conditions);
  AddCondition<Any>(schema, "Any").Describe("One of these holds.").Field("conditions", &Any::conditions);
  AddCondition<Flag>(schema, "Flag")
      .Describe("The variable is not 0.")
      .Field("name", &Flag::name)
      .Field("isOwn", &Flag::isOwn)
      .Describe(kIsOwnText);
  schema.AddEnum<Comparison>("VariableComparison")
      .Value("AtLeast", Comparison::AtLeast)
      .Value("AtMost", Comparison::AtMost)
      .Value("Above", Comparison::Above)
      .Value("Below", Comparison::Below)
      .Value("Equals", Comparison::Equals);
  AddCondition<Variable>(schema, "Variable")
      .Describe("Compares a variable with a value.")
      .Field("name", &Variable::name)
      .Field("test", &Variable::test)
      .Field("value", &Variable::value)
      .Field("isOwn", &Variable::isOwn)
      .Describe(kIsOwnText);
  AddCondition<HasTag>(schema, "HasTag")
      .Describe("Its TagComponent has this tag.")
      .Field("tag", &HasTag::tag);
  AddCondition<Near>(schema, "Near")
      .Describe("It is within the radius of an entity, or of the other party.")
      .Field("place", &Near::place)
      .Field("radius", &Near::radius)
      .AtLeast(0);
  AddCondition<Within>(schema, "Within")
      .Describe("It is in a box.")
      .Field("center", &Within::center)
      .Field("extents", &Within::extents)
      .AtLeast(0);
  AddCondition<Hour>(schema, "Hour")
      .Describe("The time of day is from one hour up to another, through midnight if need be.")
      .Field("from", &Hour::from)
      .Range(0, 24)
      .Field("until", &Hour::until)
      .Range(0, 24);
}

}  // namespace tumbler
