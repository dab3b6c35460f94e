#pragma once

#include <bitset>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/input/local_input.hpp>

namespace tumbler::detail {

/// How far a trigger or stick goes to count as a pressed button.
inline constexpr float kButtonThreshold = 0.5f;

/// What is wrong with a binding, or an empty string.
[[nodiscard]] std::string CheckBinding(const Binding& binding);

/// Turns devices into actions. It keeps nothing from one tick to the next but buffers.
class ActionMapper {
 public:
  /// `input` holds the tick before, from which presses and releases are told. `map` and `schema` may be null.
  void Sample(LocalInput& local, const InputMap* map, const Schema* schema, Input& input);

 private:
  using Controls = std::bitset<kControlCount>;

  /// One player, while their actions are being worked out.
  struct Player {
    const LocalInput& local;
    const LocalInput::Seat& seat;
    const PlayerDevices& devices;
    int number;
    Controls hidden{};
  };

  static float Read(const Player& player, Control control);
  static glm::vec2 Evaluate(const Player& player, const Binding& binding, const Controls& ignored);
  static void NoteStaleControls(const Player& player, LocalInput::Seat& seat);

  void MapContexts(Player& player, const InputMap& map);
  /// Returns the controls that the actions use.
  Controls MapActions(const Player& player, std::string_view context, std::span<const InputAction> actions);
  void Offer(std::string_view action, glm::vec2 value);
  void WriteActions(const PlayerInput& sampled, PlayerInput& input);

  std::vector<std::pair<std::string_view, glm::vec2>> m_active;
};

}  // namespace tumbler::detail
