#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "checks.hpp"
#include "nav_mesh.hpp"

namespace tumbler::detail::ai {

/// Finds ways through all of a world's regions and links. It holds only caches, so what it answers after
/// Refresh depends on the world alone.
///
/// Links are searched here and not by Detour, whose own reach no further than the next tile.
class Navigator {
 public:
  /// Brings the meshes into line with the world's NavBakeComponents.
  void Refresh(const World& world);

  /// True if there is no region, so that everywhere is walkable.
  [[nodiscard]] bool IsOpenGround() const { return m_regions.empty(); }
  [[nodiscard]] NavMesh* FindMesh(EntityID region);
  [[nodiscard]] SolidShapes& GetShapes() { return m_shapes; }
  [[nodiscard]] std::size_t CountBakedTiles() const;

  [[nodiscard]] NavPlace Locate(const glm::vec3& point);
  [[nodiscard]] bool IsReachable(const World& world, const glm::vec3& from, const glm::vec3& to);
  void FindPath(const World& world, const glm::vec3& from, const glm::vec3& to, NavPath& path);
  void ForEachEdge(EdgeVisitor visit) const;

 private:
  struct Region {
    EntityID entity;
    std::unique_ptr<NavMesh> mesh;
  };

  /// A link in one direction. The last is the goal, which ends where it starts.
  struct Hop {
    NavPlace entry;
    NavPlace exit;
    NavLinkComponent::Type type = NavLinkComponent::Type::Walk;
    float cost = 0.0f;
    bool isSettled = false;
    std::size_t previous = 0;
    float leastCost = kMost;  ///< Of the measured ways to its entry.
  };

  /// A walk from the exit of one hop to the entry of another, and that hop.
  struct Leg {
    float estimate;  ///< Of the whole path.
    std::size_t to;
    std::size_t from;
    float costBefore;
    float length;  ///< As the crow flies, until it is measured.
    bool isMeasured;

    friend auto operator<=>(const Leg&, const Leg&) = default;
  };

  static constexpr std::size_t kStart = ~std::size_t{0};

  void ListHops(const World& world, const NavPlace& goal);
  [[nodiscard]] bool FloodHops(const NavPlace& start);
  bool SearchHops(const NavPlace& start);
  float Measure(const NavPlace& from, const NavPlace& to);

  std::vector<Region> m_regions;  ///< In order of id.
  SolidShapes m_shapes;
  std::vector<Hop> m_hops;
  std::vector<Leg> m_legs;
  std::vector<NavPlace> m_islands;
  std::vector<std::size_t> m_chain;
  NavPath m_trial;
};

/// The transient resource that holds a world's Navigator. A copy starts empty, so clones share nothing.
struct NavCache {
  NavCache() = default;
  NavCache(const NavCache& /*other*/) {}
  NavCache& operator=(const NavCache&) = delete;

  mutable std::mutex mutex;  ///< For queries through a const World.
  mutable Navigator navigator;
};

/// Refreshed, and added to the world if need be.
Navigator& GetNavigator(World& world);

/// Brings the NavBakeComponents up to date: those of regions that ask for it or, if `isForced`, all.
void SurveyRegions(World& world, bool isForced, ErrorLog& errors);

/// Changes whenever a path might. It lists the links that cannot be used.
[[nodiscard]] std::uint64_t DigestWalkableSpace(const World& world, Navigator& navigator, ErrorLog& errors);

}  // namespace tumbler::detail::ai
