#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <glm/vec4.hpp>

namespace tumbler {

/// One picture of a flip-book. SpriteRenderer says more of the fields that it shares.
struct SpriteAnimationFrame {
  glm::vec4 rect{0.0f};
  float duration = 0.1f;
  glm::vec4 trim{0.0f};
  std::string texturePath{};  ///< If empty, the sprite keeps its own.
};

struct SpriteAnimationClip {
  std::string name{};
  std::vector<SpriteAnimationFrame> frames{};
  bool loop = true;
};

struct SpriteSheet {
  /// One for each tag, or else one called "default" with every frame.
  std::vector<SpriteAnimationClip> clips{};
};

/// Reads the JSON that Aseprite exports, as a hash or an array. The picture is named relative to `path`.
/// Throws Error with "path:line: cause".
[[nodiscard]] SpriteSheet ReadSpriteSheet(std::string_view bytes, const std::string& path);

}  // namespace tumbler
