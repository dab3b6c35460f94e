#include <tumbler/state/bytes.hpp>

#include "errors.hpp"

namespace tumbler {

void ByteWriter::WriteNumber(std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) m_bytes->push_back(static_cast<char>(number | 0x80));
  m_bytes->push_back(static_cast<char>(number));
}

void ByteWriter::WriteText(std::string_view text) {
  WriteNumber(text.size());
  m_bytes->append(text);
}

std::string_view ByteReader::ReadBytes(std::size_t size) {
  if (size > m_rest.size()) detail::FailDamaged("it ends too soon");
  const std::string_view bytes = m_rest.substr(0, size);
  m_rest.remove_prefix(size);
  return bytes;
}

std::uint64_t ByteReader::ReadNumber() {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = Read<std::uint8_t>();
    if (shift == 63 && byte > 1) detail::FailDamaged("a number is too long");
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return number;
  }
}

std::uint64_t ByteReader::ReadNumber(std::uint64_t limit) {
  const std::uint64_t number = ReadNumber();
  if (number > limit) detail::FailDamaged("a number is out of range");
  return number;
}

std::size_t ByteReader::ReadCount(std::size_t bytesEach) {
  const std::uint64_t count = ReadNumber();
  if (count > m_rest.size() / (bytesEach == 0 ? 1 : bytesEach))
    detail::FailDamaged("a count is larger than what follows it");
  return static_cast<std::size_t>(count);
}

void ByteReader::ExpectEnd() const {
  if (!m_rest.empty()) detail::FailDamaged("there are bytes left over");
}

}  // namespace tumbler
