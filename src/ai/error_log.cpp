#include "error_log.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <tumbler/scene/labels.hpp>

namespace tumbler::detail::ai {
namespace {

std::string Spell(float number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

}  // namespace

// The value is left out, or one that drifts would be a new error at every tick.
void FailCheck(float value, float min, float max, std::string_view name) {
  if (!std::isfinite(value)) Fail({name, " is not finite"});
  Fail({name, " must be from ", Spell(min), " to ", Spell(max)});
}

void AIErrorLog::Add(const World& world, EntityID entity, std::string_view cause) {
  m_errors.push_back({entity, (entity ? NameForError(world, entity) : "AI").append(": ").append(cause)});
}

std::vector<AIError> AIErrorLog::End(const World& world) {
  std::ranges::sort(m_errors);
  m_errors.erase(std::unique(m_errors.begin(), m_errors.end()), m_errors.end());
  std::vector<AIError> fresh;
  for (const AIError& error : m_errors) {
    if (m_reported.insert(error).second) fresh.push_back(error);
  }
  if (!fresh.empty())
    std::erase_if(m_reported,
                  [&world](const AIError& error) { return error.entity && !world.IsAlive(error.entity); });
  return fresh;
}

}  // namespace tumbler::detail::ai
