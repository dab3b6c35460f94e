#pragma once

#include <cstddef>

#include <tumbler/ecs/type_info.hpp>

namespace tumbler::detail {

/// Copies over a live object, by assignment or as bytes. False, with nothing done, if the type allows
/// neither.
[[nodiscard]] bool CopyOver(const TypeInfo& type, void* to, const void* from);

/// Copies of values of one type, side by side. Filled again, it assigns to the copies that it has, so that
/// their own buffers are reused too.
class ValueArray {
 public:
  ValueArray() = default;
  ValueArray(ValueArray&& other) noexcept { Swap(other); }
  ValueArray& operator=(ValueArray&& other) noexcept {
    Swap(other);
    return *this;
  }
  ~ValueArray() { Free(); }

  /// Makes room for `count` values. Put each, in order, before it is read; or write the bytes of a trivially
  /// copyable type straight to At.
  void Reset(const TypeInfo& type, std::size_t count);
  void Put(std::size_t index, const void* value);

  [[nodiscard]] std::size_t GetCount() const { return m_count; }
  [[nodiscard]] void* At(std::size_t index) const { return m_data + index * m_type->size; }

 private:
  void Swap(ValueArray& other) noexcept;
  void DestroyFrom(std::size_t index);
  void Free();

  const TypeInfo* m_type = nullptr;
  std::byte* m_data = nullptr;
  std::size_t m_count = 0;
  std::size_t m_constructed = 0;  ///< Stays zero for a trivially copyable type.
  std::size_t m_capacity = 0;
};

}  // namespace tumbler::detail
