#include <unordered_map>

#include <tumbler/appearance/tilemap.hpp>
#include <tumbler/render/sprite_systems.hpp>

#include "flat_poses.hpp"

namespace tumbler {
namespace {

using TilemapPoses = detail::FlatPoses<TilemapComponent>;

struct SeenCell {
  glm::dvec2 corner;
  TileID id;
};

/// Adds the cells of the range that hold a tile, in the order that they are painted. False if there are too
/// many.
bool FindSeenCells(const TilemapComponent& map, CellRange range, std::vector<SeenCell>& cells) {
  using Order = TilemapComponent::RenderOrder;
  const bool isOrthogonal = map.grid.layout == TileGrid::Layout::Orthogonal;
  const bool goesUp = isOrthogonal && (map.renderOrder == Order::RightUp || map.renderOrder == Order::LeftUp);
  const bool goesLeft =
      isOrthogonal && (map.renderOrder == Order::LeftDown || map.renderOrder == Order::LeftUp);
  // The places within a list of that size.
  const auto clip = [&](int axis, std::size_t size) {
    const auto toIndex = [&](std::int64_t cell) {
      return static_cast<std::size_t>(
          std::clamp<std::int64_t>(cell - map.firstCell[axis], 0, static_cast<std::int64_t>(size)));
    };
    return std::pair(toIndex(range.first[axis]), toIndex(range.last[axis] + 1));
  };

  const auto [top, bottom] = clip(1, map.tiles.size());
  for (std::size_t i = top; i < bottom && cells.size() <= TilemapRenderSystem::kMaxTiles; ++i) {
    const std::size_t y = goesUp ? top + bottom - 1 - i : i;
    const SharedList<TileID>& row = map.tiles[y];
    const auto [left, right] = clip(0, row.size());
    for (std::size_t j = left; j < right; ++j) {
      const std::size_t x = goesLeft ? left + right - 1 - j : j;
      if ((row[x] & kTileNumberBits) != 0)
        cells.push_back({map.grid.GetCorner(map.firstCell + glm::ivec2(x, y)), row[x]});
    }
  }
  if (!isOrthogonal)
    std::ranges::sort(cells, {},
                      [](const SeenCell& cell) { return std::pair(cell.corner.y, cell.corner.x); });
  return cells.size() <= TilemapRenderSystem::kMaxTiles;
}

}  // namespace

struct TilemapRenderSystem::State {
  /// It keeps alive what its catalogue points into.
  struct Known {
    explicit Known(const SharedList<TilesetInfo>& given) : tilesets(given), catalog(tilesets) {}

    SharedList<TilesetInfo> tilesets;
    TileCatalog catalog;
  };

  /// A tile as this frame shows it, in a cell whose corner is at the origin.
  struct Look {
    SpriteList::Picture picture;
    SpriteList::Quad quad;
    glm::dvec2 offset;
  };

  const TileCatalog& GetCatalog(EntityID entity, const TilemapComponent& map) {
    Known& entry = known.try_emplace(entity, map.tilesets).first->second;
    if (!entry.tilesets.IsSharedWith(map.tilesets)) entry = Known(map.tilesets);
    return entry.catalog;
  }

  std::size_t Collect(EntityID entity, const TilemapComponent& map, const TilemapPoses::Pose& pose,
                      SpriteList& list) {
    const SpriteList::Host& host = list.GetHost();
    // From the grid's pixels.
    const SpriteList::Frame frame =
        list.Place(pose.position, {pose.axes[0] / map.pixelsPerUnit, pose.axes[1] / -map.pixelsPerUnit},
                   map.scrollSpeed);
    glm::dvec2 least;
    glm::dvec2 most;
    if (!map.isVisible || map.tilesets.empty() || !list.FindSeen(frame, least, most)) return 0;
    const TileCatalog& catalog = GetCatalog(entity, map);
    const double reach = catalog.GetReach(map.grid);
    cells.clear();
    if (!FindSeenCells(map, map.grid.GetCellsBetween(least - reach, most + reach), cells))
      host.report(entity, "more than 2000000 of its tiles are in view, so some are left out");

    const auto makeLook = [&](TileID id) -> Look {
      const TileCatalog::Tile tile = catalog.FindShown(id, seconds);
      if (!tile) {
        host.report(entity, "its tilemap has tile " + std::to_string(id & kTileNumberBits) +
                                ", which is in no tileset");
        return {};
      }
      Look look{host.findPicture(tile.GetTexturePath())};
      const TileCatalog::Placement placement = TileCatalog::Place(tile, id, map.grid);
      look.quad = SpriteList::Style(look.picture, map.filter, tile.tileset->transparentColor, map.color);
      look.quad.right = frame.Turn(placement.right * static_cast<double>(tile.sourceRect.z));
      look.quad.down = frame.Turn(placement.down * static_cast<double>(tile.sourceRect.w));
      look.quad.source = tile.sourceRect;
      look.offset = placement.origin;
      return look;
    };
    looks.clear();
    std::size_t count = 0;
    for (const SeenCell& cell : cells) {
      auto found = looks.find(cell.id);
      if (found == looks.end()) found = looks.emplace(cell.id, makeLook(cell.id)).first;
      Look& look = found->second;
      look.quad.corner = frame.Apply(cell.corner + look.offset);
      if (list.Add({map.sortingLayer, map.orderInLayer, pose.position.z}, look.picture, look.quad)) ++count;
    }
    return count;
  }

  TilemapPoses poses;
  double seconds = 0.0;
  bool hasMoment = false;
  std::unordered_map<EntityID, Known> known;
  std::unordered_map<TileID, Look> looks;
  std::vector<SeenCell> cells;
};

TilemapRenderSystem::TilemapRenderSystem() : m_state(std::make_unique<State>()) {}

TilemapRenderSystem::~TilemapRenderSystem() = default;

void TilemapRenderSystem::SetMoment(const FrameMoment& moment) {
  m_state->poses.moment = moment;
  m_state->hasMoment = true;
  m_state->seconds = static_cast<double>(moment.tickCount) * moment.step;
}

void TilemapRenderSystem::Update(World& world, float deltaTime) {
  if (!m_state->hasMoment) m_state->seconds += deltaTime;
  m_state->poses.Update(world);
  std::erase_if(m_state->known,
                [&world](const auto& entry) { return !world.HasComponent<TilemapComponent>(entry.first); });
}

std::size_t TilemapRenderSystem::Collect(const World& world, SpriteList& list) {
  std::size_t count = 0;
  m_state->poses.ForEach<TilemapComponent>(
      world, list.GetView(),
      [&](EntityID entity, const TilemapComponent& map, const TilemapPoses::Pose& pose) {
        count += m_state->Collect(entity, map, pose, list);
      });
  return count;
}

}  // namespace tumbler
