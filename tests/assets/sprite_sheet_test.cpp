#include <gtest/gtest.h>

#include <tumbler/assets/sprite_sheet.hpp>

#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;

/// Its frames are named out of alphabetical order, and each one's x is its number.
SpriteSheet ReadTagged(const std::string& tags) {
  return ReadSpriteSheet(R"({"frames": {
    "hero 8.ase": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "duration": 250},
    "hero 9.ase": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 100},
    "hero 10.ase": {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "duration": 100}},
    "meta": {"image": "hero.png", "frameTags": [)" +
                             tags + "]}}",
                         "/art/hero.json");
}

std::vector<float> ListFrames(const SpriteAnimationClip& clip) {
  std::vector<float> numbers;
  numbers.reserve(clip.frames.size());
  for (const SpriteAnimationFrame& frame : clip.frames) numbers.push_back(frame.rect.x);
  return numbers;
}

TEST(Aseprite, SheetWithNoTagsIsOneClipInTheFilesOrder) {
  const SpriteAnimationClip clip = ReadTagged("").clips.at(0);
  EXPECT_THAT(ListFrames(clip), ElementsAre(0, 1, 2));
  EXPECT_EQ(clip.frames[0].duration, 0.25f);
  EXPECT_EQ(clip.frames[0].texturePath, "/art/hero.png");
}

TEST(Aseprite, TagsPlayInTheirDirectionsAndRepeats) {
  const SpriteSheet sheet = ReadTagged(R"(
    {"name": "a", "from": 1, "to": 2, "direction": "reverse"},
    {"name": "b", "from": 0, "to": 2, "direction": "pingpong"},
    {"name": "c", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2"})");
  EXPECT_THAT(ListFrames(sheet.clips.at(0)), ElementsAre(2, 1));
  EXPECT_THAT(ListFrames(sheet.clips.at(1)), ElementsAre(0, 1, 2, 1));
  EXPECT_THAT(ListFrames(sheet.clips.at(2)), ElementsAre(2, 1, 0, 1, 2));
  EXPECT_TRUE(sheet.clips[1].loop);
  EXPECT_FALSE(sheet.clips[2].loop);
  EXPECT_EQ(sheet.clips[2].name, "c");
}

TEST(Aseprite, TrimmedFrameKeepsItsPlaceAndThePictureIsFoundBesideTheSheet) {
  const SpriteSheet sheet =
      ReadSpriteSheet(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 5}, "trimmed": true,
    "spriteSourceSize": {"x": 2, "y": 3, "w": 4, "h": 5}, "sourceSize": {"w": 16, "h": 8}}],
    "meta": {"image": "C:\\Users\\me\\hero.png"}})",
                      "/art/hero.json");
  EXPECT_EQ(sheet.clips.at(0).frames.at(0).trim, glm::vec4(2, 3, 16, 8));
  EXPECT_EQ(sheet.clips.at(0).frames.at(0).texturePath, "/art/hero.png");
}

TEST(Aseprite, BadSheetIsRefusedAtItsLine) {
  EXPECT_THAT([] { ReadTagged(R"({"name": "a", "from": 0, "to": 3})"); },
              ThrowsError("/art/hero.json:5: \"to\" must be a whole number from 0 to 2"));
  EXPECT_THAT([] { ReadTagged(R"({"name": "a", "from": 0, "to": 2, "repeat": 900000})"); },
              ThrowsError("hero.json:5: the tags expand past a million frames"));
  EXPECT_THAT([] { return ReadSpriteSheet("[]", "list.json"); }, ThrowsError("list.json:1: ", "\"meta\""));
}

}  // namespace
}  // namespace tumbler::test
