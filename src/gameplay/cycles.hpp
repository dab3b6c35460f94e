#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tumbler::detail::gameplay {

struct GraphNode {
  std::string_view origin;
  std::vector<std::string_view> leadsTo{};  ///< Names that the graph lacks lead nowhere.
};

using NameGraph = std::map<std::string_view, GraphNode>;

/// Throws Error with `file:line: problem: "a" -> "b" -> "a"` if there is a cycle.
void RefuseCycles(const NameGraph& graph, std::string_view problem);

/// Throws Error with `file:line: problem`.
[[noreturn]] void FailAtOrigin(std::string_view origin, std::string_view problem);

}  // namespace tumbler::detail::gameplay
