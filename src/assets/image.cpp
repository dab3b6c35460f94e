#include <tumbler/assets/image.hpp>

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cstring>
#include <memory>

#include <glm/gtc/packing.hpp>

#include <tumbler/assets/asset_library.hpp>

#include "dds.hpp"

namespace tumbler {
namespace {

using detail::Fail;

template <class Number>
std::unique_ptr<Number[], void (*)(void*)> OwnTexels(Number* texels) {
  if (texels == nullptr) Fail({"it is damaged or cut short"});
  return {texels, stbi_image_free};
}

/// stb makes up whatever a TGA or BMP lacks, so its reads are watched.
stbi_uc* DecodeWhole(std::string_view bytes, int& width, int& height) {
  struct Source {
    std::string_view left;
    bool hasRunOut = false;
  } source{bytes};
  const auto read = [](void* user, char* to, int size) {
    constexpr int kReadAhead = 128;  // What it asks for when it needs only the next byte.
    auto& from = *static_cast<Source*>(user);
    const auto count = static_cast<int>(from.left.copy(to, static_cast<std::size_t>(size)));
    from.left.remove_prefix(static_cast<std::size_t>(count));
    from.hasRunOut = from.hasRunOut || count < (size == kReadAhead ? 1 : size);
    return count;
  };
  const auto skip = [](void* user, int count) {
    std::string_view& left = static_cast<Source*>(user)->left;
    left.remove_prefix(std::min(left.size(), static_cast<std::size_t>(count)));
  };
  const auto isAtEnd = [](void* user) { return static_cast<Source*>(user)->left.empty() ? 1 : 0; };
  const stbi_io_callbacks callbacks{read, skip, isAtEnd};
  int channels = 0;
  stbi_uc* texels = stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4);
  if (!source.hasRunOut) return texels;
  stbi_image_free(texels);
  return nullptr;
}

std::uint32_t Halve(std::uint32_t size, std::size_t times) { return std::max(size >> times, 1U); }

}  // namespace

std::uint32_t Image::GetWidth(std::size_t level) const { return Halve(width, level); }

std::uint32_t Image::GetHeight(std::size_t level) const { return Halve(height, level); }

std::uint32_t Image::GetDepth(std::size_t level) const {
  return Halve(depth, kind == Kind::Volume ? level : 0);
}

std::size_t Image::GetLayerBytes(std::size_t level) const {
  const std::size_t columns = GetWidth(level);
  const std::size_t rows = GetHeight(level);
  if (format < Format::Bc1)
    return columns * rows * (format == Format::R8 ? 1 : format == Format::Rgba8 ? 4 : 8);
  return (columns + 3) / 4 * ((rows + 3) / 4) * (format == Format::Bc1 || format == Format::Bc4 ? 8 : 16);
}

std::size_t Image::GetFullLevelCount() const {
  return static_cast<std::size_t>(
      std::bit_width(std::max({width, height, kind == Kind::Volume ? depth : 1})));
}

void detail::VerifyShape(const Image& image) {
  if (std::min({image.width, image.height, image.depth}) == 0) Fail({"it has no texels"});
  const std::uint32_t limit = image.kind == Image::Kind::Volume ? Image::kMaxDepth : Image::kMaxSide;
  if (std::max(image.width, image.height) > limit) {
    Fail({"it is ", std::to_string(image.width), " by ", std::to_string(image.height), ", past the limit of ",
          std::to_string(limit)});
  }
  if (image.depth > Image::kMaxDepth) Fail({"it has over ", std::to_string(Image::kMaxDepth), " layers"});
  if (image.kind == Image::Kind::Flat && image.depth != 1) Fail({"a flat image must have one layer"});
  if (image.kind == Image::Kind::Cube && (image.depth != 6 || image.width != image.height))
    Fail({"a cube must have six square faces"});
}

void Image::Verify() const {
  detail::VerifyShape(*this);
  if (levels.empty() || levels.size() > GetFullLevelCount())
    Fail({"it cannot have ", std::to_string(levels.size()), " levels"});
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const std::size_t expected = GetLayerBytes(level) * GetDepth(level);
    if (levels[level].size() == expected) continue;
    Fail({"level ", std::to_string(level), " has ", std::to_string(levels[level].size()), " bytes, not ",
          std::to_string(expected)});
  }
}

Image DecodeImage(std::string_view bytes) {
  if (bytes.starts_with(detail::kDdsMagic)) return detail::DecodeDds(bytes);
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
    Fail({"it is not a PNG, JPEG, TGA, BMP, HDR or DDS image"});
  // A BMP that is stored from the top has a negative height.
  Image image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(std::llabs(height)), {{}}};
  detail::VerifyShape(image);

  std::vector<std::uint8_t>& out = image.levels[0];
  if (stbi_is_hdr_from_memory(data, size) == 0) {
    const auto texels = OwnTexels(DecodeWhole(bytes, width, height));
    out.assign(texels.get(), texels.get() + image.GetLayerBytes(0));
    return image;
  }
  constexpr float kLargestHalf = 65'000.0f;
  const auto texels = OwnTexels(stbi_loadf_from_memory(data, size, &width, &height, &channels, 4));
  image.format = Image::Format::Rgba16F;
  out.resize(image.GetLayerBytes(0));
  for (std::size_t i = 0; i < out.size() / 2; ++i) {
    const std::uint16_t half = glm::packHalf1x16(std::min(texels[i], kLargestHalf));
    std::memcpy(&out[2 * i], &half, sizeof(half));
  }
  return image;
}

Image ReadImage(const AssetLibrary& library, const std::string& name) {
  const std::string bytes = library.ReadBytes(name);
  try {
    return DecodeImage(bytes);
  } catch (const Error& error) {
    Fail({name, ": ", error.what()});
  }
}

std::string EncodePng(const Image& image) {
  image.Verify();
  if (image.kind != Image::Kind::Flat || image.format != Image::Format::Rgba8)
    Fail({"EncodePng: the image must be flat and Rgba8"});
  std::string bytes;
  const auto append = [](void* to, void* from, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(from), static_cast<std::size_t>(count));
  };
  if (stbi_write_png_to_func(append, &bytes, static_cast<int>(image.width), static_cast<int>(image.height), 4,
                             image.levels[0].data(), 0) == 0)
    Fail({"EncodePng: out of memory"});
  return bytes;
}

}  // namespace tumbler
