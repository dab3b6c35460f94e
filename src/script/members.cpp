#include "members.hpp"

#include <algorithm>
#include <cmath>

#include "array.hpp"
#include "reflect/shared/suggest.hpp"
#include "source.hpp"
#include "values.hpp"

namespace tumbler {

bool operator==(const ScriptValue& a, const ScriptValue& b) { return a.held == b.held; }

namespace detail::script {
namespace {

using Kind = Layout::Kind;
using Members = ScriptValue::Members;

constexpr int kDeepestMember = 12;
constexpr std::size_t kHeaviestClass = 4096;
/// About what a ScriptValue takes, and the same on every platform.
constexpr std::size_t kValueBytes = 64;

bool GetNumber(const ScriptValue& value, double& number) {
  if (const auto* real = value.TryGet<double>()) {
    number = *real;
    return true;
  }
  const auto* whole = value.TryGet<std::int64_t>();
  if (whole != nullptr) number = static_cast<double>(*whole);
  return whole != nullptr;
}

bool GetInteger(const ScriptValue& value, std::size_t size, bool isSigned, std::int64_t& integer) {
  const auto* whole = value.TryGet<std::int64_t>();
  if (whole != nullptr && size == sizeof(integer)) {
    integer = *whole;
    return true;
  }
  const double half = static_cast<double>(std::uint64_t{1} << (8 * size - 1));
  const double end = isSigned || size == sizeof(integer) ? half : 2 * half;
  double number = 0;
  if (!GetNumber(value, number) || !(number >= (isSigned ? -half : 0.0) && number < end)) return false;
  integer = static_cast<std::int64_t>(number);
  return static_cast<double>(integer) == number;
}

bool LoadFloat(void* at, const ScriptValue& value) {
  double number = 0;
  if (!GetNumber(value, number) || !(std::abs(number) <= std::numeric_limits<float>::max())) return false;
  StoreUnaligned(at, static_cast<float>(number));
  return true;
}

template <class T>
bool LoadPlain(void* at, const ScriptValue& value) {
  const T* held = value.TryGet<T>();
  if (held != nullptr) StoreUnaligned(at, *held);
  return held != nullptr;
}

bool LoadValue(const Layout& layout, void* at, const ScriptValue& value);

/// What an element of an array is when it cannot hold its value.
void LoadBlank(const Layout& layout, void* at) {
  static const ScriptValue kBlanks[] = {{0.0},
                                        {false},
                                        {EntityID()},
                                        {glm::vec2(0.0f)},
                                        {glm::vec3(0.0f)},
                                        {glm::vec4(0.0f)},
                                        {std::string()},
                                        {ScriptValue::List()},
                                        {Members()}};
  for (const ScriptValue& blank : kBlanks) {
    if (LoadValue(layout, at, blank)) return;
  }
}

bool LoadEnum(const Layout& layout, void* at, const ScriptValue& value) {
  std::int64_t number = 0;
  if (const auto* name = value.TryGet<std::string>()) {
    const auto named = std::ranges::find(layout.enumerators, *name, &std::pair<std::string, int>::first);
    if (named == layout.enumerators.end()) return false;
    number = named->second;
  } else if (!GetInteger(value, sizeof(int), true, number)) {
    return false;
  }
  StoreUnaligned(at, static_cast<int>(number));
  return true;
}

bool LoadArray(const Layout& layout, ScriptArray& array, const ScriptValue::List* list) {
  if (list == nullptr) return false;
  array.Resize(list->size());
  for (std::size_t i = 0; i < list->size(); ++i) {
    if (!LoadValue(*layout.element, array.At(i), (*list)[i])) LoadBlank(*layout.element, array.At(i));
  }
  return true;
}

/// False, with nothing done, if the value does not fit.
bool LoadValue(const Layout& layout, void* at, const ScriptValue& value) {
  double number = 0;
  std::int64_t integer = 0;
  switch (layout.kind) {
    case Kind::Float:
      return LoadFloat(at, value);
    case Kind::Double:
      if (!GetNumber(value, number)) return false;
      StoreUnaligned(at, number);
      return true;
    case Kind::Integer:
    case Kind::Long:
      if (!GetInteger(value, layout.integer.size, layout.integer.kind == ValueKind::Signed, integer))
        return false;
      StoreInteger(layout.integer, at, static_cast<std::uint64_t>(integer));
      return true;
    case Kind::Bool:
      return LoadPlain<bool>(at, value);
    case Kind::Entity:
      return LoadPlain<EntityID>(at, value);
    case Kind::Vec2:
      return LoadPlain<glm::vec2>(at, value);
    case Kind::Vec3:
      return LoadPlain<glm::vec3>(at, value);
    case Kind::Vec4:
      return LoadPlain<glm::vec4>(at, value);
    case Kind::Enum:
      return LoadEnum(layout, at, value);
    case Kind::Text:
      if (const auto* text = value.TryGet<std::string>()) TextAt(at) = *text;
      return value.TryGet<std::string>() != nullptr;
    case Kind::Array:
      return LoadArray(layout, *static_cast<ScriptArray*>(at), value.TryGet<ScriptValue::List>());
    case Kind::Object:
      if (const auto* members = value.TryGet<Members>()) LoadMembers(layout, at, *members);
      return value.TryGet<Members>() != nullptr;
  }
  return false;
}

/// Returns the bytes that the value counts for.
std::size_t CheckMember(const Layout& layout, void* at, const std::string& name) {
  bool isFinite = true;
  std::size_t bytes = kValueBytes;
  switch (layout.kind) {
    case Kind::Double:
      isFinite = std::isfinite(LoadUnaligned<double>(at));
      break;
    case Kind::Float:
    case Kind::Vec2:
    case Kind::Vec3:
    case Kind::Vec4:
      for (std::size_t i = 0; i < layout.floats; ++i) isFinite &= std::isfinite(static_cast<float*>(at)[i]);
      break;
    case Kind::Text:
      RequireUtf8(TextAt(at), name);
      return bytes + TextAt(at).size();
    case Kind::Array:
      for (std::size_t i = 0; i < static_cast<ScriptArray*>(at)->GetSize(); ++i)
        bytes += CheckMember(*layout.element, static_cast<ScriptArray*>(at)->At(i), name);
      break;
    case Kind::Object:
      for (const Layout::Member& member : layout.members)
        bytes += CheckMember(*member.layout, member.In(at), member.name);
      break;
    default:
      break;
  }
  if (!isFinite) Fail({name, " must be finite"});
  return bytes;
}

template <class T>
T& Hold(ScriptValue& value) {
  T* held = value.TryGet<T>();
  return held != nullptr ? *held : value.Emplace<T>();
}

void StoreObject(const Layout& layout, void* object, Members& values);

void StoreValue(const Layout& layout, void* at, ScriptValue& value) {
  switch (layout.kind) {
    case Kind::Float:
      Hold<double>(value) = LoadUnaligned<float>(at);
      return;
    case Kind::Double:
      Hold<double>(value) = LoadUnaligned<double>(at);
      return;
    case Kind::Integer:
      Hold<double>(value) = static_cast<double>(static_cast<std::int64_t>(LoadInteger(layout.integer, at)));
      return;
    case Kind::Long:
      Hold<std::int64_t>(value) = LoadUnaligned<std::int64_t>(at);
      return;
    case Kind::Bool:
      Hold<bool>(value) = LoadUnaligned<std::uint8_t>(at) != 0;
      return;
    case Kind::Entity:
      Hold<EntityID>(value) = LoadUnaligned<EntityID>(at);
      return;
    case Kind::Vec2:
      Hold<glm::vec2>(value) = LoadUnaligned<glm::vec2>(at);
      return;
    case Kind::Vec3:
      Hold<glm::vec3>(value) = LoadUnaligned<glm::vec3>(at);
      return;
    case Kind::Vec4:
      Hold<glm::vec4>(value) = LoadUnaligned<glm::vec4>(at);
      return;
    case Kind::Enum: {
      const auto number = LoadUnaligned<int>(at);
      const auto named = std::ranges::find(layout.enumerators, number, &std::pair<std::string, int>::second);
      if (named == layout.enumerators.end()) {
        Hold<double>(value) = number;
      } else {
        Hold<std::string>(value) = named->first;
      }
      return;
    }
    case Kind::Text:
      Hold<std::string>(value) = TextAt(at);
      return;
    case Kind::Array: {
      auto& array = *static_cast<ScriptArray*>(at);
      auto& list = Hold<ScriptValue::List>(value);
      list.resize(array.GetSize());
      for (std::size_t i = 0; i < list.size(); ++i) StoreValue(*layout.element, array.At(i), list[i]);
      return;
    }
    case Kind::Object:
      return StoreObject(layout, at, Hold<Members>(value));
  }
}

/// Names are short, and a call of memcmp costs more than comparing them.
bool IsSameName(const std::string& a, const std::string& b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

void StoreObject(const Layout& layout, void* object, Members& values) {
  auto entry = values.begin();
  for (const Layout::Member& member : layout.members) {
    if (entry == values.end() || !IsSameName(entry->first, member.name)) [[unlikely]]
      entry = values.try_emplace(values.erase(entry, values.lower_bound(member.name)), member.name);
    if (auto* number = entry->second.TryGet<double>();
        number != nullptr && member.layout->kind == Kind::Float) {
      *number = LoadUnaligned<float>(member.In(object));
    } else {
      StoreValue(*member.layout, member.In(object), entry->second);
    }
    ++entry;
  }
  if (entry != values.end()) values.erase(entry, values.end());
}

const Layout::Member* FindMember(const Layout& layout, const std::string& name) {
  const auto found = std::ranges::find(layout.members, name, &Layout::Member::name);
  return found != layout.members.end() ? &*found : nullptr;
}

std::string FindValueMisfit(const Layout& layout, const std::string& name, const ScriptValue& value) {
  if (const auto* members = value.TryGet<Members>(); members != nullptr && layout.kind == Kind::Object)
    return FindMisfit(layout, *members);
  if (const auto* list = value.TryGet<ScriptValue::List>(); list != nullptr && layout.kind == Kind::Array) {
    for (const ScriptValue& element : *list) {
      if (std::string misfit = FindValueMisfit(*layout.element, name, element); !misfit.empty())
        return misfit;
    }
    return {};
  }
  glm::vec4 scratch(0.0f);
  const bool fits = layout.kind == Kind::Text
                        ? value.TryGet<std::string>() != nullptr
                        : layout.kind < Kind::Text && LoadValue(layout, &scratch, value);
  return fits ? ""
              : std::string("the value given for \"").append(name).append("\" is no ").append(layout.name);
}

void RenewValue(const ScriptValue& before, const ScriptValue& after, ScriptValue& value) {
  if (value == before) {
    value = after;
    return;
  }
  const auto* olds = before.TryGet<Members>();
  const auto* news = after.TryGet<Members>();
  if (olds == nullptr || news == nullptr || value.TryGet<Members>() == nullptr) return;
  for (auto& [name, part] : *value.TryGet<Members>()) {
    if (olds->contains(name) && news->contains(name)) RenewValue(olds->at(name), news->at(name), part);
  }
}

/// False if it is no number, vector, string or entity.
bool DescribeSimple(const Engine& engine, int typeId, Layout& layout) {
  const Engine::TypeIds& ids = engine.typeIds;
  const struct {
    int typeId;
    Kind kind;
    std::size_t floats;
  } simples[] = {{asTYPEID_FLOAT, Kind::Float, 1}, {asTYPEID_DOUBLE, Kind::Double, 0},
                 {asTYPEID_BOOL, Kind::Bool, 0},   {ids.entity, Kind::Entity, 0},
                 {ids.text, Kind::Text, 0},        {ids.vectors[0], Kind::Vec2, 2},
                 {ids.vectors[1], Kind::Vec3, 3},  {ids.vectors[2], Kind::Vec4, 4}};
  for (const auto& simple : simples) {
    if (simple.typeId != typeId) continue;
    layout.kind = simple.kind;
    layout.floats = simple.floats;
    return true;
  }
  if (typeId < asTYPEID_INT8 || typeId > asTYPEID_UINT64) return false;
  layout.integer.kind = typeId < asTYPEID_UINT8 ? ValueKind::Signed : ValueKind::Unsigned;
  layout.integer.size = static_cast<std::size_t>(engine->GetSizeOfPrimitiveType(typeId));
  layout.kind = layout.integer.size == sizeof(std::int64_t) ? Kind::Long : Kind::Integer;
  return true;
}

}  // namespace

Layout& Layouts::Get(const Engine& engine, int typeId, std::string& culprit, int depth) {
  const auto [entry, isNew] = m_byTypeId.try_emplace(typeId);
  Layout& layout = entry->second;
  if (!isNew && !layout.isComplete) Fail({layout.name, " cannot be saved, since it holds itself"});
  if (depth + layout.depth > kDeepestMember) Fail({"it cannot be saved, since it is nested too deeply"});
  if (!isNew) return layout;

  layout.name = WithoutOwnSpace(engine->GetTypeDeclaration(typeId));
  asITypeInfo* type = engine->GetTypeInfoById(typeId);
  const asDWORD flags = type != nullptr && (typeId & asTYPEID_OBJHANDLE) == 0 ? type->GetFlags() : 0;
  if ((flags & asOBJ_ENUM) != 0) {
    layout.kind = Kind::Enum;
    for (asUINT i = 0; i < type->GetEnumValueCount(); ++i) {
      int number = 0;
      const char* name = type->GetEnumValueByIndex(i, &number);
      layout.enumerators.emplace_back(name, number);
    }
  } else if ((flags & asOBJ_TEMPLATE) != 0) {
    layout.kind = Kind::Array;
    layout.element = &Get(engine, type->GetSubTypeId(), culprit, depth + 1);
    layout.depth = layout.element->depth + 1;
  } else if ((flags & asOBJ_SCRIPT_OBJECT) != 0) {
    AddMembers(engine, *type, layout, culprit, depth);
  } else if (!DescribeSimple(engine, typeId, layout)) {
    Fail({layout.name, " cannot be saved; use numbers, strings, vectors, enums, entities, and arrays and ",
          "classes of those"});
  }
  layout.isComplete = true;
  return layout;
}

void Layouts::AddMembers(const Engine& engine, const asITypeInfo& type, Layout& layout, std::string& culprit,
                         int depth) {
  for (asUINT i = 0; i < type.GetPropertyCount(); ++i) {
    const char* name = nullptr;
    int typeId = 0;
    int offset = 0;
    bool isReference = false;
    type.GetProperty(i, &name, &typeId, nullptr, nullptr, &offset, &isReference);
    culprit = name;
    const Layout& part = Get(engine, typeId, culprit, depth + 1);
    if (FindMember(layout, name) != nullptr) Fail({"a base class has a member of that name"});
    layout.members.push_back({name, &part, offset, isReference || part.kind >= Kind::Array});
    layout.weight += part.weight;
    layout.depth = std::max(layout.depth, part.depth + 1);
    if (layout.weight > kHeaviestClass)
      Fail({layout.name, " cannot be saved, since it has too many members"});
  }
  std::ranges::sort(layout.members, {}, &Layout::Member::name);
}

void LoadMembers(const Layout& layout, void* object, const Members& values) {
  auto entry = values.begin();
  for (const Layout::Member& member : layout.members) {
    if (entry == values.end() || !IsSameName(entry->first, member.name)) [[unlikely]]
      entry = values.find(member.name);
    void* at = member.In(object);
    if (entry != values.end()) {
      const ScriptValue& value = entry++->second;
      if (member.layout->kind == Kind::Float ? LoadFloat(at, value) : LoadValue(*member.layout, at, value))
        continue;
    }
    if (!LoadValue(*member.layout, at, member.initial)) LoadBlank(*member.layout, at);
  }
}

void StoreMembers(const Layout& layout, void* object, Members& values, std::size_t maxBytes) {
  std::size_t bytes = kValueBytes;
  for (const Layout::Member& member : layout.members) {
    void* at = member.In(object);
    const bool isPlain = member.layout->kind == Kind::Float ? std::isfinite(LoadUnaligned<float>(at))
                                                            : member.layout->kind == Kind::Integer;
    bytes += isPlain ? kValueBytes : CheckMember(*member.layout, at, member.name);
  }
  if (bytes > maxBytes) Fail({"its members take more than ", std::to_string(maxBytes), " bytes"});
  StoreObject(layout, object, values);
}

std::string FindMisfit(const Layout& layout, const Members& values) {
  for (const auto& [name, value] : values) {
    if (const Layout::Member* member = FindMember(layout, name)) {
      if (std::string misfit = FindValueMisfit(*member->layout, name, value); !misfit.empty()) return misfit;
      continue;
    }
    std::vector<std::string_view> known;
    known.reserve(layout.members.size());
    for (const Layout::Member& member : layout.members) known.emplace_back(member.name);
    return std::string(layout.name)
        .append(" has no member \"")
        .append(name)
        .append("\"")
        .append(SuggestName(name, known));
  }
  return {};
}

void RenewInitialValues(const Layout& before, const Layout& after, Members& values) {
  for (auto& [name, value] : values) {
    const Layout::Member* was = FindMember(before, name);
    const Layout::Member* is = FindMember(after, name);
    if (was != nullptr && is != nullptr) RenewValue(was->initial, is->initial, value);
  }
}

}  // namespace detail::script
}  // namespace tumbler
