#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/gameplay/entity_filter.hpp>
#include <tumbler/gameplay/inventory.hpp>

namespace tumbler {

/// Something that a player can use. Its conditions and actions are about the player, with it as the other
/// party.
struct InteractionComponent {
  enum class Type {
    Use,
    Pickup,  ///< Hands over as much of its `contents` as fits, and is destroyed once they are gone.
    Hold,    ///< The button must be held for `holdDuration`.
    Toggle,  ///< Flips `isOn`.
  };

  Type type = Type::Use;
  std::string displayName{};  ///< If empty, the entity's name.
  std::string actionVerb{};   ///< If empty, "Use" or "Pick up".
  float interactionRadius = 2.5f;
  float holdDuration = 1.0f;
  float cooldownDuration = 0.0f;
  int usesRemaining = -1;  ///< -1 for no limit.
  std::string requiredItem{};
  bool consumesItem = false;
  /// It is used by coming near, with no prompt, and again after each cooldown by one who stays.
  bool isAutomatic = false;
  std::vector<Condition> conditions{};
  std::vector<Action> actions{};
  std::vector<Action> offActions{};  ///< Run in place of `actions` when a Toggle goes off.
  Goods contents{};

  bool isOn = false;
  double cooldownLeft = 0.0;
};

/// What a player is offered now, for a HUD to show. InteractionSystem adds it to each PlayerComponent.
struct PromptComponent {
  EntityID target{};      ///< Null if nothing is offered.
  std::string text{};     ///< Such as "Open Chest".
  bool isLocked = false;  ///< The required item is missing, or a condition fails.
  float progress = 0.0f;  ///< Of a Hold, from 0 to 1.
  double heldFor = 0.0;
  bool awaitsRelease = false;
};

/// A player has used an InteractionComponent, or spoken to a DialogueTriggerComponent.
struct InteractionEvent {
  EntityID player{};
  EntityID target{};  ///< A pickup is gone by the time this is read.
  std::string tag{};  ///< The target's.

  friend bool operator==(const InteractionEvent&, const InteractionEvent&) = default;
};

/// Prompts each living player with the nearest thing that it faces, and uses that on its interactAction.
class InteractionSystem final : public ISystem {
 public:
  /// Uses a thing at once, from any distance. False if it is spent, cooling down or locked.
  static bool Interact(World& world, EntityID player, EntityID target);

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "InteractionSystem"; }
};

namespace triggers {

/// About the player, with the thing as the other party. An empty tag stands for any.
struct Interacted {
  using Event = InteractionEvent;
  EntityFilter target{};
  std::string tag{};

  [[nodiscard]] std::string_view GetKey() const { return tag; }
  [[nodiscard]] static std::string_view GetKey(const InteractionEvent& event) { return event.tag; }
  [[nodiscard]] std::optional<Scope> Match(const InteractionEvent& event) const {
    return target.Accepts(event.target) ? std::optional(Scope{event.player, event.target}) : std::nullopt;
  }
};

}  // namespace triggers

}  // namespace tumbler
