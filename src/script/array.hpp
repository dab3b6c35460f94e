#pragma once

#include <cstdint>
#include <vector>

#include "engine.hpp"

namespace tumbler::detail::script {

/// The scripts' `array<T>`. Unlike AngelScript's own, it is charged to the budget and holds no handles, so it
/// can be part of no cycle.
class ScriptArray {
 public:
  /// The caller has the one reference.
  static ScriptArray* Make(asITypeInfo& type) { return new ScriptArray(type); }
  ScriptArray(const ScriptArray&) = delete;
  ScriptArray& operator=(const ScriptArray&) = delete;

  void AddRef() { ++m_references; }
  void Release() {
    if (--m_references == 0) delete this;
  }

  [[nodiscard]] int GetElementTypeId() const { return m_elementTypeId; }
  [[nodiscard]] std::size_t GetSize() const { return m_cells.size(); }
  [[nodiscard]] void* At(std::size_t index) {
    return m_objectType != nullptr ? m_cells[index].object : &m_cells[index].bits;
  }
  /// Runs no script and charges nothing: new elements are blank, for the caller to fill.
  void Resize(std::size_t size);

  // What scripts call. These charge the budget, and throw Error.

  void Construct(Engine& engine, int size);
  void Insert(Engine& engine, int index, void* value);
  void Remove(Engine& engine, int index);
  void Assign(Engine& engine, ScriptArray& other);
  void Fill(Engine& engine, std::byte* initializerList);
  [[nodiscard]] int Find(Engine& engine, const void* value);
  [[nodiscard]] void* CheckedAt(int index);

 private:
  union Cell {
    std::uint64_t bits;
    void* object;
  };

  explicit ScriptArray(asITypeInfo& type);
  ~ScriptArray();
  [[nodiscard]] Cell MakeBlank() const;
  [[nodiscard]] std::size_t GetElementCost() const;

  asITypeInfo& m_type;
  int m_elementTypeId;
  asITypeInfo* m_objectType;  ///< Null for numbers and enums, which lie in the cells.
  std::size_t m_elementSize;
  std::vector<Cell> m_cells;
  int m_references = 1;
};

[[nodiscard]] bool IsArray(const asITypeInfo* type);

}  // namespace tumbler::detail::script
