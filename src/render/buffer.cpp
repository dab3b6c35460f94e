#include "buffer.hpp"

#include <cstring>
#include <utility>

namespace tumbler::detail {

bool Buffer::Reserve(const Device& device, std::size_t bytes) {
  constexpr std::size_t kLeast = 256;
  if (m_buffer != nullptr && bytes <= m_capacity) return false;
  if (bytes > INT32_MAX) Fail({"the GPU cannot hold a buffer of over 2 GiB"});
  const std::size_t capacity = std::max({bytes, m_capacity + m_capacity / 2, kLeast});
  const SDL_GPUBufferCreateInfo info{m_usage, ToU32(capacity)};
  m_buffer = device.Own(SDL_CreateGPUBuffer(device.Get(), &info), "a buffer");
  m_capacity = capacity;
  return true;
}

void Buffer::Update(Device& device, const std::byte* from, std::span<const Range> ranges) {
  std::size_t bytes = 0;
  for (const Range& range : ranges) bytes += range.size;
  if (bytes == 0) return;
  if (m_transfer == nullptr || bytes > m_transferCapacity) {
    m_transferCapacity = m_transfer == nullptr ? bytes : std::min(2 * bytes, m_capacity);
    m_transfer = device.MakeTransfer(SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, m_transferCapacity);
  }
  device.Map(m_transfer.get(), [&](std::uint8_t* to) {
    for (const Range& range : ranges)
      std::memcpy(std::exchange(to, to + range.size), from + range.offset, range.size);
  });

  const CopyPass pass = device.BeginCopy();
  SDL_GPUTransferBufferLocation source{m_transfer.get(), 0};
  for (const Range& range : ranges) {
    const SDL_GPUBufferRegion target{m_buffer.get(), ToU32(range.offset), ToU32(range.size)};
    SDL_UploadToGPUBuffer(pass.get(), &source, &target, false);
    source.offset += target.size;
  }
  if (!std::exchange(m_wasWritten, true)) m_transfer.reset();
}

}  // namespace tumbler::detail
