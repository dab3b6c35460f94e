#include <tumbler/state/migrations.hpp>

#include "errors.hpp"

namespace tumbler {

using detail::Fail;
using detail::QuoteName;

void Migrations::Add(std::string type, std::uint32_t fromVersion, Step step) {
  const std::string what = QuoteName(type) + " from version " + std::to_string(fromVersion);
  if (!step) Fail({"Migrations: the step of ", what, " is empty"});
  Step& known = m_steps[std::move(type)][fromVersion];
  if (known) Fail({"Migrations: there is already a step of ", what});
  known = std::move(step);
}

void Migrations::RenameType(std::string from, std::string to) {
  if (m_newNames.contains(from)) Fail({"Migrations: ", QuoteName(from), " is already renamed or dropped"});
  if (from.empty() || GetPresentName(to) == from)
    Fail({"Migrations: ", QuoteName(from), " cannot be renamed to ", QuoteName(to)});
  m_newNames.emplace(std::move(from), std::move(to));
}

void Migrations::DropType(std::string name) { RenameType(std::move(name), {}); }

std::string_view Migrations::GetPresentName(std::string_view savedName) const {
  for (auto found = m_newNames.find(savedName); found != m_newNames.end(); found = m_newNames.find(savedName))
    savedName = found->second;
  return savedName;
}

void Migrations::Apply(std::string_view type, std::uint32_t savedVersion, std::uint32_t presentVersion,
                       SavedValue& value) const {
  const auto steps = m_steps.find(type);
  if (steps == m_steps.end()) return;
  for (const auto& [version, step] : steps->second) {
    if (version < savedVersion || version >= presentVersion) continue;
    try {
      step(value);
    } catch (const Error& error) {
      Fail({"migrating ", type, " from version ", std::to_string(version), ": ", error.what()});
    }
  }
}

}  // namespace tumbler
