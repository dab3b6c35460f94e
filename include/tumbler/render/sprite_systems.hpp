#pragma once

// A RenderSystem has one of each. For a renderer of your own, run them as frame systems and then collect each
// view into a SpriteList.

#include <memory>

#include <tumbler/render/lighting_system.hpp>
#include <tumbler/render/sprite_list.hpp>

namespace tumbler {

/// Turns sprites and parallax layers into quads.
class Sprite2DRenderSystem final : public ISystem {
 public:
  Sprite2DRenderSystem();
  ~Sprite2DRenderSystem() override;

  /// Before each Update, for poses to be interpolated.
  void SetMoment(const FrameMoment& moment);
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "Sprite2DRenderSystem"; }

  /// Adds what is in the list's view, and returns how many quads that is.
  std::size_t Collect(const World& world, SpriteList& list);

 private:
  struct State;

  std::unique_ptr<State> m_state;
};

/// Turns the tiles that are in view into quads. It never reads the rest.
class TilemapRenderSystem final : public ISystem {
 public:
  /// For one tilemap in one view. Any more are left out, and that is reported.
  static constexpr std::size_t kMaxTiles = 2'000'000;

  TilemapRenderSystem();
  ~TilemapRenderSystem() override;

  /// Before each Update. Animated tiles go by it, and so pause and rewind with the game.
  void SetMoment(const FrameMoment& moment);
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "TilemapRenderSystem"; }

  /// Adds what is in the list's view, and returns how many quads that is.
  std::size_t Collect(const World& world, SpriteList& list);

 private:
  struct State;

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler
