#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/reflect/file.hpp>

#include "support/near.hpp"
#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using namespace std::string_literals;

std::string ToBigEndian(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
          static_cast<char>(number)};
}

std::string MakeChunk(const std::string& type, const std::string& data) {
  std::uint32_t crc = 0xFFFFFFFF;
  for (const char byte : type + data) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
  }
  return ToBigEndian(data.size()) + type + data + ToBigEndian(~crc);
}

/// `rows` hold the pixels as the file does. They are stored without compression.
std::string MakePng(std::size_t width, char bits, char colorType, const std::vector<std::string>& rows,
                    const std::string& palette = "") {
  std::string pixels;
  for (const std::string& row : rows) pixels.append(1, '\0').append(row);
  std::size_t low = 1;
  std::size_t high = 0;
  for (const char byte : pixels) {
    low = (low + static_cast<unsigned char>(byte)) % 65'521;
    high = (high + low) % 65'521;
  }
  std::string stream = "\x78\x01\x01";
  for (const std::size_t length : {pixels.size(), ~pixels.size()})
    stream.append({static_cast<char>(length), static_cast<char>(length >> 8)});
  stream.append(pixels).append(ToBigEndian(high << 16 | low));

  std::string png = "\x89PNG\r\n\x1A\n";
  png += MakeChunk("IHDR",
                   ToBigEndian(width).append(ToBigEndian(rows.size())).append({bits, colorType, 0, 0, 0}));
  if (!palette.empty()) png += MakeChunk("PLTE", palette);
  return png.append(MakeChunk("IDAT", stream)).append(MakeChunk("IEND", ""));
}

/// Two by two greys, each repeated for `colors` channels and then followed by `alpha`.
std::vector<std::string> MakeRows(const std::vector<std::string>& greys, int colors,
                                  const std::string& alpha) {
  std::vector<std::string> rows(2);
  for (std::size_t i = 0; i < greys.size(); ++i) {
    for (int color = 0; color < colors; ++color) rows[i / 2] += greys[i];
    rows[i / 2] += alpha;
  }
  return rows;
}

TEST(Heightmaps, PngOfEveryColourTypeAndDepthKeepsItsGreys) {
  const std::vector narrow = {"\0"s, "\x01"s, "\x80"s, "\xFF"s};
  const std::vector wide = {"\0\0"s, "\0\x01"s, "\x80\x34"s, "\xFF\xFF"s};
  for (const int type : {0, 2, 4, 6}) {
    const int colors = (type & 2) != 0 ? 3 : 1;
    const bool hasAlpha = (type & 4) != 0;
    const auto colorType = static_cast<char>(type);
    EXPECT_THAT(
        DecodeHeightmap(MakePng(2, 8, colorType, MakeRows(narrow, colors, hasAlpha ? "a" : ""))).samples,
        ElementsAre(0, 0x0101, 0x8080, 0xFFFF))
        << type;
    EXPECT_THAT(
        DecodeHeightmap(MakePng(2, 16, colorType, MakeRows(wide, colors, hasAlpha ? "aa" : ""))).samples,
        ElementsAre(0, 1, 0x8034, 0xFFFF))
        << type;
  }
  EXPECT_THAT(DecodeHeightmap(MakePng(2, 8, 3, {"\x01\0"s, "\0\x01"s}, "\x10\x10\x10\xF0\xF0\xF0")).samples,
              ElementsAre(0xF0F0, 0x1010, 0x1010, 0xF0F0));
}

TEST(Heightmaps, RawIsOfWhicheverDepthMakesASquare) {
  EXPECT_THAT(DecodeHeightmap("\0\x01\x80\xFF"s).samples, ElementsAre(0, 0x0101, 0x8080, 0xFFFF));
  EXPECT_THAT(DecodeHeightmap("\0\0\x01\0\x34\x80\xFF\xFF"s).samples, ElementsAre(0, 1, 0x8034, 0xFFFF));
  for (const std::size_t side : {512U, 513U}) {
    EXPECT_EQ(DecodeHeightmap(std::string(side * side, 'x')).resolution, side);
    EXPECT_EQ(DecodeHeightmap(std::string(2 * side * side, 'x')).resolution, side);
  }
}

TEST(Heightmaps, ANameThatEndsInR16OrR32SaysHowWideTheSamplesAre) {
  const TempFolder folder;
  const AssetLibrary library;
  const auto read = [&](const char* name, const std::string& bytes) {
    return library.GetHeightmap(folder.Write(name, bytes).string()).samples;
  };
  const float shares[] = {0, 0.25f, 1, 0, 0, 0, 7, 0};
  const std::string floats(reinterpret_cast<const char*>(shares), sizeof(shares));
  EXPECT_THAT(read("a.R32", floats.substr(0, 16)), ElementsAre(0, 16'384, 65'535, 0));
  EXPECT_THAT([&] { read("b.r32", floats.substr(16)); }, ThrowsError("b.r32", "each sample", "not 7"));
  EXPECT_THAT([&] { read("c.r16", std::string(16, 'x')); }, ThrowsError("c.r16", "no square of 16-bit"));
}

TEST(Heightmaps, WrongSizesAreRefusedWithTheSizes) {
  const auto decode = [](const std::string& bytes) { return [bytes] { return DecodeHeightmap(bytes); }; };
  EXPECT_THAT(decode(MakePng(3, 8, 0, {"abc", "def"})), ThrowsError("3 by 2", "square"));
  EXPECT_THAT(decode(MakePng(1, 8, 0, {"a"})), ThrowsError("from 2 to 4097", "not 1"));
  EXPECT_THAT(decode(std::string(526'337, 'x')), ThrowsError("526337 bytes", "513 of 16 bits takes 526338"));
  EXPECT_THAT(decode(std::string(std::size_t{4098} * 4098, 'x')), ThrowsError("not 4098"));
  EXPECT_THAT(decode(""), ThrowsError("not 0"));
  const std::string whole = MakePng(3, 8, 0, {"abc", "def", "ghi"});
  EXPECT_THAT(decode(whole.substr(0, 50)), ThrowsError("3 by 3", "cut short, at 50 bytes"));
  for (std::size_t length = 4; length < whole.size() - 12; ++length)
    EXPECT_THAT(decode(whole.substr(0, length)), ThrowsError("cut short")) << length;
}

TEST(HeightFields, CellsAreSplitFromTheirFirstCorner) {
  const HeightField field({2, {0, 65'535, 0, 0}}, 10, 5, {});
  EXPECT_EQ(field.GetHeight({5, -5}), 5);
  EXPECT_EQ(field.GetHeight({0, 0}), 0);
  EXPECT_FLOAT_EQ(field.GetHeight({2.5f, -2.5f}), 2.5f);
  EXPECT_EQ(field.GetHeight({-2.5f, 2.5f}), 0);
  EXPECT_TRUE(IsNear(field.GetNormal({2.5f, -2.5f}), glm::normalize(glm::vec3(-1, 2, 1)), 1e-6f));
  EXPECT_EQ(field.GetNormal({-2.5f, 2.5f}), glm::vec3(0, 1, 0));
  EXPECT_TRUE(field.Contains({5, -5}));
  EXPECT_FALSE(field.Contains({5.01f, 0}));
  EXPECT_EQ(field.GetHeight({99, -99}), 5);
}

TEST(HeightFields, EditsApplyInOrderWithinTheirReach) {
  const Heightmap level{101, std::vector<std::uint16_t>(std::size_t{101} * 101)};
  const std::vector<TerrainEdit> edits = {
      {.center = {10, -20}, .radius = 5, .falloff = 4, .height = 10},
      {.type = TerrainEdit::Type::Flatten, .center = {10, -20}, .radius = 2, .falloff = 0, .height = -3},
      {.center = {1e6f, 0}}};
  const HeightField field(level, 100, 1, edits);
  EXPECT_EQ(field.GetHeight({12, -20}), -3);
  EXPECT_EQ(field.GetHeight({15, -20}), 10);
  EXPECT_FLOAT_EQ(field.GetHeight({10, -13}), 5);
  EXPECT_EQ(field.GetHeight({19, -20}), 0);
  EXPECT_EQ(field.GetHeight({50, 0}), 0);
  EXPECT_EQ(field.GetLowest(), -3);
  EXPECT_EQ(field.GetHighest(), 10);
  EXPECT_NE(field.GetHash(), HeightField(level, 100, 1, {}).GetHash());
  EXPECT_THAT([&] { HeightField(level, 100, 1, std::vector<TerrainEdit>{{.radius = -1}}); },
              ThrowsError("an edit's radius"));
}

TEST(HeightFields, LibraryKeepsThoseInUseAndLetsOldOnesGo) {
  AssetLibrary library;
  library.AddHeightmap("ramp", {2, {0, 9, 0, 9}});
  const auto held = library.GetHeightField("ramp", 0, 10, 1, {});
  const std::weak_ptr<const HeightField> dropped = library.GetHeightField("ramp", 0, 11, 1, {});
  EXPECT_EQ(library.GetHeightField("ramp", 0, 11, 1, {}).get(), dropped.lock().get());
  for (int side = 2; side < 100; ++side)
    EXPECT_EQ(library.GetHeightField("", side, 10, 1, {})->GetResolution(), side);
  EXPECT_TRUE(dropped.expired());
  EXPECT_EQ(library.GetHeightField("ramp", 0, 10, 1, {}), held);
}

TEST(Heightmaps, LibraryFindsThemByHashAndNamesThoseThatFail) {
  AssetLibrary library;
  const TempFolder folder;
  const std::string path = PathToUtf8(folder.Write("hill.raw", "abc"));
  EXPECT_THAT([&] { return library.GetHeightmap(path); }, ThrowsError("hill.raw: ", "3 bytes"));
  folder.Write("hill.raw", "abcd");
  EXPECT_EQ(library.GetHeightmap(path).resolution, 2);
  EXPECT_EQ(library.FindHeightmap(library.GetHeightmapHash(path)), path);
  EXPECT_FALSE(library.IsAddedHeightmap(path));

  library.AddHeightmap("flat", {2, {0, 0, 0, 0}});
  EXPECT_TRUE(library.IsAddedHeightmap("flat"));
  EXPECT_THAT([&] { library.AddHeightmap("flat", {2, {0, 0, 0, 0}}); }, ThrowsError("\"flat\"", "taken"));
  EXPECT_THAT([&] { library.AddHeightmap("short", {3, {0}}); }, ThrowsError("\"short\"", "9 samples, not 1"));
}

}  // namespace
}  // namespace tumbler::test
