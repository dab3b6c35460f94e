#include <tumbler/input/local_input.hpp>

#include <algorithm>
#include <cmath>

#include "action_mapper.hpp"

namespace tumbler {
namespace {

using detail::Fail;

/// Two taps of one control. More than that wait only when ticks have stopped, and would be stale by now.
constexpr std::ptrdiff_t kMaxWaiting = 4;
constexpr std::size_t kControlSources = kControlCount * LocalInput::kMaxGamepads;

template <class Vector>
void RequireFinite(const char* operation, const Vector& value) {
  for (glm::length_t i = 0; i < Vector::length(); ++i) {
    if (!std::isfinite(value[i])) Fail({operation, ": the value is not finite"});
  }
}

}  // namespace

std::size_t LocalInput::GetSourceOf(Control control, int gamepad) {
  return static_cast<std::size_t>(control) +
         (IsOnGamepad(control) ? static_cast<std::size_t>(gamepad) * kControlCount : 0);
}

bool LocalInput::IsDown(std::size_t source, glm::vec2 value) {
  return source < kControlSources ? value.x >= detail::kButtonThreshold : value != glm::vec2(0.0f);
}

LocalInput::Seat& LocalInput::GetSeat(int player) {
  if (player < 0 || player >= kMaxPlayers)
    Fail({"there is no player ", std::to_string(player), ": they run from 0 to ",
          std::to_string(kMaxPlayers - 1)});
  const auto index = static_cast<std::size_t>(player);
  if (index >= m_seats.size()) m_seats.resize(index + 1);
  return m_seats[index];
}

void LocalInput::SetControl(Control control, float value, int gamepad) {
  if (control == Control::None || static_cast<std::size_t>(control) >= kControlCount)
    Fail({"SetControl: that is no control"});
  if (gamepad < 0 || gamepad >= kMaxGamepads) {
    Fail({"there is no gamepad ", std::to_string(gamepad), ": they run from 0 to ",
          std::to_string(kMaxGamepads - 1)});
  }
  RequireFinite("SetControl", glm::vec2(value));
  const std::size_t source = GetSourceOf(control, gamepad);
  if (IsMovement(control)) {
    m_sources[source].value.x += value;
  } else if (IsStickAxis(control)) {
    m_sources[source].value.x = std::clamp(value, -1.0f, 1.0f);
  } else {
    Queue({source, {std::clamp(value, 0.0f, 1.0f), 0.0f}});
  }
}

void LocalInput::SetAction(int player, std::string_view action, glm::vec2 value) {
  RequireFinite("SetAction", value);
  auto& actions = GetSeat(player).actions;
  auto found = std::ranges::find_if(actions, [action](const auto& entry) { return entry.first == action; });
  if (found == actions.end()) {
    m_sources.emplace_back();
    found = actions.emplace(found, action, m_sources.size() - 1);
  }
  Queue({found->second, value});
}

void LocalInput::SetPointer(int player, std::optional<PointerRay> ray) {
  if (ray) RequireFinite("SetPointer", ray->origin + ray->direction);
  GetSeat(player).pointer = ray;
}

void LocalInput::ReleaseAll() {
  m_queue.clear();
  for (Source& source : m_sources) source.value = glm::vec2(0.0f);
}

void LocalInput::PushContext(int player, std::string name) {
  Seat& seat = GetSeat(player);
  seat.contexts.push_back(std::move(name));
  seat.hasNewContexts = true;
}

bool LocalInput::PopContext(int player, std::string_view name) {
  Seat& seat = GetSeat(player);
  const auto found = std::find(seat.contexts.rbegin(), seat.contexts.rend(), name);
  if (found == seat.contexts.rend()) return false;
  seat.contexts.erase(std::prev(found.base()));
  seat.hasNewContexts = true;
  return true;
}

void LocalInput::Rebind(Rebinding rebinding) {
  GetSeat(rebinding.player);
  for (const Binding& binding : rebinding.bindings) {
    const std::string problem = detail::CheckBinding(binding);
    if (!problem.empty()) Fail({"Rebind: \"", rebinding.action, "\": ", problem});
  }
  std::erase_if(m_rebindings, [&](const Rebinding& old) {
    return old.player == rebinding.player && old.context == rebinding.context &&
           old.action == rebinding.action;
  });
  m_rebindings.push_back(std::move(rebinding));
}

void LocalInput::Queue(Update update) {
  const auto isSame = [&update](const Update& other) { return other.source == update.source; };
  const auto last = std::find_if(m_queue.rbegin(), m_queue.rend(), isSame);
  glm::vec2& latest = last != m_queue.rend() ? last->value : m_sources[update.source].value;
  if (IsDown(update.source, latest) == IsDown(update.source, update.value)) {
    latest = update.value;
    return;
  }
  if (std::ranges::count_if(m_queue, isSame) == kMaxWaiting) {
    for (int i = 0; i < 2; ++i) m_queue.erase(std::ranges::find_if(m_queue, isSame));
  }
  m_queue.push_back(update);
}

void LocalInput::BeginTick() {
  auto update = m_queue.begin();
  for (; update != m_queue.end() && !m_sources[update->source].hasFlipped; ++update) {
    m_sources[update->source] = {update->value, true};
    m_flipped.push_back(update->source);
  }
  m_queue.erase(m_queue.begin(), update);
}

void LocalInput::EndTick() {
  for (const std::size_t source : m_flipped) m_sources[source].hasFlipped = false;
  m_flipped.clear();
  for (const Control control : {Control::MouseX, Control::MouseY, Control::MouseWheel})
    m_sources[GetSourceOf(control, 0)].value.x = 0.0f;
}

}  // namespace tumbler
