#include "dds.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <tumbler/ecs/error.hpp>

namespace tumbler::detail {
namespace {

using Format = Image::Format;

struct DdsHeader {
  char magic[4];
  std::uint32_t size, flags, height, width, pitch, depth, levelCount;
  std::uint32_t reserved[11];
  std::uint32_t formatSize, formatFlags;
  char code[4];
  std::uint32_t bitCount, redMask, greenMask, blueMask, alphaMask;
  std::uint32_t caps, shape;
  std::uint32_t unused[3];
};

/// Follows the header if its code is "DX10".
struct DdsExtension {
  std::uint32_t format, dimension, flags, arraySize, unused;
};

constexpr std::uint32_t kHasCode = 0x4;
constexpr std::uint32_t kShapeCube = 0x200;
constexpr std::uint32_t kShapeVolume = 0x200000;
constexpr std::uint32_t kExtendedCube = 0x4;
constexpr std::uint32_t kExtendedVolume = 4;

struct Encoding {
  Format format = Format::Rgba8;
  bool isBlueFirst = false;
  bool isOpaque = false;
};

std::string_view Take(std::string_view& bytes, std::size_t count) {
  if (bytes.size() < count) Fail({"it is cut short"});
  return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

template <class T>
T Take(std::string_view& bytes) {
  T value{};
  Take(bytes, sizeof(T)).copy(reinterpret_cast<char*>(&value), sizeof(T));
  return value;
}

std::optional<Encoding> FindEncoding(const DdsHeader& header) {
  if ((header.formatFlags & kHasCode) == 0) {
    if (header.bitCount != 32 || header.greenMask != 0xFF00) return std::nullopt;
    return Encoding{Format::Rgba8, header.blueMask == 0xFF, header.alphaMask == 0};
  }
  constexpr std::pair<std::string_view, Format> kCodes[] = {
      {"DXT1", Format::Bc1}, {"DXT3", Format::Bc2}, {"DXT5", Format::Bc3}, {"ATI1", Format::Bc4},
      {"BC4U", Format::Bc4}, {"ATI2", Format::Bc5}, {"BC5U", Format::Bc5}, {{"q\0\0\0", 4}, Format::Rgba16F}};
  for (const auto& [code, format] : kCodes) {
    if (code == std::string_view(header.code, 4)) return Encoding{format};
  }
  return std::nullopt;
}

std::optional<Encoding> FindEncoding(const DdsExtension& extension) {
  // DXGI's numbers. Those of one format, such as its linear and sRGB forms, are neighbours.
  struct Span {
    std::uint32_t first, last;
    Encoding encoding;
  };
  const Span spans[] = {
      {10, 10, {Format::Rgba16F}},     {27, 29, {Format::Rgba8}}, {61, 61, {Format::R8}},
      {70, 72, {Format::Bc1}},         {73, 75, {Format::Bc2}},   {76, 78, {Format::Bc3}},
      {79, 80, {Format::Bc4}},         {82, 83, {Format::Bc5}},   {87, 87, {Format::Rgba8, true}},
      {90, 91, {Format::Rgba8, true}}, {94, 95, {Format::Bc6}},   {97, 99, {Format::Bc7}}};
  for (const Span& span : spans) {
    if (extension.format >= span.first && extension.format <= span.last) return span.encoding;
  }
  return std::nullopt;
}

void MakeRgba(std::vector<std::uint8_t>& texels, const Encoding& encoding) {
  for (std::size_t i = 0; (encoding.isBlueFirst || encoding.isOpaque) && i < texels.size(); i += 4) {
    if (encoding.isBlueFirst) std::swap(texels[i], texels[i + 2]);
    if (encoding.isOpaque) texels[i + 3] = 255;
  }
}

}  // namespace

Image DecodeDds(std::string_view bytes) {
  const auto header = Take<DdsHeader>(bytes);
  const bool isExtended = (header.formatFlags & kHasCode) != 0 && std::string_view(header.code, 4) == "DX10";
  const DdsExtension extension = isExtended ? Take<DdsExtension>(bytes) : DdsExtension{};
  const std::optional<Encoding> encoding = isExtended ? FindEncoding(extension) : FindEncoding(header);
  if (!encoding) Fail({"its DDS format is not supported; save it as BC1 to BC7, or as RGBA"});

  Image image{.width = header.width, .height = header.height, .format = encoding->format};
  if ((header.shape & kShapeCube) != 0 || (extension.flags & kExtendedCube) != 0) {
    image.kind = Image::Kind::Cube;
    image.depth = 6;
  } else if ((header.shape & kShapeVolume) != 0 || extension.dimension == kExtendedVolume) {
    image.kind = Image::Kind::Volume;
    image.depth = header.depth;
  } else if (extension.arraySize > 1) {
    image.kind = Image::Kind::Array;
    image.depth = extension.arraySize;
  }
  VerifyShape(image);
  if (header.levelCount > image.GetFullLevelCount()) Fail({"it has more mip levels than its size allows"});
  image.levels.resize(std::max(header.levelCount, 1U));

  // A volume is stored a level at a time, and the other kinds a layer at a time.
  const bool isVolume = image.kind == Image::Kind::Volume;
  for (std::uint32_t layer = 0; layer < (isVolume ? 1 : image.depth); ++layer) {
    for (std::size_t level = 0; level < image.levels.size(); ++level) {
      const std::string_view part =
          Take(bytes, image.GetLayerBytes(level) * (isVolume ? image.GetDepth(level) : 1));
      image.levels[level].insert(image.levels[level].end(), part.begin(), part.end());
    }
  }
  for (std::vector<std::uint8_t>& level : image.levels) MakeRgba(level, *encoding);
  return image;
}

}  // namespace tumbler::detail
