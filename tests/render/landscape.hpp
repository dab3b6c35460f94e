#pragma once

#include "fixture.hpp"

namespace tumbler::test {

/// A white sky, which lights every surface alike: a matt one shows about its own colour.
class Landscape : public Render {
 public:
  Landscape() { Get<SkyboxComponent>(sky).color = glm::vec3(1); }

  static bool IsRed(Pixel pixel) { return pixel.x > pixel.y + 40 && pixel.x > pixel.z + 40; }
  static bool IsGreen(Pixel pixel) { return IsRed({pixel.y, pixel.x, pixel.z}); }
  static bool IsBlue(Pixel pixel) { return IsRed({pixel.z, pixel.x, pixel.y}); }
  static TerrainLayer MakeLayer(Pixel color) { return {.color = 0.5f * glm::vec3(glm::sign(color))}; }

  /// `getShare` takes X and Z from 0 to 1.
  std::string AddHeights(int resolution, const std::function<float(glm::vec2)>& getShare) {
    Heightmap map{resolution};
    for (int i = 0; i < resolution * resolution; ++i) {
      const glm::vec2 place = glm::vec2(i % resolution, i / resolution) / static_cast<float>(resolution - 1);
      map.samples.push_back(static_cast<std::uint16_t>(65535 * getShare(place)));
    }
    const std::string name = std::to_string(++m_mapCount);
    game.GetAssets().AddHeightmap(name, std::move(map));
    return name;
  }

  TerrainComponent& AddTerrain(TerrainComponent terrain) {
    if (terrain.layers.empty()) terrain.layers = {MakeLayer(kRed)};
    return Get<TerrainComponent>(world.Spawn(Transform{}, std::move(terrain)));
  }

  void LookDown(float height) { Get<Transform>(camera) = {{0, height, 0}, {-90, 0, 0}}; }

  [[nodiscard]] std::size_t GetMostDrawCalls() const {
    return std::ranges::max(engine.GetStats().passes, {}, &FrameStats::Pass::drawCalls).drawCalls;
  }

 private:
  int m_mapCount = 0;
};

}  // namespace tumbler::test
