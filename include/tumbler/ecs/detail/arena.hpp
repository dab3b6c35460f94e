#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "tumbler/ecs/detail/config.hpp"

namespace tumbler::detail {

/// Hands out aligned memory that never moves, and takes it all back at once, keeping the blocks.
class Arena {
 public:
  void* Allocate(std::size_t size, std::size_t alignment) {
    for (;; ++m_block, m_used = 0) {
      if (m_block == m_blocks.size()) {
        const std::size_t grown =
            m_blocks.empty() ? kFirstBlock : Smaller(m_blocks.back().size * 2, kLargestBlock);
        const std::size_t bytes = Larger(grown, size + alignment);
        m_blocks.push_back({std::make_unique<std::byte[]>(bytes), bytes});
      }
      const Block& block = m_blocks[m_block];
      const std::size_t padding =
          (0 - reinterpret_cast<std::uintptr_t>(block.bytes.get() + m_used)) & (alignment - 1);
      if (m_used + padding + size <= block.size) {
        m_used += padding + size;
        return block.bytes.get() + (m_used - size);
      }
    }
  }

  void Reset() { m_block = m_used = 0; }

 private:
  struct Block {
    std::unique_ptr<std::byte[]> bytes;
    std::size_t size;
  };

  static constexpr std::size_t kFirstBlock = 1024;
  static constexpr std::size_t kLargestBlock = std::size_t{256} * 1024;

  std::vector<Block> m_blocks;
  std::size_t m_block = 0;
  std::size_t m_used = 0;
};

}  // namespace tumbler::detail
