#include "wire_input.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <tumbler/state/value_codec.hpp>

#include "reflect/shared/source_text.hpp"
#include "reflect/shared/value_json.hpp"

namespace tumbler::detail::net {
namespace {

constexpr float kLargestMovement = 1e5f;

/// How an action's value is written.
enum class ValueForm : std::uint8_t { One, X, XY, Count };

bool HasAction(const WireInput& input, const std::string& name) {
  return std::ranges::count(input.actions, name, &WireInput::Action::name) != 0;
}

float GetReach(const std::vector<InputAction>& actions, const std::string& name) {
  float reach = 1.0f;
  for (const InputAction& action : actions) {
    if (action.name != name || action.type == InputAction::Type::Button) continue;
    for (const Binding& bound : action.bindings) {
      const bool isMovement = std::ranges::any_of(
          std::array{bound.control, bound.negative, bound.up, bound.down, bound.left, bound.right},
          IsMovement);
      reach = std::max(
          {reach, std::abs(bound.scale.x), std::abs(bound.scale.y), isMovement ? kLargestMovement : 0.0f});
    }
  }
  return reach;
}

float ReadFinite(ByteReader& in) {
  constexpr float kLargest = 1e12f;
  const auto number = in.Read<float>();
  if (!(std::abs(number) <= kLargest)) Fail({"an input is not finite"});
  return number;
}

}  // namespace

WireInput WireInput::From(const PlayerInput& input) {
  WireInput wire{.commands = input.commands};
  for (const ActionState& action : input.actions) {
    if (action.held && action.name.size() <= kMaxNameBytes && wire.actions.size() < kMaxActions)
      wire.actions.push_back({action.name, action.value + 0.0f});  // The sum turns -0 into 0.
  }
  if (input.pointer) wire.pointer.emplace(input.pointer->origin + 0.0f, input.pointer->direction + 0.0f);
  return wire;
}

void WireInput::ApplyTo(PlayerInput& input) const {
  PlayerInput next{.commands = commands};
  for (const auto& [name, value] : actions) next.actions.push_back({name, value, true, !input.Held(name)});
  for (const ActionState& before : input.actions) {
    if (before.held && !HasAction(*this, before.name))
      next.actions.push_back({.name = before.name, .released = true});
  }
  if (pointer) next.pointer = PointerRay{pointer->first, pointer->second};
  input = std::move(next);
}

void WireInput::FitTo(const InputMap* map) {
  for (auto& [name, value] : actions) {
    float reach = map != nullptr ? GetReach(map->actions, name) : 1.0f;
    for (std::size_t i = 0; map != nullptr && i < map->contexts.size(); ++i)
      reach = std::max(reach, GetReach(map->contexts[i].actions, name));
    // With some room, so that fitting again changes nothing.
    if (const float length = glm::length(value); length > 1.001f * reach)
      value = value * (reach / length) + 0.0f;
  }
}

void InputCoder::Write(ByteWriter& out, const WireInput& input, const WireInput& previous) {
  if (input.commands.empty() && input.actions == previous.actions && input.pointer == previous.pointer)
    return out.WriteNumber(0);
  out.WriteNumber(1 + 4 * input.actions.size() + (input.pointer ? 1 : 0) + (input.commands.empty() ? 0 : 2));
  for (const auto& [name, value] : input.actions) {
    const auto index = static_cast<std::size_t>(std::ranges::find(m_names, name) - m_names.begin());
    const ValueForm form = value.y != 0.0f ? ValueForm::XY : value.x != 1.0f ? ValueForm::X : ValueForm::One;
    out.WriteNumber(index * static_cast<std::size_t>(ValueForm::Count) + static_cast<std::size_t>(form));
    if (index == m_names.size()) out.WriteText(m_names.emplace_back(name));
    for (int i = 0; i < static_cast<int>(form); ++i) out.Write(value[i]);
  }
  for (int i = 0; input.pointer && i < 6; ++i)
    out.Write((i < 3 ? input.pointer->first : input.pointer->second)[i % 3]);
  if (!input.commands.empty()) out.WriteNumber(input.commands.size());
  for (const WireInput::Command& command : input.commands) {
    out.WriteNumber(command.size());
    out.WriteBytes(command.data(), command.size());
  }
}

WireInput InputCoder::Read(ByteReader& in, const WireInput& previous) {
  constexpr auto kForms = static_cast<std::uint64_t>(ValueForm::Count);
  std::uint64_t shape = in.ReadNumber(4 * WireInput::kMaxActions + 4);
  if (shape-- == 0) return previous.Repeat();
  WireInput input;
  for (std::uint64_t left = shape / 4; left > 0; --left) {
    const std::uint64_t code = in.ReadNumber((m_names.size() + 1) * kForms - 1);
    if (code / kForms == m_names.size()) m_names.emplace_back(in.ReadText());
    const std::string& name = m_names[code / kForms];
    if (name.size() > WireInput::kMaxNameBytes || FindInvalidUtf8(name) != std::string::npos ||
        HasAction(input, name))
      Fail({"an action's name is malformed"});
    glm::vec2 value(1.0f, 0.0f);
    for (int i = 0; i < static_cast<int>(code % kForms); ++i) value[i] = ReadFinite(in) + 0.0f;
    input.actions.push_back({name, value});
  }
  if ((shape & 1) != 0) input.pointer.emplace();
  for (int i = 0; input.pointer && i < 6; ++i)
    (i < 3 ? input.pointer->first : input.pointer->second)[i % 3] = ReadFinite(in) + 0.0f;
  for (std::size_t left = (shape & 2) != 0 ? in.ReadCount() : 0; left > 0; --left) {
    const std::string_view bytes = in.ReadText();
    input.commands.emplace_back(bytes.begin(), bytes.end());
  }
  return input;
}

WireInput::Command EncodeCommand(const Schema& schema, const AnyValue& command) {
  const std::string bytes = EncodeValue(schema, command.GetType(), command.GetData());
  return {bytes.begin(), bytes.end()};
}

AnyValue DecodeClientCommand(const Schema& schema, const WireInput::Command& command) {
  if (command.size() > WireInput::kMaxCommandBytes)
    Fail({"it has more than ", std::to_string(WireInput::kMaxCommandBytes), " bytes"});
  // It starts with its layout, and that with a kind and a name. Nothing is decoded unless the layout is our
  // own.
  const std::string bytes(command.begin(), command.end());
  const std::string_view layout = ByteReader(bytes).ReadText();
  ByteReader head(layout);
  head.ReadBytes(1);
  const ValueType* type = schema.Find(head.ReadText());
  const FieldInfo* held =
      type != nullptr && type->name.starts_with("PlayerCommand<") ? type->FindField("command") : nullptr;
  if (held == nullptr) Fail({"it is not a command"});
  if (held->type->hostOnly) Fail({"only the server may give a ", held->type->name});
  if (ByteReader(EncodeValue(schema, *type->info, type->make().GetData())).ReadText() != layout)
    Fail({"its layout is not that of ", type->name});
  AnyValue value = DecodeValue(schema, bytes);
  static_cast<void>(WriteValueJson(schema, *type, value.GetData()));
  return value;
}

void InputQueue::Add(std::uint64_t tick, WireInput input, std::uint64_t now) {
  m_newest = tick;
  if (tick > now) return void(m_early.emplace(tick, std::move(input)));
  for (const WireInput::Action& action : input.actions) {
    if (!HasAction(m_used, action.name) && !HasAction(m_missed, action.name) &&
        m_missed.actions.size() < WireInput::kMaxActions)
      m_missed.actions.push_back(action);
  }
  constexpr std::size_t kMostLateCommands = 4 * WireInput::kMaxCommands;
  if (m_missed.commands.size() < kMostLateCommands)
    m_missed.commands.insert(m_missed.commands.end(), input.commands.begin(), input.commands.end());
  m_held = input.Repeat();
  m_guesses = 0;
}

WireInput InputQueue::Take(std::uint64_t tick) {
  // One who has gone quiet is not to walk on for ever.
  constexpr std::uint64_t kMostGuesses = 30;
  WireInput input = ++m_guesses <= kMostGuesses ? std::move(m_held) : WireInput{};
  if (auto node = m_early.extract(tick)) {
    input = std::move(node.mapped());
    m_guesses = 0;
  }
  m_held = input.Repeat();
  for (const WireInput::Action& action : m_missed.actions) {
    if (!HasAction(input, action.name) && input.actions.size() < WireInput::kMaxActions)
      input.actions.push_back(action);
  }
  input.commands.insert(input.commands.begin(), m_missed.commands.begin(), m_missed.commands.end());
  m_missed = {};
  m_used = input.Repeat();
  return input;
}

}  // namespace tumbler::detail::net
