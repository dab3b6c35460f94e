#include "scene/shared/error_log.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>

#include <tumbler/scene/labels.hpp>

#include "scene/shared/checks.hpp"

namespace tumbler::detail {
namespace {

constexpr std::string_view kBeforeValue = ", not ";

std::string Format(float number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

}  // namespace

void FailRange(float value, float min, float max, std::string_view name) {
  if (!std::isfinite(value)) Fail({name, " is not finite"});
  Fail({name, " must be from ", Format(min), " to ", Format(max), kBeforeValue, Format(value)});
}

void ErrorLog::Add(const World& world, EntityID entity, std::string_view cause) {
  m_errors.push_back({entity, (entity ? NameForError(world, entity) : m_subject).append(": ").append(cause)});
}

void ErrorLog::Add(const ErrorLog& other) {
  m_errors.insert(m_errors.end(), other.m_errors.begin(), other.m_errors.end());
}

std::vector<EntityError> ErrorLog::End(const World& world) {
  std::ranges::sort(m_errors);
  m_errors.erase(std::unique(m_errors.begin(), m_errors.end()), m_errors.end());
  std::vector<EntityError> fresh;
  for (const EntityError& error : m_errors) {
    // A value that drifts would otherwise be a new error at every tick.
    const std::size_t length =
        m_repeat == Repeat::Never ? error.message.rfind(kBeforeValue) : std::string::npos;
    if (m_reported.insert({error.entity, error.message.substr(0, length)}).second) fresh.push_back(error);
  }
  std::erase_if(m_reported, [&](const EntityError& error) {
    if (m_repeat == Repeat::AfterMending) return !std::ranges::binary_search(m_errors, error);
    return error.entity && !world.IsAlive(error.entity);
  });
  return fresh;
}

void ReportErrors(std::span<const EntityError> errors, const ErrorHandler& handler) {
  for (const EntityError& error : errors) {
    if (handler) {
      handler(error);
    } else {
      std::fprintf(stderr, "%s\n", error.message.c_str());
    }
  }
}

}  // namespace tumbler::detail
