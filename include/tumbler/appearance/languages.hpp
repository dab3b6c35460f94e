#pragma once

#include <string>
#include <vector>

namespace tumbler {

/// A resource that says where a game's translations are. Which of them a player reads is no part of the
/// simulated state: LocalizationSystem keeps that.
struct Languages {
  /// The table of the language that the others fall back on, named for it: "lang/en.json". Every other table
  /// in its folder is offered too, a mod's included.
  std::string table{};
  /// Fonts for the letters that a text's own font lacks, tried in this order before the system's.
  std::vector<std::string> fallbackFonts{};

  friend bool operator==(const Languages&, const Languages&) = default;
};

}  // namespace tumbler
