#pragma once

#include <tumbler/reflect/schema.hpp>

#include <filesystem>
#include <functional>
#include <string>

#include "value_path.hpp"

namespace tumbler::detail {

/// Appends values as JSON on one line. Throws Error, naming the field, for what ValueReader would refuse.
class ValueWriter {
 public:
  /// Gives the name or id by which to refer to an entity, or null to write null.
  using Labeller = std::function<const std::string*(EntityID)>;

  /// Asset paths are written relative to `folder`, which is absolute or empty.
  ValueWriter(std::string& out, const Schema& schema, const std::filesystem::path& folder, Labeller label)
      : m_out(out), m_schema(schema), m_folder(folder), m_label(std::move(label)) {}

  void Write(const ValueType& type, const void* value, const ValuePath& path) const;
  void WriteString(const std::string& text, const ValuePath& path) const;

 private:
  void WriteNumber(const ValueType& type, const void* value, const ValuePath& path) const;
  void WriteStruct(const ValueType& type, const void* value, const ValuePath& path) const;
  void WriteMap(const ValueType& type, const void* value, const ValuePath& path) const;
  void WriteElements(const ValueType& element, const void* first, std::size_t count,
                     const ValuePath& path) const;
  [[nodiscard]] std::string Relocate(const std::string& asset, const std::string& kind) const;

  std::string& m_out;
  const Schema& m_schema;
  const std::filesystem::path& m_folder;
  Labeller m_label;
};

}  // namespace tumbler::detail
