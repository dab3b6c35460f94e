#pragma once

#include <cstring>
#include <functional>

#include <glm/vec4.hpp>

#include <tumbler/assets/image.hpp>

namespace tumbler::test {

inline Image Paint(std::uint32_t width, std::uint32_t height,
                   const std::function<glm::ivec4(std::uint32_t x, std::uint32_t y)>& getTexel) {
  Image image{width, height, {{}}};
  for (std::uint32_t i = 0; i < 4 * width * height; ++i)
    image.levels[0].push_back(
        static_cast<std::uint8_t>(getTexel(i / 4 % width, i / 4 / width)[static_cast<int>(i % 4)]));
  return image;
}

inline Image Fill(glm::ivec4 color, std::uint32_t side = 4) {
  return Paint(side, side, [color](std::uint32_t, std::uint32_t) { return color; });
}

inline glm::ivec4 GetTexel(const Image& image, std::size_t index, std::size_t level = 0) {
  const std::uint8_t* at = &image.levels.at(level).at(4 * index);
  return {at[0], at[1], at[2], at[3]};
}

struct DdsShape {
  std::uint32_t format = 28;  ///< DXGI's number.
  std::uint32_t side = 4;
  std::uint32_t levels = 1;
  std::uint32_t arraySize = 1;
  std::uint32_t depth = 0;
  bool isCube = false;
};

inline std::string MakeDds(const DdsShape& shape, std::string_view texels) {
  std::uint32_t words[37] = {0x20534444, 124, 0, shape.side, shape.side, 0, shape.depth, shape.levels};
  words[20] = 4;
  std::memcpy(&words[21], "DX10", 4);
  words[32] = shape.format;
  words[33] = shape.depth != 0 ? 4 : 3;
  words[34] = shape.isCube ? 4 : 0;
  words[35] = shape.arraySize;
  return std::string(reinterpret_cast<const char*>(words), sizeof(words)).append(texels);
}

}  // namespace tumbler::test
