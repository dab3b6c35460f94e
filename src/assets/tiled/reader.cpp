#include "reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <tumbler/assets/image.hpp>
#include <tumbler/ecs/error.hpp>

#include "reflect/shared/text.hpp"

namespace tumbler {
namespace {

bool HasJsonKey(std::string_view text, std::string_view quotedKey) {
  for (std::size_t at = text.find(quotedKey); at != std::string_view::npos;
       at = text.find(quotedKey, at + 1)) {
    const std::size_t next = text.find_first_not_of(" \t\r\n", at + quotedKey.size());
    if (next != std::string_view::npos && text[next] == ':') return true;
  }
  return false;
}

}  // namespace

bool IsTiledMap(std::string_view path, std::string_view bytes) {
  constexpr std::array<std::string_view, 7> kEndings = {".tmx",    ".tmj",    ".tsx",    ".tsj",
                                                        ".tmx.gz", ".tmj.gz", ".json.gz"};
  const auto isEnding = [path](std::string_view ending) {
    return detail::EqualIgnoringCase(path.substr(path.size() - std::min(path.size(), ending.size())), ending);
  };
  return std::ranges::any_of(kEndings, isEnding) ||
         (HasJsonKey(bytes, "\"tilewidth\"") && !HasJsonKey(bytes, "\"components\""));
}

TiledMap ReadTiledMap(std::string_view bytes, const std::string& path,
                      const std::function<std::string(const std::string&)>& read) {
  return detail::TiledReader(read).Read(detail::ParseTiledFile(bytes, path));
}

namespace detail {

TiledMap TiledReader::Read(const TiledElement& root) {
  if (root.name != "map") root.Fail({"the file holds a ", Quote(root.name), ", and not a Tiled map"});
  ReadGrid(root);
  m_isInfinite = root.GetFlag("infinite", false);
  ReadTiledProperties(root, m_map.properties);
  for (const TiledElement& child : root.children) {
    if (child.name == "tileset")
      AddTileset(child, static_cast<TileID>(child.GetInt("firstgid", 1, static_cast<int>(kTileNumberBits))));
  }
  m_catalog = GetCatalog();
  ReadLayers(root, {});
  return std::move(m_map);
}

const TiledElement& TiledReader::Open(const TiledElement& from, std::string_view written,
                                      std::string_view kind) {
  const std::string path = from.Resolve(written);
  auto found = m_files.find(path);
  if (found == m_files.end()) {
    std::string bytes;
    try {
      bytes = m_read(path);
    } catch (const Error& error) {
      from.Fail({"the ", kind, " ", Quote(written), " cannot be read: ", error.what()});
    }
    found = m_files.emplace(path, ParseTiledFile(bytes, path)).first;
    m_map.otherFiles.push_back(path);
  }
  if (found->second.name != kind)
    from.Fail({Quote(written), " holds a ", Quote(found->second.name), ", and not a ", kind});
  return found->second;
}

void TiledReader::ReadGrid(const TiledElement& root) {
  constexpr int kLargest = Image::kMaxSide;
  TileGrid& grid = m_map.grid;
  grid.layout = static_cast<TileGrid::Layout>(
      root.GetChoice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal"}));
  grid.cellSize = {root.GetInt("tilewidth", 1, kLargest), root.GetInt("tileheight", 1, kLargest)};
  grid.staggerAxis = root.GetChoice("staggeraxis", {"y", "x"}) == 0 ? TileGrid::Axis::Y : TileGrid::Axis::X;
  grid.staggerEven = root.GetChoice("staggerindex", {"odd", "even"}) == 1;
  grid.hexSide = root.GetInt("hexsidelength", 0, kLargest, 0);
  if (grid.layout == TileGrid::Layout::Isometric)
    m_map.gridOrigin.x = 0.5 * root.GetNumber("height", 0) * grid.cellSize.x;
  const int order = root.GetChoice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
  m_map.paintsUp = order % 2 == 1;
  m_map.paintsLeft = order >= 2;
  m_map.parallaxOrigin = {root.GetNumber("parallaxoriginx", 0), root.GetNumber("parallaxoriginy", 0)};
  m_map.backgroundColor = root.GetColor("backgroundcolor");
}

void TiledReader::ReadLayers(const TiledElement& parent, const TiledLayer& group) {
  for (const TiledElement& element : parent.children) {
    const std::string& kind = element.name;
    if (kind != "layer" && kind != "objectgroup" && kind != "imagelayer" && kind != "group") continue;
    TiledLayer layer = group;
    layer.name = element.GetText("name");
    layer.className = element.GetText("class");
    layer.line = element.line;
    layer.offset += glm::dvec2(element.GetNumber("offsetx", 0), element.GetNumber("offsety", 0));
    layer.parallax *= glm::dvec2(element.GetNumber("parallaxx", 1), element.GetNumber("parallaxy", 1));
    layer.tint *= element.GetColor("tintcolor").value_or(glm::vec4(1.0f));
    layer.tint.a *= static_cast<float>(std::clamp(element.GetNumber("opacity", 1), 0.0, 1.0));
    layer.isVisible = element.GetFlag("visible", true) && group.isVisible;
    ReadTiledProperties(element, layer.properties);
    if (kind == "group") {
      ReadLayers(element, layer);
      continue;
    }
    if (kind == "layer") ReadCells(element, layer);
    if (kind == "objectgroup") ReadObjects(element, layer);
    if (kind == "imagelayer") ReadImageLayer(element, layer);
    m_map.layers.push_back(std::move(layer));
  }
}

void TiledReader::ReadImageLayer(const TiledElement& element, TiledLayer& layer) const {
  layer.kind = TiledLayer::Kind::Image;
  const TiledElement* image = element.FindChild("image");
  if (image == nullptr || image->GetText("source").empty()) return;
  layer.offset += glm::dvec2(element.GetNumber("x", 0), element.GetNumber("y", 0));
  layer.imagePath = image->Resolve(image->GetText("source"));
  layer.imageSize = GetImageSize(*image);
  layer.transparentColor = GetTiledColorKey(*image);
  layer.repeatsX = element.GetFlag("repeatx", false);
  layer.repeatsY = element.GetFlag("repeaty", false);
}

void ReadTiledProperties(const TiledElement& owner, TiledProperties& properties, const std::string& prefix) {
  using Type = TiledProperty::Type;
  const TiledElement* list = owner.FindChild("properties");
  if (list == nullptr) return;
  for (const TiledElement& element : list->children) {
    const std::string name = prefix + element.GetText("name");
    const std::string type = element.GetText("type");
    TiledProperty property{Type::Text, element.GetText("value", element.text), element.line};
    if (type == "class") {
      ReadTiledProperties(element, properties, name + ".");
      continue;
    }
    if (type == "int" || type == "float") {
      property.type = Type::Number;
      const std::optional<double> number = ParseTiledNumber(property.value);
      if (!number)
        element.Fail({"the property ", Quote(name), " must be a number, not ", Quote(property.value)});
      property.value.clear();
      type == "int" && std::abs(*number) < 1e15
          ? AppendNumber(property.value, static_cast<std::int64_t>(*number))
          : AppendNumber(property.value, *number);
    }
    if (type == "bool")
      property = {Type::Bool, element.GetFlag("value", false) ? "true" : "false", element.line};
    if (type == "color" && element.GetColor("value")) property.type = Type::Color;
    if (type == "file") property = {Type::File, element.Resolve(property.value), element.line};
    if (type == "object") property = {Type::Object, std::to_string(element.GetID("value")), element.line};
    properties[name] = std::move(property);
  }
}

}  // namespace detail
}  // namespace tumbler
