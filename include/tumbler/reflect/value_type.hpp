#pragma once

// The description of a type is a tree of plain data. Whatever reads or writes values (scene files, and any
// other format) walks this tree beside a pointer to the value, so nothing else lists a type's fields.

#include <tumbler/ecs/any_value.hpp>
#include <tumbler/ecs/entity_id.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tumbler {

struct ValueType;

enum class ValueKind {
  Bool,
  Signed,    ///< An integer of `size` bytes.
  Unsigned,  ///< An integer of `size` bytes.
  Float,     ///< A float or a double, by `size`.
  String,    ///< UTF-8 text: a std::string or, with `names`, an int. Use LoadText and StoreText.
  Entity,    ///< EntityID.
  Enum,      ///< `enumerators`, stored as the integer `element`.
  Struct,    ///< `fields`.
  Array,     ///< `count` of `element`, in place and without gaps: arrays, vectors, quaternions, matrices.
  List,      ///< std::vector or SharedList of `element`, through `sequence`.
  Optional,  ///< std::optional of `element`: a `sequence` of length 0 or 1.
  Map,       ///< std::map or SharedMap from std::string to `element`, through `map`.
};

/// What a struct or enum was registered as.
enum class TypeRole { Unregistered, Value, Component, Resource, Event };

/// The values that a number, or each number in an array or container, may take.
struct NumberRange {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  bool excludesMin = false;
};

struct FieldInfo {
  std::string name;
  const ValueType* type = nullptr;
  std::size_t offset = 0;  ///< Bytes from the start of the struct.
  NumberRange range;
  bool transient = false;  ///< A scene may set it, but it is never written out.
  /// An Optional that stands for one of the types that a OneOf may hold. At most one has a value.
  bool isAlternative = false;
  bool isLocal = false;    ///< It is not replicated with the rest of its struct.
  double precision = 0.0;  ///< Its floats are replicated as multiples of this, or with 0 exactly.
  std::string assetKind;   ///< If not empty, the field's strings are paths to this kind of file.
  std::string description;

  [[nodiscard]] void* In(void* object) const { return static_cast<std::byte*>(object) + offset; }
  [[nodiscard]] const void* In(const void* object) const {
    return static_cast<const std::byte*>(object) + offset;
  }
};

struct Enumerator {
  std::string name;
  std::uint64_t bits = 0;  ///< As LoadInteger gives it.
};

/// Access to a container whose elements lie side by side.
struct SequenceOps {
  std::size_t (*size)(const void* container) = nullptr;
  const void* (*data)(const void* container) = nullptr;
  /// Returns the first element. Call it before any write, since copies may share what `data` gives. Added
  /// elements are value-initialised.
  void* (*resize)(void* container, std::size_t count) = nullptr;
};

struct MapOps {
  using Visitor = std::function<void(const std::string& key, const void* element)>;

  /// Visits in key order.
  void (*each)(const void* container, const Visitor& visit) = nullptr;
  /// Returns the key's element, value-initialised if it was absent.
  void* (*insert)(void* container, const std::string& key) = nullptr;
  void (*clear)(void* container) = nullptr;
};

/// Gives the names of assets small numbers, which mean nothing outside this process. No name is -1.
class INameTable {
 public:
  virtual ~INameTable() = default;

  /// Good for as long as the table. Throws Error for an index that was never given out.
  [[nodiscard]] virtual std::string_view GetName(int index) const = 0;
  /// Adds the name if it is new.
  virtual int GetIndex(std::string_view name) = 0;
};

/// One node of a description. The Schema owns it, and it keeps its address.
struct ValueType {
  ValueKind kind = ValueKind::Struct;
  std::size_t size = 0;

  const ValueType* element = nullptr;
  std::size_t count = 0;
  SequenceOps sequence;
  MapOps map;
  std::shared_ptr<INameTable> names;

  // Structs and enums only.
  const TypeInfo* info = nullptr;
  TypeRole role = TypeRole::Unregistered;
  std::string name;  ///< The stable name that files use.
  std::string description;
  std::uint32_t version = 1;
  bool transient = false;   ///< A scene may set it, but it is never written out.
  bool replicated = false;  ///< A server sends it to its clients.
  bool hostOnly = false;    ///< A command that neither a network client nor a script may send.
  std::vector<FieldInfo> fields;
  std::vector<Enumerator> enumerators;
  AnyValue (*make)() = nullptr;  ///< A struct with its defaults.
  /// Says what is wrong with a struct as a whole, or returns an empty string. May be unset.
  std::function<std::string(const void* value)> validate;
  /// Told of each value that a scene has filled, with its "file:line". May be unset.
  std::function<void(void* value, const std::string& origin)> onRead;
  bool hasShorthand = false;  ///< In a scene, anything but an object stands for the first field.

  [[nodiscard]] const FieldInfo* FindField(std::string_view fieldName) const;
  [[nodiscard]] const Enumerator* FindEnumerator(std::uint64_t bits) const;
};

/// True if a value's bytes are exactly its saved fields: no padding, pointers, or transient or undescribed
/// members. Such values can be hashed or copied in bulk. Costs one walk of the description, so ask once a
/// type.
[[nodiscard]] bool IsPacked(const ValueType& type);

/// True if a value of this type can hold a value of that kind, at any depth.
[[nodiscard]] bool Contains(const ValueType& type, ValueKind kind);

/// Calls `visit` on every EntityID in a value.
void ForEachEntityID(const ValueType& type, void* value, const std::function<void(EntityID&)>& visit);

/// Reads a String value.
[[nodiscard]] std::string_view LoadText(const ValueType& type, const void* value);

/// Writes a String value.
void StoreText(const ValueType& type, void* value, std::string_view text);

/// Reads a Signed, Unsigned or Enum value, extending the sign of a signed one.
[[nodiscard]] std::uint64_t LoadInteger(const ValueType& type, const void* value);

/// Writes the low bits to a Signed, Unsigned or Enum value.
void StoreInteger(const ValueType& type, void* value, std::uint64_t bits);

}  // namespace tumbler
