#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/ui.hpp>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

class Fonts : public testing::Test {
 public:
  float GetWidth(std::string_view text) { return fonts.Measure(text).x; }

  FontSystem fonts;
};

TEST_F(Fonts, WidthFollowsTheGlyphsTheirKerningAndTheSize) {
  EXPECT_GT(GetWidth("WWW"), 3 * GetWidth("iii"));
  EXPECT_LT(GetWidth("AV"), GetWidth("A") + GetWidth("V") - 0.5f);
  EXPECT_FLOAT_EQ(fonts.Measure("WWW", {.size = 32}).x, 2 * GetWidth("WWW"));
  EXPECT_EQ(GetWidth(""), 0.0f);
}

TEST_F(Fonts, AccentDrawsTheSameComposedOrNot) {
  const TextLayout composed = fonts.Layout("é");
  ASSERT_EQ(composed.glyphs.size(), 1U);
  EXPECT_LT(composed.glyphs[0].min.y, fonts.Layout("e").glyphs.at(0).min.y - 2);
  EXPECT_EQ(fonts.Layout("e\u0301").glyphs.at(0).uvMin, composed.glyphs[0].uvMin);
  EXPECT_EQ(fonts.Layout("\xFF").glyphs.at(0).uvMin, fonts.Layout("\uFFFD").glyphs.at(0).uvMin);
}

TEST_F(Fonts, LinesEndAtBreaksAndWrapAtSpacesOrElseInAWord) {
  EXPECT_EQ(fonts.Layout("a\nb\r\nc\rd").lineCount, 4U);
  const TextLayout wrapped = fonts.Layout("one two three", {.maxWidth = GetWidth("one two") + 1});
  EXPECT_EQ(wrapped.lineCount, 2U);
  EXPECT_EQ(wrapped.size, fonts.Measure("one two\nthree"));

  const TextLayout split = fonts.Layout("a mmmmmmm", {.maxWidth = GetWidth("mmm") + 1});
  EXPECT_EQ(split.size, fonts.Measure("a\nmmm\nmmm\nm"));
  EXPECT_EQ(fonts.Layout("ééé", {.maxWidth = 1}).lineCount, 3U);
}

TEST_F(Fonts, ShortLineIsAlignedWithinTheLongest) {
  const auto getLeft = [&](TextAlignment alignment) {
    return fonts.Layout("i\nWWW", {.alignment = alignment}).glyphs[0].min.x;
  };
  const float spare = GetWidth("WWW") - GetWidth("i");
  EXPECT_NEAR(getLeft(TextAlignment::Center) - getLeft(TextAlignment::Left), spare / 2, 1e-3);
  EXPECT_NEAR(getLeft(TextAlignment::Right) - getLeft(TextAlignment::Left), spare, 1e-3);
}

TEST_F(Fonts, AtlasGainsAPageWhenOneIsFull) {
  std::string text;
  for (int code = 0x100; code < 0x500; ++code)
    text += {static_cast<char>(0xC0 | code >> 6), static_cast<char>(0x80 | (code & 63))};
  EXPECT_GT(fonts.Layout(text).glyphs.back().page, 0U);
  EXPECT_NO_THROW(fonts.GetAtlas().Verify());
  const std::uint64_t revision = fonts.GetAtlasRevision();
  (void)fonts.Layout(text, {.size = 90});
  EXPECT_EQ(fonts.GetAtlasRevision(), revision);
}

TEST_F(Fonts, FileIsReadOnceOrRefusedByName) {
  const AssetLibrary library;
  const std::string mono = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf";
  const TextStyle style{fonts.LoadFont(library, mono)};
  EXPECT_EQ(fonts.LoadFont(library, mono), style.font);
  EXPECT_EQ(fonts.Measure("WWW", style), fonts.Measure("iii", style));

  const TempFolder folder;
  const std::string broken = folder.Write("broken.ttf", "no font").string();
  EXPECT_THAT([&] { fonts.LoadFont(library, broken); }, ThrowsError("broken.ttf: it is not a TrueType"));
}

}  // namespace
}  // namespace tumbler::test
