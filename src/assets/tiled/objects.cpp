#include <algorithm>
#include <cmath>

#include <tumbler/scene/math.hpp>

#include "reader.hpp"
#include "reflect/shared/text.hpp"

namespace tumbler::detail {
namespace {

using TiledShape = TiledObject::Shape;

std::vector<glm::dvec2> ParseTiledPoints(const TiledElement& element) {
  constexpr std::string_view kGaps = " \t\r\n";
  const std::string text = element.GetText("points");
  std::vector<glm::dvec2> points;
  for (std::size_t at = text.find_first_not_of(kGaps); at != std::string::npos;) {
    const std::string_view pair = std::string_view(text).substr(at, text.find_first_of(kGaps, at) - at);
    const std::size_t comma = pair.find(',');
    const std::optional<double> x = ParseTiledNumber(pair.substr(0, comma));
    const std::optional<double> y = ParseTiledNumber(pair.substr(comma + 1));
    if (comma == std::string::npos || !x || !y ||
        std::max(std::abs(*x), std::abs(*y)) > TiledElement::kFurthest)
      element.Fail({"the ", element.name, " has ", Quote(pair), ", which is not a point"});
    points.emplace_back(*x, *y);
    at = text.find_first_not_of(kGaps, at + pair.size());
  }
  return points;
}

TiledObject::Text ReadTiledText(const TiledElement& element) {
  return {element.text,
          element.GetNumber("pixelsize", 16),
          element.GetColor("color").value_or(TiledObject::Text{}.color),
          element.GetFlag("wrap", false),
          {0.5 * (element.GetChoice("halign", {"left", "center", "right", "justify"}) % 3),
           0.5 * element.GetChoice("valign", {"top", "center", "bottom"})}};
}

/// An isometric map measures objects along its own axes, in units of which a cell's height is one cell.
void ProjectObject(TiledObject& object, const TiledMap& map) {
  const auto project = [&map](glm::dvec2 point) {
    return glm::dvec2((point.x - point.y) * map.grid.cellSize.x / map.grid.cellSize.y, point.x + point.y) /
           2.0;
  };
  object.center = map.gridOrigin + project(object.center);
  if (object.shape == TiledShape::Tile || object.shape == TiledShape::Text) return;
  if (object.shape != TiledShape::Polyline) object.points = GetTiledOutline(object);
  const glm::dvec2 middle = project(0.5 * object.size);
  for (glm::dvec2& point : object.points) point = project(point) - middle;
  object.center += TurnClockwise(middle, object.rotation);
  object.size = {project({object.size.x, -object.size.y}).x, project(object.size).y};
}

}  // namespace

glm::dvec2 TurnClockwise(glm::dvec2 point, double degrees) {
  const SineCosine turn = SinCos(static_cast<float>(degrees));
  return {turn.cosine * point.x - turn.sine * point.y, turn.sine * point.x + turn.cosine * point.y};
}

TiledObject ReadTiledShape(const TiledElement& element) {
  TiledObject object{.id = element.GetID("id"),
                     .name = element.GetText("name"),
                     .className = GetTiledClass(element),
                     .center = {element.GetNumber("x", 0), element.GetNumber("y", 0)},
                     .size = {element.GetNumber("width", 0), element.GetNumber("height", 0)},
                     .rotation = element.GetNumber("rotation", 0),
                     .tile = element.GetID("gid"),
                     .isVisible = element.GetFlag("visible", true),
                     .line = element.line};
  if (object.size.x < 0.0 || object.size.y < 0.0) element.Fail({"the object's size is negative"});
  if (object.size == glm::dvec2(0.0)) object.shape = TiledShape::Point;
  for (const TiledElement& child : element.children) {
    if (child.name == "ellipse" && object.shape == TiledShape::Rectangle) object.shape = TiledShape::Ellipse;
    if (child.name == "point") object.shape = TiledShape::Point;
    if (child.name == "polygon" || child.name == "polyline") {
      object.shape = child.name == "polygon" ? TiledShape::Polygon : TiledShape::Polyline;
      object.points = ParseTiledPoints(child);
    }
    if (child.name == "text") {
      object.shape = TiledShape::Text;
      object.text = ReadTiledText(child);
    }
  }
  if (object.shape >= TiledShape::Point && object.shape <= TiledShape::Polyline) object.size = {};
  if ((object.tile & kTileNumberBits) != 0) object.shape = TiledShape::Tile;
  return object;
}

std::vector<glm::dvec2> GetTiledOutline(const TiledObject& object) {
  if (object.shape == TiledShape::Polygon) return object.points;
  if (object.shape == TiledShape::Rectangle)
    return {{0, 0}, {object.size.x, 0}, object.size, {0, object.size.y}};
  constexpr int kEllipseSides = 16;
  std::vector<glm::dvec2> points;
  for (int i = 0; i < kEllipseSides && object.shape == TiledShape::Ellipse; ++i)
    points.push_back(0.5 * object.size * (1.0 + TurnClockwise({1, 0}, 360.0 * i / kEllipseSides)));
  return points;
}

/// An object's own attributes come first, so they are the ones found. Its own shape comes last, and so wins.
TiledElement TiledReader::ApplyTemplate(const TiledElement& element, TiledProperties& properties) {
  const TiledElement& file = Open(element, element.GetText("template"), "template");
  const TiledElement* model = file.FindChild("object");
  if (model == nullptr) file.Fail({"the template has no object"});
  ReadTiledProperties(*model, properties);
  for (auto& [name, property] : properties) property.line = element.line;
  TiledElement merged = element;
  merged.children.insert(merged.children.begin(), model->children.begin(), model->children.end());

  const TiledElement* reference = file.FindChild("tileset");
  if (reference != nullptr && model->Find("gid") != nullptr) {
    const std::string path = reference->Resolve(reference->GetText("source"));
    const auto known = std::ranges::find(m_notes, path, &TilesetNotes::path);
    const auto index = static_cast<std::size_t>(known - m_notes.begin());
    if (known == m_notes.end()) AddTilesetAfterRest(*reference);
    const TileID tile = model->GetID("gid") - reference->GetID("firstgid") + m_map.tilesets[index].firstGID;
    merged.attributes.emplace_back("gid", std::to_string(tile));
  }
  merged.attributes.insert(merged.attributes.end(), model->attributes.begin(), model->attributes.end());
  return merged;
}

void TiledReader::AddTilesetAfterRest(const TiledElement& reference) {
  std::uint64_t first = 1;
  for (const TilesetInfo& tileset : m_map.tilesets) {
    first = std::max(first, tileset.firstGID + static_cast<std::uint64_t>(tileset.columns) *
                                                   static_cast<std::uint64_t>(tileset.rows));
    for (const TileInfo& tile : tileset.tiles)
      first = std::max(first, std::uint64_t{tileset.firstGID} + tile.id + 1);
  }
  if (first > kTileNumberBits) reference.Fail({"the map has no tile ids left for this tileset"});
  AddTileset(reference, static_cast<TileID>(first));
  m_catalog = GetCatalog();
}

glm::dvec2 TiledReader::ApplyTile(const TiledElement& element, TiledObject& object) const {
  const TileCatalog::Tile tile = m_catalog.Find(object.tile);
  if (!tile) {
    element.Fail({"the object has tile id ", std::to_string(object.tile & kTileNumberBits),
                  ", which is out of its tilesets' range"});
  }
  const TilesetNotes& notes = m_notes[static_cast<std::size_t>(tile.tileset - m_map.tilesets.data())];
  const auto note = notes.tiles.find((object.tile & kTileNumberBits) - tile.tileset->firstGID);
  if (note != notes.tiles.end()) {
    if (object.className.empty()) object.className = note->second.className;
    for (const auto& [name, property] : note->second.properties)
      object.properties.try_emplace(name, TiledProperty{property.type, property.value, element.line});
  }
  const glm::dvec2 natural(std::max(tile.sourceRect.z, 1.0f), std::max(tile.sourceRect.w, 1.0f));
  if (object.size.x == 0.0 || object.size.y == 0.0) object.size = natural;
  const glm::dvec2 usual(m_map.grid.layout == TileGrid::Layout::Isometric ? 0.5 : 0.0, 1.0);
  return (notes.anchor.value_or(usual) - glm::dvec2(tile.tileset->offset) / natural) * object.size;
}

void TiledReader::ReadObjects(const TiledElement& group, TiledLayer& layer) {
  layer.kind = TiledLayer::Kind::Objects;
  const bool isSorted = group.GetChoice("draworder", {"topdown", "index"}) == 0;
  std::multimap<double, TiledObject> byDepth;
  for (const TiledElement& element : group.children) {
    if (element.name != "object") continue;
    TiledProperties properties;
    TiledObject object =
        ReadTiledShape(element.Find("template") != nullptr ? ApplyTemplate(element, properties) : element);
    ReadTiledProperties(element, properties);
    object.properties = std::move(properties);

    const double depth = isSorted ? object.center.y : 0.0;
    const bool isIsometric = m_map.grid.layout == TileGrid::Layout::Isometric;
    const glm::dvec2 anchor = object.shape == TiledShape::Tile ? ApplyTile(element, object) : glm::dvec2(0.0);
    if (isIsometric) ProjectObject(object, m_map);
    if (!isIsometric || object.shape >= TiledShape::Tile)
      object.center += TurnClockwise(0.5 * object.size - anchor, object.rotation);
    if (!isIsometric && object.shape == TiledShape::Ellipse && object.size.x != object.size.y) {
      object.points = GetTiledOutline(object);
      for (glm::dvec2& point : object.points) point -= 0.5 * object.size;
    }
    object.center += layer.offset;
    byDepth.emplace(depth, std::move(object));
  }
  for (auto& [depth, object] : byDepth) layer.objects.push_back(std::move(object));
}

}  // namespace tumbler::detail
