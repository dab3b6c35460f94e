#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include <glm/vec3.hpp>

namespace tumbler::detail::ai {

/// A running hash that is the same in every process.
class Digest {
 public:
  Digest& Add(std::uint64_t bits) {
    m_value = (m_value ^ bits) * 0x9E3779B97F4A7C15;
    m_value ^= m_value >> 29;
    return *this;
  }
  Digest& Add(float number) { return Add(std::uint64_t{std::bit_cast<std::uint32_t>(number)}); }
  Digest& Add(const glm::vec3& vector) { return Add(vector.x).Add(vector.y).Add(vector.z); }
  Digest& Add(std::string_view text) {
    for (const char letter : text) Add(std::uint64_t{static_cast<unsigned char>(letter)});
    return *this;
  }

  [[nodiscard]] std::uint64_t Get() const { return m_value; }

 private:
  std::uint64_t m_value = 1;
};

}  // namespace tumbler::detail::ai
