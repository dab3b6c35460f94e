#include <array>
#include <limits>

#include "scene_fixture.hpp"

namespace tumbler::test {
namespace {

using RandomTest = SceneTest;
constexpr int kDraws = 60'000;

TEST_F(RandomTest, SeedZeroGivesTheSplitMix64Sequence) {
  Random random;
  EXPECT_EQ(random.NextBits(), 0xE220A8397B1DCDAF);
  EXPECT_EQ(random.NextBits(), 0x6E789E6AA1B965F4);
  EXPECT_EQ(random.NextBits(), 0x06C45D188009454F);
}

TEST_F(RandomTest, DieIsFairAndIncludesBothEnds) {
  Random random{.seed = 1};
  std::array<int, 6> counts{};
  for (int i = 0; i < kDraws; ++i) ++counts.at(static_cast<std::size_t>(random.RangeInt(1, 6) - 1));
  for (const int count : counts) EXPECT_NEAR(count, kDraws / 6.0, 400);
}

TEST_F(RandomTest, DistributionsHaveTheirMoments) {
  Random random{.seed = 2};
  double uniform = 0;
  double normal = 0;
  double variance = 0;
  double hits = 0;
  double radius = 0;
  glm::dvec3 direction(0.0);
  for (int i = 0; i < kDraws; ++i) {
    uniform += random.Range(2, 4);
    const double sample = random.Normal(10, 3);
    normal += sample;
    variance += (sample - 10) * (sample - 10);
    hits += random.Chance(0.3f) ? 1 : 0;
    radius += glm::length(random.InsideSphere());
    const glm::vec3 unit = random.Direction();
    ASSERT_NEAR(glm::length(unit), 1.0f, 1e-6f);
    direction += glm::dvec3(unit);
  }
  EXPECT_NEAR(uniform / kDraws, 3.0, 0.01);
  EXPECT_NEAR(normal / kDraws, 10.0, 0.05);
  EXPECT_NEAR(variance / kDraws, 9.0, 0.2);
  EXPECT_NEAR(hits / kDraws, 0.3, 0.01);
  EXPECT_NEAR(radius / kDraws, 0.75, 0.005);
  EXPECT_LT(glm::length(direction) / kDraws, 0.01);
}

TEST_F(RandomTest, ExtremeBoundsWorkAndReversedOnesAreRefused) {
  Random random;
  EXPECT_EQ(random.Range(5, 5), 5.0f);
  EXPECT_EQ(random.RangeInt(-3, -3), -3);
  EXPECT_TRUE(std::isfinite(random.Range(-3e38f, 3e38f)));
  using Limits = std::numeric_limits<int>;
  EXPECT_NE(random.RangeInt(Limits::min(), Limits::max()), random.RangeInt(Limits::min(), Limits::max()));
  EXPECT_THAT([&] { random.RangeInt(2, 1); }, ThrowsError("RangeInt", "low bound 2"));
  EXPECT_THAT([&] { random.Range(2, 1); }, ThrowsError("Range", "low bound 2"));
}

TEST_F(RandomTest, ForkDependsOnKeyAndStateAlone) {
  Random random{.seed = 3};
  const Random first = random.Fork(1);
  EXPECT_EQ(first, random.Fork(1));
  EXPECT_NE(first, random.Fork(2));
  random.NextBits();
  EXPECT_NE(first, random.Fork(1));
}

TEST_F(RandomTest, SceneSetsTheSeedAndADumpKeepsThePlace) {
  Load(R"({"version": 1, "resources": {"Random": {"seed": 18446744073709551615}}})");
  Random expected{.seed = std::numeric_limits<std::uint64_t>::max()};
  EXPECT_EQ(world.GetResource<Random>().NextBits(), expected.NextBits());

  Stage loaded;
  loaded.Load(Dump());
  EXPECT_EQ(loaded.world.GetResource<Random>().NextBits(), expected.NextBits());
}

}  // namespace
}  // namespace tumbler::test
