#pragma once

#include <compare>
#include <cstdint>
#include <cstdio>
#include <iosfwd>
#include <string>

#include "tumbler/ecs/detail/config.hpp"

namespace tumbler {

/// A handle to an entity: a slot, and the generation that tells its occupants apart. Null by default.
class EntityID {
 public:
  constexpr EntityID() = default;
  constexpr EntityID(std::uint32_t slot, std::uint32_t generation) : m_slot(slot), m_generation(generation) {}

  constexpr std::uint32_t GetSlot() const { return m_slot; }
  /// Odd for every entity that was ever alive.
  constexpr std::uint32_t GetGeneration() const { return m_generation; }
  constexpr bool IsNull() const { return m_generation == 0; }
  constexpr explicit operator bool() const { return !IsNull(); }

  /// "12v3" for slot 12 in generation 3, or "null".
  TUMBLER_NOINLINE std::string ToString() const {
    char text[24] = "null";
    if (!IsNull()) std::snprintf(text, sizeof(text), "%uv%u", unsigned{m_slot}, unsigned{m_generation});
    return text;
  }

  /// Orders by slot, as loops do.
  friend constexpr auto operator<=>(EntityID, EntityID) = default;

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      EntityID entity) {
    return out << entity.ToString();
  }

 private:
  std::uint32_t m_slot = 0;
  std::uint32_t m_generation = 0;
};

}  // namespace tumbler

template <>
struct std::hash<tumbler::EntityID> {
  std::size_t operator()(tumbler::EntityID entity) const noexcept {
    return static_cast<std::size_t>(entity.GetSlot() +
                                    entity.GetGeneration() * std::uint64_t{0x9E3779B97F4A7C15});
  }
};
