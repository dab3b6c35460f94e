#include "tiled_properties.hpp"

#include <algorithm>
#include <charconv>

#include <tumbler/reflect/schema.hpp>
#include <tumbler/scene/math.hpp>

#include "reflect/shared/json_document.hpp"
#include "reflect/shared/location.hpp"

namespace tumbler::detail {
namespace {

using PropertyType = TiledProperty::Type;

/// The reader has checked its form.
glm::vec4 ParsePropertyColor(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  std::uint32_t bits = 0;
  std::from_chars(text.data(), text.data() + text.size(), bits, 16);
  return glm::vec4(bits >> 16 & 255, bits >> 8 & 255, bits & 255, text.size() == 8 ? bits >> 24 : 255) /
         255.0f;
}

void CopyJson(const JsonNode& node, SceneDraft& draft) {
  if (node.type == JsonType::String) return draft.Set(node.GetText());
  draft.SetJson(node.type == JsonType::Array    ? "[]"
                : node.type == JsonType::Object ? "{}"
                                                : std::string(node.GetText()));
  for (const JsonNode& child : node)
    CopyJson(child, node.type == JsonType::Array ? draft.Append() : draft[child.GetKey()]);
}

void SetObjectReference(const SceneImport& source, const TiledProperty& property,
                        const std::set<std::string>& objects, SceneDraft& draft) {
  // Tiled keeps the id when the object is deleted.
  objects.contains(property.value) ? draft.Set(NameTiledObject(source, property.value))
                                   : draft.SetJson("null");
}

/// `type` is null where the Schema has no such field, which loading then reports.
void SetFromProperty(const SceneImport& source, const TiledProperty& property, const ValueType* type,
                     SceneDraft& draft) {
  if (property.type == PropertyType::Number || property.type == PropertyType::Bool)
    return draft.SetJson(property.value);
  while (type != nullptr && type->kind == ValueKind::Optional) type = type->element;
  if (property.type == PropertyType::Color) {
    const glm::vec4 color = ToLinearColor(ParsePropertyColor(property.value));
    return type != nullptr && type->count == 3 ? draft.Set(glm::vec3(color)) : draft.Set(color);
  }
  const bool isText = type == nullptr || type->kind == ValueKind::String || type->kind == ValueKind::Enum ||
                      type->kind == ValueKind::Entity || type->names != nullptr;
  if (isText || property.type == PropertyType::File) return draft.Set(property.value);
  try {
    CopyJson(JsonDocument(property.value, "the text", SceneLimits{}, 0).GetRoot(), draft);
  } catch (const Error& error) {
    FailAt(source.path, property.line,
           std::string("the property sets a field from JSON, but ") + error.what());
  }
}

}  // namespace

glm::vec4 ToLinearColor(const glm::vec4& srgb) {
  glm::vec4 linear = srgb;
  for (int i = 0; i < 3; ++i) {
    if (srgb[i] < 1.0f)
      linear[i] = srgb[i] <= 0.04045f ? srgb[i] / 12.92f : Pow((srgb[i] + 0.055f) / 1.055f, 2.4f);
  }
  return linear;
}

std::string NameTiledObject(const SceneImport& source, std::string_view id) {
  return source.path.substr(source.path.rfind('/') + 1).append("#").append(id);
}

std::optional<bool> FindTiledFlag(const TiledProperties& properties, std::string_view name) {
  const auto found = properties.find(name);
  if (found == properties.end() || (found->second.value != "true" && found->second.value != "false"))
    return std::nullopt;
  return found->second.value == "true";
}

std::optional<double> FindTiledNumber(const TiledProperties& properties, std::string_view name) {
  const auto found = properties.find(name);
  if (found == properties.end()) return std::nullopt;
  const std::string& text = found->second.value;
  double number = 0.0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

void ApplyTiledProperties(const SceneImport& source, const TiledProperties& properties,
                          const std::set<std::string>& objects, SceneDraft& components) {
  constexpr std::ptrdiff_t kMostDots = 32;
  for (const auto& [name, property] : properties) {
    std::string_view rest = name;
    const auto takeWord = [&rest] {
      const std::string_view word = rest.substr(0, rest.find('.'));
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
      return word;
    };
    const ValueType* type = source.schema.Find(takeWord());
    if (type == nullptr || type->role != TypeRole::Component || rest.empty() ||
        std::ranges::count(name, '.') > kMostDots) {
      SceneDraft& kept = components["MapPropertiesComponent"];
      if (property.type == PropertyType::Object) {
        SetObjectReference(source, property, objects, kept["objects"][name]);
      } else if (property.type == PropertyType::Number) {
        kept["numbers"][name].SetJson(property.value);
      } else if (property.type == PropertyType::Bool) {
        kept["numbers"][name].Set(property.value == "true" ? 1 : 0);
      } else {
        kept["texts"][name].Set(property.value);
      }
      continue;
    }

    SceneDraft* draft = &components[type->name];
    while (!rest.empty()) {
      const std::string_view word = takeWord();
      draft = &(*draft)[word].SetLine(property.line);
      const FieldInfo* field = type != nullptr ? type->FindField(word) : nullptr;
      type = field != nullptr                                  ? field->type
             : type != nullptr && type->kind == ValueKind::Map ? type->element
                                                               : nullptr;
    }
    property.type == PropertyType::Object ? SetObjectReference(source, property, objects, *draft)
                                          : SetFromProperty(source, property, type, *draft);
  }
}

}  // namespace tumbler::detail
