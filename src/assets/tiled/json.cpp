
#include "element.hpp"

#include "reflect/shared/json_document.hpp"

namespace tumbler::detail {
namespace {

bool IsContainer(const JsonNode& node) {
  return node.type == JsonType::Array || node.type == JsonType::Object;
}

std::string GetMemberText(const JsonNode& object, std::string_view key) {
  const JsonNode* member = object.type == JsonType::Object ? object.Find(key) : nullptr;
  return member != nullptr ? std::string(member->GetText()) : std::string();
}

TiledElement& AddChild(TiledElement& parent, std::string name, const JsonNode& node) {
  return parent.children.emplace_back(TiledElement{parent.file, node.line, std::move(name)});
}

/// Gives `child` one of its parent's attributes, under the name that TMX has for it.
void HandDown(const JsonNode& parent, std::string_view key, TiledElement& child, std::string_view name) {
  if (parent.Find(key) != nullptr) child.attributes.emplace_back(name, GetMemberText(parent, key));
}

void AddProperty(TiledElement& list, std::string_view name, std::string type, const JsonNode& value) {
  TiledElement& property = AddChild(list, "property", value);
  if (type.empty())
    type = value.type == JsonType::Bool ? "bool" : value.type == JsonType::Number ? "float" : "string";
  property.attributes = {{"name", std::string(name)},
                         {"type", value.type == JsonType::Object ? "class" : std::move(type)},
                         {"value", std::string(value.GetText())}};
  if (value.type != JsonType::Object) return;
  TiledElement& members = AddChild(property, "properties", value);
  for (const JsonNode& member : value) AddProperty(members, member.GetKey(), {}, member);
}

/// Before Tiled 1.2 they were an object of names and values.
void AddProperties(TiledElement& owner, const JsonNode& node) {
  TiledElement& list = AddChild(owner, "properties", node);
  for (const JsonNode& entry : node) {
    const JsonNode* value = entry.type == JsonType::Object ? entry.Find("value") : nullptr;
    if (node.type == JsonType::Object) {
      AddProperty(list, entry.GetKey(), {}, entry);
    } else if (value != nullptr) {
      AddProperty(list, GetMemberText(entry, "name"), GetMemberText(entry, "type"), *value);
    }
  }
}

void SetCells(TiledElement& element, const JsonNode& data) {
  element.text = data.GetText();
  for (const JsonNode& cell : data)
    element.text.append(IsContainer(cell) ? cell.Describe() : cell.GetText()).append(",");
}

void CopyObject(const JsonNode& node, TiledElement& element);

void AddLayerData(const JsonNode& layer, const JsonNode& member, TiledElement& element) {
  TiledElement& data = AddChild(element, "data", member);
  HandDown(layer, "encoding", data, "encoding");
  HandDown(layer, "compression", data, "compression");
  data.attributes.emplace_back("encoding", "csv");
  if (member.GetKey() == "data") return SetCells(data, member);
  for (const JsonNode& chunk : member) CopyObject(chunk, AddChild(data, "chunk", chunk));
}

void AddList(const JsonNode& list, TiledElement& element) {
  const std::string_view key = list.GetKey();
  TiledElement& parent = key == "animation" ? AddChild(element, "animation", list) : element;
  for (const JsonNode& entry : list) {
    std::string name(key == "animation" ? "frame" : key.substr(0, key.size() - 1));
    if (key == "layers" && GetMemberText(entry, "type") != "tilelayer") name = GetMemberText(entry, "type");
    if (name.empty()) AddChild(parent, name, entry).Fail({"the layer has no type"});
    TiledElement& child = AddChild(parent, name, entry);
    CopyObject(entry, child);
    if (list.type == JsonType::Object) child.attributes.emplace_back("id", entry.GetKey());
  }
}

void CopyMember(const JsonNode& node, const JsonNode& member, TiledElement& element) {
  const std::string key(member.GetKey());
  if (key == "properties") return AddProperties(element, member);
  if (key == "data" && element.name == "chunk") return SetCells(element, member);
  if (key == "data" || key == "chunks") return AddLayerData(node, member, element);
  if (key == "layers" || key == "tilesets" || key == "tiles" || key == "objects" || key == "animation")
    return AddList(member, element);
  if (key == "image") {
    TiledElement& image = AddChild(element, key, member);
    HandDown(node, "image", image, "source");
    HandDown(node, "imagewidth", image, "width");
    HandDown(node, "imageheight", image, "height");
    HandDown(node, "transparentcolor", image, "trans");
  } else if (key == "polygon" || key == "polyline") {
    std::string points;
    for (const JsonNode& point : member)
      points.append(GetMemberText(point, "x")).append(",").append(GetMemberText(point, "y")).append(" ");
    AddChild(element, key, member).attributes = {{"points", points}};
  } else if (key == "ellipse" || key == "point") {
    if (member.GetText() == "true") AddChild(element, key, member);
  } else if (member.type == JsonType::Object) {
    TiledElement& child = AddChild(element, key, member);
    CopyObject(member, child);
    child.text = child.GetText("text");
  } else if (!IsContainer(member) && member.type != JsonType::Null) {
    element.attributes.emplace_back(key, member.GetText());
  }
}

void CopyObject(const JsonNode& node, TiledElement& element) {
  if (node.type != JsonType::Object)
    element.Fail({"the ", element.name, " must be an object, not ", node.Describe()});
  for (const JsonNode& member : node) CopyMember(node, member, element);
}

}  // namespace

void ParseTiledJson(std::string_view bytes, TiledElement& root) {
  const JsonDocument document(std::string(bytes), *root.file, SceneLimits{}, 0);
  const JsonNode& node = document.GetRoot();
  root.line = node.line;
  root.name = "file";
  CopyObject(node, root);
  root.name = root.GetText("type", node.Find("layers") != nullptr ? "map" : "tileset");
}

}  // namespace tumbler::detail
