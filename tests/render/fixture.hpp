#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tumbler/game.hpp>
#include <tumbler/render.hpp>

#include "support/images.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {

using Pixel = glm::ivec3;

inline constexpr Pixel kBlack{0, 0, 0};
/// Unlit colours of 0.5, which tone mapping leaves alone.
inline constexpr Pixel kRed{188, 0, 0};
inline constexpr Pixel kGreen{0, 188, 0};
inline constexpr Pixel kBlue{0, 0, 188};

testing::AssertionResult IsNear(Pixel actual, Pixel expected, int tolerance = 2);

/// The pixels that pass a test, and the box round them.
struct Patch {
  int count = 0;
  glm::ivec2 min{INT_MAX};
  glm::ivec2 max{INT_MIN};

  [[nodiscard]] glm::ivec2 GetSize() const { return count != 0 ? max - min + 1 : glm::ivec2(0); }
};

/// A black world with no light, seen from the origin along -Z in a square picture: a metre across at a
/// distance of 1 is 64 pixels. Any message from the validation layers, or report that a test has not taken
/// from `reports`, fails the test.
///
/// With TUMBLER_PICTURES set to a folder, each picture is written there.
class Render : public testing::Test {
 public:
  static constexpr int kSide = 128;
  static constexpr int kMiddle = kSide / 2;

  Render();
  ~Render() override;

  /// Lets a frame of that length pass, and reads its picture.
  void Draw(double seconds = 0.0);
  [[nodiscard]] Pixel At(int x = kMiddle, int y = kMiddle) const;
  /// The pixel's red, in linear light.
  [[nodiscard]] float GetLight(int x = kMiddle, int y = kMiddle) const;
  [[nodiscard]] Patch Find(const std::function<bool(Pixel)>& test) const;
  [[nodiscard]] Patch Find(Pixel color) const;
  [[nodiscard]] Patch FindLit() const;
  [[nodiscard]] bool ShowsPlaceholder() const;

  int AddMaterial(const Material& material);
  Material& GetMaterial(EntityID entity);
  EntityID Add(const char* mesh, const Transform& pose, const Material& material = {});
  /// An unlit cube of kRed, kGreen or kBlue.
  EntityID AddCube(glm::vec3 position, Pixel color, float size = 1.0f);
  /// A square that faces the camera and just fills the picture.
  EntityID AddWall(const Material& material, float distance = 2.0f);
  std::string WritePng(const char* name, const Image& image) const;

  template <class T>
  T& Get(EntityID entity) {
    return world.GetComponent<T>(entity);
  }

  GraphicsEngine& engine;
  Game game;
  World& world = game.GetWorld();
  RenderSystem& render = *game.GetFrameSystems().AddSystem<RenderSystem>(&engine, &game);
  EntityID camera = world.Spawn(Transform{}, Camera{.fov = 90, .isActive = true});
  EntityID sky = world.Spawn(SkyboxComponent{.type = SkyboxComponent::Type::SolidColor, .color = {}});
  /// Dark, and shining along -Z.
  EntityID sun =
      world.Spawn(Transform{}, LightComponent{.type = LightComponent::Type::Directional, .intensity = 0});
  Image picture;
  std::vector<std::string> reports;
  TempFolder folder;

 private:
  int m_pictureCount = 0;
};

}  // namespace tumbler::test
