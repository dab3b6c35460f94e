#pragma once

#include <cstddef>
#include <iterator>
#include <utility>

#include "tumbler/ecs/detail/event_queue.hpp"

namespace tumbler {

/// The events that one reader had not yet seen, oldest first. Good until the update ends. Events sent while
/// it is being read are not in it: they come next time.
template <class E>
class EventReader {
  using Number = detail::EventQueue::Number;

 public:
  class Iterator {
   public:
    using value_type = E;
    using reference = const E&;
    using pointer = const E*;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;

    Iterator() = default;
    Iterator(const detail::EventQueue* queue, Number number) : m_queue(queue), m_number(number) {}

    const E* operator->() const { return static_cast<const E*>(m_queue->At(m_number)); }
    const E& operator*() const { return *operator->(); }
    Iterator& operator++() {
      ++m_number;
      return *this;
    }
    Iterator operator++(int) { return {m_queue, m_number++}; }
    friend bool operator==(const Iterator&, const Iterator&) = default;

   private:
    const detail::EventQueue* m_queue = nullptr;
    Number m_number = 0;
  };

  EventReader() = default;
  EventReader(const detail::EventQueue& queue, std::pair<Number, Number> range)
      : m_queue(&queue), m_first(range.first), m_end(range.second) {}

  Iterator begin() const { return {m_queue, m_first}; }
  Iterator end() const { return {m_queue, m_end}; }
  std::size_t size() const { return static_cast<std::size_t>(m_end - m_first); }
  bool empty() const { return m_first == m_end; }

 private:
  const detail::EventQueue* m_queue = nullptr;
  Number m_first = 0;
  Number m_end = 0;
};

}  // namespace tumbler
