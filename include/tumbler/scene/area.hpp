#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

class Schema;

/// A box along the world's axes.
struct Bounds {
  glm::vec3 min{0.0f};
  glm::vec3 max{0.0f};

  /// To the nearest point of the box; 0 inside it.
  [[nodiscard]] float GetDistance(const glm::vec3& point) const;
};

/// Loads a scene file while a FocusComponent is near, and destroys its entities once none is.
/// The file's coordinates are the world's as they were before any origin shift.
struct AreaBoundaryComponent {
  std::string scenePath{};      ///< If empty, the area never loads.
  Bounds bounds{};              ///< From the entity's position, or in world space if it has no Transform.
  float loadRadius = 50.0f;     ///< Metres from the bounds.
  float unloadRadius = 100.0f;  ///< Metres from the bounds. Never less than loadRadius in effect.
  std::int32_t priority = 0;    ///< Of the areas waiting to load, the highest goes first, then the nearest.
  bool alwaysLoaded = false;    ///< Loads at once, whatever the distance or the budget.

  bool loaded = false;
};

/// On each entity that an area loaded. Remove it to keep the entity when the area goes.
struct AreaMemberComponent {
  EntityID area{};
};

/// An optional resource that spreads loading over ticks.
struct AreaStreaming {
  std::uint32_t maxLoadsPerTick = 4;
};

struct AreaEvent {
  enum class Type { Loaded, Unloaded };

  Type type = Type::Loaded;
  EntityID area{};

  friend bool operator==(const AreaEvent&, const AreaEvent&) = default;
};

/// Loads and unloads areas. The tick waits for a load, so its timing never depends on the disk. A file that
/// cannot be loaded throws Error and leaves its area unloaded. With no active focus, areas stay as they are.
class AreaStreamingSystem final : public ISystem {
 public:
  /// Loads scenes that use the scene module's components only.
  AreaStreamingSystem();
  /// The schema must outlive the system.
  explicit AreaStreamingSystem(const Schema& schema) : m_schema(&schema) {}

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "AreaStreamingSystem"; }

 private:
  struct Request {
    EntityID area;
    bool alwaysLoaded;
    std::int32_t priority;
    float distance;
  };

  void Review(World& world);
  void Load(World& world, EntityID entity) const;

  std::shared_ptr<const Schema> m_ownSchema;
  const Schema* m_schema;
  std::vector<glm::vec3> m_focuses;  ///< Scratch.
  std::vector<Request> m_requests;   ///< Scratch.
};

}  // namespace tumbler
