#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/ui/font_system.hpp>

#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::Contains;
using testing::Not;

/// A glyph is known by its place in the atlas.
using Shape = std::tuple<std::uint32_t, float, float>;

class Shaping : public testing::Test {
 public:
  /// From left to right, line by line.
  std::vector<Shape> See(std::string_view text, const TextStyle& style = {}) {
    std::vector<Shape> shapes;
    for (const TextLayout::Glyph& glyph : fonts.Layout(text, style).glyphs)
      shapes.emplace_back(glyph.page, glyph.uvMin.x, glyph.uvMin.y);
    return shapes;
  }
  std::vector<Shape> SeeApart(std::initializer_list<std::string_view> pieces) {
    std::vector<Shape> shapes;
    for (const std::string_view piece : pieces) std::ranges::copy(See(piece), std::back_inserter(shapes));
    return shapes;
  }
  FontID LoadNoto(const std::string& name) {
    return fonts.LoadFont(AssetLibrary(), "/usr/share/fonts/truetype/noto/Noto" + name + "-Regular.ttf");
  }

  FontSystem fonts;
};

TEST_F(Shaping, EachScriptFindsAFontOfTheSystem) {
  const Shape box = See("\U0010FFFD").at(0);
  for (const char* text :
       {"Play 日本語「です」。", "한국어", "Play हिन्दी", "ภาษาไทย", "தமிழ்", "مرحبا שלום"}) {
    EXPECT_THAT(See(text), Not(Contains(box))) << text;
    EXPECT_GE(See(text).size(), 3U) << text;
  }
}

TEST_F(Shaping, OnlyTheLettersThatAFontLacksAreBorrowedInTheOrderGiven) {
  const FontID serif = LoadNoto("SerifDevanagari");
  const FontID sans = LoadNoto("SansDevanagari");
  const std::vector<Shape> latin = See("a");
  ASSERT_NE(See("क", {serif}), See("क", {sans}));
  fonts.SetFallbackFonts({LoadNoto("SansThai"), serif, sans});
  EXPECT_EQ(See("aक"), (std::vector{latin.at(0), See("क", {serif}).at(0)}));
  fonts.SetFallbackFonts({sans, serif});
  EXPECT_EQ(See("क"), See("क", {sans}));
  EXPECT_THAT([&] { fonts.SetFallbackFonts({FontID{99}}); }, ThrowsError("no font 99"));
}

TEST_F(Shaping, LetterAndItsMarkComeFromOneFont) {
  // The default font has the Hebrew letter, but not this mark of chanting.
  const FontID hebrew = LoadNoto("SerifHebrew");
  fonts.SetFallbackFonts({hebrew});
  EXPECT_NE(See("א"), See("א", {hebrew}));
  EXPECT_EQ(See("א\u0591"), See("א\u0591", {hebrew}));
}

TEST_F(Shaping, RightToLeftWordsAreSeenInOrderAmongLatinAndDigits) {
  EXPECT_EQ(See("ab אב גד cd"), SeeApart({"a", "b", "ד", "ג", "ב", "א", "c", "d"}));
  EXPECT_EQ(See("אב 12 ab!"), SeeApart({"!", "a", "b", "1", "2", "ב", "א"}));
  EXPECT_EQ(See("א(ב"), SeeApart({"ב", ")", "א"}));
}

TEST_F(Shaping, RightToLeftParagraphWrapsFromItsFirstWord) {
  const TextStyle narrow{.maxWidth = fonts.Measure("אב גד").x};
  EXPECT_EQ(See("אב גד הו", narrow), SeeApart({"ד", "ג", "ב", "א", "ו", "ה"}));
}

TEST_F(Shaping, ArabicLettersJoin) {
  // Unicode also numbers the final, medial and initial forms.
  EXPECT_EQ(See("ببب"), SeeApart({"\uFE90", "\uFE92", "\uFE91"}));
  EXPECT_EQ(See("Hi لا").size(), 3U);
}

TEST_F(Shaping, DevanagariAfterLatinIsReorderedAndJoined) {
  EXPECT_EQ(See("a कि").at(2), See("क").at(0));
  EXPECT_EQ(See("a क्ष").size(), 2U);
  EXPECT_EQ(fonts.Layout("क्षक्ष", {.maxWidth = 1}).lineCount, 2U);
}

TEST_F(Shaping, JapaneseWrapsBetweenLettersButNotBeforeAFullStop) {
  const TextStyle three{.maxWidth = fonts.Measure("日本語").x};
  EXPECT_EQ(fonts.Layout("日本語日本語", three).lineCount, 2U);
  const TextLayout layout = fonts.Layout("日本語。", three);
  EXPECT_EQ(layout.size, fonts.Measure("日本\n語。"));
  EXPECT_EQ(fonts.Measure("a 日本語", three), fonts.Measure("a 日本\n語"));
}

TEST_F(Shaping, LanguagePicksTheShapeOfAHanLetter) {
  fonts.SetLanguage("ja");
  const std::vector<Shape> japanese = See("直");
  fonts.SetLanguage("zh_CN");
  EXPECT_NE(See("直"), japanese);
}

TEST_F(Shaping, MarksOfDirectionTakeNoRoom) {
  EXPECT_EQ(fonts.Measure("a \u2068אב\u2069"), fonts.Measure("a אב"));
  EXPECT_EQ(See("a \u2068אב\u2069").size(), 3U);
}

}  // namespace
}  // namespace tumbler::test
