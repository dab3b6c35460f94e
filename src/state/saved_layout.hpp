#pragma once

// A file holds each type's layout once and then any number of values, so a later version of the program can
// read them whatever has become of the type.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tumbler/reflect/value_type.hpp>
#include <tumbler/state/bytes.hpp>

namespace tumbler::detail {

/// The names, versions and kinds of everything in a type but its transient fields.
[[nodiscard]] std::string EncodeLayout(const ValueType& type);

/// One node of a layout that has been read.
struct SavedType {
  ValueKind kind = ValueKind::Struct;
  std::size_t size = 0;  ///< A number's bytes, or an array's elements.
  const SavedType* element = nullptr;
  std::string name{};
  std::uint32_t version = 1;
  std::vector<std::pair<std::string, const SavedType*>> fields{};
  std::vector<Enumerator> enumerators{};
};

class SavedLayout {
 public:
  /// Throws Error unless the bytes are the layout of a struct.
  explicit SavedLayout(std::string_view bytes);
  SavedLayout(const SavedLayout&) = delete;
  SavedLayout& operator=(const SavedLayout&) = delete;
  ~SavedLayout() = default;

  [[nodiscard]] const SavedType& GetRoot() const { return m_nodes.front(); }
  /// The structs and enums.
  [[nodiscard]] const std::vector<const SavedType*>& GetNamed() const { return m_named; }

 private:
  const SavedType& ReadNode(ByteReader& in, int depth);
  void ReadMembers(ByteReader& in, SavedType& type, int depth);

  std::deque<SavedType> m_nodes;
  std::vector<const SavedType*> m_named;
};

}  // namespace tumbler::detail
