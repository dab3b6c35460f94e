#pragma once

#include <memory_resource>
#include <type_traits>
#include <utility>

#include "tumbler/ecs/detail/on_exit.hpp"
#include "tumbler/ecs/error.hpp"
#include "tumbler/ecs/type_info.hpp"

namespace tumbler {

/// Owns one value of a type known only at run time, or nothing. The value stays where it is when the
/// AnyValue moves. Copying throws Error if the type is not cloneable.
class AnyValue {
 public:
  template <class T, class... Args>
  static AnyValue Make(Args&&... args) {
    return MakeIn<T>(std::pmr::get_default_resource(), std::forward<Args>(args)...);
  }

  template <class T, class... Args>
  static AnyValue MakeIn(std::pmr::memory_resource* memory, Args&&... args) {
    AnyValue value;
    value.Build(kOperations<T>, memory,
                [&](void* at) { detail::Construct<T>(at, std::forward<Args>(args)...); });
    return value;
  }

  AnyValue() = default;
  AnyValue(const AnyValue& other) : AnyValue(other, other.m_memory) {}
  AnyValue(const AnyValue& other, std::pmr::memory_resource* memory) {
    if (other.HasValue()) Build(*other.m_operations, memory, [&](void* at) { other.CopyTo(at); });
  }
  AnyValue(AnyValue&& other) noexcept { Swap(other); }
  AnyValue& operator=(AnyValue other) noexcept {
    Swap(other);
    return *this;
  }
  ~AnyValue() {
    if (!HasValue()) return;
    if (GetType().destroy != nullptr) GetType().destroy(m_data);
    m_memory->deallocate(m_data, GetType().size, GetType().alignment);
  }

  bool HasValue() const { return m_data != nullptr; }
  /// There must be a value.
  const TypeInfo& GetType() const { return *m_operations->type; }
  void* GetData() { return m_data; }
  const void* GetData() const { return m_data; }

  /// Null if it holds something else, or nothing.
  template <class T>
  T* TryGet() {
    return HasValue() && GetType() == TypeOf<T>() ? static_cast<T*>(m_data) : nullptr;
  }
  template <class T>
  const T* TryGet() const {
    return const_cast<AnyValue*>(this)->TryGet<T>();
  }

  /// Copy-constructs the value in raw memory.
  void CopyTo(void* at) const {
    if (GetType().copy == nullptr) detail::Fail({GetType().name, " cannot be copied"});
    GetType().copy(at, m_data);
  }

  /// Move-constructs the value in raw memory.
  void MoveTo(void* at) {
    if (m_operations->move == nullptr) detail::Fail({GetType().name, " cannot be moved"});
    m_operations->move(at, m_data);
  }

  /// Move-assigns the value to another of its type. False, with nothing done, if the type has no assignment.
  bool AssignTo(void* object) {
    if (m_operations->assign != nullptr) m_operations->assign(object, m_data);
    return m_operations->assign != nullptr;
  }

 private:
  struct Operations {
    const TypeInfo* type;
    void (*move)(void* to, void* from);
    void (*assign)(void* to, void* from);
  };

  template <class T>
  static constexpr Operations kOperations = [] {
    Operations operations{&TypeOf<T>(), nullptr, nullptr};
    if constexpr (std::is_move_constructible_v<T>) {
      operations.move = [](void* to, void* from) { ::new (to) T(std::move(*static_cast<T*>(from))); };
    }
    if constexpr (std::is_move_assignable_v<T>) {
      operations.assign = [](void* to, void* from) {
        *static_cast<T*>(to) = std::move(*static_cast<T*>(from));
      };
    }
    return operations;
  }();

  template <class Fn>
  void Build(const Operations& operations, std::pmr::memory_resource* memory, const Fn& construct) {
    const TypeInfo& type = *operations.type;
    void* data = memory->allocate(type.size, type.alignment);
    detail::OnExit undo([&] { memory->deallocate(data, type.size, type.alignment); });
    construct(data);
    undo.Dismiss();
    m_operations = &operations;
    m_memory = memory;
    m_data = data;
  }

  void Swap(AnyValue& other) noexcept {
    std::swap(m_operations, other.m_operations);
    std::swap(m_memory, other.m_memory);
    std::swap(m_data, other.m_data);
  }

  const Operations* m_operations = nullptr;
  std::pmr::memory_resource* m_memory = nullptr;
  void* m_data = nullptr;
};

}  // namespace tumbler
