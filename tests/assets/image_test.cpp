#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <glm/gtc/packing.hpp>
#include <tumbler/assets/image.hpp>
#include <tumbler/assets/mesh.hpp>

#include "support/images.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

TEST(Images, PngComesBackAsItWent) {
  const Image image = Paint(5, 3, [](auto x, auto y) { return glm::ivec4(50 * x, 100 * y, 7, 255 - x); });
  const Image decoded = DecodeImage(EncodePng(image));
  EXPECT_EQ(decoded.width, 5U);
  EXPECT_EQ(decoded.levels, image.levels);
}

TEST(Images, RadianceKeepsLightAboveWhite) {
  const Image image = DecodeImage("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x84");
  ASSERT_EQ(image.format, Image::Format::Rgba16F);
  glm::uint64 bits = 0;
  std::memcpy(&bits, image.levels[0].data(), sizeof(bits));
  EXPECT_EQ(glm::unpackHalf4x16(bits), glm::vec4(8, 4, 2, 1));
}

TEST(Images, MipLevelsAverageColoursInLinearLight) {
  for (const auto& [space, grey] : {std::pair(ColorSpace::Srgb, 188), {ColorSpace::Linear, 128}}) {
    Image image = Paint(8, 2, [](auto x, auto y) { return glm::ivec4(255 * ((x + y) % 2)); });
    AddMipLevels(image, space);
    ASSERT_EQ(image.levels.size(), 4U);
    EXPECT_NEAR(GetTexel(image, 0, 3).x, grey, 1);
    EXPECT_EQ(GetTexel(image, 0, 3).w, 128);
  }
}

TEST(Images, DdsGivesEachKindItsLayersAndLevels) {
  // Each layer's two levels follow one another: 16 bytes and then 4.
  const std::string layers = std::string(16, 'a') + "bbbb" + std::string(16, 'c') + "dddd";
  const Image array = DecodeImage(MakeDds({.side = 2, .levels = 2, .arraySize = 2}, layers));
  EXPECT_EQ(array.kind, Image::Kind::Array);
  EXPECT_EQ(std::string(array.levels[1].begin(), array.levels[1].end()), "bbbbdddd");

  const Image volume =
      DecodeImage(MakeDds({.side = 2, .levels = 2, .depth = 2}, std::string(32, 'a') + "bbbb"));
  EXPECT_EQ(volume.kind, Image::Kind::Volume);
  EXPECT_EQ(GetTexel(volume, 0, 1), glm::ivec4('b'));

  const Image cube = DecodeImage(MakeDds({.format = 98, .isCube = true}, std::string(96, 'a')));
  EXPECT_EQ(cube.kind, Image::Kind::Cube);
  EXPECT_EQ(cube.format, Image::Format::Bc7);
  EXPECT_EQ(GetTexel(DecodeImage(MakeDds({.format = 87, .side = 1}, "\1\2\3\4")), 0), glm::ivec4(3, 2, 1, 4));
}

TEST(Images, BadFilesAreRefusedWithTheirCause) {
  const std::string png = EncodePng(Fill({1, 2, 3, 4}, 64));
  EXPECT_THAT([] { (void)DecodeImage(""); }, ThrowsError("not a PNG"));
  EXPECT_THAT([&] { (void)DecodeImage(png.substr(0, png.size() / 2)); }, ThrowsError("cut short"));
  EXPECT_THAT([] { (void)DecodeImage(MakeDds({}, "short")); }, ThrowsError("cut short"));
  EXPECT_THAT([] { (void)DecodeImage(MakeDds({.side = 100'000}, "")); }, ThrowsError("limit of 16384"));
  EXPECT_THAT([] { (void)DecodeImage(MakeDds({.levels = 40}, "")); }, ThrowsError("more mip levels"));
  EXPECT_THAT([] { (void)DecodeImage(MakeDds({.format = 2}, "")); }, ThrowsError("not supported"));
  EXPECT_THAT([] { (Image{2, 2, {{1, 2}}}).Verify(); }, ThrowsError("has 2 bytes, not 16"));
  std::vector<Image> faces(6, Fill({}));
  faces[5] = Fill({}, 8);
  EXPECT_THAT([&] { (void)MakeCubeImage(faces); }, ThrowsError("alike in size"));
}

TEST(Images, TgaIsReadWholeOrRefused) {
  for (const char side : {char{1}, char{20}}) {
    std::string tga = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, side, 0, side, 0, 24, 0};
    tga.append(static_cast<std::size_t>(3 * side * side), 'a');
    EXPECT_EQ(GetTexel(DecodeImage(tga), 0), glm::ivec4('a', 'a', 'a', 255));
    tga.pop_back();
    EXPECT_THAT([&] { (void)DecodeImage(tga); }, ThrowsError("cut short"));
  }
}

TEST(Images, PanoramaHasItsMiddleAheadAndItsRightHalfToTheRight) {
  const Image panorama = Paint(256, 128, [](auto x, auto y) { return glm::ivec4(x, 2 * y, 0, 255); });
  const Image cube = MakeCubeImage({&panorama, 1});
  ASSERT_EQ(cube.width, 64U);
  const auto getMiddle = [&](std::size_t face) { return GetTexel(cube, (face * 64 + 32) * 64 + 32); };
  EXPECT_NEAR(getMiddle(5).x, 128, 2);
  EXPECT_NEAR(getMiddle(0).x, 192, 2);
  EXPECT_NEAR(getMiddle(1).x, 64, 2);
  EXPECT_LT(getMiddle(2).y, 5);
}

TEST(Meshes, SimplifyKeepsTheShareOfTrianglesAskedFor) {
  const Mesh sphere = MakeSphere();
  const Mesh simple = Simplify(sphere, 0.25f);
  EXPECT_NO_THROW(simple.Verify());
  EXPECT_LE(simple.indices.size(), sphere.indices.size() / 4);
  EXPECT_GT(simple.indices.size(), sphere.indices.size() / 8);
  EXPECT_EQ(Simplify(MakeCube(), 0.1f).indices.size(), 36U);
}

}  // namespace
}  // namespace tumbler::test
