#include "value_conversion.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tumbler::detail {
namespace {

/// Unlike kMaxValueDepth, this counts structs and arrays as well.
constexpr int kMaxSavedDepth = 4 * kMaxValueDepth;

class SavedValueReader {
 public:
  SavedValueReader(ByteReader& in, const Reading& reading, bool migrate)
      : m_in(in), m_reading(reading), m_budget(reading.budget), m_migrate(migrate) {}

  SavedValue Read(const SavedType& type) {
    if (++m_depth > kMaxSavedDepth) FailDamaged("a value is nested too deeply");
    m_budget.Spend(1, sizeof(SavedValue::Fields::value_type));
    SavedValue value = ReadAsSaved(type);
    --m_depth;
    if (type.name.empty() || !m_migrate) return value;
    const ValueType* present = m_reading.schema.Find(m_reading.migrations.GetPresentName(type.name));
    if (present != nullptr) m_reading.migrations.Apply(present->name, type.version, present->version, value);
    return value;
  }

 private:
  SavedValue ReadAsSaved(const SavedType& type) {
    switch (type.kind) {
      case ValueKind::Bool:
        return ReadBits(type) != 0;
      case ValueKind::Signed:
        return static_cast<std::int64_t>(ReadBits(type));
      case ValueKind::Unsigned:
        return ReadBits(type);
      case ValueKind::Float:
        return type.size == sizeof(float) ? double{m_in.Read<float>()} : m_in.Read<double>();
      case ValueKind::String:
        return std::string(m_in.ReadText());
      case ValueKind::Entity:
        return EntityID{m_in.Read<std::uint32_t>(), m_in.Read<std::uint32_t>()};
      case ValueKind::Enum:
        return ReadEnum(type);
      case ValueKind::Struct:
        return ReadStruct(type);
      case ValueKind::Array:
        if (type.size == 0) m_in.ReadBytes(1);
        return ReadList(*type.element, type.size);
      case ValueKind::List:
        return ReadList(*type.element, m_in.ReadCount());
      case ValueKind::Optional:
        return m_in.ReadNumber(1) == 0 ? SavedValue() : Read(*type.element);
      case ValueKind::Map:
        break;
    }
    SavedValue::Fields entries;
    for (std::size_t count = m_in.ReadCount(2); count > 0; --count) {
      std::string key(m_in.ReadText());
      entries.emplace_back(std::move(key), Read(*type.element));
    }
    return entries;
  }

  /// As LoadInteger gives them.
  std::uint64_t ReadBits(const SavedType& type) {
    const std::size_t size = type.kind == ValueKind::Bool ? 1 : type.size;
    std::uint64_t bits = 0;
    m_in.ReadBytes(&bits, size);
    const std::uint64_t sign = std::uint64_t{1} << (size * 8 - 1);
    return type.kind == ValueKind::Signed ? (bits ^ sign) - sign : bits;
  }

  SavedValue ReadEnum(const SavedType& type) {
    const std::uint64_t bits = ReadBits(*type.element);
    const auto found = std::ranges::find(type.enumerators, bits, &Enumerator::bits);
    if (found == type.enumerators.end()) {
      return type.element->kind == ValueKind::Signed ? SavedValue(static_cast<std::int64_t>(bits)) : bits;
    }
    m_budget.Spend(found->name.size(), 1);
    return found->name;
  }

  SavedValue ReadStruct(const SavedType& type) {
    if (type.fields.empty()) m_in.ReadBytes(1);
    SavedValue::Fields fields;
    for (const auto& [name, fieldType] : type.fields) {
      m_budget.Spend(name.size(), 1);
      fields.emplace_back(name, Read(*fieldType));
    }
    return fields;
  }

  SavedValue ReadList(const SavedType& element, std::size_t count) {
    SavedValue::List list;
    for (; count > 0; --count) list.push_back(Read(element));
    return list;
  }

  ByteReader& m_in;
  const Reading& m_reading;
  Budget m_budget;  ///< A copy, since the value is short-lived.
  bool m_migrate;
  int m_depth = 0;
};

/// Converts a value, and knows which field it had got to if that fails.
class SavedValueStorer {
 public:
  explicit SavedValueStorer(Reading& reading) : m_reading(reading) {}

  void Store(SavedValue& value, const ValueType& type, void* at, bool isAsset) {
    if (type.kind == ValueKind::Optional) {
      type.sequence.resize(at, 0);
      if (!value.IsNull()) Store(value, *type.element, type.sequence.resize(at, 1), isAsset);
      return;
    }
    if (value.IsNull()) return;
    switch (type.kind) {
      case ValueKind::Bool:
        *static_cast<bool*>(at) = value.AsBool();
        return;
      case ValueKind::Float:
        return StoreFloat(value.AsNumber(), type, at);
      case ValueKind::String:
        return StoreText(type, at, isAsset ? m_reading.assets.Find(value.AsText()) : value.AsText());
      case ValueKind::Entity:
        *static_cast<EntityID*>(at) = value.AsEntity();
        return;
      case ValueKind::Enum:
        return StoreEnum(value, type, at);
      case ValueKind::Struct:
        return StoreStruct(value.AsFields(), type, at);
      case ValueKind::Array:
      case ValueKind::List:
        return StoreList(value.AsList(), type, at, isAsset);
      case ValueKind::Map:
        m_reading.budget.Spend(value.AsFields().size(), type.element->size + kMapNodeBytes);
        type.map.clear(at);
        for (auto& [key, entry] : value.AsFields())
          Store(entry, *type.element, type.map.insert(at, key), isAsset);
        return;
      default:
        return StoreWhole(value, type, at);
    }
  }

  [[nodiscard]] std::string GetPath() const {
    std::string path;
    for (const FieldInfo* field : m_path) path.append(".").append(field->name);
    return path;
  }

 private:
  static void StoreFloat(double number, const ValueType& type, void* at) {
    if (type.size == sizeof(double)) {
      *static_cast<double*>(at) = number;
      return;
    }
    if (std::isfinite(number) && std::abs(number) > std::numeric_limits<float>::max())
      Fail({"the saved number is too large for a float"});
    *static_cast<float*>(at) = static_cast<float>(number);
  }

  static void StoreWhole(const SavedValue& value, const ValueType& type, void* at) {
    const auto* large = std::get_if<std::uint64_t>(&value.GetVariant());
    const std::uint64_t bits = large != nullptr ? *large : static_cast<std::uint64_t>(value.AsInteger());
    const bool isTopBitSet = static_cast<std::int64_t>(bits) < 0;
    StoreInteger(type, at, bits);
    if (LoadInteger(type, at) != bits ||
        (isTopBitSet && (large == nullptr) != (type.kind == ValueKind::Signed)))
      Fail({"the saved number does not fit"});
  }

  static void StoreEnum(const SavedValue& value, const ValueType& type, void* at) {
    const auto* name = std::get_if<std::string>(&value.GetVariant());
    if (name == nullptr) return StoreWhole(value, *type.element, at);
    const auto found = std::ranges::find(type.enumerators, *name, &Enumerator::name);
    if (found == type.enumerators.end()) Fail({type.name, " has no value ", QuoteName(*name)});
    StoreInteger(type, at, found->bits);
  }

  void StoreStruct(SavedValue::Fields& fields, const ValueType& type, void* at) {
    for (auto& [name, value] : fields) {
      const FieldInfo* field = type.FindField(name);
      if (field == nullptr || !IsSaved(*field)) {
        m_reading.notices.insert(type.name + " no longer keeps " + QuoteName(name) + ", which was left out.");
        continue;
      }
      m_path.push_back(field);
      Store(value, *field->type, field->In(at), !field->assetKind.empty());
      m_path.pop_back();
    }
  }

  void StoreList(SavedValue::List& list, const ValueType& type, void* at, bool isAsset) {
    if (type.kind == ValueKind::List) {
      m_reading.budget.Spend(list.size(), type.element->size);
      type.sequence.resize(at, 0);
      at = type.sequence.resize(at, list.size());
    } else if (list.size() > type.count) {
      Fail({std::to_string(list.size()), " values were saved, but there is room for ",
            std::to_string(type.count)});
    }
    for (std::size_t i = 0; i < list.size(); ++i)
      Store(list[i], *type.element, static_cast<std::byte*>(at) + i * type.element->size, isAsset);
  }

  Reading& m_reading;
  std::vector<const FieldInfo*> m_path;
};

}  // namespace

SavedValue ReadSavedValue(ByteReader& in, const SavedType& type, const Reading& reading, bool migrate) {
  return SavedValueReader(in, reading, migrate).Read(type);
}

void StoreSavedValue(SavedValue& value, const ValueType& type, void* object, Reading& reading) {
  SavedValueStorer storer(reading);
  try {
    storer.Store(value, type, object, false);
  } catch (const Error& error) {
    Fail({type.name, storer.GetPath(), ": ", error.what(), "; raise the type's version and add a migration"});
  }
}

}  // namespace tumbler::detail
