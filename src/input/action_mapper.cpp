#include "action_mapper.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/geometric.hpp>

#include <tumbler/state/value_codec.hpp>

namespace tumbler::detail {
namespace {

constexpr glm::vec2 kZero{0.0f};

std::array<Control, 6> ListControls(const Binding& binding) {
  return {binding.control, binding.negative, binding.up, binding.down, binding.left, binding.right};
}

bool IsControl(Control control) {
  return control != Control::None && static_cast<std::size_t>(control) < kControlCount;
}

std::array<Control, 2> GetKeys(Binding::Modifier modifier) {
  switch (modifier) {
    case Binding::Modifier::Shift:
      return {Control::LeftShift, Control::RightShift};
    case Binding::Modifier::Ctrl:
      return {Control::LeftCtrl, Control::RightCtrl};
    case Binding::Modifier::Alt:
      return {Control::LeftAlt, Control::RightAlt};
    default:
      return {Control::LeftSuper, Control::RightSuper};
  }
}

/// Rises from zero at the edge of the dead zone, and is no longer than 1, so a diagonal is no faster.
glm::vec2 Shape(glm::vec2 value, float deadZone) {
  const float length = glm::length(value);
  if (!(length > deadZone)) return kZero;
  return value / length * (length >= 1.0f ? 1.0f : (length - deadZone) / (1.0f - deadZone));
}

glm::vec2 FitType(InputAction::Type type, glm::vec2 value) {
  if (type == InputAction::Type::Button) return {value.x >= kButtonThreshold ? 1.0f : 0.0f, 0.0f};
  return type == InputAction::Type::Axis1D ? glm::vec2(value.x, 0.0f) : value;
}

void EncodeCommands(std::vector<AnyValue>& commands, const Schema* schema, PlayerInput& input) {
  const OnExit clear([&] { commands.clear(); });
  input.commands.clear();
  for (const AnyValue& command : commands) {
    if (schema == nullptr || schema->Find(command.GetType()) == nullptr)
      Fail({command.GetType().name, " cannot be sent; register the command with AddCommand"});
    const std::string bytes = EncodeValue(*schema, command.GetType(), command.GetData());
    input.commands.emplace_back(bytes.begin(), bytes.end());
  }
}

}  // namespace

std::string CheckBinding(const Binding& binding) {
  if (std::ranges::none_of(ListControls(binding), IsControl)) return "a binding needs a control";
  if (!(binding.deadZone >= 0.0f && binding.deadZone <= 0.99f)) return "deadZone must be from 0 to 0.99";
  return std::isfinite(binding.scale.x) && std::isfinite(binding.scale.y) ? "" : "scale must be finite";
}

void ActionMapper::Sample(LocalInput& local, const InputMap* map, const Schema* schema, Input& input) {
  static const PlayerDevices kNoDevices{.keyboard = false, .gamepad = -1};
  const std::size_t mapped = map != nullptr ? std::min<std::size_t>(map->players.size(), kMaxPlayers) : 0;
  input.players.resize(std::max({input.players.size(), local.m_seats.size(), mapped}));
  local.m_seats.resize(input.players.size());

  local.BeginTick();
  const OnExit end([&] { local.EndTick(); });
  for (std::size_t i = 0; i < input.players.size(); ++i) {
    LocalInput::Seat& seat = local.m_seats[i];
    Player player{local, seat, i < mapped ? map->players[i] : kNoDevices, static_cast<int>(i)};
    m_active.clear();
    NoteStaleControls(player, seat);
    if (map != nullptr) MapContexts(player, *map);
    for (const auto& [action, source] : seat.actions) Offer(action, local.m_sources[source].value);
    WriteActions(seat.sampled, input.players[i]);
    seat.sampled.actions = input.players[i].actions;
    input.players[i].pointer = seat.pointer;
    EncodeCommands(seat.commands, schema, input.players[i]);
  }
}

float ActionMapper::Read(const Player& player, Control control) {
  const int gamepad = player.devices.gamepad;
  const bool isOwned =
      IsOnGamepad(control) ? gamepad >= 0 && gamepad < LocalInput::kMaxGamepads : player.devices.keyboard;
  return isOwned && IsControl(control)
             ? player.local.m_sources[LocalInput::GetSourceOf(control, gamepad)].value.x
             : 0.0f;
}

void ActionMapper::NoteStaleControls(const Player& player, LocalInput::Seat& seat) {
  if (std::exchange(seat.hasNewContexts, false)) seat.staleControls.set();
  for (std::size_t i = 0; seat.staleControls.any() && i < kControlCount; ++i) {
    if (std::abs(Read(player, static_cast<Control>(i))) < kButtonThreshold) seat.staleControls.reset(i);
  }
}

glm::vec2 ActionMapper::Evaluate(const Player& player, const Binding& binding, const Controls& ignored) {
  for (const Binding::Modifier modifier : binding.modifiers) {
    const auto [leftKey, rightKey] = GetKeys(modifier);
    if (Read(player, leftKey) + Read(player, rightKey) == 0.0f) return kZero;
  }
  const auto read = [&](Control control) {
    return IsControl(control) && !ignored[static_cast<std::size_t>(control)] ? Read(player, control) : 0.0f;
  };
  const glm::vec2 value{
      read(binding.control) - read(binding.negative) + read(binding.right) - read(binding.left),
      read(binding.up) - read(binding.down)};
  const bool isMovement = std::ranges::any_of(ListControls(binding), IsMovement);
  return (isMovement ? value : Shape(value, binding.deadZone)) * binding.scale;
}

void ActionMapper::MapContexts(Player& player, const InputMap& map) {
  for (const auto* stack : {&player.seat.contexts, &player.devices.contexts}) {
    for (std::size_t depth = stack->size(); depth > 0; --depth) {
      const std::string& name = (*stack)[depth - 1];
      const auto context = std::ranges::find(map.contexts, name, &InputContext::name);
      if (context == map.contexts.end()) {
        Fail({"player ", std::to_string(player.number), " has the input context \"", name,
              "\", but the input map has none of that name"});
      }
      const Controls used = MapActions(player, name, context->actions);
      if (context->blocks == InputContext::Blocks::Everything) return;
      if (context->blocks == InputContext::Blocks::ItsControls) player.hidden |= used;
    }
  }
  MapActions(player, {}, map.actions);
}

ActionMapper::Controls ActionMapper::MapActions(const Player& player, std::string_view context,
                                                std::span<const InputAction> actions) {
  Controls used;
  for (const InputAction& action : actions) {
    const std::vector<Rebinding>& rebindings = player.local.m_rebindings;
    const auto own = std::ranges::find_if(rebindings, [&](const Rebinding& rebinding) {
      return rebinding.player == player.number && rebinding.context == context &&
             rebinding.action == action.name;
    });
    const bool isNewPress =
        action.type == InputAction::Type::Button && !player.seat.sampled.Held(action.name);
    const Controls ignored = isNewPress ? player.hidden | player.seat.staleControls : player.hidden;
    for (const Binding& binding : own != rebindings.end() ? own->bindings : action.bindings) {
      Offer(action.name, FitType(action.type, Evaluate(player, binding, ignored)));
      for (const Control control : ListControls(binding)) {
        if (IsControl(control)) used.set(static_cast<std::size_t>(control));
      }
    }
  }
  return used;
}

void ActionMapper::Offer(std::string_view action, glm::vec2 value) {
  if (value == kZero) return;
  const auto found =
      std::ranges::find_if(m_active, [action](const auto& entry) { return entry.first == action; });
  if (found == m_active.end()) {
    m_active.emplace_back(action, value);
  } else if (glm::dot(value, value) > glm::dot(found->second, found->second)) {
    found->second = value;
  }
}

void ActionMapper::WriteActions(const PlayerInput& sampled, PlayerInput& input) {
  std::erase_if(input.actions, [](const ActionState& action) { return !action.held; });
  for (ActionState& action : input.actions) {
    action.value = kZero;
    action.held = action.pressed = false;
    action.released = true;
  }
  for (const auto& [name, value] : m_active) {
    auto action = std::ranges::find(input.actions, name, &ActionState::name);
    if (action == input.actions.end())
      action = input.actions.insert(action, {.name = std::string(name), .pressed = !sampled.Held(name)});
    action->value = value;
    action->held = true;
    action->released = false;
  }
}

}  // namespace tumbler::detail
