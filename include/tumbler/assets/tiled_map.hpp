#pragma once

// A map made in Tiled, as plain data. Places are in pixels to the right and down from the map's top left, and
// colours are sRGB. Groups, templates and external tilesets have been resolved.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/assets/tileset.hpp>

namespace tumbler {

struct TiledProperty {
  enum class Type { Text, Number, Bool, Color, File, Object };

  Type type = Type::Text;
  /// A number or an object's id in digits, "true" or "false", "#aarrggbb", or a path as the map's own is
  /// given.
  std::string value{};
  std::uint32_t line = 1;  ///< In the map's file.
};

/// By name. A member of a class is "property.member".
using TiledProperties = std::map<std::string, TiledProperty, std::less<>>;

struct TiledObject {
  enum class Shape { Rectangle, Ellipse, Point, Polygon, Polyline, Tile, Text };

  struct Text {
    std::string text{};
    double pixelSize = 16.0;
    glm::vec4 color{0.0f, 0.0f, 0.0f, 1.0f};
    bool wraps = false;
    glm::dvec2 alignment{0.0};  ///< 0 for left or top, and 1 for right or bottom.
  };

  std::uint32_t id = 0;
  std::string name{};
  std::string className{};  ///< Its own, or else its tile's.
  Shape shape = Shape::Rectangle;
  glm::dvec2 center{
      0.0};  ///< With its layer's offset. For a polygon or polyline, the point that it is placed by.
  glm::dvec2 size{0.0};
  double rotation = 0.0;  ///< Degrees clockwise.
  /// From `center`, before the rotation. An ellipse has them unless it is seen as a circle, and so does a
  /// rectangle on an isometric map.
  std::vector<glm::dvec2> points{};
  TileID tile = 0;
  Text text{};
  bool isVisible = true;
  TiledProperties properties{};  ///< With those of its tile.
  std::uint32_t line = 1;
};

struct TiledLayer {
  enum class Kind { Tiles, Objects, Image };

  Kind kind = Kind::Tiles;
  std::string name{};
  std::string className{};
  // These include what its groups add.
  glm::dvec2 offset{0.0};
  glm::dvec2 parallax{1.0};
  glm::vec4 tint{1.0f};  ///< With the opacity in its alpha.
  bool isVisible = true;
  TiledProperties properties{};

  glm::ivec2 firstCell{0};
  std::vector<std::vector<TileID>> rows{};  ///< Without the empty cells at their ends.

  std::vector<TiledObject> objects{};  ///< In the order that they are drawn.

  std::string imagePath{};
  glm::dvec2 imageSize{0.0};
  std::optional<glm::ivec3> transparentColor{};
  bool repeatsX = false;
  bool repeatsY = false;

  std::uint32_t line = 1;
};

struct TiledMap {
  /// In all layers together. The gaps between the chunks of an infinite map count.
  static constexpr std::size_t kMaxCells = 50'000'000;
  /// What a file packed with gzip may expand to.
  static constexpr std::size_t kMaxUnpackedBytes = std::size_t{256} << 20;

  TileGrid grid{};
  glm::dvec2 gridOrigin{0.0};
  bool paintsLeft = false;
  bool paintsUp = false;
  glm::dvec2 parallaxOrigin{0.0};
  std::optional<glm::vec4> backgroundColor{};
  std::vector<TilesetInfo> tilesets{};
  std::vector<TiledLayer> layers{};  ///< From the back.
  TiledProperties properties{};
  std::vector<std::string> otherFiles{};  ///< The tilesets and templates that were read.
};

/// Whether a file is meant as a Tiled map, going by its name and, for a JSON file, its keys.
[[nodiscard]] bool IsTiledMap(std::string_view path, std::string_view bytes);

/// Reads TMX or Tiled's JSON. `read` gives the other files that it needs, or throws Error. Throws Error with
/// "file:line: cause".
[[nodiscard]] TiledMap ReadTiledMap(std::string_view bytes, const std::string& path,
                                    const std::function<std::string(const std::string& path)>& read);

}  // namespace tumbler
