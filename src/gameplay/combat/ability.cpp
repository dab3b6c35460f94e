#include <tumbler/gameplay/ability.hpp>

#include <array>

#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/scene/active.hpp>

#include "../subject.hpp"
#include "../timing.hpp"
#include "checks.hpp"
#include "describe.hpp"
#include "gameplay/shared/reporting.hpp"

namespace tumbler {
namespace {

template <class T>
struct AbilityField {
  const char* key;  ///< Of the enum's value.
  const char* name;
  T AbilityComponent::* member;
};

// In the order of the enums.
constexpr std::array<AbilityField<bool>, 8> kAbilityFlags = {{
    {"Jump", "canJump", &AbilityComponent::canJump},
    {"Sprint", "canSprint", &AbilityComponent::canSprint},
    {"Crouch", "canCrouch", &AbilityComponent::canCrouch},
    {"Shoot", "canShoot", &AbilityComponent::canShoot},
    {"Melee", "canMelee", &AbilityComponent::canMelee},
    {"Interact", "canInteract", &AbilityComponent::canInteract},
    {"Swim", "canSwim", &AbilityComponent::canSwim},
    {"Climb", "canClimb", &AbilityComponent::canClimb},
}};
constexpr std::array<AbilityField<double>, 3> kAbilityCooldowns = {{
    {"Primary", "primaryCooldown", &AbilityComponent::primaryCooldown},
    {"Secondary", "secondaryCooldown", &AbilityComponent::secondaryCooldown},
    {"Sprint", "sprintCooldown", &AbilityComponent::sprintCooldown},
}};

auto GetAbilityMember(AbilityComponent::Flag flag) {
  detail::gameplay::RequireEnumUpTo(flag, AbilityComponent::Flag::Climb, "the flag");
  return kAbilityFlags[static_cast<std::size_t>(flag)].member;
}

auto GetAbilityMember(AbilityComponent::Cooldown cooldown) {
  detail::gameplay::RequireEnumUpTo(cooldown, AbilityComponent::Cooldown::Sprint, "the cooldown");
  return kAbilityCooldowns[static_cast<std::size_t>(cooldown)].member;
}

template <class T>
void SetAbilityField(World& world, EntityID entity, T AbilityComponent::* member, T value) {
  if (auto* abilities = world.TryGetComponent<AbilityComponent>(entity)) {
    abilities->*member = value;
  } else if (world.IsAlive(entity)) {
    AbilityComponent added;
    added.*member = value;
    world.AddComponent(entity, added);
  }
}

}  // namespace

bool Can(const World& world, EntityID entity, AbilityComponent::Flag flag) {
  const auto* abilities = world.TryGetComponent<AbilityComponent>(entity);
  if (abilities == nullptr) return world.IsAlive(entity);
  return abilities->*GetAbilityMember(flag) &&
         (flag != AbilityComponent::Flag::Sprint || detail::gameplay::IsDue(abilities->sprintCooldown));
}

void Allow(World& world, EntityID entity, AbilityComponent::Flag flag, bool isAllowed) {
  SetAbilityField(world, entity, GetAbilityMember(flag), isAllowed);
}

bool IsReady(const World& world, EntityID entity, AbilityComponent::Cooldown cooldown) {
  const auto* abilities = world.TryGetComponent<AbilityComponent>(entity);
  return abilities != nullptr ? detail::gameplay::IsDue(abilities->*GetAbilityMember(cooldown))
                              : world.IsAlive(entity);
}

void StartCooldown(World& world, EntityID entity, AbilityComponent::Cooldown cooldown, float seconds) {
  detail::gameplay::RequireNotNegative(seconds, "a cooldown");
  SetAbilityField(world, entity, GetAbilityMember(cooldown), static_cast<double>(seconds));
}

bool TryUse(World& world, EntityID entity, AbilityComponent::Cooldown cooldown, float seconds) {
  const bool isReady = IsReady(world, entity, cooldown);
  if (isReady) StartCooldown(world, entity, cooldown, seconds);
  return isReady;
}

void AbilityUpdateSystem::Update(World& world, float deltaTime) {
  world.GetEntitiesWith<const AbilityComponent, CharacterControllerComponent>().each(
      [](const AbilityComponent& abilities, CharacterControllerComponent& character) {
        character.jump = character.jump && abilities.canJump;
      });
  if (IsGameplayPaused(world)) return;
  world.GetEntitiesWith<AbilityComponent, Optional<const ActiveComponent>>().each(
      [&](EntityID entity, AbilityComponent& abilities, const ActiveComponent* active) {
        if (!IsActive(active)) return;
        detail::TryGameplay(world, {}, entity, [&] {
          for (const auto& cooldown : kAbilityCooldowns) {
            detail::gameplay::RequireTimer(abilities.*cooldown.member, cooldown.name);
            detail::gameplay::CountDown(abilities.*cooldown.member, deltaTime);
          }
        });
      });
}

bool conditions::Can::Test(const World& world, const Scope& scope) const {
  return tumbler::Can(world, scope.subject, flag);
}

bool conditions::IsReady::Test(const World& world, const Scope& scope) const {
  return tumbler::IsReady(world, scope.subject, cooldown);
}

void actions::Allow::Run(ActionContext& context) const {
  tumbler::Allow(context.world, detail::gameplay::RequireSubject(context), flag);
}

void actions::Forbid::Run(ActionContext& context) const {
  tumbler::Allow(context.world, detail::gameplay::RequireSubject(context), flag, false);
}

void actions::StartCooldown::Run(ActionContext& context) const {
  tumbler::StartCooldown(context.world, detail::gameplay::RequireSubject(context), cooldown, seconds);
}

void detail::gameplay::DescribeAbilityFlags(Schema& schema) {
  auto flags = schema.AddEnum<AbilityComponent::Flag>("AbilityFlag");
  auto cooldowns = schema.AddEnum<AbilityComponent::Cooldown>("AbilityCooldown");
  auto component = schema.AddComponent<AbilityComponent>("AbilityComponent");
  component.Describe("What an entity may do; one without it may do everything.");
  for (std::size_t i = 0; i < kAbilityFlags.size(); ++i) {
    flags.Value(kAbilityFlags[i].key, static_cast<AbilityComponent::Flag>(i));
    component.Field(kAbilityFlags[i].name, kAbilityFlags[i].member);
  }
  for (std::size_t i = 0; i < kAbilityCooldowns.size(); ++i) {
    cooldowns.Value(kAbilityCooldowns[i].key, static_cast<AbilityComponent::Cooldown>(i));
    component.Field(kAbilityCooldowns[i].name, kAbilityCooldowns[i].member)
        .Range(0, kLongest)
        .Describe("Seconds left.");
  }

  AddCondition<conditions::Can>(schema, "Can")
      .Describe("Its AbilityComponent, if it has one, allows this now.")
      .Field("flag", &conditions::Can::flag);
  AddCondition<conditions::IsReady>(schema, "IsReady")
      .Describe("This cooldown of its AbilityComponent has run out.")
      .Field("cooldown", &conditions::IsReady::cooldown);
  AddAction<actions::Allow>(schema, "Allow")
      .Describe("Turns a flag of its AbilityComponent on.")
      .Field("flag", &actions::Allow::flag);
  AddAction<actions::Forbid>(schema, "Forbid")
      .Describe("Turns a flag of its AbilityComponent off.")
      .Field("flag", &actions::Forbid::flag);
  AddAction<actions::StartCooldown>(schema, "StartCooldown")
      .Describe("Sets a cooldown of its AbilityComponent.")
      .Field("cooldown", &actions::StartCooldown::cooldown)
      .Field("seconds", &actions::StartCooldown::seconds)
      .Range(0, kLongest);
}

}  // namespace tumbler
