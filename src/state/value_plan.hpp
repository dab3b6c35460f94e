#pragma once

// A value as bytes: its saved fields one after another, with no padding. Hashes and files both use this form.
// A type's description is flattened once into steps, so that neighbouring numbers are copied in one go.

#include <cstddef>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include <tumbler/reflect/schema.hpp>
#include <tumbler/state/bytes.hpp>

namespace tumbler::detail {

/// How deep containers may lie inside one another, and structs in a file's layout.
inline constexpr int kMaxValueDepth = 128;

[[nodiscard]] inline bool IsSaved(const FieldInfo& field) {
  return !field.transient && !field.type->transient;
}

struct ValuePlan {
  enum class Kind {
    Bytes,
    Filler,  ///< A zero for what has no fields, so that every value takes a byte and no count can be huge.
    Text,
    Asset,
    Sequence,
    Map,
  };

  struct Step {
    Kind kind = Kind::Bytes;
    std::size_t offset = 0;
    std::size_t size = 0;
    const ValueType* type = nullptr;  ///< Of a text or a container.
    const ValuePlan* element = nullptr;
    std::string_view key{};  ///< Of an alternative.
    bool isLastAlternative = false;
  };

  std::size_t size = 0;
  std::vector<Step> steps;
  std::vector<std::size_t> boolOffsets;
  bool isPlain = false;  ///< The bytes are those in memory.
};

/// Makes each type's plan once.
class ValuePlans {
 public:
  explicit ValuePlans(const Schema& schema) : m_schema(&schema) {}

  /// Throws Error if the schema is not complete.
  const ValuePlan& Get(const ValueType& type);

 private:
  const ValuePlan& Make(const ValueType& type, bool isAsset);
  void Flatten(ValuePlan& plan, const ValueType& type, std::size_t offset, bool isAsset);

  const Schema* m_schema;
  std::size_t m_revision = 0;  ///< A struct may gain an alternative after its plan is made.
  std::map<std::pair<const ValueType*, bool>, ValuePlan> m_plans;
};

enum class ValueForm {
  File,
  /// Assets go by name and not by path, and a OneOf by the key of what it holds. So neither moving a game nor
  /// adding a kind of action changes a hash.
  Hash,
};

/// Writes `count` neighbouring values. Throws Error if they are nested too deeply to be read back.
void WriteValues(ByteWriter& out, const ValuePlan& plan, const void* values, std::size_t count,
                 ValueForm form);

}  // namespace tumbler::detail
