#pragma once

#include "jolt.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include <tumbler/state/bytes.hpp>

namespace tumbler::detail {

/// Jolt's stream, over plain memory. It never throws, since Jolt cannot unwind: a read past the end gives
/// zeros.
class Recorder final : public JPH::StateRecorder {
 public:
  void StartWriting() { m_used = 0; }
  [[nodiscard]] std::string_view GetWritten() const { return {m_buffer.data(), m_used}; }

  void StartReading(std::string_view bytes) {
    m_unread = bytes;
    m_hasFailed = false;
  }
  [[nodiscard]] bool HasReadAll() const { return !m_hasFailed && m_unread.empty(); }

  void WriteBytes(const void* data, std::size_t size) override {
    if (m_used + size > m_buffer.size()) m_buffer.resize(2 * (m_used + size));
    Copy(m_buffer.data() + m_used, data, size);
    m_used += size;
  }

  void ReadBytes(void* data, std::size_t size) override {
    if (size > m_unread.size()) {
      m_hasFailed = true;
      std::memset(data, 0, size);
      return;
    }
    Copy(data, m_unread.data(), size);
    m_unread.remove_prefix(size);
  }

  [[nodiscard]] bool IsEOF() const override { return m_hasFailed; }
  [[nodiscard]] bool IsFailed() const override { return m_hasFailed; }

 private:
  /// Jolt streams a field at a time, and a copy of a known size needs no call.
  static void Copy(void* to, const void* from, std::size_t size) {
    if (size == 12) {
      std::memcpy(to, from, 12);
    } else if (size == 4) {
      std::memcpy(to, from, 4);
    } else if (size == 8) {
      std::memcpy(to, from, 8);
    } else if (size != 0) {
      std::memcpy(to, from, size);
    }
  }

  std::string m_buffer;
  std::size_t m_used = 0;
  std::string_view m_unread;
  bool m_hasFailed = false;
};

// For structs that have no padding.

template <class T>
std::string_view BytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

template <class T>
void WritePlain(ByteWriter& out, const T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  out.WriteBytes(&value, sizeof(value));
}

template <class T>
T ReadPlain(ByteReader& in) {
  T value{};
  in.ReadBytes(&value, sizeof(value));
  return value;
}

template <class List>
void WriteList(ByteWriter& out, const List& values) {
  out.WriteNumber(values.size());
  if (!values.empty()) out.WriteBytes(values.data(), values.size() * sizeof(typename List::value_type));
}

template <class List>
void ReadList(ByteReader& in, List& values) {
  values.resize(in.ReadCount(sizeof(typename List::value_type)));
  if (!values.empty()) in.ReadBytes(values.data(), values.size() * sizeof(typename List::value_type));
}

}  // namespace tumbler::detail
