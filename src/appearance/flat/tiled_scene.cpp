#include "tiled_scene.hpp"

#include <algorithm>
#include <array>

#include <glm/common.hpp>

#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/schema.hpp>

#include "reflect/shared/location.hpp"
#include "reflect/shared/mounted_files.hpp"
#include "tiled_properties.hpp"

namespace tumbler::detail {
namespace {

template <std::size_t kCount, class Enum>
std::string_view PickName(const std::array<std::string_view, kCount>& names, Enum value) {
  return names[static_cast<std::size_t>(value)];
}

void DraftTileset(const TilesetInfo& tileset, SceneDraft& draft) {
  draft["texturePath"].Set(tileset.texturePath);
  draft["tileWidth"].Set(tileset.tileWidth);
  draft["tileHeight"].Set(tileset.tileHeight);
  draft["columns"].Set(tileset.columns);
  draft["rows"].Set(tileset.rows);
  draft["spacing"].Set(tileset.spacing);
  draft["margin"].Set(tileset.margin);
  draft["firstGID"].Set(tileset.firstGID);
  draft["offset"].Set(tileset.offset);
  draft["fit"].Set(PickName<3>({"None", "Stretch", "KeepAspect"}, tileset.fit));
  draft["transparentColor"].Set(tileset.transparentColor);
  for (const TileInfo& tile : tileset.tiles) {
    SceneDraft& entry = draft["tiles"].Append();
    entry["id"].Set(tile.id);
    entry["solid"].Set(tile.solid);
    entry["shapes"].Set(tile.shapes);
    entry["texturePath"].Set(tile.texturePath);
    entry["sourceRect"].Set(tile.sourceRect);
    for (const TileFrame& frame : tile.frames) {
      SceneDraft& shown = entry["frames"].Append();
      shown["tile"].Set(frame.tile);
      shown["duration"].Set(frame.duration);
    }
  }
}

std::optional<bool> FindSolidFlag(const TiledProperties& properties) {
  const std::optional<bool> solid = FindTiledFlag(properties, "solid");
  return solid ? solid : FindTiledFlag(properties, "collides");
}

class TiledImporter {
 public:
  TiledImporter(const SceneImport& source, const TiledMap& map)
      : m_source(source),
        m_map(map),
        m_catalog(map.tilesets),
        m_pixelsPerUnit(FindTiledNumber(map.properties, "pixelsPerUnit").value_or(map.grid.cellSize.y)),
        m_filter(FindTiledFlag(map.properties, "smooth").value_or(false) ? "Linear" : "Nearest") {
    if (!(m_pixelsPerUnit >= 1e-3 && m_pixelsPerUnit <= 1e6))
      FailAt(source.path, map.properties.at("pixelsPerUnit").line,
             "pixelsPerUnit must be from 0.001 to 1000000");
    std::set<std::string> repeated;
    for (const TiledLayer& layer : map.layers) {
      for (const TiledObject& object : layer.objects) {
        // Copied text may repeat an id, and then it names nothing.
        const std::string id = std::to_string(object.id);
        if (object.id == 0 || !m_objects.insert(id).second) repeated.insert(id);
      }
    }
    for (const std::string& id : repeated) m_objects.erase(id);
  }

  ImportedScene Import() {
    if (m_map.backgroundColor)
      m_scene["resources"]["Canvas2D"]["backgroundColor"].Set(
          glm::vec3(ToLinearColor(*m_map.backgroundColor)));
    if (!m_map.properties.empty()) {
      SceneDraft& entity = AddEntity(m_source.path.substr(m_source.path.rfind('/') + 1), {}, 1);
      Finish(entity, m_map.properties);
    }
    // Sprites are in layer 0 unless told otherwise, so that is where the first objects go.
    m_sortingLayer = static_cast<int>(
        m_map.layers.begin() - std::ranges::find(m_map.layers, TiledLayer::Kind::Objects, &TiledLayer::kind));
    for (const TiledLayer& layer : m_map.layers) {
      AddLayer(layer);
      ++m_sortingLayer;
    }
    ImportedScene scene{.text = {}, .otherFiles = m_map.otherFiles};
    m_scene.MoveTo(scene);
    return scene;
  }

 private:
  [[nodiscard]] glm::vec2 ToMetres(glm::dvec2 pixels) const {
    return glm::dvec2(pixels.x, -pixels.y) / m_pixelsPerUnit;
  }

  [[nodiscard]] std::vector<glm::vec2> ToMetres(const std::vector<glm::dvec2>& pixels) const {
    std::vector<glm::vec2> points;
    points.reserve(pixels.size());
    for (const glm::dvec2& pixel : pixels) points.push_back(ToMetres(pixel));
    return points;
  }

  [[nodiscard]] bool IsPrefab(const std::string& name) const {
    return !name.empty() && m_source.hasPrefab(name);
  }

  SceneDraft& AddEntity(const std::string& name, const std::string& className, std::uint32_t line) {
    SceneDraft& entity = m_scene["entities"].Append().SetLine(line);
    if (!name.empty()) entity["name"].Set(name);
    if (IsPrefab(className)) entity["prefab"].Set(className);
    if (!IsPrefab(className) && !className.empty())
      entity["components"]["TagComponent"]["tag"].Set(className);
    return entity;
  }

  /// Tiled's parallax is measured from a point of the map's choosing, and ours from the origin.
  void Place(SceneDraft& entity, const TiledLayer& layer, glm::dvec2 pixel) const {
    entity["components"]["Transform"]["position"].Set(
        glm::vec3(ToMetres(pixel - (1.0 - layer.parallax) * m_map.parallaxOrigin), 0.0f));
  }

  void Finish(SceneDraft& entity, const TiledProperties& properties) const {
    ApplyTiledProperties(m_source, properties, m_objects, entity["components"]);
  }

  void SetDrawing(SceneDraft& component) const {
    component["pixelsPerUnit"].Set(m_pixelsPerUnit);
    component["sortingLayer"].Set(m_sortingLayer);
    component["filter"].Set(m_filter);
  }

  void AddLayer(const TiledLayer& layer) {
    if (layer.kind != TiledLayer::Kind::Objects || !layer.properties.empty() || !layer.className.empty()) {
      SceneDraft& entity = AddEntity(layer.name, layer.className, layer.line);
      Place(entity, layer,
            layer.offset + (layer.kind == TiledLayer::Kind::Tiles ? m_map.gridOrigin : glm::dvec2(0.0)));
      if (layer.kind == TiledLayer::Kind::Tiles) DraftTiles(layer, entity["components"]["TilemapComponent"]);
      if (!layer.imagePath.empty()) DraftImage(layer, entity["components"]);
      Finish(entity, layer.properties);
    }
    for (const TiledObject& object : layer.objects) AddObject(layer, object);
  }

  void DraftTiles(const TiledLayer& layer, SceneDraft& tilemap) const {
    for (const TilesetInfo& tileset : m_map.tilesets) DraftTileset(tileset, tilemap["tilesets"].Append());
    tilemap["tiles"].Set(layer.rows);
    tilemap["firstCell"].Set(layer.firstCell);
    SceneDraft& grid = tilemap["grid"];
    grid["layout"].Set(PickName<4>({"Orthogonal", "Isometric", "Staggered", "Hexagonal"}, m_map.grid.layout));
    grid["cellSize"].Set(m_map.grid.cellSize);
    grid["staggerAxis"].Set(PickName<2>({"X", "Y"}, m_map.grid.staggerAxis));
    grid["staggerEven"].Set(m_map.grid.staggerEven);
    grid["hexSide"].Set(m_map.grid.hexSide);
    tilemap["renderOrder"].Set(
        std::string(m_map.paintsLeft ? "Left" : "Right").append(m_map.paintsUp ? "Up" : "Down"));
    tilemap["color"].Set(ToLinearColor(layer.tint));
    tilemap["scrollSpeed"].Set(layer.parallax);
    tilemap["isVisible"].Set(layer.isVisible);
    if (const std::optional<bool> solid = FindSolidFlag(layer.properties))
      tilemap["solid"].Set(*solid ? "All" : "None");
    SetDrawing(tilemap);
  }

  void DraftImage(const TiledLayer& layer, SceneDraft& components) const {
    SceneDraft& background = components["ParallaxBackground"];
    SetDrawing(background);
    SceneDraft& image = background["layers"].Append();
    image["texturePath"].Set(layer.imagePath);
    image["scrollSpeed"].Set(layer.parallax);
    image["tileX"].Set(layer.repeatsX);
    image["tileY"].Set(layer.repeatsY);
    image["tint"].Set(ToLinearColor(layer.tint));
    image["offset"].Set(ToMetres(0.5 * layer.imageSize));
    image["transparentColor"].Set(layer.transparentColor);
    if (!layer.isVisible) components["ActiveComponent"]["isActive"].Set(false);
  }

  void AddObject(const TiledLayer& layer, const TiledObject& object) {
    using Shape = TiledObject::Shape;
    SceneDraft& entity = AddEntity(object.name, object.className, object.line);
    if (m_objects.contains(std::to_string(object.id)))
      entity["id"].Set(NameTiledObject(m_source, std::to_string(object.id)));
    Place(entity, layer, object.center);
    SceneDraft& components = entity["components"];
    if (object.rotation != 0.0)
      components["Transform"]["rotation"].Set(glm::vec3(0.0f, 0.0f, -object.rotation));
    const glm::vec2 size = object.size / m_pixelsPerUnit;
    SceneDraft& shape = components["MapObjectComponent"];
    shape["shape"].Set(
        PickName<7>({"Rectangle", "Ellipse", "Point", "Polygon", "Polyline", "Tile", "Text"}, object.shape));
    shape["size"].Set(size);
    shape["points"].Set(ToMetres(object.points));

    glm::vec2 scale(1.0f);
    if (object.shape == Shape::Tile) scale = DraftSprite(layer, object, components);
    if (object.shape == Shape::Text && layer.isVisible && object.isVisible) DraftText(layer, object, entity);
    if (object.shape <= Shape::Ellipse && IsPrefab(object.className)) scale = size;
    if (scale != glm::vec2(1.0f)) components["Transform"]["scale"].Set(glm::vec3(scale, 1.0f));
    if (FindSolidFlag(object.properties).value_or(FindSolidFlag(layer.properties).value_or(false)))
      DraftCollider(object, scale, components);
    Finish(entity, object.properties);
  }

  /// Returns the scale that gives it its size.
  glm::vec2 DraftSprite(const TiledLayer& layer, const TiledObject& object, SceneDraft& components) const {
    const TileCatalog::Tile tile = m_catalog.Find(object.tile);
    SceneDraft& sprite = components["SpriteRenderer"];
    SetDrawing(sprite);
    sprite["texturePath"].Set(tile.GetTexturePath());
    sprite["sourceRect"].Set(tile.sourceRect);
    sprite["orderInLayer"].Set(&object - layer.objects.data());
    sprite["flipX"].Set((object.tile & kTileFlipX) != 0);
    sprite["flipY"].Set((object.tile & kTileFlipY) != 0);
    sprite["scrollSpeed"].Set(layer.parallax);
    sprite["transparentColor"].Set(tile.tileset->transparentColor);
    const glm::vec4 color =
        ToLinearColor(layer.tint) * glm::vec4(1, 1, 1, layer.isVisible && object.isVisible ? 1 : 0);
    if (color != glm::vec4(1.0f)) sprite["color"].Set(color);
    if (tile.info != nullptr && !tile.info->frames.empty())
      DraftClip(tile, components["SpriteAnimator"]["clips"].Append());
    return object.size / glm::dvec2(std::max(tile.sourceRect.z, 1.0f), std::max(tile.sourceRect.w, 1.0f));
  }

  void DraftClip(const TileCatalog::Tile& tile, SceneDraft& clip) const {
    for (const TileFrame& given : tile.info->frames) {
      const TileCatalog::Tile shown = m_catalog.Find(tile.tileset->firstGID + given.tile);
      SceneDraft& frame = clip["frames"].Append();
      frame["rect"].Set(shown.sourceRect);
      frame["duration"].Set(std::max(given.duration, 1e-3f));
      if (tile.tileset->texturePath.empty()) frame["texturePath"].Set(shown.GetTexturePath());
    }
  }

  void DraftText(const TiledLayer& layer, const TiledObject& object, SceneDraft& entity) const {
    // The text is placed by its middle, and how often it wraps is not known here.
    constexpr double kLineHeight = 1.17;
    const TiledObject::Text& text = object.text;
    const double height =
        kLineHeight * text.pixelSize * static_cast<double>(std::ranges::count(text.text, '\n') + 1);
    const glm::dvec2 room(object.size.x,
                          text.wraps ? std::max(object.size.y - height, 0.0) : object.size.y - height);
    SceneDraft& components = entity["children"].Append()["components"];
    components["Transform"]["position"].Set(glm::vec3(ToMetres((text.alignment - 0.5) * room), 0.0f));
    SceneDraft& draft = components["Text3DComponent"];
    draft["text"].Set(text.text);
    draft["color"].Set(ToLinearColor(text.color * layer.tint));
    draft["alignment"].Set(PickName<3>({"Left", "Center", "Right"}, 2.0 * text.alignment.x));
    draft["size"].Set(text.pixelSize / m_pixelsPerUnit);
    if (text.wraps) draft["maxWidth"].Set(object.size.x / m_pixelsPerUnit);
  }

  void DraftCollider(const TiledObject& object, glm::vec2 scale, SceneDraft& components) const {
    using Shape = TiledObject::Shape;
    if (object.shape == Shape::Point || m_source.schema.Find("Collider2D") == nullptr) return;
    SceneDraft& collider = components["Collider2D"];
    const std::vector<glm::dvec2>& points = object.points;
    const glm::vec2 size = points.empty() ? glm::vec2(object.size / m_pixelsPerUnit) : glm::vec2(1.0f);
    collider["dimensions"].Set(size / glm::max(scale, 1e-6f));
    collider["points"].Set(ToMetres(points));
    collider["shapeType"].Set(object.shape == Shape::Polyline  ? "Edge"
                              : !points.empty()                ? "Polygon"
                              : object.shape == Shape::Ellipse ? "Circle"
                                                               : "Box");
  }

  const SceneImport& m_source;
  const TiledMap& m_map;
  TileCatalog m_catalog;
  double m_pixelsPerUnit;
  std::string_view m_filter;
  std::set<std::string> m_objects;
  SceneDraft m_scene;
  int m_sortingLayer = 0;
};

std::string ReadForMap(const AssetLibrary& library, const SceneImport& source, std::string path) {
  // Packages of examples hold their larger files packed.
  std::error_code ignored;
  if (!std::filesystem::exists(PathFromUtf8(path), ignored) && !library.IsMounted(path) &&
      std::filesystem::exists(PathFromUtf8(path + ".gz"), ignored))
    path += ".gz";
  if (LeavesMounts(source.schema, source.path, path))
    throw Error("it leaves the mounted files; a mod may name only the game's files and its own");
  return library.ReadBytes(path);
}

}  // namespace

SceneFormat MakeTiledFormat(const AssetLibrary& library) {
  return {IsTiledMap, [library](const SceneImport& source) {
            const auto read = [&](const std::string& path) { return ReadForMap(library, source, path); };
            return TiledImporter(source, ReadTiledMap(source.bytes, source.path, read)).Import();
          }};
}

}  // namespace tumbler::detail
