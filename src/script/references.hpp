#pragma once

// A script never holds the address of anything in the world. It holds a Ref, which says how to get there, and
// each use walks that way anew. So a Ref to what has gone is an error and not a crash. No member or global
// may hold one, so they all end with the call.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <tumbler/ecs/world.hpp>
#include <tumbler/reflect/value_type.hpp>

namespace tumbler::detail::script {

class Engine;

struct Ref {
  const ValueType* type = nullptr;
  const FieldInfo* field = nullptr;  ///< The nearest above it, whose range and asset kind apply.
  const Ref* parent = nullptr;       ///< Null for a component, a resource, an event or a script's own value.
  std::size_t index = 0;             ///< Within an array, list or optional.
  const std::string* key = nullptr;  ///< Within a map.
  void* data = nullptr;              ///< Of an event, or a script's own value.
  EntityID entity{};                 ///< Of a component.
  std::uint8_t depth = 0;
  bool isOfSelf = false;  ///< A component of whichever entity is being called.
  bool isInWorld = false;
  bool isReadOnly = false;
  bool isValidated = false;  ///< It lies in a struct of the world's that has a check across fields.
};

class References {
 public:
  explicit References(Engine& engine) : m_engine(engine) {}

  /// Gives a struct or enum its name in scripts.
  void SetName(const ValueType& type, std::string name) { m_names[&type] = std::move(name); }
  [[nodiscard]] const std::string& GetName(const ValueType& type) const { return m_names.at(&type); }

  /// One that lasts as long as this.
  Ref* KeepForEver(const Ref& ref) { return m_lasting.emplace_back(std::make_unique<Ref>(ref)).get(); }
  /// A copy that lasts until Clear.
  Ref* Keep(const Ref& ref);
  Ref* KeepValue(const ValueType& type, AnyValue value);
  const std::string* KeepKey(const std::string& key);
  void Clear() {
    m_used = 0;
    m_found.type = nullptr;
    m_values.clear();
    m_keys.clear();
  }

  /// `parent` must outlive the result.
  [[nodiscard]] static Ref Into(const Ref& parent, const ValueType& type, const FieldInfo* field) {
    return {.type = &type,
            .field = field,
            .parent = &parent,
            .depth = static_cast<std::uint8_t>(parent.depth + 1),
            .isInWorld = parent.isInWorld,
            .isReadOnly = parent.isReadOnly,
            .isValidated = parent.isValidated || (parent.isInWorld && parent.type->validate)};
  }

  // These throw Error if the value is not there, or the change is not allowed, and then change nothing.

  [[nodiscard]] const void* Find(const Ref& ref);
  /// Null if a map has no such key.
  [[nodiscard]] const void* FindElement(const ValueType& map, const void* value, const std::string& key);
  /// Calls `change` with the value's address.
  void Change(const Ref& ref, FunctionRef<void(void*)> change);
  /// `argument` is as Given takes it.
  void Write(const Ref& ref, const void* argument);
  void EraseKey(const Ref& map, const std::string& key);

  /// A copy of a vector, for a script that may go on to write one of its numbers. That write is checked and
  /// passed on by Settle, which must come before anything else looks at the world.
  float* Lend(const Ref& vector);
  [[nodiscard]] bool HasLoan() const { return m_loan.cell != nullptr; }
  void Settle();

 private:
  struct Cell {
    Ref ref;
    float lent[4];
  };
  struct Loan {
    Cell* cell = nullptr;
    float original[4] = {};
    const char* file = nullptr;
    int line = 0;
  };
  /// The last component that was looked up, which stays where it is while the world keeps its revision.
  struct Found {
    const ValueType* type = nullptr;
    EntityID entity{};
    Revision revision{};
    void* component = nullptr;
  };
  static constexpr std::size_t kCellsInChunk = 256;

  Cell& TakeCell(const Ref& ref);
  void* FindRoot(const Ref& root);
  void* LookUpRoot(const ValueType& type, EntityID entity);
  /// `root` stands for the value at the top, if it is not null.
  void* Walk(const Ref& ref, bool isForWrite, void* root = nullptr);
  void Validate(const Ref& ref);

  Engine& m_engine;
  std::map<const ValueType*, std::string> m_names;
  std::vector<std::unique_ptr<Cell[]>> m_chunks;
  std::size_t m_used = 0;
  std::vector<AnyValue> m_values;
  std::vector<std::unique_ptr<std::string>> m_keys;
  std::vector<std::unique_ptr<Ref>> m_lasting;
  Found m_found;
  Loan m_loan;
};

/// Throws Error unless the entity is alive.
void RequireAlive(const World& world, EntityID entity);

}  // namespace tumbler::detail::script
