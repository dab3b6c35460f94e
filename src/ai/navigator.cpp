#include "navigator.hpp"

#include <algorithm>
#include <functional>

#include <tumbler/scene/active.hpp>
#include <tumbler/scene/transform.hpp>

#include "digest.hpp"
#include "ground.hpp"

namespace tumbler::detail::ai {
namespace {

constexpr int kMostMeasures = 32;

void CheckLink(const NavLinkComponent& link, const glm::vec3& start, const glm::vec3& end) {
  RequireRange(link.cost, 0.0f, kFarthest, "cost");
  CheckEnum(link.type, NavLinkComponent::Type::Teleport, "type");
  CheckPoint(start, "its position");
  CheckPoint(end, "endOffset");
}

template <class Visit>
void ForEachNavLink(const World& world, Visit visit) {
  for (const auto [entity, link, pose] : world.GetEntitiesWith<NavLinkComponent, Transform>().each()) {
    if (IsActive(world, entity)) visit(entity, link, pose.position, pose.TransformPoint(link.endOffset));
  }
}

/// Gives `use` the world's Navigator, refreshed and locked.
template <class Use>
auto Ask(const World& world, Use use) {
  const NavCache spare;
  const auto* kept = world.TryGetResource<NavCache>();
  const NavCache& cache = kept != nullptr ? *kept : spare;
  const std::scoped_lock lock(cache.mutex);
  cache.navigator.Refresh(world);
  return use(cache.navigator);
}

void CheckEnds(const glm::vec3& from, const glm::vec3& to) {
  CheckPoint(from, "the start of a path");
  CheckPoint(to, "the goal of a path");
}

}  // namespace

void Navigator::Refresh(const World& world) {
  m_shapes.SetLibrary(world.TryGetResource<AssetLibrary>());
  std::size_t count = 0;
  for (const auto [entity, region, bake, pose] :
       world.GetEntitiesWith<NavRegionComponent, NavBakeComponent, Transform>().each()) {
    if (!IsActive(world, entity) || !IsUsable(pose.position)) continue;
    const auto at = m_regions.begin() + static_cast<std::ptrdiff_t>(count);
    const auto known = std::ranges::find(at, m_regions.end(), entity, &Region::entity);
    if (known == m_regions.end()) {
      m_regions.insert(at, {entity, std::make_unique<NavMesh>()});
    } else {
      std::iter_swap(at, known);
    }
    m_regions[count++].mesh->Update(bake, pose.position, m_shapes);
  }
  m_regions.resize(count);
}

NavMesh* Navigator::FindMesh(EntityID region) {
  const auto found = std::ranges::find(m_regions, region, &Region::entity);
  return found != m_regions.end() ? found->mesh.get() : nullptr;
}

std::size_t Navigator::CountBakedTiles() const {
  std::size_t count = 0;
  for (const Region& region : m_regions) count += region.mesh->CountBakedTiles();
  return count;
}

void Navigator::ForEachEdge(EdgeVisitor visit) const {
  for (const Region& region : m_regions) region.mesh->ForEachEdge(visit);
}

NavPlace Navigator::Locate(const glm::vec3& point) {
  constexpr float kClearlyNearer = 0.05f;
  NavPlace nearest;
  for (const Region& region : m_regions) {
    const NavPlace place = region.mesh->Locate(point);
    if (place &&
        (!nearest || FlatDistance(place.point, point) < FlatDistance(nearest.point, point) - kClearlyNearer))
      nearest = place;
  }
  return nearest;
}

void Navigator::ListHops(const World& world, const NavPlace& goal) {
  m_hops.clear();
  ForEachNavLink(world, [&](EntityID, const NavLinkComponent& link, glm::vec3 start, glm::vec3 end) {
    try {
      CheckLink(link, start, end);
    } catch (const Error&) {
      return;  // DigestWalkableSpace lists it.
    }
    const NavPlace entry = Locate(start);
    const NavPlace exit = Locate(end);
    if (!entry || !exit) return;
    const bool isInstant = link.type == NavLinkComponent::Type::Teleport;
    const float cost = link.cost * (isInstant ? 1.0f : glm::distance(entry.point, exit.point));
    m_hops.push_back({entry, exit, link.type, cost});
    if (link.bidirectional) m_hops.push_back({exit, entry, link.type, cost});
  });
  m_hops.push_back({goal, goal});
}

float Navigator::Measure(const NavPlace& from, const NavPlace& to) {
  m_trial.corners.assign(1, {from.point});
  if (!from.mesh->Walk(from, to, m_trial.corners)) m_trial.corners.push_back({to.point});
  return m_trial.GetLength();
}

/// Whether any way leads to the goal, which takes no search of the mesh.
bool Navigator::FloodHops(const NavPlace& start) {
  m_islands.assign(1, start);
  for (std::size_t i = 0; i < m_islands.size(); ++i) {
    if (NavMesh::AreJoined(m_islands[i], m_hops.back().entry)) return true;
    for (const Hop& hop : m_hops) {
      const auto hasExit = [&hop](const NavPlace& island) { return NavMesh::AreJoined(island, hop.exit); };
      if (NavMesh::AreJoined(m_islands[i], hop.entry) && std::ranges::none_of(m_islands, hasExit))
        m_islands.push_back(hop.exit);
    }
  }
  return false;
}

// A* over the hops. A leg is measured on the mesh only when its straight length makes it the best so far, and
// past a budget that length is taken for the true one.
bool Navigator::SearchHops(const NavPlace& start) {
  if (!FloodHops(start)) return false;
  int measuresLeft = kMostMeasures;
  const glm::vec3 goal = m_hops.back().exit.point;
  // No way that takes a shortcut costs less than this, which keeps the estimates from being too high.
  float byShortcut = kMost;
  for (const Hop& hop : m_hops) {
    if (hop.cost < glm::distance(hop.entry.point, hop.exit.point))
      byShortcut = std::min(byShortcut, hop.cost + glm::distance(hop.exit.point, goal));
  }
  const auto getExit = [&](std::size_t hop) { return hop == kStart ? start : m_hops[hop].exit; };
  const auto offer = [&](Leg leg) {
    Hop& hop = m_hops[leg.to];
    if (leg.costBefore + leg.length > hop.leastCost) return;
    leg.isMeasured = leg.isMeasured || measuresLeft == 0;
    if (leg.isMeasured) hop.leastCost = leg.costBefore + leg.length;
    leg.estimate =
        leg.costBefore + leg.length + hop.cost + std::min(glm::distance(hop.exit.point, goal), byShortcut);
    m_legs.push_back(leg);
    std::ranges::push_heap(m_legs, std::greater<>());
  };
  const auto setOut = [&](std::size_t from, float cost) {
    const NavPlace place = getExit(from);
    for (std::size_t to = 0; to < m_hops.size(); ++to) {
      if (!m_hops[to].isSettled && NavMesh::AreJoined(place, m_hops[to].entry))
        offer({0.0f, to, from, cost, glm::distance(place.point, m_hops[to].entry.point), false});
    }
  };

  m_legs.clear();
  for (setOut(kStart, 0.0f); !m_legs.empty();) {
    std::ranges::pop_heap(m_legs, std::greater<>());
    Leg leg = m_legs.back();
    m_legs.pop_back();
    Hop& hop = m_hops[leg.to];
    if (hop.isSettled) continue;
    if (!leg.isMeasured && !m_legs.empty() && measuresLeft > 0) {
      --measuresLeft;
      leg.length = Measure(getExit(leg.from), hop.entry);
      leg.isMeasured = true;
      offer(leg);
      continue;
    }
    hop.isSettled = true;
    hop.previous = leg.from;
    if (&hop == &m_hops.back()) return true;
    setOut(leg.to, leg.costBefore + leg.length + hop.cost);
  }
  return false;
}

bool Navigator::IsReachable(const World& world, const glm::vec3& from, const glm::vec3& to) {
  const NavPlace start = Locate(from);
  const NavPlace goal = Locate(to);
  if (IsOpenGround() || NavMesh::AreJoined(start, goal)) return true;
  if (!start || !goal) return false;
  ListHops(world, goal);
  return FloodHops(start);
}

void Navigator::FindPath(const World& world, const glm::vec3& from, const glm::vec3& to, NavPath& path) {
  path.status = NavPath::Status::Complete;
  if (IsOpenGround()) return path.corners.assign({{from}, {to}});
  path.corners.clear();
  NavPlace here = Locate(from);
  if (!here) {
    path.status = NavPath::Status::OffMesh;
    return;
  }
  path.corners.push_back({here.point});
  const NavPlace goal = Locate(to);
  if (goal) ListHops(world, goal);
  if (!goal || !SearchHops(here)) {
    path.status = NavPath::Status::Unreachable;
    here.mesh->Walk(here, here.mesh->FindNearestJoined(here, to), path.corners);
    return;
  }

  m_chain.clear();
  for (std::size_t hop = m_hops.size() - 1; hop != kStart; hop = m_hops[hop].previous) m_chain.push_back(hop);
  std::ranges::reverse(m_chain);
  for (const std::size_t index : m_chain) {
    const Hop& hop = m_hops[index];
    if (!here.mesh->Walk(here, hop.entry, path.corners)) {
      path.status = NavPath::Status::Truncated;
      return;
    }
    if (&hop != &m_hops.back()) path.corners.push_back({hop.exit.point, hop.type});
    here = hop.exit;
  }
}

Navigator& GetNavigator(World& world) {
  const auto* cache = world.TryGetResource<NavCache>();
  if (cache == nullptr) cache = &world.SetResource<NavCache>();
  cache->navigator.Refresh(world);
  return cache->navigator;
}

std::uint64_t DigestWalkableSpace(const World& world, Navigator& navigator, ErrorLog& errors) {
  Digest digest;
  for (const auto [entity, bake, pose] : world.GetEntitiesWith<NavBakeComponent, Transform>().each()) {
    if (navigator.FindMesh(entity) != nullptr) digest.Add(bake.digest).Add(pose.position);
  }
  ForEachNavLink(world, [&](EntityID entity, const NavLinkComponent& link, glm::vec3 start, glm::vec3 end) {
    errors.Try(world, entity, [&] {
      CheckLink(link, start, end);
      digest.Add(start).Add(end).Add(link.cost).Add(static_cast<std::uint64_t>(link.type));
      digest.Add(std::uint64_t{link.bidirectional});
      if (navigator.IsOpenGround()) return;
      if (!navigator.Locate(start)) Fail({"the start of its link is off the navigation mesh"});
      if (!navigator.Locate(end)) Fail({"the end of its link is off the navigation mesh"});
    });
  });
  return digest.Get();
}

}  // namespace tumbler::detail::ai

namespace tumbler {

using detail::ai::Ask;
using detail::ai::Navigator;
using detail::ai::NavPlace;

float NavPath::GetLength() const {
  float length = 0.0f;
  for (std::size_t i = 1; i < corners.size(); ++i)
    length += glm::distance(corners[i - 1].position, corners[i].position);
  return length;
}

void Navigation::Bake(World& world) {
  detail::ErrorLog errors{"AI", detail::ErrorLog::Repeat::Never};
  detail::ai::SurveyRegions(world, true, errors);
  if (!errors.GetErrors().empty()) throw Error(errors.GetErrors().front().message);
}

NavPath Navigation::FindPath(const World& world, const glm::vec3& from, const glm::vec3& to) {
  detail::ai::CheckEnds(from, to);
  NavPath path;
  Ask(world, [&](Navigator& navigator) { navigator.FindPath(world, from, to, path); });
  return path;
}

bool Navigation::IsReachable(const World& world, const glm::vec3& from, const glm::vec3& to) {
  detail::ai::CheckEnds(from, to);
  return Ask(world, [&](Navigator& navigator) { return navigator.IsReachable(world, from, to); });
}

bool Navigation::IsClear(const World& world, const glm::vec3& from, const glm::vec3& to) {
  detail::ai::CheckEnds(from, to);
  return Ask(world, [&](Navigator& navigator) {
    const NavPlace start = navigator.Locate(from);
    return navigator.IsOpenGround() || (start && start.mesh->IsClear(start.point, to));
  });
}

std::optional<glm::vec3> Navigation::FindNearestPoint(const World& world, const glm::vec3& point) {
  detail::ai::CheckPoint(point, "FindNearestPoint: the point");
  return Ask(world, [&](Navigator& navigator) -> std::optional<glm::vec3> {
    if (navigator.IsOpenGround()) return point;
    const NavPlace place = navigator.Locate(point);
    return place ? std::optional(place.point) : std::nullopt;
  });
}

void Navigation::ForEachEdge(const World& world, detail::ai::EdgeVisitor visit) {
  Ask(world, [&](Navigator& navigator) { navigator.ForEachEdge(visit); });
}

std::size_t Navigation::CountBakedTiles(const World& world) {
  return Ask(world, [](Navigator& navigator) { return navigator.CountBakedTiles(); });
}

}  // namespace tumbler
