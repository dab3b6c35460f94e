#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <tumbler/assets/tile_grid.hpp>

namespace tumbler {

struct TileFrame {
  std::uint32_t tile = 0;  ///< A number in the same tileset.
  float duration = 0.1f;
};

/// What sets one tile apart from the rest of its tileset.
struct TileInfo {
  std::uint32_t id = 0;  ///< Its number in the tileset.
  bool solid = false;
  /// What of it is solid, as polygons in pixels from its top left. With none, its whole cell is.
  std::vector<std::vector<glm::vec2>> shapes{};
  std::vector<TileFrame> frames{};  ///< Shown in turn in its place.
  /// For a tile with a picture of its own, in place of a part of the tileset's.
  std::string texturePath{};
  glm::vec4 sourceRect{0.0f};  ///< Left, top, width and height within that.
};

/// A picture cut into tiles, which are numbered from 0 along its rows. Sizes are in pixels.
struct TilesetInfo {
  /// What becomes of a tile that is not the size of a cell.
  enum class Fit {
    None,  ///< It stands on the cell's bottom left corner.
    Stretch,
    KeepAspect,
  };

  std::string texturePath{};
  int tileWidth = 16;
  int tileHeight = 16;
  int columns = 0;
  int rows = 0;
  int spacing = 0;
  int margin = 0;
  TileID firstGID = 1;
  glm::vec2 offset{0.0f};  ///< Moves each tile to the right and down.
  Fit fit = Fit::None;
  std::optional<glm::ivec3> transparentColor{};  ///< From 0 to 255.
  std::vector<TileInfo> tiles{};
};

/// Finds tiles in some tilesets, which must outlive it.
class TileCatalog {
 public:
  struct Tile {
    const TilesetInfo* tileset = nullptr;  ///< Null if there is no such tile.
    const TileInfo* info = nullptr;        ///< Null for a tile that has none.
    glm::vec4 sourceRect{0.0f};

    explicit operator bool() const { return tileset != nullptr; }
    [[nodiscard]] const std::string& GetTexturePath() const;
  };

  /// Takes a tile's pixels to the grid's, counted from its cell's corner.
  struct Placement {
    glm::dvec2 origin;
    glm::dvec2 right;
    glm::dvec2 down;

    [[nodiscard]] glm::dvec2 Apply(glm::dvec2 pixel) const {
      return origin + pixel.x * right + pixel.y * down;
    }
  };

  explicit TileCatalog(std::span<const TilesetInfo> tilesets);

  /// Its flips are ignored.
  [[nodiscard]] Tile Find(TileID id) const;
  /// What is shown for it after so many seconds of animation.
  [[nodiscard]] Tile FindShown(TileID id, double seconds) const;
  [[nodiscard]] static Placement Place(const Tile& tile, TileID flips, const TileGrid& grid);
  /// The furthest that any tile reaches from its cell's corner along either axis.
  [[nodiscard]] double GetReach(const TileGrid& grid) const;

 private:
  struct Entry {
    const TilesetInfo* tileset;
    std::vector<const TileInfo*> tiles;  ///< By number.
  };

  std::vector<Entry> m_entries;  ///< By `firstGID`.
  double m_reach = 0.0;
};

}  // namespace tumbler
