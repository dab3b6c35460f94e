#include "value_array.hpp"

#include <cstring>
#include <new>
#include <utility>

namespace tumbler::detail {

bool CopyOver(const TypeInfo& type, void* to, const void* from) {
  if (type.isTriviallyCopyable) {
    std::memcpy(to, from, type.size);
  } else if (type.assign != nullptr) {
    type.assign(to, from);
  }
  return type.isTriviallyCopyable || type.assign != nullptr;
}

void ValueArray::Reset(const TypeInfo& type, std::size_t count) {
  if (m_type != &type || count > m_capacity) {
    const std::size_t capacity = m_type == &type ? count + count / 4 : count;
    Free();
    m_type = &type;
    if (capacity != 0)
      m_data =
          static_cast<std::byte*>(::operator new(capacity * type.size, std::align_val_t{type.alignment}));
    m_capacity = capacity;
  }
  DestroyFrom(type.assign != nullptr ? count : 0);
  m_count = count;
}

void ValueArray::Put(std::size_t index, const void* value) {
  if ((m_type->isTriviallyCopyable || index < m_constructed) && CopyOver(*m_type, At(index), value)) return;
  m_type->copy(At(index), value);
  ++m_constructed;
}

void ValueArray::Swap(ValueArray& other) noexcept {
  std::swap(m_type, other.m_type);
  std::swap(m_data, other.m_data);
  std::swap(m_count, other.m_count);
  std::swap(m_constructed, other.m_constructed);
  std::swap(m_capacity, other.m_capacity);
}

void ValueArray::DestroyFrom(std::size_t index) {
  for (; m_constructed > index; --m_constructed) {
    if (m_type->destroy != nullptr) m_type->destroy(At(m_constructed - 1));
  }
}

void ValueArray::Free() {
  DestroyFrom(0);
  if (m_data != nullptr) ::operator delete(m_data, std::align_val_t{m_type->alignment});
  m_data = nullptr;
  m_count = m_capacity = 0;
}

}  // namespace tumbler::detail
