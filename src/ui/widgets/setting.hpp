#pragma once

#include "field_reader.hpp"

namespace tumbler::detail {

/// A switch, enum or number of a transient resource, which a menu may therefore write.
class Setting {
 public:
  /// Throws Error if the path leads to anything else.
  Setting(FieldReader& fields, const World& world, std::string path);

  /// Throws Error if it is a number to which neither its field nor the button gives both ends.
  [[nodiscard]] NumberRange GetRange(const UIButton& button) const;

  /// One step up or down. A number goes round from its end only if it `wraps`. Returns the new value.
  std::string Step(World& world, const UIButton& button, int direction, bool wraps) const;
  /// Takes what Step returns. Throws Error if the field cannot have that value.
  void Write(World& world, std::string_view text) const;

 private:
  /// Adds the resource if the world lacks it.
  void* Locate(World& world) const;
  void Store(void* value, double number) const;

  FieldReader& m_fields;
  std::string m_path;
  const ValueType* m_resource;
  const ValueType* m_type;
  NumberRange m_range;
};

}  // namespace tumbler::detail
