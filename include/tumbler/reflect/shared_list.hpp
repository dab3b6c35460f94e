#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <utility>
#include <vector>

namespace tumbler {

/// A list that its copies share until one of them is edited. As a field it is an ordinary list in files, and
/// costs a snapshot one pointer however long it is.
template <class T>
class SharedList {
 public:
  using value_type = T;

  SharedList() = default;
  explicit SharedList(std::vector<T> items) : m_items(std::make_shared<std::vector<T>>(std::move(items))) {}
  SharedList(std::initializer_list<T> items) : SharedList(std::vector<T>(items)) {}

  /// Do not keep the reference: the next copy shares what it refers to.
  std::vector<T>& Edit() {
    if (m_items.use_count() != 1) m_items = std::make_shared<std::vector<T>>(begin(), end());
    return *m_items;
  }

  /// True if one is a copy of the other, and neither has been edited since.
  [[nodiscard]] bool IsSharedWith(const SharedList& other) const { return m_items == other.m_items; }

  [[nodiscard]] std::size_t size() const { return m_items != nullptr ? m_items->size() : 0; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] const T* data() const { return m_items != nullptr ? m_items->data() : nullptr; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size(); }
  [[nodiscard]] const T& operator[](std::size_t index) const { return (*m_items)[index]; }

 private:
  std::shared_ptr<std::vector<T>> m_items;
};

}  // namespace tumbler
