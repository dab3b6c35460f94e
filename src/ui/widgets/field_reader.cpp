#include "field_reader.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "reflect/shared/suggest.hpp"

namespace tumbler::detail {
namespace {

std::string_view TrimStep(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Takes "name", ".name" or "[anything]" off the front of a path.
std::string_view TakeStep(std::string_view& path) {
  std::string_view step;
  if (path.starts_with('[')) {
    const std::size_t close = path.find(']');
    if (close == std::string_view::npos) Fail({"a [ has no ]"});
    step = path.substr(1, close - 1);
    path.remove_prefix(close + 1);
  } else {
    if (path.starts_with('.')) path.remove_prefix(1);
    step = path.substr(0, path.find_first_of(".["));
    path.remove_prefix(step.size());
  }
  path = TrimStep(path);
  if (TrimStep(step).empty()) Fail({"a name is missing"});
  return TrimStep(step);
}

bool IsSequence(const ValueType& type) {
  return type.kind == ValueKind::List || type.kind == ValueKind::Array;
}

std::size_t CountElements(const ValueType& type, const void* sequence) {
  return type.kind == ValueKind::Array ? type.count : type.sequence.size(sequence);
}

const void* GetElement(const ValueType& type, const void* sequence, std::size_t index) {
  const void* first = type.kind == ValueKind::Array ? sequence : type.sequence.data(sequence);
  return static_cast<const std::byte*>(first) + index * type.element->size;
}

/// Of lists, arrays or optionals.
FoundField ListElements(const FoundField& sequences) {
  FoundField elements{sequences.type->element, {}, sequences.field};
  for (const void* sequence : sequences.values) {
    for (std::size_t i = 0; i < CountElements(*sequences.type, sequence); ++i)
      elements.values.push_back(GetElement(*sequences.type, sequence, i));
  }
  return elements;
}

const FieldInfo& RequireField(const ValueType& type, std::string_view name) {
  if (const FieldInfo* field = type.FindField(name)) return *field;
  std::vector<std::string_view> names;
  names.reserve(type.fields.size());
  for (const FieldInfo& field : type.fields) names.emplace_back(field.name);
  Fail({type.name.empty() ? "an element" : type.name, " has no field \"", name, "\"",
        SuggestName(name, names)});
}

const ValueType& RequireType(const Schema& schema, std::string_view name, bool mayBeResource) {
  const ValueType* type = schema.Find(name);
  if (type != nullptr &&
      (type->role == TypeRole::Component || (mayBeResource && type->role == TypeRole::Resource)))
    return *type;
  std::vector<std::string_view> names;
  for (const TypeRole role : {TypeRole::Component, TypeRole::Resource}) {
    for (const ValueType* known : schema.GetTypes(role)) names.emplace_back(known->name);
    if (!mayBeResource) break;
  }
  Fail({"there is no component ", mayBeResource ? "or resource " : "", "\"", name, "\"",
        SuggestName(name, names)});
}

/// By "2", by "y", or by "item=bolt".
FoundField PickElements(const FoundField& from, std::string_view step) {
  if (const std::size_t sign = step.find('='); sign != std::string_view::npos) {
    FoundField all = ListElements(from);
    const FieldInfo& key = RequireField(*all.type, TrimStep(step.substr(0, sign)));
    std::string_view wanted = TrimStep(step.substr(sign + 1));
    if (wanted.size() >= 2 && (wanted[0] == '"' || wanted[0] == '\'') && wanted.back() == wanted[0])
      wanted = wanted.substr(1, wanted.size() - 2);
    if (key.type->kind == ValueKind::Enum) wanted = FindEnumeratorNamed(*key.type, wanted).name;
    std::erase_if(all.values,
                  [&](const void* element) { return LoadFieldText(*key.type, key.In(element)) != wanted; });
    return all;
  }
  const bool isArray = from.type->kind == ValueKind::Array;
  std::size_t index =
      isArray && step.size() == 1 ? std::string_view("xyzw").find(step) : std::string_view::npos;
  if (index == std::string_view::npos) {
    const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
    if (error != std::errc() || end != step.data() + step.size())
      Fail({"\"", step, "\" picks nothing from a list; write [0] or [field=value]"});
  }
  if (isArray && index >= from.type->count)
    Fail({"\"", step, "\" is past the ", std::to_string(from.type->count), " that there are"});
  FoundField picked{from.type->element, {}, from.field};
  for (const void* sequence : from.values) {
    if (index < CountElements(*from.type, sequence))
      picked.values.push_back(GetElement(*from.type, sequence, index));
  }
  return picked;
}

FieldValue ReadFound(const World& world, const FoundField& found) {
  using Kind = FieldValue::Kind;
  const ValueType& type = *found.type;
  const void* first = found.values.empty() ? nullptr : found.values[0];
  if (type.kind == ValueKind::Struct) {
    // What holds one of several kinds, as a script's member does, reads as the one that it holds.
    if (type.fields.empty() || !type.fields.back().isAlternative)
      return {Kind::Structure, first != nullptr ? 1.0 : 0.0};
    for (const FieldInfo& field : type.fields) {
      if (first != nullptr && field.isAlternative && CountElements(*field.type, field.In(first)) != 0)
        return ReadFound(world, ListElements({field.type, {field.In(first)}}));
    }
    return {Kind::Number};
  }
  if (type.kind == ValueKind::Entity) {
    const EntityID entity = first != nullptr ? *static_cast<const EntityID*>(first) : EntityID{};
    const auto* label = world.TryGetComponent<NameComponent>(entity);
    return {Kind::Text, world.IsAlive(entity) ? 1.0 : 0.0, label != nullptr ? label->name : ""};
  }
  if (type.kind == ValueKind::String) {
    const std::string_view text = first != nullptr ? LoadText(type, first) : "";
    return {Kind::Text, text.empty() ? 0.0 : 1.0, std::string(text)};
  }
  if (type.kind == ValueKind::Bool || type.kind == ValueKind::Enum) {
    const Kind kind = type.kind == ValueKind::Bool ? Kind::Switch : Kind::Word;
    if (first == nullptr) return {kind};
    return {kind, LoadFieldNumber(type, first), LoadFieldText(type, first)};
  }
  if (type.kind == ValueKind::Array) return {Kind::Structure, first != nullptr ? 1.0 : 0.0};
  FieldValue sum{Kind::Number};
  for (const void* value : found.values) {
    if (type.kind == ValueKind::Map) {
      type.map.each(value, [&sum](const std::string& /*key*/, const void* /*element*/) { ++sum.number; });
    } else {
      sum.number += type.kind == ValueKind::List ? static_cast<double>(CountElements(type, value))
                                                 : LoadFieldNumber(type, value);
    }
  }
  return sum;
}

}  // namespace

double LoadFieldNumber(const ValueType& type, const void* value) {
  if (type.kind == ValueKind::Bool) return *static_cast<const bool*>(value) ? 1.0 : 0.0;
  if (type.kind == ValueKind::Float)
    return type.size == sizeof(float) ? *static_cast<const float*>(value)
                                      : *static_cast<const double*>(value);
  const std::uint64_t bits = LoadInteger(type, value);
  return type.kind == ValueKind::Unsigned ? static_cast<double>(bits)
                                          : static_cast<double>(static_cast<std::int64_t>(bits));
}

std::string LoadFieldText(const ValueType& type, const void* value) {
  switch (type.kind) {
    case ValueKind::String:
      return std::string(LoadText(type, value));
    case ValueKind::Bool:
      return *static_cast<const bool*>(value) ? "true" : "false";
    case ValueKind::Enum: {
      const Enumerator* named = type.FindEnumerator(LoadInteger(type, value));
      return named != nullptr ? named->name : "";
    }
    case ValueKind::Signed:
      return std::to_string(static_cast<std::int64_t>(LoadInteger(type, value)));
    case ValueKind::Unsigned:
      return std::to_string(LoadInteger(type, value));
    case ValueKind::Float: {
      std::array<char, 32> digits{};
      char* const end = digits.data() + digits.size();
      return {digits.data(), type.size == sizeof(float)
                                 ? std::to_chars(digits.data(), end, *static_cast<const float*>(value)).ptr
                                 : std::to_chars(digits.data(), end, *static_cast<const double*>(value)).ptr};
    }
    default:
      Fail({"only text, numbers, switches and enums can be compared"});
  }
}

const Enumerator& FindEnumeratorNamed(const ValueType& type, std::string_view name) {
  const auto toLower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  std::vector<std::string_view> names;
  for (const Enumerator& known : type.enumerators) {
    if (std::ranges::equal(known.name, name, {}, toLower, toLower)) return known;
    names.emplace_back(known.name);
  }
  Fail({type.name, " has no value \"", name, "\"", SuggestName(name, names)});
}

FoundField FieldReader::FindRoot(const World& world, const FieldScope& scope, std::string_view name) {
  if (name == "UI") return m_status(scope.player);
  const ValueType& type = RequireType(m_schema, name, true);
  const void* value = type.role == TypeRole::Component ? world.TryGetComponent(scope.source, *type.info)
                                                       : world.TryGetResource(*type.info);
  if (value == nullptr && type.role == TypeRole::Resource && type.transient) {
    AnyValue& standIn = m_defaults[&type];
    if (!standIn.HasValue()) standIn = type.make();
    value = standIn.GetData();
  }
  return {&type, std::vector<const void*>(value != nullptr ? 1 : 0, value)};
}

FoundField FieldReader::Enter(const World& world, const FoundField& from, std::string_view step) const {
  if (IsSequence(*from.type)) return PickElements(from, step);
  FoundField to;
  if (from.type->kind == ValueKind::Struct) {
    to.field = &RequireField(*from.type, step);
    to.type = to.field->type;
    for (const void* value : from.values) to.values.push_back(to.field->In(value));
  } else if (from.type->kind == ValueKind::Map) {
    to = {from.type->element, {}, from.field};
    for (const void* map : from.values) {
      from.type->map.each(map, [&](const std::string& key, const void* element) {
        if (key == step) to.values.push_back(element);
      });
    }
  } else if (from.type->kind == ValueKind::Entity) {
    to.type = &RequireType(m_schema, step, false);
    for (const void* entity : from.values) {
      if (const void* component =
              world.TryGetComponent(*static_cast<const EntityID*>(entity), *to.type->info))
        to.values.push_back(component);
    }
  } else {
    Fail({"what comes before \"", step, "\" has no parts"});
  }
  return to;
}

FoundField FieldReader::Find(const World& world, const FieldScope& scope, std::string_view path) {
  try {
    std::string_view rest = TrimStep(path);
    FoundField found;
    if (rest.starts_with('.')) {
      if (scope.elementType == nullptr)
        Fail({"a path starts with a dot only in a widget that has \"repeat\""});
      found = {scope.elementType, std::vector<const void*>(scope.element != nullptr ? 1 : 0, scope.element)};
      if (rest == ".") rest = {};
    } else {
      found = FindRoot(world, scope, TakeStep(rest));
    }
    while (true) {
      while (found.type->kind == ValueKind::Optional) found = ListElements(found);
      if (rest.empty()) return found;
      found = Enter(world, found, TakeStep(rest));
    }
  } catch (const Error& error) {
    Fail({"the path \"", path, "\": ", error.what()});
  }
}

FoundField FieldReader::FindElements(const World& world, const FieldScope& scope, std::string_view path) {
  const FoundField found = Find(world, scope, path);
  if (!IsSequence(*found.type)) Fail({"repeat: \"", path, "\" is not a list"});
  return ListElements(found);
}

FieldValue FieldReader::Read(const World& world, FieldScope scope, std::string_view path, EntityID entity) {
  if (TrimStep(path) == "#") return {FieldValue::Kind::Number, static_cast<double>(scope.number)};
  if (entity) scope.source = entity;
  return ReadFound(world, Find(world, scope, path));
}

bool FieldReader::Holds(const World& world, FieldScope scope, const UICondition& test) {
  if (test.entity) scope.source = test.entity;
  const FieldValue value = Read(world, scope, test.path, {});
  bool holds = test.equals || test.atLeast || test.atMost || value.number != 0.0;
  if (test.atLeast || test.atMost) {
    if (value.kind != FieldValue::Kind::Number)
      Fail({"\"", test.path, "\" is not a number, so it has no atLeast or atMost"});
    holds = value.number >= test.atLeast.value_or(value.number) &&
            value.number <= test.atMost.value_or(value.number);
  }
  if (test.equals) {
    const ValueType* type = TrimStep(test.path) == "#" ? nullptr : Find(world, scope, test.path).type;
    // A script's member may be of any kind, and has none until the script starts.
    const bool isAnyKind =
        type != nullptr && type->kind == ValueKind::Struct && value.kind != FieldValue::Kind::Structure;
    if (!isAnyKind && (value.kind == FieldValue::Kind::Number || value.kind == FieldValue::Kind::Structure))
      Fail({"\"", test.path,
            "\" is not text or an enum, so it has no equals; a number has atLeast and atMost"});
    const bool isEnum = type != nullptr && type->kind == ValueKind::Enum;
    holds = holds && value.text == (isEnum ? FindEnumeratorNamed(*type, *test.equals).name : *test.equals);
  }
  return holds != test.isNegated;
}

}  // namespace tumbler::detail
