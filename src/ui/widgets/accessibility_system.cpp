#include <tumbler/ui/accessibility_system.hpp>

#include <algorithm>
#include <ranges>

#include <glm/matrix.hpp>

#include <tumbler/ui/draw_list.hpp>
#include <tumbler/ui/localization_system.hpp>

#include "player_text.hpp"

namespace tumbler {
namespace {

using VisionFilter = AccessibilitySettings::ColorFilter;
using Hand = AccessibilitySettings::Hand;

constexpr std::size_t kMostSubtitles = 3;

glm::mat3 FromRows(const glm::vec3& red, const glm::vec3& green, const glm::vec3& blue) {
  return glm::transpose(glm::mat3(red, green, blue));
}

/// What such an eye sees of linear RGB. The first three are Machado, Oliveira and Fernandes's, at full
/// severity.
glm::mat3 GetVision(VisionFilter filter) {
  constexpr glm::vec3 kLuminance(0.2126f, 0.7152f, 0.0722f);
  switch (filter) {
    case VisionFilter::Protanopia:
      return FromRows({0.152286f, 1.052583f, -0.204868f}, {0.114503f, 0.786281f, 0.099216f},
                      {-0.003882f, -0.048116f, 1.051998f});
    case VisionFilter::Deuteranopia:
      return FromRows({0.367322f, 0.860646f, -0.227968f}, {0.280085f, 0.672501f, 0.047413f},
                      {-0.011820f, 0.042940f, 0.968881f});
    case VisionFilter::Tritanopia:
      return FromRows({1.255528f, -0.076749f, -0.178779f}, {-0.078411f, 0.930809f, 0.147602f},
                      {0.004733f, 0.691367f, 0.303900f});
    default:
      return FromRows(kLuminance, kLuminance, kLuminance);
  }
}

/// While `shift` is held, or always if it is None, `from` stands for `to`.
struct Reach {
  Hand hand;
  Control shift;
  Control from;
  Control to;
};

std::vector<Reach> ListReaches() {
  using enum Control;
  using Pairs = std::initializer_list<std::pair<Control, Control>>;
  std::vector<Reach> reaches;
  for (const auto& [from, to] : Pairs{{Digit7, Digit1},
                                      {Digit8, Digit2},
                                      {Digit9, Digit3},
                                      {Digit0, Digit4},
                                      {U, Q},
                                      {I, W},
                                      {O, E},
                                      {P, R},
                                      {J, A},
                                      {K, S},
                                      {L, D},
                                      {Semicolon, F},
                                      {M, Z},
                                      {Comma, X},
                                      {Period, C},
                                      {Slash, V},
                                      {RightShift, LeftShift},
                                      {RightCtrl, LeftCtrl},
                                      {Backspace, Escape}})
    reaches.push_back({Hand::Right, None, from, to});
  for (const auto& [from, to] :
       Pairs{{W, Up}, {A, Left}, {S, Down}, {D, Right}, {Q, MouseLeft}, {E, MouseRight}, {R, Enter}})
    reaches.push_back({Hand::Left, CapsLock, from, to});
  for (const auto& [left, right] : Pairs{{PadLeftX, PadRightX},
                                         {PadLeftY, PadRightY},
                                         {PadLeftStick, PadRightStick},
                                         {PadLeftTrigger, PadRightTrigger},
                                         {PadUp, PadNorth},
                                         {PadDown, PadSouth},
                                         {PadLeft, PadWest},
                                         {PadRight, PadEast},
                                         {PadBack, PadStart}}) {
    reaches.push_back({Hand::Left, PadLeftShoulder, left, right});
    reaches.push_back({Hand::Right, PadRightShoulder, right, left});
  }
  return reaches;
}

}  // namespace

glm::mat3 MakeColorFilter(const AccessibilitySettings& settings) {
  const glm::mat3 identity(1.0f);
  if (settings.colorFilter == VisionFilter::None || !(settings.filterStrength > 0.0f)) return identity;
  glm::mat3 filter = GetVision(settings.colorFilter);
  if (!settings.simulatesVision && settings.colorFilter != VisionFilter::Achromatopsia) {
    // What the eye loses of one channel is added to the two that it still has.
    const glm::mat3 spread = settings.colorFilter == VisionFilter::Tritanopia
                                 ? FromRows({1.0f, 0.0f, 0.7f}, {0.0f, 1.0f, 0.7f}, glm::vec3(0.0f))
                                 : FromRows(glm::vec3(0.0f), {0.7f, 1.0f, 0.0f}, {0.7f, 0.0f, 1.0f});
    filter = identity + spread * (identity - filter);
  }
  return identity + std::min(settings.filterStrength, 1.0f) * (filter - identity);
}

AccessibilitySystem::AccessibilitySystem(const UICanvas& canvas, const LocalizationSystem& localization)
    : m_canvas(canvas), m_localization(localization) {}

void AccessibilitySystem::AddSubtitle(std::string speaker, std::string text, float seconds) {
  if (text.empty()) return;
  if (m_subtitles.size() == kMostSubtitles) m_subtitles.erase(m_subtitles.begin());
  m_subtitles.push_back({std::move(speaker), std::move(text), seconds});
}

void AccessibilitySystem::Announce(std::string text) { m_announcements.push_back(std::move(text)); }

void AccessibilitySystem::Update(World& world, float deltaTime) {
  const AccessibilitySettings settings = detail::GetAccessibility(world);
  for (Subtitle& subtitle : m_subtitles) subtitle.age += subtitle.isNew ? 0.0f : deltaTime;
  std::erase_if(m_subtitles, [&](const Subtitle& subtitle) {
    return !subtitle.isNew && subtitle.age >= std::max(subtitle.seconds, settings.subtitleSeconds);
  });
  m_shown.clear();
  for (Subtitle& subtitle : m_subtitles) {
    std::string line = detail::TranslateWord(m_localization, subtitle.speaker);
    line.append(line.empty() ? "" : ": ").append(detail::TranslateWord(m_localization, subtitle.text));
    if (std::exchange(subtitle.isNew, false)) Announce(line);
    if (settings.subtitles) m_shown.push_back(std::move(line));
  }
  for (const std::string& text : std::exchange(m_announcements, {})) {
    if (settings.screenReader && m_reader) m_reader(text);
  }
  DrawSubtitles(settings);
}

void AccessibilitySystem::DrawSubtitles(const AccessibilitySettings& settings) const {
  const float em = m_canvas.size.y / 32.0f * settings.textScale;
  const glm::vec2 margin(0.5f * em, 0.2f * em);
  float bottom = 0.95f * m_canvas.size.y;
  for (const std::string& line : std::views::reverse(m_shown)) {
    const TextLayout layout = m_canvas.fonts.Layout(
        line, {.size = em, .alignment = TextAlignment::Center, .maxWidth = 0.7f * m_canvas.size.x});
    const glm::vec2 corner =
        glm::round(glm::vec2(0.5f * (m_canvas.size.x - layout.size.x), bottom - margin.y - layout.size.y));
    m_canvas.list.AddRoundedRect({corner - margin, corner + layout.size + margin}, 0.25f * em,
                                 {0.0f, 0.0f, 0.0f, settings.highContrast ? 1.0f : 0.7f});
    m_canvas.list.AddText(layout, corner, glm::vec4(1.0f));
    bottom = corner.y - 2.0f * margin.y;
  }
}

std::vector<DeviceEvent> AccessibilitySystem::Remap(const World& world, const DeviceEvent& event) {
  if (IsMovement(event.control)) return {event};
  static const std::vector<Reach> kReaches = ListReaches();
  const Hand hand = detail::GetAccessibility(world).oneHanded;
  Control target = event.control;
  for (const Reach& reach : kReaches) {
    if (reach.hand != hand) continue;
    if (reach.shift == event.control) target = Control::None;
    const bool isShifted = reach.shift == Control::None || m_standsFor.contains({event.gamepad, reach.shift});
    if (reach.from == event.control && isShifted) target = reach.to;
  }

  std::vector<DeviceEvent> events;
  const auto report = [&](Control control, float value) {
    if (control != Control::None) events.push_back({control, value, event.gamepad, event.pointer});
  };
  // A button stands for one thing from its press to its release, but a stick changes over as it is held.
  Control& standsFor = m_standsFor.try_emplace({event.gamepad, event.control}, target).first->second;
  if (standsFor != target && IsStickAxis(event.control)) report(std::exchange(standsFor, target), 0.0f);
  report(standsFor, event.value);
  if (event.value == 0.0f) m_standsFor.erase({event.gamepad, event.control});
  return events;
}

}  // namespace tumbler
