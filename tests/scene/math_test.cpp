#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include <tumbler/scene/ease.hpp>
#include <tumbler/scene/math.hpp>

namespace tumbler::test {
namespace {

constexpr double kRadians = std::numbers::pi / 180.0;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr int kSamples = 20'000;

float Between(float low, float high, int sample) {
  return low + (high - low) * (static_cast<float>(sample) / kSamples);
}

/// Checks a function against the C library's, in doubles, to one unit in a float's last place.
template <class Ours, class Reference>
void ExpectAccurate(float low, float high, Ours ours, Reference reference) {
  for (int sample = 0; sample <= kSamples; ++sample) {
    const float x = Between(low, high, sample);
    const double expected = reference(static_cast<double>(x));
    ASSERT_NEAR(ours(x), expected, std::abs(expected) * 0x1p-23 + 1e-14) << "at " << x;
  }
}

template <class Function>
std::uint64_t HashResults(float low, float high, Function function) {
  std::uint64_t hash = 0;
  for (int sample = 0; sample <= kSamples; ++sample) {
    hash = hash * 1'000'003 + std::bit_cast<std::uint32_t>(function(Between(low, high, sample)));
  }
  return hash;
}

TEST(Math, TrigonometryAgreesWithTheCLibrary) {
  ExpectAccurate(-1000.0f, 1001.0f, Sin, [](double x) { return std::sin(x * kRadians); });
  ExpectAccurate(-1000.0f, 1001.0f, Cos, [](double x) { return std::cos(x * kRadians); });
  ExpectAccurate(-89.99f, 89.99f, Tan, [](double x) { return std::tan(x * kRadians); });
  ExpectAccurate(-1.0f, 1.0f, Asin, [](double x) { return std::asin(x) / kRadians; });
  ExpectAccurate(-1.0f, 1.0f, Acos, [](double x) { return std::acos(x) / kRadians; });
  for (const float x : {-3.0f, 0.001f, 7.0f}) {
    ExpectAccurate(
        -20.0f, 21.0f, [x](float y) { return Atan2(y, x); },
        [x](double y) { return std::atan2(y, static_cast<double>(x)) / kRadians; });
  }
}

TEST(Math, PowersAndLogarithmsAgreeWithTheCLibrary) {
  ExpectAccurate(-20.0f, 88.0f, Exp, [](double x) { return std::exp(x); });
  ExpectAccurate(-30.0f, 127.0f, Exp2, [](double x) { return std::exp2(x); });
  ExpectAccurate(1e-30f, 4.0f, Log, [](double x) { return std::log(x); });
  ExpectAccurate(0.5f, 1e30f, Log2, [](double x) { return std::log2(x); });
  ExpectAccurate(
      0.01f, 100.0f, [](float x) { return Pow(x, 7.25f); }, [](double x) { return std::pow(x, 7.25); });
}

TEST(Math, RightAnglesAreExact) {
  for (int turns = -1000; turns <= 1000; ++turns) {
    const auto base = static_cast<float>(360 * turns);
    ASSERT_EQ(Sin(base), 0.0f);
    ASSERT_EQ(Cos(base), 1.0f);
    ASSERT_EQ(Sin(base + 90), 1.0f);
    ASSERT_EQ(Cos(base + 90), 0.0f);
    ASSERT_EQ(Sin(base + 180), 0.0f);
    ASSERT_EQ(Cos(base + 180), -1.0f);
    ASSERT_EQ(Sin(base + 270), -1.0f);
  }
  EXPECT_EQ(Cos(360.0f * 0x1p100f), 1.0f);
  EXPECT_EQ(Tan(45), 1.0f);
  EXPECT_EQ(Atan2(1, 0), 90.0f);
  EXPECT_EQ(Atan2(-0.0f, -1), 180.0f);
  EXPECT_EQ(Asin(-1), -90.0f);
  EXPECT_EQ(Acos(0), 90.0f);
}

TEST(Math, EdgesOfEachDomainAreDefined) {
  EXPECT_TRUE(std::isnan(Sin(kInfinity)));
  EXPECT_EQ(Tan(90), kInfinity);
  EXPECT_EQ(Acos(1.0001f), 0.0f);
  EXPECT_EQ(Atan2(0, 0), 0.0f);
  EXPECT_EQ(Atan2(kInfinity, kInfinity), 45.0f);
  EXPECT_EQ(Exp(1000), kInfinity);
  EXPECT_EQ(Exp(-kInfinity), 0.0f);
  EXPECT_EQ(Log(0), -kInfinity);
  EXPECT_TRUE(std::isnan(Log(-1)));
  EXPECT_EQ(Log2(1024), 10.0f);
  EXPECT_EQ(Pow(-2, 3), -8.0f);
  EXPECT_EQ(Pow(0, 0), 1.0f);
  EXPECT_EQ(Pow(0, 2), 0.0f);
  EXPECT_TRUE(std::isnan(Pow(-2, 0.5f)));
}

// A change to any of these breaks every recorded replay.
TEST(Math, ResultsArePinnedBitForBit) {
  EXPECT_EQ(HashResults(-720, 720, Sin), 0x7A852E09949A22D6U);
  EXPECT_EQ(HashResults(-720, 720, Cos), 0x97A4FE5F3636B6C0U);
  EXPECT_EQ(HashResults(-89, 89, Tan), 0xA7FC42F90A7C4433U);
  EXPECT_EQ(HashResults(-1, 1, Asin), 0x1A050C7D1D007118U);
  EXPECT_EQ(HashResults(-1, 1, Acos), 0x79B5290E9320C8DFU);
  EXPECT_EQ(HashResults(-9, 9, [](float y) { return Atan2(y, -2); }), 0x73A1EE3BD5788AA3U);
  EXPECT_EQ(HashResults(-80, 80, Exp), 0xF91AE5FE6D964B32U);
  EXPECT_EQ(HashResults(0.001f, 1000, Log), 0x06BF419538E3B098U);
  EXPECT_EQ(HashResults(0, 50, [](float x) { return Pow(x, 2.2f); }), 0x46E6BEBFFF60FF4FU);
}

TEST(Ease, EveryCurveRunsFromZeroToOneWithoutAJump) {
  for (int kind = 0; kind <= static_cast<int>(Ease::BounceInOut); ++kind) {
    const auto ease = static_cast<Ease>(kind);
    float previous = ApplyEase(ease, -1);
    EXPECT_EQ(previous, 0.0f);
    for (int sample = 0; sample <= kSamples; ++sample) {
      const float value = ApplyEase(ease, Between(0, 1, sample));
      ASSERT_NEAR(value, previous, 0.002f) << "curve " << kind << " at sample " << sample;
      previous = value;
    }
    EXPECT_EQ(previous, 1.0f);
  }
}

TEST(Ease, CurvesHaveTheirAnalyticValues) {
  EXPECT_EQ(ApplyEase(Ease::Linear, 0.25f), 0.25f);
  EXPECT_EQ(ApplyEase(Ease::QuadIn, 0.5f), 0.25f);
  EXPECT_EQ(ApplyEase(Ease::QuadOut, 0.5f), 0.75f);
  EXPECT_EQ(ApplyEase(Ease::QuadInOut, 0.25f), 0.125f);
  EXPECT_EQ(ApplyEase(Ease::CubicIn, 0.5f), 0.125f);
  EXPECT_EQ(ApplyEase(Ease::CubicOut, 0.5f), 0.875f);
  EXPECT_EQ(ApplyEase(Ease::CubicInOut, 0.75f), 0.9375f);
  EXPECT_NEAR(ApplyEase(Ease::ElasticOut, 0.15f), 1.0 + std::exp2(-1.5), 1e-5);  // Half a swing past the end.
  EXPECT_NEAR(ApplyEase(Ease::BounceOut, 1.0f / 2.75f), 1.0f, 1e-5);             // The first landing.
  EXPECT_NEAR(ApplyEase(Ease::BounceOut, 1.5f / 2.75f), 0.75f, 1e-5);            // The top of the first hop.
}

}  // namespace
}  // namespace tumbler::test
