#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <tumbler/ecs.hpp>
#include <tumbler/render/drawn_light.hpp>

namespace tumbler {

/// Where a frame lies among the ticks.
struct FrameMoment {
  std::uint64_t tickCount = 0;
  float alpha = 1.0f;  ///< From 0, the state before the last tick, to 1, the state now.
  float step = 1.0f / 60;
};

/// Keeps a list of the lights that shine, refreshing only those that have changed or moved. It needs no GPU.
///
/// A SunState resource steers and tints the first sun, or supplies one. A world with neither that nor any
/// LightComponent gets a sun that is no entity.
class LightingSystem final : public ISystem {
 public:
  LightingSystem();
  ~LightingSystem() override;

  void SetMoment(const FrameMoment& moment);
  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "LightingSystem"; }

  /// The suns and then the lamps, each in slot order.
  [[nodiscard]] std::span<const DrawnLight> GetLights() const;
  [[nodiscard]] bool UsesDefaultSun() const;
  /// How many lights the last Update refreshed.
  [[nodiscard]] std::size_t GetRefreshCount() const;

 private:
  struct State;

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler
