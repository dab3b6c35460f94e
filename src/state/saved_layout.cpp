#include "saved_layout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "errors.hpp"
#include "value_plan.hpp"

namespace tumbler::detail {
namespace {

/// A kind's place here is its number in files, so add only at the end.
constexpr std::array kKinds{ValueKind::Bool,   ValueKind::Signed, ValueKind::Unsigned, ValueKind::Float,
                            ValueKind::String, ValueKind::Entity, ValueKind::Enum,     ValueKind::Struct,
                            ValueKind::Array,  ValueKind::List,   ValueKind::Optional, ValueKind::Map};
/// Stands for a struct or enum that the layout has already begun.
constexpr std::uint8_t kRepeat = 255;
/// Far above any real type; it bounds the memory that a layout can ask for.
constexpr std::size_t kMaxLayoutBytes = std::size_t{1} << 20;

bool IsInteger(ValueKind kind) { return kind == ValueKind::Signed || kind == ValueKind::Unsigned; }
bool IsNamed(ValueKind kind) { return kind == ValueKind::Struct || kind == ValueKind::Enum; }

void WriteNode(ByteWriter& out, const ValueType& type, std::vector<const ValueType*>& named) {
  if (const auto seen = std::ranges::find(named, &type); seen != named.end()) {
    out.Write(kRepeat);
    return out.WriteNumber(static_cast<std::uint64_t>(seen - named.begin()));
  }
  out.Write(static_cast<std::uint8_t>(std::ranges::find(kKinds, type.kind) - kKinds.begin()));
  if (IsNamed(type.kind)) {
    named.push_back(&type);
    out.WriteText(type.name);
    out.WriteNumber(type.version);
  }
  if (IsInteger(type.kind) || type.kind == ValueKind::Float) out.WriteNumber(type.size);
  if (type.kind == ValueKind::Array) out.WriteNumber(type.count);
  if (type.element != nullptr) WriteNode(out, *type.element, named);
  if (type.kind == ValueKind::Enum) {
    out.WriteNumber(type.enumerators.size());
    for (const Enumerator& enumerator : type.enumerators) {
      out.WriteText(enumerator.name);
      out.WriteNumber(enumerator.bits);
    }
  }
  if (type.kind == ValueKind::Struct) {
    out.WriteNumber(static_cast<std::uint64_t>(std::ranges::count_if(type.fields, IsSaved)));
    for (const FieldInfo& field : type.fields) {
      if (!IsSaved(field)) continue;
      out.WriteText(field.name);
      WriteNode(out, *field.type, named);
    }
  }
}

}  // namespace

std::string EncodeLayout(const ValueType& type) {
  std::string bytes;
  ByteWriter out(bytes);
  std::vector<const ValueType*> named;
  WriteNode(out, type, named);
  if (bytes.size() > kMaxLayoutBytes) Fail({"the description of ", type.name, " is too long for a file"});
  return bytes;
}

SavedLayout::SavedLayout(std::string_view bytes) {
  if (bytes.size() > kMaxLayoutBytes) FailDamaged("a layout is too long");
  ByteReader in(bytes);
  if (ReadNode(in, 1).kind != ValueKind::Struct) FailDamaged("a layout is not that of a struct");
  in.ExpectEnd();
}

const SavedType& SavedLayout::ReadNode(ByteReader& in, int depth) {
  if (depth > kMaxValueDepth) FailDamaged("a layout is nested too deeply");
  const auto tag = in.Read<std::uint8_t>();
  if (tag == kRepeat && !m_named.empty()) return *m_named[in.ReadNumber(m_named.size() - 1)];
  if (tag >= kKinds.size()) FailDamaged("a layout has an unknown kind of value");

  SavedType& type = m_nodes.emplace_back(SavedType{kKinds[tag]});
  if (IsNamed(type.kind)) {
    m_named.push_back(&type);
    type.name = in.ReadText();
    type.version = static_cast<std::uint32_t>(in.ReadNumber(std::numeric_limits<std::uint32_t>::max()));
  }
  ReadMembers(in, type, depth);
  return type;
}

void SavedLayout::ReadMembers(ByteReader& in, SavedType& type, int depth) {
  switch (type.kind) {
    case ValueKind::Signed:
    case ValueKind::Unsigned:
    case ValueKind::Float:
      type.size = in.ReadNumber(sizeof(std::uint64_t));
      if (!std::has_single_bit(type.size) || (type.kind == ValueKind::Float && type.size < sizeof(float)))
        FailDamaged("a layout has a number of an unknown size");
      return;
    case ValueKind::Array:
      type.size = in.ReadNumber(std::numeric_limits<std::uint32_t>::max());
      [[fallthrough]];
    case ValueKind::List:
    case ValueKind::Optional:
    case ValueKind::Map:
      type.element = &ReadNode(in, depth + 1);
      return;
    case ValueKind::Enum:
      type.element = &ReadNode(in, depth + 1);
      if (!IsInteger(type.element->kind) && type.element->kind != ValueKind::Bool)
        FailDamaged("a layout has an enum that is no integer");
      for (std::size_t count = in.ReadCount(2); count > 0; --count)
        type.enumerators.push_back({std::string(in.ReadText()), in.ReadNumber()});
      return;
    case ValueKind::Struct:
      for (std::size_t count = in.ReadCount(2); count > 0; --count) {
        std::string name(in.ReadText());
        type.fields.emplace_back(std::move(name), &ReadNode(in, depth + 1));
      }
      return;
    default:
      return;
  }
}

}  // namespace tumbler::detail
