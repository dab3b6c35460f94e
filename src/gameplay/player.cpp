#include <tumbler/gameplay/pause.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/scene/active.hpp>

#include "describe.hpp"
#include "player_input.hpp"

namespace tumbler {

const PlayerInput& detail::gameplay::GetInputOf(const World& world, const PlayerComponent& player) {
  static const Input kNoInput;
  const auto* input = world.TryGetResource<Input>();
  return (input != nullptr ? *input : kNoInput).Player(player.player);
}

void PlayerSystem::Update(World& world, float /*deltaTime*/) {
  using InputPhase = PlayerAction::Phase;
  const bool isPaused = IsGameplayPaused(world);
  world.GetEntitiesWith<const PlayerComponent>().each([&](EntityID entity, const PlayerComponent& player) {
    if (auto* character = isPaused ? world.TryGetComponent<CharacterControllerComponent>(entity) : nullptr) {
      character->moveInput = {};
      character->jump = false;
    }
    if (isPaused || !IsActive(world, entity)) return;
    for (const ActionState& action : detail::gameplay::GetInputOf(world, player).actions) {
      if (action.pressed) world.Send(PlayerAction{entity, action.name, InputPhase::Pressed});
      if (action.held) world.Send(PlayerAction{entity, action.name, InputPhase::Held});
      if (action.released) world.Send(PlayerAction{entity, action.name, InputPhase::Released});
    }
  });
}

void detail::gameplay::DescribePlayers(Schema& schema) {
  using InputPhase = PlayerAction::Phase;
  schema.AddComponent<PlayerComponent>("PlayerComponent")
      .Describe("A player acts through this entity.")
      .Field("player", &PlayerComponent::player)
      .Range(0, kMaxPlayers - 1)
      .Field("view", &PlayerComponent::view)
      .Describe("The entity whose forward is the way it faces. If null, its own.")
      .Field("facingAngle", &PlayerComponent::facingAngle)
      .Range(0, 360)
      .Field("interactAction", &PlayerComponent::interactAction)
      .Field("skipAction", &PlayerComponent::skipAction)
      .Field("choiceActions", &PlayerComponent::choiceActions);
  schema.AddEnum<InputPhase>("PlayerActionPhase")
      .Value("Pressed", InputPhase::Pressed)
      .Value("Held", InputPhase::Held)
      .Value("Released", InputPhase::Released);
  schema.AddEvent<PlayerAction>("PlayerAction")
      .Field("entity", &PlayerAction::entity)
      .Field("action", &PlayerAction::action)
      .Field("phase", &PlayerAction::phase);
  AddTrigger<triggers::Pressed>(schema, "Pressed")
      .Describe("The subject's player has begun an input action.")
      .Field("action", &triggers::Pressed::action);
  AddTrigger<triggers::Held>(schema, "Held")
      .Describe("At each tick for which the subject's player holds an input action.")
      .Field("action", &triggers::Held::action);
  AddTrigger<triggers::Released>(schema, "Released")
      .Describe("The subject's player has let an input action go.")
      .Field("action", &triggers::Released::action);
}

}  // namespace tumbler
