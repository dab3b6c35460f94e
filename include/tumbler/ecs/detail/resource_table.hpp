#pragma once

#include <cstddef>
#include <utility>

#include "tumbler/ecs/any_value.hpp"
#include "tumbler/ecs/detail/type_map.hpp"

namespace tumbler::detail {

/// One value a type. A removed resource leaves an empty entry behind.
class ResourceTable {
 public:
  explicit ResourceTable(Memory* memory) : m_byType(memory), m_values(memory) {}

  const Array<Box<AnyValue>>& GetValues() const { return m_values; }

  TUMBLER_INLINE void* Find(const TypeInfo& type) const {
    AnyValue* value = m_byType.Find(type);
    return value != nullptr ? value->GetData() : nullptr;
  }

  /// Assigns to the value that is there if the type allows it, so that references stay good.
  void* Set(AnyValue value) {
    if (!value.HasValue()) Fail({"SetResource: the value is empty"});
    AnyValue* entry = m_byType.Find(value.GetType());
    if (entry == nullptr) {
      m_byType.MakeRoom();
      entry = m_values.Push(Box<AnyValue>(m_values.GetMemory())).Get();
      m_byType.Insert(value.GetType(), entry);
    }
    if (!entry->HasValue() || !value.AssignTo(entry->GetData())) *entry = std::move(value);
    return entry->GetData();
  }

  bool Remove(const TypeInfo& type) {
    if (Find(type) == nullptr) return false;
    *m_byType.Find(type) = AnyValue();
    return true;
  }

  /// Newest first, so that a resource may use those set before it.
  void Clear() {
    for (std::size_t i = m_values.size(); i-- > 0;) *m_values[i] = AnyValue();
  }

  void CopyFrom(const ResourceTable& other) {
    for (const Box<AnyValue>& value : other.m_values) {
      if (!value->HasValue()) continue;
      if (value->GetType().copy == nullptr)
        Fail({"Clone: resource ", value->GetType().name, " cannot be copied"});
      Set(AnyValue(*value, m_values.GetMemory()));
    }
  }

 private:
  TypeMap<AnyValue> m_byType;
  Array<Box<AnyValue>> m_values;
};

}  // namespace tumbler::detail
