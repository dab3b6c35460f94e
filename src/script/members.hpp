#pragma once

// Moves members between a script's object and its Script component.

#include <map>
#include <string>
#include <vector>

#include <tumbler/script/script_value.hpp>

#include "engine.hpp"

namespace tumbler::detail::script {

/// How a type that can be saved lies in memory.
struct Layout {
  enum class Kind { Float, Double, Integer, Long, Bool, Entity, Vec2, Vec3, Vec4, Enum, Text, Array, Object };

  struct Member {
    std::string name;
    const Layout* layout = nullptr;
    int offset = 0;
    bool isIndirect = false;  ///< The object holds a pointer to it.
    ScriptValue initial{};

    [[nodiscard]] void* In(void* object) const {
      void* at = static_cast<std::byte*>(object) + offset;
      return isIndirect ? LoadUnaligned<void*>(at) : at;
    }
  };

  Kind kind = Kind::Object;
  std::string name{};
  ValueType integer{};     ///< Its size and sign.
  std::size_t floats = 0;  ///< In a float or a vector.
  std::vector<std::pair<std::string, int>> enumerators{};
  const Layout* element = nullptr;
  std::vector<Member> members{};  ///< In order of name.
  std::size_t weight = 1;         ///< How many values it is made of, with arrays empty.
  int depth = 0;                  ///< Of the classes and arrays within it.
  bool isComplete = false;
};

/// The layouts of one program's types.
class Layouts {
 public:
  /// Throws Error if the type cannot be saved. `culprit` is then the name of the member at fault, if any.
  Layout& Get(const Engine& engine, int typeId, std::string& culprit, int depth = 0);

 private:
  void AddMembers(const Engine& engine, const asITypeInfo& type, Layout& layout, std::string& culprit,
                  int depth);

  std::map<int, Layout> m_byTypeId;
};

/// Sets every member: to its value, if there is one that it can hold, or else to its initial value.
void LoadMembers(const Layout& layout, void* object, const ScriptValue::Members& values);

/// Throws Error, and changes nothing, if a dump could not hold a member or they take more than `maxBytes`.
void StoreMembers(const Layout& layout, void* object, ScriptValue::Members& values, std::size_t maxBytes);

/// What LoadMembers would pass over, or an empty string.
[[nodiscard]] std::string FindMisfit(const Layout& layout, const ScriptValue::Members& values);

/// Gives the members that still have their initial values from `before` those from `after`.
void RenewInitialValues(const Layout& before, const Layout& after, ScriptValue::Members& values);

}  // namespace tumbler::detail::script
