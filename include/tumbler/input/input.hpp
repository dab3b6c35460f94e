#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace tumbler {

inline constexpr int kMaxPlayers = 256;

struct ActionState {
  std::string name{};
  glm::vec2 value{0.0f};
  bool held = false;
  bool pressed = false;  ///< Held now, but not before. Holding it through a load or a rewind is no new press.
  bool released = false;  ///< Held in the tick before, but not now.
};

/// Where a player points, in world space.
struct PointerRay {
  glm::vec3 origin{0.0f};
  glm::vec3 direction{0.0f, 0.0f, -1.0f};
};

/// What one player did in one tick. An action that is not listed is at rest.
struct PlayerInput {
  [[nodiscard]] bool Held(std::string_view action) const;
  [[nodiscard]] bool Pressed(std::string_view action) const;
  [[nodiscard]] bool Released(std::string_view action) const;
  [[nodiscard]] float Axis(std::string_view action) const { return Axis2D(action).x; }
  [[nodiscard]] glm::vec2 Axis2D(std::string_view action) const;

  std::vector<ActionState> actions{};
  std::optional<PointerRay> pointer{};
  /// Encoded; systems get them as PlayerCommand events.
  std::vector<std::vector<std::uint8_t>> commands{};
};

/// The resource that holds this tick's input: all that the simulation learns of the outside, and all that a
/// replay or a peer needs to repeat the tick.
struct Input {
  /// Players count from 0. One who is not there does nothing.
  [[nodiscard]] const PlayerInput& Player(int player) const;

  std::vector<PlayerInput> players{};
};

}  // namespace tumbler
