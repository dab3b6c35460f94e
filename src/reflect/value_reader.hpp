#pragma once

#include "asset_finder.hpp"
#include "layout.hpp"
#include "value_path.hpp"

namespace tumbler::detail {

/// Reads JSON over an existing value: a struct keeps the fields that are left out, and anything else is
/// replaced whole.
class ValueReader {
 public:
  ValueReader(const Subject& subject, const NameScope& names, AssetFinder& assets)
      : m_subject(subject), m_names(names), m_assets(assets) {}

  void Read(const JsonNode& node, const ValueType& type, void* value, const ValuePath& path) const;

 private:
  void ReadInteger(const JsonNode& node, const ValueType& type, void* value, const ValuePath& path) const;
  void ReadFloat(const JsonNode& node, const ValueType& type, void* value, const ValuePath& path) const;
  void ReadEnum(const JsonNode& node, const ValueType& type, void* value, const ValuePath& path) const;
  void ReadStruct(const JsonNode& node, const ValueType& type, void* value, const ValuePath& path) const;
  void ReadFields(const JsonNode& node, const ValueType& type, void* value, const ValuePath& path) const;
  void ReadElements(const JsonNode& node, const ValueType& element, void* first, const ValuePath& path) const;

  [[noreturn]] void FailMustBe(const JsonNode& node, const ValuePath& path, const std::string& wanted) const;

  const Subject& m_subject;
  const NameScope& m_names;
  AssetFinder& m_assets;
};

}  // namespace tumbler::detail
