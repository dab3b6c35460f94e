#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <stdexcept>
#include <tumbler/ecs.hpp>
#include <vector>

#include "support/throws_error.hpp"

namespace tumbler::test {

struct Position {
  float x = 0, y = 0, z = 0;
  friend bool operator==(const Position&, const Position&) = default;
};
struct Velocity {
  float x = 0, y = 0, z = 0;
};
struct Frozen {};
struct Number {
  int value = 0;
};
struct Large {
  int value = 0;
  char padding[252] = {};
};
template <std::size_t Alignment>
struct alignas(Alignment) Aligned {
  int value = 0;
};

/// Keeps a count of its living instances, and can be made to throw when copied.
class Counted {
 public:
  struct Tally {
    int alive = 0;
    int copiesLeft = 1 << 30;
  };

  explicit Counted(Tally& tally) : m_tally(&tally) { ++tally.alive; }
  Counted(const Counted& other) : m_tally(other.m_tally) {
    if (m_tally->copiesLeft-- <= 0) throw std::runtime_error("no more copies");
    ++m_tally->alive;
  }
  Counted(Counted&& other) noexcept : m_tally(other.m_tally) { ++m_tally->alive; }
  Counted& operator=(const Counted&) = delete;
  ~Counted() { --m_tally->alive; }

 private:
  Tally* m_tally;
};

template <class T>
bool IsAligned(const T& object) {
  const volatile auto address = reinterpret_cast<std::uintptr_t>(&object);  // Or the compiler assumes it.
  return address % alignof(T) == 0;
}

template <class Range>
auto ToVector(const Range& range) {
  return std::vector(range.begin(), range.end());
}

}  // namespace tumbler::test
