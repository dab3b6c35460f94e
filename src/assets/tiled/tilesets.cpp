#include <glm/common.hpp>

#include <tumbler/assets/image.hpp>
#include <tumbler/ecs/error.hpp>

#include "reader.hpp"
#include "reflect/shared/text.hpp"

namespace tumbler::detail {
namespace {

constexpr int kLargestTiledSide = Image::kMaxSide;

std::string GetImagePath(const TiledElement& image) {
  if (image.GetText("source").empty()) image.Fail({"the image has no source; save it as a file of its own"});
  return image.Resolve(image.GetText("source"));
}

std::optional<glm::dvec2> GetObjectAnchor(const TiledElement& tileset) {
  const int choice =
      tileset.GetChoice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                            "right", "bottomleft", "bottom", "bottomright"});
  if (choice == 0) return std::nullopt;
  return 0.5 * glm::dvec2(glm::ivec2((choice - 1) % 3, (choice - 1) / 3));
}

void ReadTileShapes(const TiledElement& group, TileInfo& tile) {
  for (const TiledElement& element : group.children) {
    if (element.name != "object") continue;
    const TiledObject object = ReadTiledShape(element);
    const std::vector<glm::dvec2> outline = GetTiledOutline(object);
    if (outline.size() < 3) continue;
    std::vector<glm::vec2>& shape = tile.shapes.emplace_back();
    for (const glm::dvec2& point : outline)
      shape.emplace_back(object.center + TurnClockwise(point, object.rotation));
  }
}

}  // namespace

std::optional<glm::ivec3> GetTiledColorKey(const TiledElement& image) {
  const std::optional<glm::vec4> color = image.GetColor("trans");
  if (!color) return std::nullopt;
  return glm::ivec3(glm::round(*color * 255.0f));
}

glm::ivec2 TiledReader::GetImageSize(const TiledElement& image) const {
  const glm::ivec2 size(image.GetInt("width", 0, kLargestTiledSide, 0),
                        image.GetInt("height", 0, kLargestTiledSide, 0));
  if (size.x > 0 && size.y > 0) return size;
  const std::string path = GetImagePath(image);
  try {
    const Image picture = DecodeImage(m_read(path));
    return {picture.width, picture.height};
  } catch (const Error& error) {
    image.Fail({"the image ", Quote(image.GetText("source")), " cannot be read: ", error.what()});
  }
}

void TiledReader::AddTileset(const TiledElement& reference, TileID firstGID) {
  const std::string source = reference.GetText("source");
  const TiledElement& element = source.empty() ? reference : Open(reference, source, "tileset");
  TilesetNotes notes{reference.Resolve(source), GetObjectAnchor(element)};
  TilesetInfo tileset{.tileWidth = std::max(element.GetInt("tilewidth", 0, kLargestTiledSide), 1),
                      .tileHeight = std::max(element.GetInt("tileheight", 0, kLargestTiledSide), 1),
                      .spacing = element.GetInt("spacing", 0, kLargestTiledSide, 0),
                      .margin = element.GetInt("margin", 0, kLargestTiledSide, 0),
                      .firstGID = firstGID};
  if (const TiledElement* offset = element.FindChild("tileoffset"))
    tileset.offset = {offset->GetNumber("x", 0), offset->GetNumber("y", 0)};
  if (element.GetChoice("tilerendersize", {"tile", "grid"}) == 1) {
    const bool stretches = element.GetChoice("fillmode", {"stretch", "preserve-aspect-fit"}) == 0;
    tileset.fit = stretches ? TilesetInfo::Fit::Stretch : TilesetInfo::Fit::KeepAspect;
  }
  if (const TiledElement* image = element.FindChild("image")) {
    tileset.texturePath = GetImagePath(*image);
    tileset.transparentColor = GetTiledColorKey(*image);
    const glm::ivec2 count = (GetImageSize(*image) - tileset.margin + tileset.spacing) /
                             (glm::ivec2(tileset.tileWidth, tileset.tileHeight) + tileset.spacing);
    if (count.x <= 0 || count.y <= 0) image->Fail({"the image is smaller than one tile"});
    tileset.columns = count.x;
    tileset.rows = count.y;
  }
  for (const TiledElement& child : element.children) {
    if (child.name == "tile") ReadTile(child, tileset, notes);
  }
  const TileCatalog catalog(std::span(&tileset, 1));
  for (const TileInfo& tile : tileset.tiles) {
    for (const TileFrame& frame : tile.frames) {
      if (frame.tile <= kTileNumberBits - firstGID && catalog.Find(firstGID + frame.tile)) continue;
      element.Fail({"tile ", std::to_string(tile.id), " has the frame ", std::to_string(frame.tile),
                    ", which is out of the tileset's range"});
    }
  }
  m_map.tilesets.push_back(std::move(tileset));
  m_notes.push_back(std::move(notes));
}

void TiledReader::ReadTile(const TiledElement& element, TilesetInfo& tileset, TilesetNotes& notes) const {
  TileInfo tile{element.GetID("id")};
  TilesetNotes::Tile& note = notes.tiles[tile.id];
  note.className = GetTiledClass(element);
  ReadTiledProperties(element, note.properties);
  if (const TiledElement* image = element.FindChild("image")) {
    tile.texturePath = GetImagePath(*image);
    const glm::ivec2 size = GetImageSize(*image);
    tile.sourceRect = {element.GetInt("x", 0, size.x, 0), element.GetInt("y", 0, size.y, 0),
                       element.GetInt("width", 0, size.x, size.x),
                       element.GetInt("height", 0, size.y, size.y)};
  }
  if (const TiledElement* group = element.FindChild("objectgroup")) ReadTileShapes(*group, tile);
  tile.solid = !tile.shapes.empty();
  for (const std::string_view name : {"collides", "solid"}) {
    if (const auto found = note.properties.find(name); found != note.properties.end())
      tile.solid = found->second.value == "true";
  }
  if (const TiledElement* animation = element.FindChild("animation")) {
    for (const TiledElement& frame : animation->children)
      tile.frames.push_back(
          {frame.GetID("tileid"), static_cast<float>(std::max(frame.GetNumber("duration", 0), 0.0) / 1000)});
  }
  if (tile.solid || !tile.frames.empty() || !tile.texturePath.empty())
    tileset.tiles.push_back(std::move(tile));
}

}  // namespace tumbler::detail
