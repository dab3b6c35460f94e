#include <tumbler/gameplay/interaction.hpp>

#include <tumbler/gameplay/ability.hpp>
#include <tumbler/gameplay/dialogue.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/math.hpp>

#include "deeds.hpp"
#include "describe.hpp"
#include "gameplay/shared/reporting.hpp"
#include "places.hpp"
#include "player_input.hpp"
#include "timing.hpp"

namespace tumbler {
namespace {

using namespace detail::gameplay;
using InteractionType = InteractionComponent::Type;

bool MayInteract(const World& world, EntityID player) {
  return IsTakingPart(world, player) && Can(world, player, AbilityComponent::Flag::Interact) &&
         !IsGameplayPaused(world);
}

bool IsAvailable(const InteractionComponent& thing) {
  return thing.usesRemaining != 0 && IsDue(thing.cooldownLeft);
}

bool IsUnlocked(const World& world, const InteractionComponent& thing, const Scope& scope) {
  return (thing.requiredItem.empty() ||
          InventorySystem::Count(world, scope.subject, thing.requiredItem) > 0) &&
         ConditionSystem::Test(world, thing.conditions, scope);
}

/// Moves what fits into the player's inventory. False if there was something, and none of it did.
bool HandOver(World& world, EntityID player, Goods& contents) {
  if (contents.items.empty() && contents.currency == 0) return true;
  if (!world.HasComponent<InventoryTag>(player))
    detail::Fail({NameForError(world, player), " has no InventoryTag to pick things up with"});
  bool hasMoved = false;
  for (std::size_t i = 0; i < contents.items.size();) {
    ItemStack& stack = contents.items[i];
    const int count = std::min(stack.count, InventorySystem::GetRoom(world, player, stack.item));
    if (count > 0 && InventorySystem::Add(world, player, stack.item, count) == ItemResult::Ok) {
      stack.count -= count;
      hasMoved = true;
    }
    if (stack.count > 0) {
      ++i;
    } else {
      contents.items.erase(contents.items.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
  if (contents.currency != 0 &&
      InventorySystem::Exchange(world, player, {}, {.currency = contents.currency}) == ItemResult::Ok) {
    contents.currency = 0;
    hasMoved = true;
  }
  return hasMoved;
}

/// Picks what to offer a player: the nearest, with what is to the side counting as further.
class OfferSearch {
 public:
  OfferSearch(const World& world, EntityID entity, const PlayerComponent& player, const Transform& pose)
      : m_world(world),
        m_player(entity),
        m_position(pose.position),
        m_leastCosine(Cos(player.facingAngle / 2)) {
    const auto* view = world.TryGetComponent<Transform>(player.view);
    m_forward = Flatten((view != nullptr ? *view : pose).GetForward());
  }

  void Consider(EntityID thing, const glm::vec3& position, float radius) {
    const float distance = glm::distance(position, m_position);
    if (!(distance <= radius) || thing == m_player || !IsActive(m_world, thing)) return;
    // What is underfoot or overhead is faced whichever way the player turns.
    const glm::vec3 bearing = Flatten(position - m_position);
    const bool hasBearing = bearing != glm::vec3(0.0f) && m_forward != glm::vec3(0.0f);
    const float cosine = hasBearing ? glm::dot(bearing, m_forward) : 1.0f;
    const float cost = distance * (2.0f - cosine);
    if (cosine < m_leastCosine - 1e-5f || (m_best && cost >= m_cost)) return;
    m_best = thing;
    m_cost = cost;
  }

  [[nodiscard]] EntityID GetBest() const { return m_best; }

 private:
  static glm::vec3 Flatten(glm::vec3 direction) {
    direction.y = 0.0f;
    const float length = glm::length(direction);
    return length > 0.05f ? direction / length : glm::vec3(0.0f);
  }

  const World& m_world;
  EntityID m_player;
  glm::vec3 m_position;
  glm::vec3 m_forward{0.0f};
  float m_leastCosine;
  EntityID m_best;
  float m_cost = 0.0f;
};

/// The component by which a thing is offered, or null if it is offered to talk to.
const InteractionComponent* FindOffered(const World& world, EntityID target) {
  const auto* thing = world.TryGetComponent<InteractionComponent>(target);
  return thing != nullptr && !thing->isAutomatic && IsAvailable(*thing) ? thing : nullptr;
}

EntityID FindOffer(const World& world, EntityID entity, const PlayerComponent& player) {
  const auto* pose = world.TryGetComponent<Transform>(entity);
  if (pose == nullptr || !MayInteract(world, entity) || world.HasComponent<ConversationComponent>(entity))
    return {};
  OfferSearch search(world, entity, player, *pose);
  world.GetEntitiesWith<InteractionComponent, Transform>().each(
      [&](EntityID target, const InteractionComponent& thing, const Transform& at) {
        if (!thing.isAutomatic && IsAvailable(thing))
          search.Consider(target, at.position, thing.interactionRadius);
      });
  world.GetEntitiesWith<DialogueTriggerComponent, Transform>().each(
      [&](EntityID target, const DialogueTriggerComponent& talker, const Transform& at) {
        if (talker.requiresInteract && !talker.spent && IsTakingPart(world, target))
          search.Consider(target, at.position, talker.interactionRadius);
      });
  return search.GetBest();
}

void WritePromptText(const World& world, const InteractionComponent* thing, PromptComponent& prompt) {
  prompt.text.clear();
  if (!prompt.target) return;
  if (thing == nullptr) {
    prompt.text = "Talk to";
  } else if (thing->actionVerb.empty()) {
    prompt.text = thing->type == InteractionType::Pickup ? "Pick up" : "Use";
  } else {
    prompt.text = thing->actionVerb;
  }
  if (thing != nullptr && !thing->displayName.empty()) {
    prompt.text.append(" ").append(thing->displayName);
  } else if (const auto* label = world.TryGetComponent<NameComponent>(prompt.target)) {
    prompt.text.append(" ").append(label->name);
  }
}

void PromptPlayer(World& world, EntityID entity, float deltaTime) {
  auto& prompt = detail::GetOrAdd<PromptComponent>(world, entity);
  const auto& player = world.GetComponent<PlayerComponent>(entity);
  const PlayerInput& input = GetInputOf(world, player);
  const EntityID target = FindOffer(world, entity, player);
  const InteractionComponent* thing = FindOffered(world, target);
  if (std::exchange(prompt.target, target) != target) prompt.heldFor = 0.0;
  WritePromptText(world, thing, prompt);
  prompt.isLocked = thing != nullptr && !IsUnlocked(world, *thing, {entity, target});

  const bool isHeld = input.Held(player.interactAction);
  prompt.awaitsRelease = prompt.awaitsRelease && isHeld;
  const bool isHold = thing != nullptr && thing->type == InteractionType::Hold;
  const bool isHolding = isHold && isHeld && !prompt.awaitsRelease && !prompt.isLocked;
  prompt.heldFor = isHolding ? prompt.heldFor + deltaTime : 0.0;
  const bool uses = isHold ? isHolding && IsDue(thing->holdDuration - prompt.heldFor)
                           : input.Pressed(player.interactAction);
  prompt.progress = !isHolding ? 0.0f
                    : uses     ? 1.0f
                               : static_cast<float>(prompt.heldFor / thing->holdDuration);
  if (!uses || !target) return;
  prompt.awaitsRelease = true;
  if (thing != nullptr) {
    InteractionSystem::Interact(world, entity, target);
  } else {
    world.Send(InteractionEvent{entity, target, std::string(GetTag(world, target))});
  }
}

std::string CheckInteraction(const InteractionComponent& thing) {
  if (thing.type != InteractionType::Pickup &&
      (!thing.contents.items.empty() || thing.contents.currency != 0))
    return R"(only the type Pickup has "contents")";
  if (thing.type != InteractionType::Toggle && !thing.offActions.empty())
    return R"(only the type Toggle has "offActions")";
  if (thing.type == InteractionType::Hold && thing.isAutomatic) return "a Hold cannot be automatic";
  return thing.consumesItem && thing.requiredItem.empty() ? R"("consumesItem" needs a "requiredItem")" : "";
}

void UseAutomaticThings(World& world, EntityID player) {
  if (!MayInteract(world, player)) return;
  world.GetEntitiesWith<const InteractionComponent>().each([&](EntityID target,
                                                               const InteractionComponent& thing) {
    if (!thing.isAutomatic || target == player || !AreWithin(world, player, target, thing.interactionRadius))
      return;
    detail::TryGameplay(world, {}, target, [&] { InteractionSystem::Interact(world, player, target); });
  });
}

}  // namespace

bool InteractionSystem::Interact(World& world, EntityID player, EntityID target) {
  auto* thing = world.TryGetComponent<InteractionComponent>(target);
  const Scope scope{player, target};
  if (thing == nullptr || !world.IsAlive(player) || !IsActive(world, target) || !IsAvailable(*thing) ||
      !IsUnlocked(world, *thing, scope))
    return false;
  const bool isPickup = thing->type == InteractionType::Pickup;
  if (isPickup && !HandOver(world, player, thing->contents)) return false;
  // The rest of a pickup can be had later, for the same key.
  if (isPickup && (!thing->contents.items.empty() || thing->contents.currency != 0)) return true;

  if (thing->consumesItem && !thing->requiredItem.empty())
    InventorySystem::Remove(world, player, thing->requiredItem);
  if (thing->usesRemaining > 0) --thing->usesRemaining;
  if (isPickup) thing->usesRemaining = 0;
  thing->cooldownLeft = thing->cooldownDuration;
  const bool isToggle = thing->type == InteractionType::Toggle;
  if (isToggle) thing->isOn = !thing->isOn;
  world.Send(InteractionEvent{player, target, std::string(GetTag(world, target))});
  CreditDeed(world, player, {QuestGoal::Type::Interact, target, GetTag(world, target)});
  RunActions(world, isToggle && !thing->isOn ? thing->offActions : thing->actions, scope);
  if (isPickup) world.DestroyEntity(target);
  return true;
}

void InteractionSystem::Update(World& world, float deltaTime) {
  if (!IsGameplayPaused(world)) {
    world.GetEntitiesWith<InteractionComponent>().each(
        [deltaTime](InteractionComponent& thing) { CountDown(thing.cooldownLeft, deltaTime); });
  }
  for (const EntityID player : world.GetEntitiesWith<PlayerComponent>()) {
    detail::TryGameplay(world, {}, player, [&] { PromptPlayer(world, player, deltaTime); });
    UseAutomaticThings(world, player);
  }
}

void detail::gameplay::DescribeInteraction(Schema& schema) {
  using Thing = InteractionComponent;
  schema.AddEnum<InteractionType>("InteractionType")
      .Value("Use", InteractionType::Use)
      .Value("Pickup", InteractionType::Pickup)
      .Value("Hold", InteractionType::Hold)
      .Value("Toggle", InteractionType::Toggle);
  schema.AddComponent<Thing>("InteractionComponent")
      .Field("type", &Thing::type)
      .Field("displayName", &Thing::displayName)
      .Field("actionVerb", &Thing::actionVerb)
      .Field("interactionRadius", &Thing::interactionRadius)
      .AtLeast(0)
      .Field("holdDuration", &Thing::holdDuration)
      .Range(0, kLongest)
      .Field("cooldownDuration", &Thing::cooldownDuration)
      .Range(0, kLongest)
      .Field("usesRemaining", &Thing::usesRemaining)
      .Range(-1, kMostCount)
      .Describe("-1 for no limit.")
      .Field("requiredItem", &Thing::requiredItem)
      .Asset(Item::kKind)
      .Field("consumesItem", &Thing::consumesItem)
      .Field("isAutomatic", &Thing::isAutomatic)
      .Describe("It is used by coming near.")
      .Field("conditions", &Thing::conditions)
      .Field("actions", &Thing::actions)
      .Field("offActions", &Thing::offActions)
      .Describe("For when a Toggle goes off.")
      .Field("contents", &Thing::contents)
      .Describe("What a Pickup hands over.")
      .Field("isOn", &Thing::isOn)
      .Field("cooldownLeft", &Thing::cooldownLeft)
      .Validate(CheckInteraction);
  schema.AddComponent<PromptComponent>("PromptComponent")
      .Describe("Set by InteractionSystem.")
      .Field("target", &PromptComponent::target)
      .Field("text", &PromptComponent::text)
      .Field("isLocked", &PromptComponent::isLocked)
      .Field("progress", &PromptComponent::progress)
      .Field("heldFor", &PromptComponent::heldFor)
      .Field("awaitsRelease", &PromptComponent::awaitsRelease);
  schema.AddEvent<InteractionEvent>("InteractionEvent")
      .Field("player", &InteractionEvent::player)
      .Field("target", &InteractionEvent::target)
      .Field("tag", &InteractionEvent::tag);
  AddTrigger<triggers::Interacted>(schema, "Interacted")
      .Describe("The subject has used this thing, or one with this tag, or any.")
      .Field("target", &triggers::Interacted::target)
      .Field("tag", &triggers::Interacted::tag);
}

}  // namespace tumbler
