#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include <tumbler/state/saved_value.hpp>

namespace tumbler {

/// How to read what older versions of the program saved. Much needs none: an added field takes its default, a
/// removed one is skipped, and a number changes type if it fits.
class Migrations {
 public:
  using Step = std::function<void(SavedValue&)>;

  /// Rewrites a struct or enum saved at `fromVersion` into the next version, wherever it is nested. `type` is
  /// its present Schema name. Throws Error if that step is already there.
  void Add(std::string type, std::uint32_t fromVersion, Step step);

  /// Reads what was saved under one Schema name as another.
  void RenameType(std::string from, std::string to);

  /// Lets saves open without a component, resource or event type that the program no longer has.
  void DropType(std::string name);

  /// The name after all renaming; empty if the type was dropped.
  [[nodiscard]] std::string_view GetPresentName(std::string_view savedName) const;

  /// Runs the type's steps, oldest first, from `savedVersion` up to but not including `presentVersion`.
  void Apply(std::string_view type, std::uint32_t savedVersion, std::uint32_t presentVersion,
             SavedValue& value) const;

 private:
  std::map<std::string, std::map<std::uint32_t, Step>, std::less<>> m_steps;
  std::map<std::string, std::string, std::less<>> m_newNames;
};

}  // namespace tumbler
