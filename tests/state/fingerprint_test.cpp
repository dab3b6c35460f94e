// Plain writes are found by these hashes, so one that they miss is lost. The size picks how they are worked
// out.

#include "../../src/state/fingerprint.hpp"

#include <gtest/gtest.h>

#include <set>
#include <vector>

namespace tumbler {
namespace {

class Fingerprints : public testing::TestWithParam<std::size_t> {
 public:
  /// False if other bytes have had this hash.
  bool IsNew() { return m_seen.insert(detail::Fingerprint(bytes.data(), bytes.size(), bytes.data())).second; }

  std::vector<std::byte> bytes = std::vector<std::byte>(GetParam());

 private:
  std::set<std::uint64_t> m_seen;
};

TEST_P(Fingerprints, DifferForEachBitThatIsSet) {
  ASSERT_TRUE(IsNew());
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    bytes[bit / 8] = std::byte{1} << bit % 8;
    ASSERT_TRUE(IsNew()) << bit;
    bytes[bit / 8] = {};
  }
  EXPECT_FALSE(IsNew());
}

TEST_P(Fingerprints, DifferForTheSameWriteToAnyTwoBlocks) {
  constexpr std::size_t kBlock = 16;
  for (std::size_t first = 0; first < bytes.size(); first += kBlock) {
    for (std::size_t second = 0; second < first; second += kBlock) {
      bytes[first] = bytes[second] = std::byte{1};
      ASSERT_TRUE(IsNew()) << first << " and " << second;
      bytes[first] = bytes[second] = {};
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Sizes, Fingerprints, testing::Values(64, 256, 384, 64 * 36, 64 * 37));

}  // namespace
}  // namespace tumbler
