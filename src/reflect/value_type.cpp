#include <tumbler/reflect/value_type.hpp>

#include <algorithm>
#include <cstring>

namespace tumbler {
namespace {

template <class T>
std::uint64_t Load(const void* value) {
  T number;
  std::memcpy(&number, value, sizeof(T));
  return static_cast<std::uint64_t>(number);
}

template <class T>
void Store(void* value, std::uint64_t bits) {
  const auto number = static_cast<T>(bits);
  std::memcpy(value, &number, sizeof(T));
}

// `seen` ends the walk of a struct that holds a list of itself.
bool Contains(const ValueType& type, ValueKind kind, std::vector<const ValueType*>& seen) {
  if (type.kind == kind) return true;
  if (type.kind == ValueKind::Enum) return false;
  if (type.element != nullptr) return Contains(*type.element, kind, seen);
  if (type.fields.empty() || std::ranges::find(seen, &type) != seen.end()) return false;
  seen.push_back(&type);
  return std::ranges::any_of(type.fields,
                             [&](const FieldInfo& field) { return Contains(*field.type, kind, seen); });
}

}  // namespace

const FieldInfo* ValueType::FindField(std::string_view fieldName) const {
  const auto found = std::ranges::find(fields, fieldName, &FieldInfo::name);
  return found == fields.end() ? nullptr : &*found;
}

const Enumerator* ValueType::FindEnumerator(std::uint64_t bits) const {
  const auto found = std::ranges::find(enumerators, bits, &Enumerator::bits);
  return found == enumerators.end() ? nullptr : &*found;
}

bool IsPacked(const ValueType& type) {
  switch (type.kind) {
    case ValueKind::String:
    case ValueKind::List:
    case ValueKind::Optional:
    case ValueKind::Map:
      return false;
    case ValueKind::Array:
      return type.count * type.element->size == type.size && IsPacked(*type.element);
    case ValueKind::Struct: {
      // Registration refuses fields that overlap, so they tile the struct if their sizes add up.
      std::size_t covered = 0;
      for (const FieldInfo& field : type.fields) {
        if (field.transient || !IsPacked(*field.type)) return false;
        covered += field.type->size;
      }
      return covered == type.size && !type.transient;
    }
    default:
      return true;
  }
}

bool Contains(const ValueType& type, ValueKind kind) {
  std::vector<const ValueType*> seen;
  return Contains(type, kind, seen);
}

void ForEachEntityID(const ValueType& type, void* value, const std::function<void(EntityID&)>& visit) {
  const auto visitElements = [&](void* first, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      ForEachEntityID(*type.element, static_cast<std::byte*>(first) + i * type.element->size, visit);
    }
  };
  switch (type.kind) {
    case ValueKind::Entity:
      visit(*static_cast<EntityID*>(value));
      break;
    case ValueKind::Struct:
      for (const FieldInfo& field : type.fields) ForEachEntityID(*field.type, field.In(value), visit);
      break;
    case ValueKind::Array:
      visitElements(value, type.count);
      break;
    case ValueKind::List:
    case ValueKind::Optional:
      if (type.sequence.size(value) == 0 || !Contains(*type.element, ValueKind::Entity)) break;
      visitElements(type.sequence.resize(value, type.sequence.size(value)), type.sequence.size(value));
      break;
    case ValueKind::Map:
      type.map.each(value, [&](const std::string&, const void* element) {
        visitElements(const_cast<void*>(element), 1);
      });
      break;
    default:
      break;
  }
}

std::string_view LoadText(const ValueType& type, const void* value) {
  if (type.names != nullptr) return type.names->GetName(*static_cast<const int*>(value));
  return *static_cast<const std::string*>(value);
}

void StoreText(const ValueType& type, void* value, std::string_view text) {
  if (type.names != nullptr) {
    *static_cast<int*>(value) = type.names->GetIndex(text);
  } else {
    *static_cast<std::string*>(value) = text;
  }
}

std::uint64_t LoadInteger(const ValueType& type, const void* value) {
  if (type.kind == ValueKind::Enum) return LoadInteger(*type.element, value);
  const bool isSigned = type.kind == ValueKind::Signed;
  switch (type.size) {
    case 1:
      return isSigned ? Load<std::int8_t>(value) : Load<std::uint8_t>(value);
    case 2:
      return isSigned ? Load<std::int16_t>(value) : Load<std::uint16_t>(value);
    case 4:
      return isSigned ? Load<std::int32_t>(value) : Load<std::uint32_t>(value);
    default:
      return Load<std::uint64_t>(value);
  }
}

void StoreInteger(const ValueType& type, void* value, std::uint64_t bits) {
  switch (type.size) {
    case 1:
      return Store<std::uint8_t>(value, bits);
    case 2:
      return Store<std::uint16_t>(value, bits);
    case 4:
      return Store<std::uint32_t>(value, bits);
    default:
      return Store<std::uint64_t>(value, bits);
  }
}

}  // namespace tumbler
