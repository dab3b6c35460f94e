#pragma once

#include <cstddef>
#include <cstring>
#include <memory_resource>
#include <new>
#include <type_traits>
#include <utility>

#include "tumbler/ecs/detail/config.hpp"
#include "tumbler/ecs/detail/on_exit.hpp"

namespace tumbler::detail {

using Memory = std::pmr::memory_resource;

/// A growable array on a memory resource. Unlike pmr::vector it takes its resource along when moved, and it
/// grows by a quarter, which is what keeps an entity under 32 bytes.
template <class T>
class Array {
 public:
  explicit Array(Memory* memory) : m_memory(memory) {}
  Array(Array&& other) noexcept : m_memory(other.m_memory) { Swap(other); }
  Array& operator=(Array&& other) noexcept {
    Array(std::move(other)).Swap(*this);
    return *this;
  }
  ~Array() {
    Truncate(0);
    if (m_data != nullptr) m_memory->deallocate(static_cast<void*>(m_data), m_capacity * kSize, alignof(T));
  }

  Memory* GetMemory() const { return m_memory; }
  std::size_t size() const { return m_size; }
  bool empty() const { return m_size == 0; }
  T* begin() { return m_data; }
  T* end() { return m_data + m_size; }
  const T* begin() const { return m_data; }
  const T* end() const { return m_data + m_size; }
  T& operator[](std::size_t index) { return m_data[index]; }
  const T& operator[](std::size_t index) const { return m_data[index]; }
  T& Back() { return m_data[m_size - 1]; }

  void Reserve(std::size_t count) {
    if (count > m_capacity) Reallocate(Larger(count, m_capacity + m_capacity / 4 + 4));
  }

  T& Push(T value) {
    Reserve(m_size + 1);
    return *::new (static_cast<void*>(m_data + m_size++)) T(std::move(value));
  }

  /// Appends value-initialised elements until there are `count`. Never shrinks.
  void Extend(std::size_t count) {
    Reserve(count);
    for (std::size_t i = m_size; i < count; ++i) ::new (static_cast<void*>(m_data + i)) T();
    m_size = Larger(m_size, count);
  }

  void Truncate(std::size_t count) {
    if constexpr (std::is_trivially_destructible_v<T>) m_size = Smaller(m_size, count);
    while (m_size > count) m_data[--m_size].~T();
  }

  void ShrinkToFit() {
    if (m_size != m_capacity) Reallocate(m_size);
  }

  void Assign(const T* values, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    Reserve(count);
    m_size = count;
    if (count != 0) std::memcpy(m_data, values, count * kSize);
  }

  void CopyFrom(const Array& other) { Assign(other.m_data, other.m_size); }

 private:
  static constexpr std::size_t kSize = sizeof(T[1]);

  void Swap(Array& other) noexcept {
    std::swap(m_data, other.m_data);
    std::swap(m_size, other.m_size);
    std::swap(m_capacity, other.m_capacity);
    std::swap(m_memory, other.m_memory);
  }

  TUMBLER_COLD void Reallocate(std::size_t capacity) {
    Array larger(m_memory);
    if (capacity != 0) {
      larger.m_data = static_cast<T*>(m_memory->allocate(capacity * kSize, alignof(T)));
      larger.m_capacity = capacity;
      larger.m_size = m_size;
      if constexpr (std::is_trivially_copyable_v<T>) {
        // Not memcpy, which gcc turns into a slow string instruction in a cold function.
        if (m_size != 0)
          std::memmove(static_cast<void*>(larger.m_data), static_cast<void*>(m_data), m_size * kSize);
      } else {
        for (std::size_t i = 0; i < m_size; ++i)
          ::new (static_cast<void*>(larger.m_data + i)) T(std::move(m_data[i]));
      }
    }
    Swap(larger);
  }

  T* m_data = nullptr;
  std::size_t m_size = 0;
  std::size_t m_capacity = 0;
  Memory* m_memory;
};

/// Owns one object on a memory resource.
template <class T>
class Box {
 public:
  template <class... Args>
  explicit Box(Memory* memory, Args&&... args) : m_memory(memory) {
    void* at = memory->allocate(sizeof(T), alignof(T));
    OnExit undo([&] { memory->deallocate(at, sizeof(T), alignof(T)); });
    m_object = ::new (at) T(std::forward<Args>(args)...);
    undo.Dismiss();
  }
  Box(Box&& other) noexcept : m_object(std::exchange(other.m_object, nullptr)), m_memory(other.m_memory) {}
  Box& operator=(Box&& other) noexcept {
    std::swap(m_object, other.m_object);
    std::swap(m_memory, other.m_memory);
    return *this;
  }
  ~Box() {
    if (m_object == nullptr) return;
    m_object->~T();
    m_memory->deallocate(m_object, sizeof(T), alignof(T));
  }

  T* Get() const { return m_object; }
  T& operator*() const { return *m_object; }
  T* operator->() const { return m_object; }

 private:
  T* m_object = nullptr;
  Memory* m_memory;
};

/// A fixed number of elements, which lie on the stack when they are few.
template <class T>
class Scratch {
 public:
  Scratch(std::size_t count, Memory* memory) : m_many(memory) {
    if (count > kFew) m_many.Extend(count);
  }

  T* data() { return m_many.empty() ? m_few : m_many.begin(); }

 private:
  static constexpr std::size_t kFew = 32;
  T m_few[kFew];
  Array<T> m_many;
};

}  // namespace tumbler::detail
