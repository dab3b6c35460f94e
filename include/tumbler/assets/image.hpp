#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tumbler {

class AssetLibrary;

/// How an image's numbers are meant. Colours are sRGB; normals, roughness and other data are linear.
enum class ColorSpace { Srgb, Linear };

/// Texels, in rows from the top.
struct Image {
  static constexpr std::uint32_t kMaxSide = 16'384;
  static constexpr std::uint32_t kMaxDepth = 2'048;

  enum class Kind { Flat, Cube, Array, Volume };
  /// Rgba16F holds half floats. The Bc formats are the block compressions of those numbers.
  enum class Format { Rgba8, Rgba16F, R8, Bc1, Bc2, Bc3, Bc4, Bc5, Bc6, Bc7 };

  std::uint32_t width = 0;
  std::uint32_t height = 0;
  /// The full size first, and then any mip levels. Each holds all its layers in turn.
  std::vector<std::vector<std::uint8_t>> levels{};
  Format format = Format::Rgba8;
  Kind kind = Kind::Flat;
  std::uint32_t depth = 1;  ///< Layers or slices. A cube's six are +X, -X, +Y, -Y, +Z and -Z.

  [[nodiscard]] std::uint32_t GetWidth(std::size_t level) const;
  [[nodiscard]] std::uint32_t GetHeight(std::size_t level) const;
  [[nodiscard]] std::uint32_t GetDepth(std::size_t level) const;
  /// The bytes that one layer of a level must have.
  [[nodiscard]] std::size_t GetLayerBytes(std::size_t level) const;
  /// How many levels there are from the full size down to one texel.
  [[nodiscard]] std::size_t GetFullLevelCount() const;

  /// Throws Error if a size is 0, passes its limit, or does not fit the kind or the bytes.
  void Verify() const;
};

/// Reads PNG, JPEG, TGA, BMP, Radiance HDR or DDS, whichever the bytes are. Throws Error with the cause.
[[nodiscard]] Image DecodeImage(std::string_view bytes);

/// Decodes a file, or one of a model's images: "hero.glb#0". Throws Error with "path: cause".
[[nodiscard]] Image ReadImage(const AssetLibrary& library, const std::string& name);

/// Throws Error unless the image is flat and Rgba8.
[[nodiscard]] std::string EncodePng(const Image& image);

/// Adds every mip level, averaged in linear light. It leaves alone an image that has some already, is a
/// volume, or is neither Rgba8 nor Rgba16F.
void AddMipLevels(Image& image, ColorSpace space);

/// A cube from six square pictures that are alike in size and format, from one panorama whose middle faces
/// -Z, or from one cube. Throws Error for anything else.
[[nodiscard]] Image MakeCubeImage(std::span<const Image> sources);

}  // namespace tumbler
