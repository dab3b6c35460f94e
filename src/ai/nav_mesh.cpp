#include "nav_mesh.hpp"

#include <recastnavigation/DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <cstring>

#include <glm/gtc/type_ptr.hpp>

#include "checks.hpp"
#include "digest.hpp"
#include "ground.hpp"

namespace tumbler::detail::ai {
namespace {

static_assert(std::is_same_v<dtPolyRef, std::uint32_t>, "Detour must be built without DT_POLYREF64");

constexpr std::size_t kTileVersions = 4;
constexpr int kSearchNodes = 16'384;
constexpr int kLongestCorridor = 2048;
constexpr int kMostTurns = 512;
constexpr std::size_t kMostPolygonsInAStep = 48;
/// From how far beside the mesh a point is taken to it, besides the clearance that was baked in.
constexpr float kSnapDistance = 1.0f;
/// Rays stop this short of their ends, which are often the very corners of the mesh.
constexpr float kRayInset = 0.02f;

const dtQueryFilter kAnyPolygon;

glm::vec3 GetVertex(const dtMeshTile& tile, const dtPoly& polygon, unsigned corner) {
  const float* at = tile.verts + std::size_t{3} * polygon.verts[corner % polygon.vertCount];
  return {at[0], at[1], at[2]};
}

float MeasureToEdge(const dtMeshTile& tile, const dtPoly& polygon, unsigned edge, const glm::vec2& point) {
  const glm::vec2 first = Flat(GetVertex(tile, polygon, edge));
  const glm::vec2 along = Flat(GetVertex(tile, polygon, edge + 1)) - first;
  const float share = glm::dot(point - first, along) / std::max(glm::dot(along, along), 1e-12f);
  return glm::distance(point, first + std::clamp(share, 0.0f, 1.0f) * along);
}

/// At the region's own height, so that an edit in one tile cannot change which others it is in.
NavBox GetFootprint(const BakedTerrain& terrain) {
  const float half = 0.5f * terrain.field->GetSize();
  return {Raised(Flat(terrain.position) - half), Raised(Flat(terrain.position) + half)};
}

template <class Visit>
void ForEachLink(const dtMeshTile& tile, const dtPoly& polygon, Visit visit) {
  for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next)
    visit(tile.links[link]);
}

}  // namespace

NavMesh::NavMesh() = default;
NavMesh::~NavMesh() = default;

void NavMesh::Update(const NavBakeComponent& bake, const glm::vec3& centre, SolidShapes& shapes) {
  m_centre = centre;
  if (m_digest == bake.digest) return;
  m_digest.reset();
  m_mesh.reset();
  m_failure.clear();
  try {
    if (!m_grid || m_grid->settings != bake.settings) m_tiles.clear();
    m_grid.emplace(bake.settings);
    m_terrains.clear();
    for (const NavTerrain& terrain : bake.terrains) m_terrains.push_back(shapes.GetTerrain(terrain));
    BakeTiles(bake, shapes);
    Assemble();
  } catch (const Error& error) {
    m_mesh.reset();
    m_failure = error.what();
  }
  m_digest = bake.digest;
}

void NavMesh::BakeTiles(const NavBakeComponent& bake, SolidShapes& shapes) {
  const TileGrid& grid = *m_grid;
  m_tiles.resize(static_cast<std::size_t>(grid.columns) * static_cast<std::size_t>(grid.rows));
  std::vector<Digest> digests(m_tiles.size());
  for (const std::vector<NavSolid>* solids : {&bake.colliders, &bake.obstacles, &bake.waters}) {
    for (const NavSolid& solid : *solids) {
      const std::uint64_t digest = shapes.GetDigest(solid) + (solids != &bake.colliders ? 1 : 0);
      grid.ForEachTile(shapes.GetBounds(solid), [&](std::size_t tile) { digests[tile].Add(digest); });
    }
  }
  for (const BakedTerrain& terrain : m_terrains) {
    grid.ForEachTile(GetFootprint(terrain), [&](std::size_t tile) {
      const NavBox box = grid.GetBox(tile);
      digests[tile].Add(terrain.GetDigest(Flat(box.min), Flat(box.max)));
    });
  }

  std::map<std::size_t, TileInput> inputs;
  for (std::size_t tile = 0; tile < m_tiles.size(); ++tile) {
    std::vector<Tile>& versions = m_tiles[tile];
    const auto known = std::ranges::find(versions, digests[tile].Get(), &Tile::digest);
    if (known == versions.end()) {
      inputs.try_emplace(tile);
    } else {
      std::rotate(versions.begin(), known, known + 1);
    }
  }
  const auto forEachInput = [&](const NavBox& box, auto visit) {
    grid.ForEachTile(box, [&](std::size_t tile) {
      if (const auto input = inputs.find(tile); input != inputs.end()) visit(input->second);
    });
  };

  for (const NavSolid& solid : bake.colliders) {
    const NavBox bounds = shapes.GetBounds(solid);
    std::vector<glm::vec3> triangles;
    forEachInput(bounds, [&](TileInput& input) {
      if (triangles.empty()) triangles = shapes.GetTriangles(solid);
      if (solid.shape != NavSolid::Shape::Mesh && !triangles.empty())
        input.convexes.push_back({bounds, triangles});
    });
    for (auto at = triangles.begin(); at != triangles.end(); at += 3) {
      // Held to the solid's bounds, which alone decide whose digests it is in.
      forEachInput({glm::max(glm::min(at[0], glm::min(at[1], at[2])), bounds.min),
                    glm::min(glm::max(at[0], glm::max(at[1], at[2])), bounds.max)},
                   [&](TileInput& input) { input.triangles.insert(input.triangles.end(), at, at + 3); });
    }
  }
  for (const std::vector<NavSolid>* solids : {&bake.obstacles, &bake.waters}) {
    for (const NavSolid& solid : *solids)
      forEachInput(shapes.GetBounds(solid), [&](TileInput& input) { input.obstacles.push_back(solid); });
  }
  for (const BakedTerrain& terrain : m_terrains)
    forEachInput(GetFootprint(terrain), [&](TileInput& input) { input.terrains.push_back(&terrain); });

  for (const auto& [tile, input] : inputs) {
    std::vector<Tile>& versions = m_tiles[tile];
    versions.insert(versions.begin(), {digests[tile].Get(), BakeTile(grid, tile, input)});
    if (versions.size() > kTileVersions) versions.pop_back();
    ++m_bakedTiles;
  }
}

// Always from nothing and in one order: replacing a tile in place would reorder its neighbours' links, and
// with them the ties of later searches.
void NavMesh::Assemble() {
  dtNavMeshParams params{};
  std::copy_n(&m_grid->corner.x, 3, params.orig);
  params.tileWidth = params.tileHeight = m_grid->tileSize;
  m_firstOfTile.assign(1, 0);
  for (const std::vector<Tile>& versions : m_tiles) {
    if (versions[0].data.empty()) continue;
    dtMeshHeader header{};
    std::memcpy(&header, versions[0].data.data(), sizeof(header));
    ++params.maxTiles;
    params.maxPolys = std::max(params.maxPolys, header.polyCount);
    m_firstOfTile.push_back(m_firstOfTile.back() + static_cast<std::size_t>(header.polyCount));
  }
  if (params.maxTiles == 0) return;
  // With one tile of one polygon, Detour would shift by all 32 bits.
  params.maxPolys = std::max(params.maxPolys, 2);

  m_mesh = std::make_unique<dtNavMesh>();
  if (m_query == nullptr) m_query = std::make_unique<dtNavMeshQuery>();
  bool hasFailed = dtStatusFailed(m_mesh->init(&params));
  for (std::vector<Tile>& versions : m_tiles) {
    std::vector<unsigned char>& data = versions[0].data;
    if (!hasFailed && !data.empty())
      hasFailed = dtStatusFailed(m_mesh->addTile(data.data(), static_cast<int>(data.size()), 0, 0, nullptr));
  }
  if (hasFailed || dtStatusFailed(m_query->init(m_mesh.get(), kSearchNodes)))
    Fail({"it has more polygons than Detour can number; raise cellSize or lower extents"});
  m_corridor.resize(kLongestCorridor);
  m_turns.resize(kMostTurns);
  FindIslands();
}

std::size_t NavMesh::GetIndex(std::uint32_t polygon) const {
  return m_firstOfTile[m_mesh->decodePolyIdTile(polygon)] + m_mesh->decodePolyIdPoly(polygon);
}

/// Each polygon gets the reference of the first that it is joined to.
void NavMesh::FindIslands() {
  const dtNavMesh& mesh = *m_mesh;
  m_islands.assign(m_firstOfTile.back(), 0);
  std::vector<dtPolyRef> open;
  for (int index = 0; index < mesh.getMaxTiles(); ++index) {
    const dtMeshTile* home = mesh.getTile(index);
    for (int number = 0; number < home->header->polyCount; ++number) {
      const dtPolyRef seed = mesh.getPolyRefBase(home) | static_cast<dtPolyRef>(number);
      for (open.push_back(seed); !open.empty();) {
        const dtPolyRef next = open.back();
        open.pop_back();
        if (m_islands[GetIndex(next)] != 0) continue;
        m_islands[GetIndex(next)] = seed;
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh.getTileAndPolyByRefUnsafe(next, &tile, &polygon);
        ForEachLink(*tile, *polygon, [&open](const dtLink& link) { open.push_back(link.ref); });
      }
    }
  }
}

bool NavMesh::AreJoined(const NavPlace& a, const NavPlace& b) {
  return a && a.mesh == b.mesh &&
         a.mesh->m_islands[a.mesh->GetIndex(a.polygon)] == a.mesh->m_islands[a.mesh->GetIndex(b.polygon)];
}

void NavMesh::SetOnGround(std::uint32_t polygon, glm::vec3& point) const {
  unsigned char area = 0;
  if (m_terrains.empty() || dtStatusFailed(m_mesh->getPolyArea(polygon, &area)) ||
      area != BakedTerrain::kArea)
    return;
  const float rough = point.y;
  float nearest = m_grid->settings.agentHeight;
  for (const BakedTerrain& terrain : m_terrains) {
    if (!terrain.Contains(Flat(point))) continue;
    const float height = terrain.GetHeight(Flat(point));
    if (std::abs(height - rough) >= nearest) continue;
    nearest = std::abs(height - rough);
    point.y = height;
  }
}

NavPlace NavMesh::LocateWithin(const glm::vec3& point, const glm::vec3& reach) {
  const glm::vec3 local = point - m_centre;
  if (glm::any(glm::greaterThan(glm::abs(local), m_grid->settings.extents + reach))) return {};
  NavPlace place{this};
  m_query->findNearestPoly(&local.x, &reach.x, &kAnyPolygon, &place.polygon, &place.point.x);
  // Detour goes by the polygons' boxes, so what it finds may be further off.
  if (place.polygon == 0 || FlatDistance(place.point, local) > reach.x ||
      std::abs(place.point.y - local.y) > reach.y)
    return {};
  SetOnGround(place.polygon, place.point);
  place.point += m_centre;
  return place;
}

NavPlace NavMesh::Locate(const glm::vec3& point) {
  if (m_mesh == nullptr) return {};
  const NavRegionComponent& settings = m_grid->settings;
  // A walker is nearly always on the mesh already, and a small box meets far fewer polygons.
  if (const NavPlace place = LocateWithin(point, {kRayInset, 0.25f * settings.agentHeight, kRayInset}))
    return place;
  const float reach = kSnapDistance + settings.agentRadius + settings.cellSize;
  return LocateWithin(point, {reach, settings.agentHeight, reach});
}

NavPlace NavMesh::FindNearestJoined(const NavPlace& from, const glm::vec3& point) {
  const dtNavMesh& mesh = *m_mesh;
  const glm::vec3 local = point - m_centre;
  NavPlace best = from;
  float shortest = glm::distance(from.point, point);
  for (int index = 0; index < mesh.getMaxTiles(); ++index) {
    const dtMeshTile& tile = *mesh.getTile(index);
    const glm::vec3 inTile =
        glm::clamp(local, glm::make_vec3(tile.header->bmin), glm::make_vec3(tile.header->bmax));
    if (FlatDistance(inTile, local) >= shortest) continue;
    for (int number = 0; number < tile.header->polyCount; ++number) {
      NavPlace place{this, mesh.getPolyRefBase(&tile) | static_cast<dtPolyRef>(number)};
      if (!AreJoined(from, place)) continue;
      m_query->closestPointOnPoly(place.polygon, &local.x, &place.point.x, nullptr);
      const float distance = glm::distance(place.point, local);
      if (!(distance < shortest)) continue;
      shortest = distance;
      SetOnGround(place.polygon, place.point);
      best = {this, place.polygon, place.point + m_centre};
    }
  }
  return best;
}

// Detour's moveAlongSurface takes an edge between tiles for open along all its length if any part is, and
// sticks where the rest is a wall. This takes the nearest point of any polygon that the step can get into.
glm::vec3 NavMesh::Slide(const NavPlace& from, const glm::vec3& to) const {
  const glm::vec3 start = from.point - m_centre;
  const glm::vec3 end = to - m_centre;
  const glm::vec2 middle = 0.5f * Flat(start + end);
  // Wide enough to get round a sharp corner that lies beside the step.
  const float reach = FlatDistance(start, end) + kRayInset;
  std::array<dtPolyRef, kMostPolygonsInAStep> found;
  found[0] = from.polygon;
  auto last = found.begin() + 1;
  dtPolyRef bestPolygon = from.polygon;
  glm::vec3 best = start;
  for (auto next = found.begin(); next != last; ++next) {
    glm::vec3 nearest = start;
    m_query->closestPointOnPolyBoundary(*next, &end.x, &nearest.x);
    if (FlatDistance(nearest, end) < FlatDistance(best, end)) {
      best = nearest;
      bestPolygon = *next;
    }
    if (Flat(best) == Flat(end)) break;
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    m_mesh->getTileAndPolyByRefUnsafe(*next, &tile, &polygon);
    ForEachLink(*tile, *polygon, [&](const dtLink& link) {
      if (last != found.end() && std::find(found.begin(), last, link.ref) == last &&
          MeasureToEdge(*tile, *polygon, link.edge, middle) <= reach)
        *last++ = link.ref;
    });
  }
  glm::vec3 ground = best;
  m_query->closestPointOnPoly(bestPolygon, &best.x, &ground.x, nullptr);
  best.y = ground.y;
  SetOnGround(bestPolygon, best);
  return best + m_centre;
}

bool NavMesh::IsClear(const glm::vec3& from, const glm::vec3& to) {
  const float tolerance = 0.5f * m_grid->settings.agentHeight;
  if (FlatDistance(from, to) <= 2.0f * kRayInset) return std::abs(from.y - to.y) <= tolerance;
  const glm::vec3 inset = Raised(kRayInset * Heading(Flat(to - from)));
  const NavPlace place = LocateWithin(from + inset, {0.1f * kRayInset, tolerance, 0.1f * kRayInset});
  if (!place) return false;
  const glm::vec3 start = place.point - m_centre;
  const glm::vec3 end = to - inset - m_centre;
  float share = 0.0f;
  glm::vec3 normal(0.0f);
  int count = 0;
  std::array<dtPolyRef, kLongestCorridor> crossed;
  m_query->raycast(place.polygon, &start.x, &end.x, &kAnyPolygon, &share, &normal.x, crossed.data(), &count,
                   kLongestCorridor);
  if (share < 1.0f || count == 0) return false;
  // The ray is flat, so it may have ended on another storey.
  glm::vec3 ground(0.0f);
  m_query->closestPointOnPoly(crossed[static_cast<std::size_t>(count - 1)], &end.x, &ground.x, nullptr);
  return std::abs(ground.y - end.y) <= tolerance;
}

bool NavMesh::Walk(const NavPlace& from, const NavPlace& to, std::vector<NavPath::Corner>& corners) {
  if (AreJoined(from, to) && IsClear(from.point, to.point)) {
    corners.push_back({to.point});
    return true;
  }
  const glm::vec3 start = from.point - m_centre;
  const glm::vec3 goal = to.point - m_centre;
  int length = 0;
  m_query->findPath(from.polygon, to.polygon, &start.x, &goal.x, &kAnyPolygon, m_corridor.data(), &length,
                    kLongestCorridor);
  if (length == 0) return false;
  const dtPolyRef last = m_corridor[static_cast<std::size_t>(length - 1)];
  glm::vec3 end = goal;
  if (last != to.polygon) m_query->closestPointOnPoly(last, &goal.x, &end.x, nullptr);
  int found = 0;
  m_query->findStraightPath(&start.x, &end.x, m_corridor.data(), length, &m_turns[0].x, nullptr, nullptr,
                            &found, kMostTurns);

  // The search goes by the middles of edges, so its corridor bends at corners of tiles where nothing stands.
  const auto count = static_cast<std::size_t>(found);
  glm::vec3 previous = from.point;
  for (std::size_t i = 1; i < count; ++i) {
    if (i + 1 < count && IsClear(previous, m_turns[i + 1] + m_centre)) continue;
    previous = m_turns[i] + m_centre;
    corners.push_back({previous});
  }
  return last == to.polygon && found < kMostTurns;
}

void NavMesh::ForEachEdge(EdgeVisitor visit) const {
  const dtNavMesh* mesh = m_mesh.get();
  for (int index = 0; mesh != nullptr && index < mesh->getMaxTiles(); ++index) {
    const dtMeshTile& tile = *mesh->getTile(index);
    for (int number = 0; number < tile.header->polyCount; ++number) {
      const dtPoly& polygon = tile.polys[number];
      unsigned shared = 0;
      ForEachLink(tile, polygon, [&shared](const dtLink& link) { shared |= 1U << link.edge; });
      for (unsigned edge = 0; edge < polygon.vertCount; ++edge) {
        visit(GetVertex(tile, polygon, edge + 1) + m_centre, GetVertex(tile, polygon, edge) + m_centre,
              (shared >> edge & 1) == 0);
      }
    }
  }
}

}  // namespace tumbler::detail::ai
