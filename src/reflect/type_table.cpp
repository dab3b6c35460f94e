#include <tumbler/reflect/detail/type_table.hpp>

namespace tumbler::detail {

ValueType& TypeTable::Add(ValueKind kind, std::size_t size, const ValueType* element) {
  ValueType& type = m_nodes.emplace_back();
  type.kind = kind;
  type.size = size;
  type.element = element;
  return type;
}

ValueType& TypeTable::DescribeAlternative(const ValueType& held, SequenceOps ops) {
  ValueType& type = Add(ValueKind::Optional, 0, &held);
  type.sequence = ops;
  return type;
}

ValueType& TypeTable::DescribeIndex(std::shared_ptr<INameTable> names) {
  ValueType& type = Add(ValueKind::String, sizeof(int));
  type.names = std::move(names);
  return type;
}

ValueType& TypeTable::FindOrAdd(ValueKind kind, std::size_t size, const TypeInfo& info) {
  if (ValueType* existing = Find(info)) return *existing;
  ValueType& type = Add(kind, size);
  type.info = &info;
  m_byInfo.emplace(&info, &type);
  return type;
}

ValueType* TypeTable::Find(const TypeInfo& info) const {
  if (const auto found = m_byInfo.find(&info); found != m_byInfo.end()) return found->second;
  // A shared library has its own TypeInfo for the same type.
  for (const auto& [known, type] : m_byInfo) {
    if (*known == info) return type;
  }
  return nullptr;
}

}  // namespace tumbler::detail
