#include <tumbler/input/input.hpp>

#include <algorithm>

namespace tumbler {
namespace {

const ActionState& FindAction(const PlayerInput& input, std::string_view name) {
  static const ActionState kAtRest;
  const auto found = std::ranges::find(input.actions, name, &ActionState::name);
  return found != input.actions.end() ? *found : kAtRest;
}

}  // namespace

bool PlayerInput::Held(std::string_view action) const { return FindAction(*this, action).held; }
bool PlayerInput::Pressed(std::string_view action) const { return FindAction(*this, action).pressed; }
bool PlayerInput::Released(std::string_view action) const { return FindAction(*this, action).released; }
glm::vec2 PlayerInput::Axis2D(std::string_view action) const { return FindAction(*this, action).value; }

const PlayerInput& Input::Player(int player) const {
  static const PlayerInput kAbsent;
  const auto index = static_cast<std::size_t>(player);
  return player >= 0 && index < players.size() ? players[index] : kAbsent;
}

}  // namespace tumbler
