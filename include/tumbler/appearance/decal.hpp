#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// A mark that is projected along the entity's forward onto the surfaces in a box about its position.
struct DecalComponent {
  std::string texturePath{};  ///< If empty, a round spot.
  std::string category{};     ///< When the pool is full, the oldest of a newcomer's category goes first.
  glm::vec3 size{1.0f};       ///< Width, height and depth, times the entity's scale.
  glm::vec4 color{1.0f};      ///< Linear.
  float lifetime = 30.0f;     ///< 0 is for ever.
  float fadeOutDuration = 2.0f;
  bool receiveLighting = true;
  int sortOrder = 0;  ///< A higher one lies over a lower, and of equals the newer over the older.

  // Set by DecalSystem.
  double age = 0.0;
  bool isExpired = false;

  /// From 1 down to 0, as it fades.
  [[nodiscard]] float GetOpacity() const;
};

/// An optional resource. Decals that last for ever are not in the pool.
struct DecalPool {
  int size = 512;
};

/// Ages decals, and ends those whose time is up or that the pool has no room for. It needs no GPU.
class DecalSystem final : public ISystem {
 public:
  DecalSystem();
  ~DecalSystem() override;

  /// Called once for each decal that ends, after the loop and in slot order. It is free to change the world.
  /// With no callback, the entity is destroyed.
  void SetExpiredCallback(std::function<void(EntityID)> callback) { m_onExpired = std::move(callback); }

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "DecalSystem"; }

 private:
  struct Scratch;

  std::function<void(EntityID)> m_onExpired;
  std::unique_ptr<Scratch> m_scratch;
};

}  // namespace tumbler
