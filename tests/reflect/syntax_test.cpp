#include <random>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using namespace std::string_literals;
using SyntaxTest = SceneTest;

std::string ToBytes(std::u16string_view text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(bigEndian ? unit >> 8 : unit);
    bytes += static_cast<char>(bigEndian ? unit : unit >> 8);
  }
  return bytes;
}

TEST_F(SyntaxTest, CommentsAndTrailingCommasAreIgnoredOutsideStrings) {
  Load(R"(// "A level, with an odd quote
    {"$schema": "scene.schema.json", /* two
    lines */ "entities": [{"name": "a//b /* c */ ,] \\", }, // last
    ], })");
  EXPECT_TRUE(world.IsAlive(Named("a//b /* c */ ,] \\")));
}

TEST_F(SyntaxTest, ByteOrderMarkAndNoBreakSpacesAreIgnored) {
  Load("\xEF\xBB\xBF{\"entities\":\xC2\xA0[{\"name\": \"Café\"}]}");
  EXPECT_TRUE(world.IsAlive(Named("Café")));
}

TEST_F(SyntaxTest, Utf16LoadsInEitherOrderWithOrWithoutAMark) {
  for (const bool bigEndian : {false, true}) {
    for (const std::u16string mark : {u"", u"\uFEFF"}) {
      world = World();
      Load(ToBytes(mark + u"{\"entities\": [\r\n{\"name\": \"Zoë 門 🎲\"}]}", bigEndian));
      EXPECT_TRUE(world.IsAlive(Named("Zoë 門 🎲")));
    }
  }
}

TEST_F(SyntaxTest, LinesAreCountedWithEveryLineEnd) {
  for (const char* end : {"\n", "\r\n", "\r", "\r\r\n"}) {
    ExpectRefused("{ // note"s + end + "/*" + end + "*/" + end + "\"oops\": 1" + end + "}", 4, "oops");
  }
  ExpectRefused(ToBytes(u"\uFEFF{\r\n\r\n\"oops\": 1}", false), 3, "oops");
}

TEST_F(SyntaxTest, OtherEncodingsAreRefusedWithTheFix) {
  ExpectRefused("{\"entities\": [\n{\"name\": \"Caf\xE9\"}]}", 2, "save the file as UTF-8");
  ExpectRefused(ToBytes(u"\uFEFF{\n}", false) + "x", 2, "UTF-16 text is damaged");
  ExpectRefused("{}\n\0{"s, 2, "zero byte");
}

TEST_F(SyntaxTest, SyntaxErrorGivesItsLineAndCause) {
  ExpectRefused("{\"entities\": [{}\n{}]}", 2, "or a comma");
  ExpectRefused("{\"entities\": [\n,]}", 2, "syntax error");
  ExpectRefused("{\"entities\": [{},\n,]}", 2, "syntax error");
  ExpectRefused("{\n'entities': []}", 2, "unexpected 'entities'");
  ExpectRefused("{\n\"entities: []\n}", 2, "no closing quote");
  ExpectRefused("{\n\"include\": \"a\\level.json\"}", 2, "backslash");
  ExpectRefused("{}\n{}", 2, "syntax error");
  ExpectRefused("{\n/* open\n}", 2, "comment is never closed");
  ExpectRefused("{\n\"entities\": [\n{}\n\n", 3, "the [ on line 2 is never closed");
  ExpectRefused("", 1, "empty");
  ExpectRefused("// nothing\n", 1, "empty");
}

TEST_F(SyntaxTest, DuplicateKeyNamesBothLines) {
  ExpectRefused(SceneWith("\"Pose\": {\"x\": 1,\n\"x\": 2}"), 4,
                "duplicate key \"x\"; it is already on line 3");
  ExpectRefused("{\"entities\": [],\n\"version\": 1,\n\"entities\": []}", 3, "duplicate key \"entities\"");
}

TEST_F(SyntaxTest, DamagedSceneLoadsOrIsRefusedWithALine) {
  const std::string clean = R"({"version": 1, "resources": {"Score": {"leader": "A"}},
    "prefabs": {"P": {"children": [{"name": "C", "components": {"Target": {"others": ["P", "B"]}}}]}},
    "entities": [{"name": "A", "prefab": "P", "children": [{"name": "C", "id": 1}]}, // note
    {"name": "B", "parent": "A", "components": {"Door": {"hinge": [1, -2e0, 0.5], "state": "Open"}}},]})";
  const std::string_view alphabet(
      "{}[]\",:\\/*\n\r\0\xFF"
      "019-.eABCP",
      24);
  std::mt19937 random(1);
  for (int i = 0; i < 3000; ++i) {
    std::string text = clean;
    text.replace(random() % text.size(), random() % 3, random() % 2, alphabet[random() % alphabet.size()]);
    if (i % 10 == 0) text.resize(random() % text.size());
    world = World();
    try {
      Load(text);
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), testing::StartsWith("level.json:")) << text;
      ASSERT_EQ(world.GetEntityCount(), 0U) << text;
      continue;
    }
    Reload();
  }
}

}  // namespace
}  // namespace tumbler::test
