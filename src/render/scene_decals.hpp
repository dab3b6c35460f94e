#pragma once

#include "geometry.hpp"
#include "scene_inputs.hpp"

namespace tumbler::detail {

/// As decals.glsl has it.
struct DrawnDecal {
  static constexpr std::int32_t kSpot = -1;
  static constexpr std::int32_t kPlaceholder = -2;

  glm::mat3x4 toOwn{1.0f};
  glm::vec4 color{1.0f};
  glm::vec3 extents{0.0f};
  std::int32_t picture = kSpot;  ///< Or its place in SceneDecals::GetPictures.
  std::uint32_t isLit = 1;
  glm::uvec3 padding{0};
};

struct PlacedDecal {
  DrawnDecal drawn{};
  glm::vec3 position{0.0f};
  std::uint32_t mask = 0;
  int sortOrder = 0;
  double age = 0.0;
  EntityID entity{};
};

class SceneDecals {
 public:
  static constexpr std::size_t kMaxPictures = 64;

  void Update(SceneInputs& inputs);

  /// From the bottom up.
  [[nodiscard]] std::span<const PlacedDecal> Get() const { return m_decals; }
  /// Each keeps its place while it is in use. A place that is not has no texture.
  [[nodiscard]] std::span<const Picture> GetPictures() const { return m_pictures; }

 private:
  std::int32_t FindPlace(const Picture& picture);

  std::vector<PlacedDecal> m_decals;
  std::vector<Picture> m_pictures;
  std::vector<bool> m_wasUsed;  ///< By the last frame.
};

}  // namespace tumbler::detail
