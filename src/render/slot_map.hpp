#pragma once

#include <array>
#include <memory>
#include <vector>

namespace tumbler::detail {

/// A T for each entity slot, made 64 at a time as they are asked for.
template <class T>
class SlotMap {
 public:
  T& operator[](std::size_t slot) {
    if (slot / kBlock >= m_blocks.size()) m_blocks.resize(slot / kBlock + 1);
    auto& block = m_blocks[slot / kBlock];
    if (block == nullptr) block = std::make_unique<std::array<T, kBlock>>();
    return (*block)[slot % kBlock];
  }

 private:
  static constexpr std::size_t kBlock = 64;

  std::vector<std::unique_ptr<std::array<T, kBlock>>> m_blocks;
};

}  // namespace tumbler::detail
