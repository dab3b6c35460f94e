#include <tumbler/reflect/type_builder.hpp>

#include <algorithm>
#include <cmath>

#include "reflect/shared/text.hpp"

namespace tumbler::detail {
namespace {

[[noreturn]] void Refuse(const ValueType& owner, const std::string& problem) {
  throw Error("Schema: " + owner.name + " " + problem);
}

/// What a field holds once its arrays and containers are opened.
ValueKind LeafKind(const ValueType& type) {
  return type.element == nullptr || type.kind == ValueKind::Enum ? type.kind : LeafKind(*type.element);
}

FieldInfo& LastField(ValueType& owner, const std::string& what) {
  if (owner.fields.empty()) Refuse(owner, "is given " + what + " before any field; put it after its Field()");
  return owner.fields.back();
}

FieldInfo& NamedField(ValueType& owner, std::string_view name) {
  const auto found = std::ranges::find(owner.fields, name, &FieldInfo::name);
  if (found == owner.fields.end()) Refuse(owner, "has no field " + Quote(name));
  return *found;
}

}  // namespace

void AddField(ValueType& owner, std::string name, const ValueType& type, const void* object,
              const void* member) {
  if (name.empty()) Refuse(owner, "has a field with no name");
  if (owner.FindField(name) != nullptr) Refuse(owner, "already has a field " + Quote(name));
  const std::size_t offset =
      reinterpret_cast<std::uintptr_t>(member) - reinterpret_cast<std::uintptr_t>(object);
  if (offset > owner.size || type.size > owner.size - offset) {
    Refuse(owner, "has a field " + Quote(name) + " that lies outside the struct");
  }
  for (const FieldInfo& other : owner.fields) {
    if (offset < other.offset + other.type->size && other.offset < offset + type.size) {
      Refuse(owner, "has fields " + Quote(other.name) + " and " + Quote(name) + " for the same member");
    }
  }
  FieldInfo& field = owner.fields.emplace_back();
  field.name = std::move(name);
  field.type = &type;
  field.offset = offset;
}

void SetFieldRange(ValueType& owner, NumberRange range) {
  FieldInfo& field = LastField(owner, "a range");
  const ValueKind kind = LeafKind(*field.type);
  if (kind != ValueKind::Signed && kind != ValueKind::Unsigned && kind != ValueKind::Float) {
    Refuse(owner, "has a range on " + Quote(field.name) + ", which is not a number");
  }
  if (!(range.min <= range.max)) Refuse(owner, "has an empty range on " + Quote(field.name));
  field.range = range;
}

void SetFieldAsset(ValueType& owner, std::string kind) {
  FieldInfo& field = LastField(owner, "an asset mark");
  if (LeafKind(*field.type) != ValueKind::String) {
    Refuse(owner, "has an asset mark on " + Quote(field.name) + ", which is not a string");
  }
  field.assetKind = std::move(kind);
}

void SetReplicated(ValueType& owner, std::initializer_list<std::string_view> onlyFields) {
  for (const std::string_view name : onlyFields) NamedField(owner, name);
  for (FieldInfo& field : owner.fields)
    field.isLocal = onlyFields.size() != 0 && std::ranges::count(onlyFields, field.name) == 0;
  owner.replicated = true;
}

void SetFieldPrecision(ValueType& owner, std::string_view field, double step) {
  FieldInfo& found = NamedField(owner, field);
  if (LeafKind(*found.type) != ValueKind::Float)
    Refuse(owner, "has a precision on " + Quote(field) + ", which is not a float");
  if (!(step >= 0.0 && std::isfinite(step)))
    Refuse(owner, "has a precision on " + Quote(field) + " that is negative or not finite");
  found.precision = step;
}

void AddEnumerator(ValueType& owner, std::string name, std::uint64_t bits) {
  for (const Enumerator& other : owner.enumerators) {
    if (EqualIgnoringCase(other.name, name)) Refuse(owner, "already has a value " + Quote(other.name));
  }
  owner.enumerators.push_back({std::move(name), bits});
}

}  // namespace tumbler::detail
