// Mip levels and cubes, made from an image's texels.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>

#include <tumbler/assets/image.hpp>
#include <tumbler/ecs/error.hpp>

namespace tumbler {
namespace {

using detail::Fail;

/// Reads and writes Rgba8 or Rgba16F texels as linear numbers.
class TexelCodec {
 public:
  TexelCodec(Image::Format format, ColorSpace space) : m_isHalf(format == Image::Format::Rgba16F) {
    for (std::size_t i = 0; i < m_toLinear.size(); ++i) {
      const glm::vec3 value(static_cast<float>(i) / 255.0f);
      m_toLinear[i] = space == ColorSpace::Srgb ? glm::convertSRGBToLinear(value).x : value.x;
    }
    std::size_t code = 0;
    for (std::size_t i = 0; i < m_toCode.size(); ++i) {
      while (code < 255 && 2 * static_cast<float>(i) > kSteps * (m_toLinear[code] + m_toLinear[code + 1]))
        ++code;
      m_toCode[i] = static_cast<std::uint8_t>(code);
    }
  }

  [[nodiscard]] static bool Handles(const Image& image) { return image.format <= Image::Format::Rgba16F; }

  [[nodiscard]] glm::vec4 Load(const std::vector<std::uint8_t>& texels, std::size_t index) const {
    if (m_isHalf) {
      glm::uint64 bits = 0;
      std::memcpy(&bits, &texels[8 * index], sizeof(bits));
      return glm::unpackHalf4x16(bits);
    }
    const std::uint8_t* at = &texels[4 * index];
    return {m_toLinear[at[0]], m_toLinear[at[1]], m_toLinear[at[2]], static_cast<float>(at[3]) / 255.0f};
  }

  void Store(std::vector<std::uint8_t>& texels, std::size_t index, const glm::vec4& value) const {
    if (m_isHalf) {
      const glm::uint64 bits = glm::packHalf4x16(value);
      std::memcpy(&texels[8 * index], &bits, sizeof(bits));
      return;
    }
    const glm::uvec4 steps(value * glm::vec4(kSteps, kSteps, kSteps, 255.0f) + 0.5f);
    std::uint8_t* at = &texels[4 * index];
    for (int channel = 0; channel < 3; ++channel) at[channel] = m_toCode[steps[channel]];
    at[3] = static_cast<std::uint8_t>(steps.w);
  }

 private:
  static constexpr float kSteps = 8191.0f;

  bool m_isHalf;
  std::array<float, 256> m_toLinear{};
  std::array<std::uint8_t, 8192> m_toCode{};
};

/// Through the place on a cube's face that is `s` to the right and `t` down, each from -1 to 1.
glm::vec3 GetCubeDirection(std::size_t face, float s, float t) {
  const glm::vec3 directions[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
  return glm::normalize(directions[face]);
}

glm::vec4 SamplePanorama(const Image& panorama, const TexelCodec& codec, const glm::vec3& direction) {
  constexpr float kPi = std::numbers::pi_v<float>;
  const glm::vec2 size(panorama.width, panorama.height);
  // A whole turn is added, so that the column left of the first is not negative.
  const float x = (1.5f + std::atan2(direction.x, -direction.z) / (2 * kPi)) * size.x - 0.5f;
  const float y = std::max(std::acos(std::clamp(direction.y, -1.0f, 1.0f)) / kPi * size.y - 0.5f, 0.0f);
  const auto load = [&](std::size_t right, std::size_t down) {
    const std::size_t row = std::min<std::size_t>(static_cast<std::size_t>(y) + down, panorama.height - 1);
    return codec.Load(panorama.levels[0],
                      row * panorama.width + (static_cast<std::size_t>(x) + right) % panorama.width);
  };
  return glm::mix(glm::mix(load(0, 0), load(1, 0), glm::fract(x)),
                  glm::mix(load(0, 1), load(1, 1), glm::fract(x)), glm::fract(y));
}

Image ProjectPanorama(const Image& panorama) {
  if (!TexelCodec::Handles(panorama)) Fail({"a panorama cannot be block-compressed"});
  const std::uint32_t side = std::max(panorama.width / 4, 1U);
  Image cube{side, side, {{}}, panorama.format, Image::Kind::Cube, 6};
  cube.levels[0].resize(6 * cube.GetLayerBytes(0));
  const TexelCodec codec(cube.format, ColorSpace::Srgb);
  const auto centre = [side](std::size_t texel) {
    return static_cast<float>(2 * (texel % side) + 1) / static_cast<float>(side) - 1.0f;
  };
  for (std::size_t i = 0; i < std::size_t{6} * side * side; ++i) {
    const glm::vec3 direction = GetCubeDirection(i / side / side, centre(i), centre(i / side));
    codec.Store(cube.levels[0], i, SamplePanorama(panorama, codec, direction));
  }
  return cube;
}

}  // namespace

void AddMipLevels(Image& image, ColorSpace space) {
  image.Verify();
  if (image.levels.size() > 1 || image.kind == Image::Kind::Volume || !TexelCodec::Handles(image)) return;
  const TexelCodec codec(image.format, space);
  image.levels.resize(image.GetFullLevelCount());
  for (std::size_t level = 1; level < image.levels.size(); ++level) {
    const std::vector<std::uint8_t>& from = image.levels[level - 1];
    const std::size_t columns = image.GetWidth(level - 1);
    const std::size_t rows = image.GetHeight(level - 1);
    const std::size_t right = columns > 1 ? 1 : 0;
    const std::size_t down = rows > 1 ? columns : 0;
    image.levels[level].resize(image.GetLayerBytes(level) * image.depth);
    std::size_t to = 0;
    for (std::size_t layer = 0; layer < image.depth; ++layer) {
      for (std::size_t y = 0; y < image.GetHeight(level); ++y) {
        for (std::size_t x = 0; x < image.GetWidth(level); ++x) {
          const std::size_t at = (layer * rows + 2 * y) * columns + 2 * x;
          codec.Store(image.levels[level], to++,
                      0.25f * (codec.Load(from, at) + codec.Load(from, at + right) +
                               codec.Load(from, at + down) + codec.Load(from, at + down + right)));
        }
      }
    }
  }
}

Image MakeCubeImage(std::span<const Image> sources) {
  for (const Image& source : sources) source.Verify();
  if (sources.size() == 1 && sources[0].kind == Image::Kind::Cube) return sources[0];
  if (sources.size() == 1 && sources[0].kind == Image::Kind::Flat) return ProjectPanorama(sources[0]);
  if (sources.size() != 6) Fail({"a cube is made from six faces, one panorama or one cube"});

  Image cube = sources[0];
  for (const Image& face : sources.subspan(1)) {
    if (face.kind != Image::Kind::Flat || face.width != cube.width || face.height != cube.height ||
        face.format != cube.format || face.levels.size() != cube.levels.size())
      Fail({"the faces of a cube must be alike in size and format"});
    for (std::size_t level = 0; level < cube.levels.size(); ++level)
      cube.levels[level].insert(cube.levels[level].end(), face.levels[level].begin(),
                                face.levels[level].end());
  }
  cube.kind = Image::Kind::Cube;
  cube.depth = 6;
  cube.Verify();
  return cube;
}

}  // namespace tumbler
