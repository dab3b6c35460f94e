#include "error_log.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>

#include <tumbler/scene/labels.hpp>

#include "checks.hpp"

namespace tumbler::detail {
namespace {

std::string Format(float number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

}  // namespace

void FailRange(float value, float min, float max, std::string_view name) {
  if (!std::isfinite(value)) Fail({name, " is not finite"});
  Fail({name, " must be from ", Format(min), " to ", Format(max), ", not ", Format(value)});
}

void ErrorLog::Begin() {
  m_previous.swap(m_errors);
  m_errors.clear();
}

void ErrorLog::Add(const World& world, EntityID entity, std::string_view cause) {
  m_errors.push_back({entity, (entity ? NameForError(world, entity) : "physics").append(": ").append(cause)});
}

std::vector<PhysicsError> ErrorLog::End() {
  std::ranges::sort(m_errors);
  m_errors.erase(std::unique(m_errors.begin(), m_errors.end()), m_errors.end());
  std::vector<PhysicsError> fresh;
  std::ranges::set_difference(m_errors, m_previous, std::back_inserter(fresh));
  return fresh;
}

}  // namespace tumbler::detail
