#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "tumbler/ecs/detail/array.hpp"
#include "tumbler/ecs/type_info.hpp"

namespace tumbler::detail {

/// Cells for large components, in chunks that never move. A cell's index is its chunk times 64 plus its place
/// in the chunk. Chunks with room form a list.
class Slab {
 public:
  Slab(const TypeInfo& type, Memory* memory)
      : m_chunks(memory),
        m_cellSize(type.size),
        m_alignment(type.alignment),
        m_chunkCells(Larger(1, Smaller(64, kChunkBytes / type.size))) {}
  Slab(const Slab&) = delete;
  Slab& operator=(const Slab&) = delete;
  ~Slab() {
    for (Chunk& chunk : m_chunks) Free(chunk);
  }

  template <class T>
  T* At(std::uint32_t index) const {
    return reinterpret_cast<T*>(m_chunks[index / 64].cells) + index % 64;
  }
  void* At(std::uint32_t index) const { return m_chunks[index / 64].cells + index % 64 * m_cellSize; }

  std::uint32_t Take() {
    if (m_firstOpen == kNone) {
      m_chunks.Push({nullptr, 0, kNone});
      m_firstOpen = m_chunks.size() - 1;
    }
    Chunk& chunk = m_chunks[m_firstOpen];
    if (chunk.cells == nullptr) {
      chunk.cells =
          static_cast<std::byte*>(m_chunks.GetMemory()->allocate(m_chunkCells * m_cellSize, m_alignment));
    }
    const std::size_t index = m_firstOpen * 64 + LowestBit(~chunk.used);
    chunk.used |= Bit(index);
    if (IsFull(chunk)) m_firstOpen = chunk.nextOpen;
    return static_cast<std::uint32_t>(index);
  }

  void Give(std::uint32_t index) {
    if (IsFull(m_chunks[index / 64])) Open(index / 64);
    m_chunks[index / 64].used &= ~Bit(index);
  }

  void Compact() {
    for (Chunk& chunk : m_chunks) {
      if (chunk.used == 0) Free(chunk);
    }
    while (!m_chunks.empty() && m_chunks.Back().used == 0) m_chunks.Truncate(m_chunks.size() - 1);
    m_firstOpen = kNone;
    for (std::size_t i = m_chunks.size(); i-- > 0;) {
      if (!IsFull(m_chunks[i])) Open(i);
    }
    m_chunks.ShrinkToFit();
  }

 private:
  struct Chunk {
    std::byte* cells;
    Mask used;
    std::size_t nextOpen;
  };

  static constexpr std::size_t kChunkBytes = 16384;
  static constexpr std::size_t kNone = ~std::size_t{0};

  bool IsFull(const Chunk& chunk) const { return chunk.used == LowBits(m_chunkCells); }

  void Open(std::size_t chunk) {
    m_chunks[chunk].nextOpen = m_firstOpen;
    m_firstOpen = chunk;
  }

  void Free(Chunk& chunk) {
    if (chunk.cells != nullptr)
      m_chunks.GetMemory()->deallocate(chunk.cells, m_chunkCells * m_cellSize, m_alignment);
    chunk.cells = nullptr;
  }

  Array<Chunk> m_chunks;
  std::size_t m_cellSize;
  std::size_t m_alignment;
  std::size_t m_chunkCells;
  std::size_t m_firstOpen = kNone;
};

}  // namespace tumbler::detail
