#pragma once

#include <bitset>
#include <cstdint>

#include <tumbler/state/bytes.hpp>

namespace tumbler::detail::net {

/// Which of the latest numbered datagrams have come. Numbers count from 1.
class Receipt {
 public:
  void Add(std::uint64_t number) {
    if (number > m_latest) {
      m_bits = number - m_latest < kSpan ? m_bits << (number - m_latest) : Bits();
      m_latest = number;
    }
    if (!IsPast(number)) m_bits.set(m_latest - number);
  }

  [[nodiscard]] bool Has(std::uint64_t number) const {
    return number <= m_latest && !IsPast(number) && m_bits[m_latest - number];
  }
  /// Too old for this or any later receipt to tell of.
  [[nodiscard]] bool IsPast(std::uint64_t number) const { return number + kSpan <= m_latest; }

  /// The bits are written inverted, so that with no loss they take a byte each.
  void Write(ByteWriter& out) const {
    out.WriteNumber(m_latest);
    out.WriteNumber((~m_bits & Bits(UINT64_MAX)).to_ullong());
    out.WriteNumber((~m_bits >> 64).to_ullong());
  }

  [[nodiscard]] static Receipt Read(ByteReader& in, std::uint64_t sentCount) {
    Receipt receipt;
    receipt.m_latest = in.ReadNumber(sentCount);
    const Bits low(in.ReadNumber());
    receipt.m_bits = ~(Bits(in.ReadNumber()) << 64 | low);
    return receipt;
  }

 private:
  static constexpr std::size_t kSpan = 128;
  using Bits = std::bitset<kSpan>;

  std::uint64_t m_latest = 0;
  Bits m_bits;
};

}  // namespace tumbler::detail::net
