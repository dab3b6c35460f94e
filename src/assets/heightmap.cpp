#include <stb/stb_image.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <memory>
#include <string>

#include <tumbler/assets/height_field.hpp>
#include <tumbler/ecs/error.hpp>

#include "heightmap_store.hpp"
#include "scene/shared/checks.hpp"

namespace tumbler {
namespace {

using detail::Fail;

constexpr std::string_view kPngSignature = "\x89PNG";

void RequireSamplesASide(long long side) {
  if (side >= 2 && side <= Heightmap::kMaxResolution) return;
  Fail({"a heightmap must have from 2 to ", std::to_string(Heightmap::kMaxResolution),
        " samples a side, not ", std::to_string(side)});
}

Heightmap DecodePngHeights(std::string_view bytes) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  const std::string length = std::to_string(bytes.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(data, size, &width, &height, &channels) == 0)
    Fail({"it is a PNG that is damaged or cut short, at ", length, " bytes"});
  const std::string shape = std::to_string(width).append(" by ").append(std::to_string(height));
  if (width != height) Fail({"it is ", shape, ", but a heightmap must be square"});
  RequireSamplesASide(width);

  const std::unique_ptr<stbi_us[], void (*)(void*)> grey(
      stbi_load_16_from_memory(data, size, &width, &height, &channels, 1), stbi_image_free);
  if (grey == nullptr)
    Fail({"it is a PNG of ", shape, " that is damaged or cut short, at ", length, " bytes"});
  const auto side = static_cast<std::size_t>(width);
  return {width, {grey.get(), grey.get() + side * side}};
}

std::size_t FindNearestSide(std::size_t count) {
  return static_cast<std::size_t>(std::llround(std::sqrt(static_cast<double>(count))));
}

/// Twice a square is never a square, so the length tells the two depths apart.
Heightmap DecodeRawHeights(std::string_view bytes) {
  const std::size_t narrow = FindNearestSide(bytes.size());
  const std::size_t wide = FindNearestSide(bytes.size() / 2);
  const bool isWide = 2 * wide * wide == bytes.size();
  if (!isWide && narrow * narrow != bytes.size()) {
    Fail({"it is not a PNG, and its ", std::to_string(bytes.size()), " bytes are no square of RAW samples: ",
          std::to_string(narrow), " a side of 8 bits takes ", std::to_string(narrow * narrow), ", and ",
          std::to_string(wide), " of 16 bits takes ", std::to_string(2 * wide * wide)});
  }
  const std::size_t side = isWide ? wide : narrow;
  RequireSamplesASide(static_cast<long long>(side));

  Heightmap map{static_cast<int>(side), std::vector<std::uint16_t>(side * side)};
  const auto at = [bytes](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
  for (std::size_t i = 0; i < map.samples.size(); ++i)
    map.samples[i] = static_cast<std::uint16_t>(isWide ? at(2 * i) | at(2 * i + 1) << 8 : at(i) * 257);
  return map;
}

Heightmap DecodeFloatHeights(std::string_view bytes) {
  const std::size_t side = FindNearestSide(bytes.size() / sizeof(float));
  RequireSamplesASide(static_cast<long long>(side));
  Heightmap map{static_cast<int>(side), std::vector<std::uint16_t>(side * side)};
  for (std::size_t i = 0; i < map.samples.size(); ++i) {
    constexpr float kRounding = 1e-3f;
    float share = 0.0f;
    std::memcpy(&share, &bytes[i * sizeof(float)], sizeof(float));
    detail::RequireRange(share, -kRounding, 1.0f + kRounding, "each sample");
    map.samples[i] = static_cast<std::uint16_t>(std::lround(65'535.0f * std::clamp(share, 0.0f, 1.0f)));
  }
  return map;
}

}  // namespace

Heightmap detail::DecodeHeightmapFile(const std::string& name, std::string_view bytes) {
  const auto endsIn = [&name](std::string_view depth) {
    return name.ends_with(std::string(".r").append(depth)) || name.ends_with(std::string(".R").append(depth));
  };
  if (!endsIn("16") && !endsIn("32")) return DecodeHeightmap(bytes);
  const std::size_t width = endsIn("16") ? 2 : 4;
  const std::size_t side = FindNearestSide(bytes.size() / width);
  if (width * side * side != bytes.size()) {
    Fail({"its ", std::to_string(bytes.size()), " bytes are no square of ", std::to_string(8 * width),
          "-bit samples: ", std::to_string(side), " a side takes ", std::to_string(width * side * side)});
  }
  return width == 2 ? DecodeRawHeights(bytes) : DecodeFloatHeights(bytes);
}

void Heightmap::Verify() const {
  RequireSamplesASide(resolution);
  const auto side = static_cast<std::size_t>(resolution);
  if (samples.size() == side * side) return;
  Fail({"a heightmap of ", std::to_string(side), " a side needs ", std::to_string(side * side),
        " samples, not ", std::to_string(samples.size())});
}

Heightmap DecodeHeightmap(std::string_view bytes) {
  return bytes.starts_with(kPngSignature) ? DecodePngHeights(bytes) : DecodeRawHeights(bytes);
}

}  // namespace tumbler
