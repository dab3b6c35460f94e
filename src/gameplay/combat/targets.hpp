#pragma once

// Who is where, and who answers for a collider.

#include <optional>
#include <vector>

#include <tumbler/physics/physics_system.hpp>

#include "scene/shared/lineage.hpp"
#include "scene/shared/pose.hpp"

namespace tumbler::detail::gameplay {

/// A box in an entity's own coordinates.
struct OwnBox {
  glm::vec3 center{0.0f};
  glm::vec3 size{0.0f};
  bool isRound = false;
  bool isPlanar = false;
};

/// Round its character, its collider or else its mesh. Throws Error if the mesh cannot be read.
[[nodiscard]] std::optional<OwnBox> FindOwnBox(const World& world, EntityID entity);

/// True of the whole itself too, and never of a null one.
[[nodiscard]] bool IsPartOf(const World& world, EntityID entity, EntityID whole);

/// The collider or its nearest ancestor that has health or is destructible, or null.
[[nodiscard]] EntityID FindVictim(const World& world, EntityID collider);

/// The middle of its solid box, or else its position.
[[nodiscard]] glm::vec3 GetCenterOf(const World& world, EntityID entity);

/// The point of the entity, or of the solid boxes and spheres of its family, that is nearest to `point`.
[[nodiscard]] glm::vec3 GetNearestPoint(const World& world, EntityID entity, const glm::vec3& point);

/// Does nothing unless the entity has a dynamic body.
void PushBody(World& world, EntityID body, const glm::vec3& impulse, const glm::vec3& point);

/// Who is striking.
struct Attack {
  EntityID cause{};   ///< Its mask applies. It and its descendants are passed over.
  EntityID spared{};  ///< It and its descendants are passed over too.

  /// A collider with no mask has that of its nearest ancestor with one.
  [[nodiscard]] bool CanReach(const World& world, EntityID collider) const;
};

/// What a sphere touches, each list in slot order.
struct Reached {
  std::vector<EntityID> bodies;
  std::vector<EntityID> victims;  ///< The dead too. One with no collider counts by its position.
};

[[nodiscard]] Reached FindReached(const World& world, const Attack& attack, const glm::vec3& center,
                                  float radius);

/// Casts rays through both spaces. It notes whether there are 2D colliders, so do not keep it.
class Tracer {
 public:
  using Skip = FunctionRef<bool(const QueryHit&)>;

  /// `scratch` keeps its memory from one use to the next.
  Tracer(const World& world, std::vector<QueryHit>& scratch);

  /// The nearest hit that the attack can reach and `skip` lets stand. The direction must have unit length.
  [[nodiscard]] std::optional<QueryHit> Trace(const Attack& attack, const Ray& ray, Skip skip) const;

  // The same in steps, so that many rays can be cast among the 3D bodies together.

  [[nodiscard]] static RayQuery Ask(const Attack& attack, const Ray& ray,
                                    PhysicsSpace space = PhysicsSpace::ThreeD) {
    return {ray, {.space = space, .source = attack.cause, .ignored = attack.spared}};
  }
  void Cast(std::span<RayQuery> queries) const;
  /// `first` is what Cast found, or null.
  [[nodiscard]] std::optional<QueryHit> Finish(const Attack& attack, const Ray& ray, const QueryHit* first,
                                               Skip skip) const;
  /// Whether Finish could find anything where Cast did not.
  [[nodiscard]] bool HasPlanar() const { return m_hasPlanar; }

 private:
  [[nodiscard]] std::optional<QueryHit> LookPast(const Attack& attack, const RayQuery& query,
                                                 Skip skip) const;

  const World& m_world;
  std::vector<QueryHit>& m_scratch;
  const PhysicsSystem* m_physics;
  bool m_hasPlanar;
};

}  // namespace tumbler::detail::gameplay
