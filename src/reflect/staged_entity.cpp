#include <tumbler/reflect/staged_entity.hpp>

namespace tumbler {

void* StagedEntity::TryGet(const TypeInfo& type) {
  return const_cast<void*>(std::as_const(*this).TryGet(type));
}

const void* StagedEntity::TryGet(const TypeInfo& type) const {
  for (const AnyValue& value : m_values) {
    if (value.GetType() == type) return value.GetData();
  }
  return nullptr;
}

void* StagedEntity::SetValue(AnyValue value) {
  Remove(value.GetType());
  return m_values.emplace_back(std::move(value)).GetData();
}

bool StagedEntity::Remove(const TypeInfo& type) {
  return std::erase_if(m_values, [&](const AnyValue& value) { return value.GetType() == type; }) != 0;
}

}  // namespace tumbler
