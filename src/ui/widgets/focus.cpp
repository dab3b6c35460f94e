#include "focus.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/geometric.hpp>

namespace tumbler::detail {
namespace {

/// What has scrolled out of sight keeps its order, but lies close to its list's edge and not among what is
/// beyond.
DrawList::Rect SqueezeIntoClip(const WidgetNode& node) {
  DrawList::Rect rect = node.rect;
  if (!node.clip) return rect;
  for (float* y : {&rect.min.y, &rect.max.y})
    *y = std::lerp(std::max(std::min(*y, node.clip->max.y), node.clip->min.y), *y, 0.002f);
  return rect;
}

}  // namespace

std::size_t FindNodeAt(std::span<const WidgetNode> nodes, glm::vec2 point, std::size_t first) {
  for (std::size_t i = nodes.size(); i-- > first;) {
    const WidgetNode& node = nodes[i];
    if (node.blocksPointer && node.rect.Contains(point) && (!node.clip || node.clip->Contains(point)))
      return i;
  }
  return kNoNode;
}

std::size_t FindButtonAt(std::span<const WidgetNode> nodes, glm::vec2 point, std::size_t first) {
  std::size_t index = FindNodeAt(nodes, point, first);
  while (index != kNoNode && nodes[index].button == nullptr) index = nodes[index].parent;
  return index != kNoNode && nodes[index].isPressable ? index : kNoNode;
}

std::size_t FindNode(std::span<const WidgetNode> nodes, const NodeKey& key) {
  const auto found = std::ranges::find(nodes, key, &WidgetNode::key);
  return found != nodes.end() ? static_cast<std::size_t>(found - nodes.begin()) : kNoNode;
}

std::vector<std::size_t> ListButtons(std::span<const WidgetNode> nodes, std::size_t group) {
  std::vector<std::size_t> buttons;
  for (std::size_t i = group; i < nodes[group].end; ++i) {
    if (nodes[i].isPressable) buttons.push_back(i);
  }
  return buttons;
}

std::size_t FindNeighbor(std::span<const WidgetNode> nodes, std::size_t group, std::size_t from,
                         glm::vec2 direction) {
  const int along = direction.x != 0.0f ? 0 : 1;
  const int aside = 1 - along;
  const DrawList::Rect here = SqueezeIntoClip(nodes[from]);
  std::size_t best = from;
  std::pair<bool, float> least(true, INFINITY);
  for (const std::size_t index : ListButtons(nodes, group)) {
    const DrawList::Rect there = SqueezeIntoClip(nodes[index]);
    const glm::vec2 gap = glm::max(there.min - here.max, here.min - there.max);
    const glm::vec2 way = 0.5f * (there.min + there.max - here.min - here.max);
    const float ahead = glm::dot(direction, way);
    if (gap[along] < -1.0f || ahead == 0.0f) continue;  // It is beside this one, or is this one.
    // Of those in line, the nearest wins, and then the one that is most in line.
    const std::pair cost(ahead < 0.0f,
                         ahead + 2.0f * std::max(gap[aside], 0.0f) + 0.001f * std::abs(way[aside]));
    if (cost < least) {
      least = cost;
      best = index;
    }
  }
  return best;
}

}  // namespace tumbler::detail
