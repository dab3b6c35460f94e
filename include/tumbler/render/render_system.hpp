#pragma once

#include <memory>
#include <span>

#include <tumbler/ecs.hpp>
#include <tumbler/render/graphics_engine.hpp>
#include <tumbler/render/lighting_system.hpp>
#include <tumbler/render/orbit_camera.hpp>
#include <tumbler/render/sprite_systems.hpp>

namespace tumbler {

/// What is drawn besides the scene.
struct DebugView {
  bool colliders = false;
  bool splines = false;
  bool triggers = false;
  bool frameTimes = false;
  bool navigation = false;  ///< Walkable space, its links, and the paths of walkers.
};

/// A frame system that draws the world: its visible, active meshes and text, under its lights and sky,
/// through each active Camera, and its sprites, tiles and text through each Camera2D. It changes no simulated
/// state.
class RenderSystem final : public ISystem {
 public:
  /// With a `level`, poses are interpolated between its ticks. Both must be there whenever the system runs.
  /// Throws Error if `engine` is null.
  explicit RenderSystem(GraphicsEngine* engine, const Level* level = nullptr);
  ~RenderSystem() override;

  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "RenderSystem"; }

  /// For a loop with no Level: say before each frame where it lies, and poses are interpolated.
  void SetMoment(const FrameMoment& moment);

  [[nodiscard]] GraphicsEngine& GetEngine() const;
  DebugView& GetDebugView();
  [[nodiscard]] const LightingSystem& GetLighting() const;
  Sprite2DRenderSystem& GetSprites();
  TilemapRenderSystem& GetTilemaps();
  /// Those of the last frame, in the order drawn.
  [[nodiscard]] std::span<const RenderView> GetViews() const;

  /// It is used while the world has no active camera.
  OrbitCamera& GetOrbitCamera();
  /// Uses it whatever cameras there are. With a `target`, it stays round that entity.
  void ForceOrbitCamera(bool isForced, EntityID target = {});

 private:
  struct State;

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler
