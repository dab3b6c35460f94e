#include <tumbler/reflect/scene_file.hpp>

#include <cmath>
#include <nlohmann/json.hpp>

#include "number_range.hpp"
#include "value_writer.hpp"

namespace tumbler {
namespace {

using OrderedJson = nlohmann::ordered_json;

// Registered types and the format's own parts share "definitions"; the dash keeps C++ names from clashing.
constexpr const char* kEntity = "scene-entity";
constexpr const char* kReference = "scene-reference";

/// Escapes the name as a JSON pointer inside a URI.
OrderedJson RefTo(std::string_view name) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string pointer = "#/definitions/";
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '~' || c == '/') {
      pointer += c == '~' ? "~0" : "~1";
    } else if (byte <= ' ' || byte > 'z' ||
               std::string_view("\"#%<>[\\]^`").find(c) != std::string_view::npos) {
      pointer += {'%', kHex[byte / 16U], kHex[byte % 16U]};
    } else {
      pointer += c;
    }
  }
  return {{"$ref", pointer}};
}

OrderedJson OfType(const char* type) { return {{"type", type}}; }
OrderedJson ArrayOf(const OrderedJson& item) { return {{"type", "array"}, {"items", item}}; }
OrderedJson MapOf(const OrderedJson& value) { return {{"type", "object"}, {"additionalProperties", value}}; }
OrderedJson Either(const OrderedJson& a, const OrderedJson& b) {
  return {{"anyOf", OrderedJson::array({a, b})}};
}
OrderedJson ObjectOf(const OrderedJson& properties) {
  return {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

/// Draft 7 ignores whatever stands beside "$ref".
OrderedJson Annotate(OrderedJson schema, const char* key, OrderedJson value) {
  if (schema.contains("$ref")) schema = {{"allOf", OrderedJson::array({schema})}};
  schema[key] = std::move(value);
  return schema;
}

OrderedJson Described(OrderedJson schema, const std::string& text) {
  return text.empty() ? schema : Annotate(std::move(schema), "description", text);
}

OrderedJson DescribeNumber(const ValueType& type, const FieldInfo* field) {
  const bool isFloat = type.kind == ValueKind::Float;
  const auto bound = [](double number) {
    const bool isWhole = number == std::floor(number) && std::abs(number) < 0x1p53;
    return isWhole ? OrderedJson(static_cast<std::int64_t>(number)) : OrderedJson(number);
  };
  const NumberRange range = detail::GetRange(type, field);
  OrderedJson schema = OfType(isFloat ? "number" : "integer");
  if (std::isfinite(range.min)) schema[range.excludesMin ? "exclusiveMinimum" : "minimum"] = bound(range.min);
  if (std::isfinite(range.max)) schema["maximum"] = bound(range.max);
  return schema;
}

OrderedJson DescribeUse(const ValueType& type, const FieldInfo* field) {
  switch (type.kind) {
    case ValueKind::Bool:
      return OfType("boolean");
    case ValueKind::String:
      return OfType("string");
    case ValueKind::Entity:
      return RefTo(kReference);
    case ValueKind::Enum:
    case ValueKind::Struct:
      return RefTo(type.name);
    case ValueKind::Array: {
      OrderedJson schema = ArrayOf(DescribeUse(*type.element, field));
      schema["minItems"] = type.count;
      schema["maxItems"] = type.count;
      return schema;
    }
    case ValueKind::List:
      return ArrayOf(DescribeUse(*type.element, field));
    case ValueKind::Optional:
      return Either(DescribeUse(*type.element, field), OfType("null"));
    case ValueKind::Map:
      return MapOf(DescribeUse(*type.element, field));
    default:
      return DescribeNumber(type, field);
  }
}

/// The names, for completion, or any spelling of them that differs only in case.
OrderedJson DescribeEnum(const ValueType& type) {
  OrderedJson names = OrderedJson::array();
  std::string pattern;
  for (const Enumerator& enumerator : type.enumerators) {
    names.push_back(enumerator.name);
    if (!pattern.empty()) pattern += '|';
    for (const char c : enumerator.name) {
      const auto lower = static_cast<char>(c | 0x20);
      if (lower >= 'a' && lower <= 'z') {
        pattern += {'[', static_cast<char>(lower - 0x20), lower, ']'};
        continue;
      }
      if (std::string_view("^$\\.*+?()[]{}|").find(c) != std::string_view::npos) pattern += '\\';
      pattern += c;
    }
  }
  return Either({{"enum", names}}, {{"type", "string"}, {"pattern", "^(" + pattern + ")$"}});
}

/// Absent for a default that a scene could not state, such as infinity.
std::optional<OrderedJson> GetDefault(const Schema& schema, const FieldInfo& field, const void* defaults) {
  if (!field.assetKind.empty()) return std::nullopt;
  std::string text;
  const std::filesystem::path noFolder;
  const detail::ValueWriter writer(text, schema, noFolder, [](EntityID) { return nullptr; });
  try {
    writer.Write(*field.type, field.In(defaults), detail::ValuePath::Root({}).Field(field));
  } catch (const Error&) {
    return std::nullopt;
  }
  return OrderedJson::parse(text);
}

OrderedJson DescribeStruct(const Schema& schema, const ValueType& type) {
  const AnyValue defaults = type.make();
  OrderedJson properties = OrderedJson::object();
  OrderedJson alternatives = OrderedJson::array();
  for (const FieldInfo& field : type.fields) {
    if (field.isAlternative) {
      const ValueType& kind = *field.type->element;
      properties[field.name] = Described(DescribeUse(kind, nullptr), kind.description);
      alternatives.push_back({{"required", OrderedJson::array({field.name})}});
      continue;
    }
    OrderedJson property = Described(DescribeUse(*field.type, &field), field.description);
    if (auto value = GetDefault(schema, field, defaults.GetData())) {
      property = Annotate(std::move(property), "default", std::move(*value));
    }
    properties[field.name] = std::move(property);
  }
  OrderedJson result = ObjectOf(properties);
  if (!alternatives.empty()) result["oneOf"] = std::move(alternatives);
  if (type.hasShorthand && !type.fields.empty())
    result = Either(result, DescribeUse(*type.fields.front().type, type.fields.data()));
  result = Described(std::move(result), type.description);
  result["x-version"] = type.version;
  return result;
}

/// Null takes away what a prefab or an include gave.
OrderedJson DescribeValues(const Schema& schema, TypeRole role) {
  OrderedJson properties = OrderedJson::object();
  for (const ValueType* type : schema.GetTypes(role)) {
    properties[type->name] = Either(RefTo(type->name), OfType("null"));
  }
  return ObjectOf(properties);
}

OrderedJson DescribeEntity(const Schema& schema) {
  OrderedJson properties = {
      {"name", Described(OfType("string"), "Adds a NameComponent. References may use it.")},
      {"id", Described(Either(OfType("string"), OfType("number")), "A unique label for references.")},
      {"prefab", Described(OfType("string"), "The prefab to start from.")},
      {"parent", Described(RefTo(kReference), "The entity that this one is placed relative to.")},
      {"components", DescribeValues(schema, TypeRole::Component)},
      {"children", Described(ArrayOf(RefTo(kEntity)), "Entities whose parent this one is.")},
      {"members",
       Described(ArrayOf(RefTo(kEntity)), "A prefab's further entities, not attached to its root.")}};
  for (const auto& key : schema.GetEntityKeys()) properties[key.name] = DescribeUse(*key.type, nullptr);
  return ObjectOf(properties);
}

}  // namespace

std::string MakeJsonSchema(const Schema& schema) {
  schema.Verify();
  OrderedJson properties = {{"$schema", OfType("string")},
                            {"version", {{"const", kSceneVersion}}},
                            {"include", Described(Either(ArrayOf(OfType("string")), OfType("string")),
                                                  "Scene files to load first.")},
                            {"resources", DescribeValues(schema, TypeRole::Resource)},
                            {"prefabs", MapOf(RefTo(kEntity))},
                            {"entities", ArrayOf(RefTo(kEntity))}};
  for (const auto& key : schema.GetSceneKeys()) properties[key.name] = DescribeUse(*key.type, nullptr);

  OrderedJson definitions = {
      {kEntity, DescribeEntity(schema)},
      {kReference,
       Described({{"type", OrderedJson::array({"string", "number", "null"})}}, "An entity's name or id.")}};
  for (const TypeRole role : {TypeRole::Component, TypeRole::Resource, TypeRole::Event, TypeRole::Value}) {
    for (const ValueType* type : schema.GetTypes(role)) {
      definitions[type->name] =
          type->kind == ValueKind::Enum ? DescribeEnum(*type) : DescribeStruct(schema, *type);
    }
  }

  OrderedJson root = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Tumbler scene"}};
  // Visual Studio Code reads these two.
  root["allowComments"] = root["allowTrailingCommas"] = true;
  root.update(ObjectOf(properties));
  root["definitions"] = std::move(definitions);
  return root.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

}  // namespace tumbler
