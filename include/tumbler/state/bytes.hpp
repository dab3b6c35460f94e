#pragma once

// The little-endian building blocks of saves, replays and frozen blocks.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace tumbler {

static_assert(std::endian::native == std::endian::little, "tumbler::state needs a little-endian machine");

/// Appends to a string that it does not own.
class ByteWriter {
 public:
  explicit ByteWriter(std::string& bytes) : m_bytes(&bytes) {}

  void WriteBytes(const void* data, std::size_t size) {
    m_bytes->append(static_cast<const char*>(data), size);
  }

  /// A number as it lies in memory.
  template <class T>
    requires std::is_arithmetic_v<T>
  void Write(T value) {
    WriteBytes(&value, sizeof(value));
  }

  /// Seven bits a byte, so that small numbers are short.
  void WriteNumber(std::uint64_t number);
  /// Its length, then its bytes.
  void WriteText(std::string_view text);

  [[nodiscard]] std::size_t GetSize() const { return m_bytes->size(); }

 private:
  std::string* m_bytes;
};

/// Reads what a ByteWriter wrote, from bytes that it does not own. Throws Error rather than read past the
/// end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : m_rest(bytes) {}

  std::string_view ReadBytes(std::size_t size);
  void ReadBytes(void* data, std::size_t size) { ReadBytes(size).copy(static_cast<char*>(data), size); }

  template <class T>
    requires(std::is_arithmetic_v<T> && !std::is_same_v<T, bool>)
  T Read() {
    T value{};
    ReadBytes(&value, sizeof(value));
    return value;
  }

  std::uint64_t ReadNumber();
  /// As ReadNumber, refusing one above `limit`.
  std::uint64_t ReadNumber(std::uint64_t limit);
  /// The number of items that follow, each of `bytesEach` bytes at least. It is checked against the bytes
  /// left, so it is safe to allocate by.
  std::size_t ReadCount(std::size_t bytesEach = 1);
  std::string_view ReadText() { return ReadBytes(ReadCount()); }

  [[nodiscard]] std::size_t GetBytesLeft() const { return m_rest.size(); }
  /// Throws Error if bytes are left.
  void ExpectEnd() const;

 private:
  std::string_view m_rest;
};

}  // namespace tumbler
