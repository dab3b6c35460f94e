#pragma once

#include <algorithm>

#include "device.hpp"

namespace tumbler::detail {

/// Memory on the GPU, which grows as it is needed. It is written while no pass is open.
class Buffer {
 public:
  struct Range {
    std::size_t offset;
    std::size_t size;
  };

  explicit Buffer(SDL_GPUBufferUsageFlags usage) : m_usage(usage) {}

  /// Not null after any of the calls below, even for no bytes.
  [[nodiscard]] SDL_GPUBuffer* Get() const { return m_buffer.get(); }

  /// True if it had to be made anew, and so is empty.
  bool Reserve(const Device& device, std::size_t bytes);

  template <class Items>
  void Assign(Device& device, const Items& items) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(items));
    Reserve(device, bytes.size());
    const Range all{0, bytes.size()};
    Update(device, bytes.data(), {&all, 1});
  }

  /// Copies some ranges of `from` to the same places.
  void Update(Device& device, const std::byte* from, std::span<const Range> ranges);

 private:
  SDL_GPUBufferUsageFlags m_usage;
  Owned<SDL_GPUBuffer> m_buffer;
  std::size_t m_capacity = 0;
  /// Kept from the second write on, so that a buffer that is written once has none.
  Owned<SDL_GPUTransferBuffer> m_transfer;
  std::size_t m_transferCapacity = 0;
  bool m_wasWritten = false;
};

/// An array with a copy on the GPU, to which only what was changed is sent. Places that are freed are reused.
template <class T>
class MirroredArray {
 public:
  explicit MirroredArray(SDL_GPUBufferUsageFlags usage) : m_buffer(usage) {}

  [[nodiscard]] std::size_t size() const { return m_items.size(); }
  const T& operator[](std::size_t index) const { return m_items[index]; }
  [[nodiscard]] SDL_GPUBuffer* GetBuffer() const { return m_buffer.Get(); }

  std::uint32_t Add(const T& value) {
    if (m_free.empty()) {
      m_free.push_back(ToU32(m_items.size()));
      m_items.emplace_back();
      m_isStale.push_back(false);
    }
    const std::uint32_t index = m_free.back();
    m_free.pop_back();
    Set(index, value);
    return index;
  }

  void Set(std::uint32_t index, const T& value) {
    m_items[index] = value;
    if (!m_isStale[index]) m_stale.push_back(index);
    m_isStale[index] = true;
  }

  void Free(std::uint32_t index) { m_free.push_back(index); }

  /// Returns how many items it sent.
  std::size_t Upload(Device& device) {
    constexpr std::size_t kLongestGap = 1024;  // Bytes that it is cheaper to send again than to skip.
    m_ranges.clear();
    if (m_buffer.Reserve(device, m_items.size() * sizeof(T)))
      m_ranges.push_back({0, m_items.size() * sizeof(T)});
    if (!std::ranges::is_sorted(m_stale)) std::ranges::sort(m_stale);
    for (const std::size_t index : m_stale) {
      m_isStale[index] = false;
      const std::size_t offset = index * sizeof(T);
      if (m_ranges.empty() || offset > m_ranges.back().offset + m_ranges.back().size + kLongestGap)
        m_ranges.push_back({offset, 0});
      m_ranges.back().size = std::max(m_ranges.back().size, offset + sizeof(T) - m_ranges.back().offset);
    }
    m_stale.clear();
    m_buffer.Update(device, reinterpret_cast<const std::byte*>(m_items.data()), m_ranges);
    std::size_t sent = 0;
    for (const Buffer::Range& range : m_ranges) sent += range.size / sizeof(T);
    return sent;
  }

 private:
  Buffer m_buffer;
  std::vector<T> m_items;
  std::vector<bool> m_isStale;
  std::vector<std::uint32_t> m_stale;
  std::vector<std::uint32_t> m_free;
  std::vector<Buffer::Range> m_ranges;
};

}  // namespace tumbler::detail
