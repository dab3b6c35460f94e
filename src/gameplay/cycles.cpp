#include "cycles.hpp"

#include <algorithm>
#include <span>

#include <tumbler/ecs/error.hpp>

namespace tumbler::detail::gameplay {
namespace {

struct GraphVisit {
  NameGraph::const_iterator node;
  std::size_t nextEdge = 0;
};

[[noreturn]] void FailCycle(std::span<const GraphVisit> cycle, std::string_view problem) {
  constexpr std::size_t kMostShown = 12;
  std::string text(problem);
  text += ": ";
  // A definition from an earlier load or from C++ has no line.
  std::string_view origin;
  for (const GraphVisit& visit : cycle) origin = origin.empty() ? visit.node->second.origin : origin;
  for (const GraphVisit& visit : cycle.first(std::min(cycle.size(), kMostShown)))
    text.append("\"").append(visit.node->first).append("\" -> ");
  if (cycle.size() > kMostShown) text += "... -> ";
  FailAtOrigin(origin, text.append("\"").append(cycle.front().node->first).append("\""));
}

}  // namespace

void FailAtOrigin(std::string_view origin, std::string_view problem) {
  Fail({origin, origin.empty() ? "" : ": ", problem});
}

void RefuseCycles(const NameGraph& graph, std::string_view problem) {
  // With a stack of its own, since a chain may be as long as a file likes.
  std::map<std::string_view, bool> isOpen;
  std::vector<GraphVisit> path;
  const auto enter = [&](NameGraph::const_iterator node) {
    const auto [state, isNew] = isOpen.try_emplace(node->first, true);
    if (isNew) return path.push_back({node});
    if (state->second) FailCycle({std::ranges::find(path, node, &GraphVisit::node), path.end()}, problem);
  };
  for (auto root = graph.begin(); root != graph.end(); ++root) {
    for (enter(root); !path.empty();) {
      GraphVisit& visit = path.back();
      const std::vector<std::string_view>& edges = visit.node->second.leadsTo;
      if (visit.nextEdge == edges.size()) {
        isOpen[visit.node->first] = false;
        path.pop_back();
      } else if (const auto next = graph.find(edges[visit.nextEdge++]); next != graph.end()) {
        enter(next);
      }
    }
  }
}

}  // namespace tumbler::detail::gameplay
