#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/ecs.hpp>
#include <tumbler/gameplay/scope.hpp>

namespace tumbler {

/// Says that a player acts through this entity. It is prompted, talks, and sets off cinematics.
struct PlayerComponent {
  int player = 0;
  /// The entity whose forward is the way it faces, such as its camera. If null, its own.
  EntityID view{};
  float facingAngle = 180.0f;  ///< Degrees from side to side, within which it faces a thing.

  // Names of input actions.
  std::string interactAction = "Interact";  ///< Uses a thing, and moves a conversation on.
  std::string skipAction = "Skip";          ///< Ends a cinematic.
  std::vector<std::string> choiceActions{"Choice1", "Choice2", "Choice3", "Choice4"};
};

/// An input action of a PlayerComponent's player. A press is also Held, and so is each tick after it.
struct PlayerAction {
  enum class Phase { Pressed, Held, Released };

  EntityID entity{};
  std::string action{};
  Phase phase = Phase::Pressed;
};

/// Sends PlayerActions for active players. While gameplay is paused it halts their characters instead.
class PlayerSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "PlayerSystem"; }
};

namespace triggers {

/// About the player's entity.
template <PlayerAction::Phase kPhase>
struct OnInput {
  using Event = PlayerAction;
  std::string action{};

  [[nodiscard]] std::string_view GetKey() const { return action; }
  [[nodiscard]] static std::string_view GetKey(const PlayerAction& event) { return event.action; }
  [[nodiscard]] static std::optional<Scope> Match(const PlayerAction& event) {
    return event.phase == kPhase ? std::optional(Scope{event.entity}) : std::nullopt;
  }
};
using Pressed = OnInput<PlayerAction::Phase::Pressed>;
using Held = OnInput<PlayerAction::Phase::Held>;
using Released = OnInput<PlayerAction::Phase::Released>;

}  // namespace triggers

}  // namespace tumbler
