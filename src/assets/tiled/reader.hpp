#pragma once

#include <tumbler/assets/tiled_map.hpp>

#include "element.hpp"

namespace tumbler::detail {

/// What objects need of a tileset, besides its TilesetInfo.
struct TilesetNotes {
  struct Tile {
    std::string className{};
    TiledProperties properties{};
  };

  std::string path{};  ///< Empty if it is in the map's file.
  /// The point by which its tiles are placed as objects, as shares of their size from the top left.
  std::optional<glm::dvec2> anchor{};
  std::map<std::uint32_t, Tile> tiles{};
};

/// Builds one TiledMap.
class TiledReader {
 public:
  using ReadFunction = std::function<std::string(const std::string& path)>;

  explicit TiledReader(const ReadFunction& read) : m_read(read) {}

  [[nodiscard]] TiledMap Read(const TiledElement& root);

 private:
  /// `kind` is the name that its root must have.
  const TiledElement& Open(const TiledElement& from, std::string_view written, std::string_view kind);
  void ReadGrid(const TiledElement& root);
  void ReadLayers(const TiledElement& parent, const TiledLayer& group);
  void ReadImageLayer(const TiledElement& element, TiledLayer& layer) const;

  // In tilesets.cpp.
  void AddTileset(const TiledElement& reference, TileID firstGID);
  void ReadTile(const TiledElement& element, TilesetInfo& tileset, TilesetNotes& notes) const;
  /// As the element says, or else as the picture itself does.
  [[nodiscard]] glm::ivec2 GetImageSize(const TiledElement& image) const;

  // In cells.cpp.
  void ReadCells(const TiledElement& element, TiledLayer& layer);
  void CountCells(const TiledElement& element, std::size_t count);
  void RequireKnownTiles(const TiledElement& data, const TiledLayer& layer) const;

  // In objects.cpp.
  void ReadObjects(const TiledElement& group, TiledLayer& layer);
  [[nodiscard]] TiledElement ApplyTemplate(const TiledElement& element, TiledProperties& properties);
  /// For a template whose tileset the map does not list.
  void AddTilesetAfterRest(const TiledElement& reference);
  /// Returns the point that it is placed by, from its top left.
  glm::dvec2 ApplyTile(const TiledElement& element, TiledObject& object) const;

  [[nodiscard]] TileCatalog GetCatalog() const { return TileCatalog(m_map.tilesets); }

  const ReadFunction& m_read;
  TiledMap m_map;
  std::vector<TilesetNotes> m_notes;  ///< One for each of the map's tilesets.
  TileCatalog m_catalog = GetCatalog();
  std::map<std::string, TiledElement> m_files;
  std::size_t m_cellCount = 0;
  bool m_isInfinite = false;
};

/// Adds those of an element, replacing any of the same name.
void ReadTiledProperties(const TiledElement& owner, TiledProperties& properties,
                         const std::string& prefix = {});

/// Tiled has called it "type", then "class", and then both.
[[nodiscard]] inline std::string GetTiledClass(const TiledElement& element) {
  return element.GetText("class", element.GetText("type"));
}

/// All but where it is, which is left at the point that the file gives.
[[nodiscard]] TiledObject ReadTiledShape(const TiledElement& element);

/// The corners of a rectangle, an ellipse or a polygon, from the point that the file gives.
[[nodiscard]] std::vector<glm::dvec2> GetTiledOutline(const TiledObject& object);

[[nodiscard]] glm::dvec2 TurnClockwise(glm::dvec2 point, double degrees);

[[nodiscard]] std::optional<glm::ivec3> GetTiledColorKey(const TiledElement& image);

}  // namespace tumbler::detail
