#include "queries.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "checks.hpp"
#include "neighborhood.hpp"

namespace tumbler::detail {
namespace {

/// Hands each hit to a function, with itself so that the search can be narrowed.
template <class Base>
class Collector final : public Base {
 public:
  using Visit = FunctionRef<void(const typename Base::ResultType&, Base&)>;

  explicit Collector(Visit visit) : m_visit(visit) {}
  void AddHit(const typename Base::ResultType& hit) override { m_visit(hit, *this); }

 private:
  Visit m_visit;
};

/// Casts a ray at the shape of each body whose bounds it meets. Jolt's own narrow phase would copy each
/// body's pose and count a reference to its shape, which is for threads that change bodies meanwhile.
template <class Visit>
class RayCaster final : public JPH::RayCastBodyCollector {
 public:
  /// `visit` takes a body's record and a hit, and returns the fraction of the ray that is still of interest.
  RayCaster(const JPH::PhysicsSystem& system, const BodyTable& bodies, const JPH::RayCast& ray,
            const Visit& visit)
      : m_system(system), m_bodies(bodies), m_ray(ray), m_visit(visit) {}

  void AddHit(const JPH::BroadPhaseCastResult& found) override {
    const BodyRecord& record = m_bodies.Get(found.mBodyID);
    // The body is not reached through the record, so that the two come from memory together.
    Prefetch(&record, sizeof(record));
    const JPH::Body& body = *m_system.GetBodyLockInterfaceNoLock().TryGetBody(found.mBodyID);
    // Whoever found it allowed some room, and the shape rounds in its own way, so this decides a graze.
    const JPH::AABox& bounds = body.GetWorldSpaceBounds();
    if (JPH::RayAABox(m_ray.mOrigin, JPH::RayInvDirection(m_ray.mDirection), bounds.mMin, bounds.mMax) > 1.0f)
      return;
    const auto take = [&](const JPH::RayCastResult& hit, JPH::CastRayCollector& parts) {
      const float limit = m_visit(record, hit);
      if (limit >= GetEarlyOutFraction()) return;
      UpdateEarlyOutFraction(limit);
      parts.UpdateEarlyOutFraction(limit);
    };
    Collector<JPH::CastRayCollector> parts(take);
    parts.UpdateEarlyOutFraction(GetEarlyOutFraction());
    body.GetShape()->CastRay(m_ray.Transformed(body.GetInverseCenterOfMassTransform()), {}, {}, parts);
  }

 private:
  const JPH::PhysicsSystem& m_system;
  const BodyTable& m_bodies;
  const JPH::RayCast& m_ray;
  const Visit& m_visit;
};

/// Calls `use` with the shape, which lives on the stack.
void WithShape(const QueryShape& shape, FunctionRef<void(const JPH::Shape&)> use) {
  const glm::vec3 half = 0.5f * shape.dimensions;
  const auto lend = [&use](const JPH::Shape& made) {
    made.SetEmbedded();
    use(made);
  };
  if (shape.type == QueryShape::Type::Box) return lend(JPH::BoxShape(ToJolt(half), 0.0f));
  if (shape.type == QueryShape::Type::Capsule && half.y - half.x > kSmallestSize)
    return lend(JPH::CapsuleShape(half.y - half.x, half.x));
  lend(JPH::SphereShape(half.x));
}

template <class Target, class... Filters>
void SweepAgainst(const Target& target, const JPH::RShapeCast& cast, FunctionRef<void(const RawHit&)> visit,
                  const Filters&... filters) {
  JPH::ShapeCastSettings settings;
  settings.mUseShrunkenShapeAndConvexRadius = true;
  settings.mReturnDeepestPoint = true;
  const JPH::Vec3 base = cast.mCenterOfMassStart.GetTranslation();
  const auto take = [&](const JPH::ShapeCastResult& hit, JPH::CastShapeCollector& /*collector*/) {
    const JPH::Vec3 normal =
        -hit.mPenetrationAxis.NormalizedOr(cast.mDirection.NormalizedOr(JPH::Vec3::sAxisY()));
    visit({base + hit.mContactPointOn2, normal, hit.mFraction, hit.mBodyID2, hit.mSubShapeID2});
  };
  Collector<JPH::CastShapeCollector> collector(take);
  target.CastShape(cast, settings, base, collector, filters...);
}

}  // namespace

void CheckQuery(const QueryShape* shape, const Ray& ray, PhysicsSpace space) {
  RequireFinite(ray.origin, "a query's origin");
  RequireFinite(ray.direction, "a query's direction");
  RequireRange(std::min(ray.maxDistance, kLargestSize), 0.0f, kLargestSize, "a query's maxDistance");
  const JPH::Vec3 direction(ray.direction.x, ray.direction.y,
                            space == PhysicsSpace::TwoD ? 0.0f : ray.direction.z);
  if (direction.IsNearZero(1e-30f)) Fail({"a query's direction is zero"});
  if (shape == nullptr) return;
  const int axes = shape->type == QueryShape::Type::Box       ? 3
                   : shape->type == QueryShape::Type::Capsule ? 2
                                                              : 1;
  for (int axis = 0; axis < axes; ++axis)
    RequireRange(shape->dimensions[axis], kSmallestSize, kLargestSize, "the size of a query's shape");
  RequireRange(glm::length(shape->rotation), 1e-6f, kLargest, "the length of a query's rotation");
}

void ForEachSweptHit(const JPH::PhysicsSystem& system, const JPH::Shape& shape, JPH::RMat44Arg start,
                     JPH::Vec3Arg travel, const JPH::ObjectLayerFilter& layers,
                     FunctionRef<void(const RawHit&)> visit) {
  SweepAgainst(system.GetNarrowPhaseQueryNoLock(), {&shape, JPH::Vec3::sOne(), start, travel}, visit,
               JPH::BroadPhaseLayerFilter(), layers);
}

void ForEachSweptHit(const JPH::Body& body, const JPH::Shape& shape, JPH::RMat44Arg start,
                     JPH::Vec3Arg travel, FunctionRef<void(const RawHit&)> visit) {
  SweepAgainst(body.GetTransformedShape(), {&shape, JPH::Vec3::sOne(), start, travel}, visit);
}

inline JPH::Vec3 Query::Flatten(const glm::vec3& v) const {
  return {v.x, v.y, m_filter.space == PhysicsSpace::TwoD ? 0.0f : v.z};
}

bool Query::Accepts(const JPH::BodyID& body, const JPH::SubShapeID& part) const {
  const BodyRecord& record = m_bodies.Get(body);
  const EntityID collider = record.GetCollider(part);
  if ((m_filter.layerMask != kAllLayers && (m_filter.layerMask >> record.GetRecipe().layer & 1) == 0) ||
      !m_world.IsAlive(record.entity) || !m_world.IsAlive(collider))
    return false;
  for (const EntityID skipped : {m_filter.source, m_filter.ignored}) {
    if (skipped == record.entity || std::ranges::find(record.colliders, skipped) != record.colliders.end())
      return false;
  }
  return m_filter.source.IsNull() ||
         CanHit(m_world, m_filter.source,
                m_world.HasComponent<CollisionMaskComponent>(collider) ? collider : record.entity);
}

bool Query::Gather(const glm::vec3& min, const glm::vec3& max, Neighborhood& nearby) const {
  const JPH::AABox box = Neighborhood::Enclose(Flatten(min + m_shift), Flatten(max + m_shift));
  const SolidFilter layers(m_filter.includeTriggers);
  return nearby.Gather(m_grid, box, layers) || nearby.Gather(m_engine, box, layers);
}

bool Query::MayHit(const Ray& ray, const Neighborhood& nearby) const {
  const JPH::Vec3 origin = Flatten(ray.origin + m_shift);
  const JPH::Vec3 end = origin + Flatten(ray.direction).Normalized() * ray.maxDistance;
  return nearby.Reaches(JPH::Vec3::sMin(origin, end), JPH::Vec3::sMax(origin, end));
}

void Query::Cast(const QueryShape* shape, const Ray& ray, bool onlyNearest,
                 FunctionRef<void(const QueryHit&)> visit, const Neighborhood* nearby) const {
  const float length = std::min(ray.maxDistance, kLargestSize);
  const JPH::Vec3 origin = Flatten(ray.origin + m_shift);
  const JPH::Vec3 direction = Flatten(ray.direction).Normalized();
  const SolidFilter layers(m_filter.includeTriggers);

  const auto report = [&](const RawHit& hit) {
    const BodyRecord& record = m_bodies.Get(hit.body);
    glm::vec3 point = ToGlm(hit.point) - m_shift;
    if (m_filter.space == PhysicsSpace::TwoD) point.z = ray.origin.z;
    visit({record.entity, record.GetCollider(hit.part), point, ToGlm(hit.normal), hit.fraction * length});
  };
  if (shape != nullptr) {
    return WithShape(*shape, [&](const JPH::Shape& made) {
      ForEachSweptHit(m_system, made, JPH::RMat44::sRotationTranslation(ToJolt(shape->rotation), origin),
                      direction * length, layers, [&](const RawHit& hit) {
                        if (Accepts(hit.body, hit.part)) report(hit);
                      });
    });
  }

  const auto take = [&](const BodyRecord& record, const JPH::RayCastResult& hit) {
    const JPH::BodyID id = record.body->GetID();
    if (!Accepts(id, hit.mSubShapeID2)) return FLT_MAX;
    const JPH::Vec3 point = origin + direction * (hit.mFraction * length);
    const JPH::Vec3 normal =
        hit.mFraction > 0.0f ? record.body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point) : -direction;
    report({point, normal, hit.mFraction, id, hit.mSubShapeID2});
    // With room for rounding, so that an equal hit is still found.
    return onlyNearest ? 1.001f * hit.mFraction + 0.01f / std::max(length, 0.01f) : FLT_MAX;
  };
  const JPH::RayCast cast(origin, direction * length);
  RayCaster caster(m_system, m_bodies, cast, take);
  if (nearby != nullptr) return nearby->CastRay(cast, caster);
  Neighborhood alone;
  if (alone.Gather(m_grid, Neighborhood::Enclose(origin, origin + cast.mDirection), layers))
    return alone.CastRay(cast, caster);
  m_system.GetBroadPhaseQuery().CastRay(cast, caster, {}, layers);
}

void Query::Overlap(const QueryShape& shape, const glm::vec3& position,
                    FunctionRef<void(EntityID)> visit) const {
  const JPH::Vec3 center = Flatten(position + m_shift);
  const auto take = [&](const JPH::CollideShapeResult& hit, JPH::CollideShapeCollector& /*collector*/) {
    if (Accepts(hit.mBodyID2, hit.mSubShapeID2)) visit(m_bodies.Get(hit.mBodyID2).entity);
  };
  Collector<JPH::CollideShapeCollector> collector(take);
  JPH::CollideShapeSettings settings;
  settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
  WithShape(shape, [&](const JPH::Shape& made) {
    m_system.GetNarrowPhaseQueryNoLock().CollideShape(
        &made, JPH::Vec3::sOne(), JPH::RMat44::sRotationTranslation(ToJolt(shape.rotation), center), settings,
        center, collector, {}, SolidFilter(m_filter.includeTriggers));
  });
}

bool IsNearer(const QueryHit& a, const QueryHit& b) {
  static_assert(sizeof(QueryHit) == 44);
  return std::tuple(a.distance, a.entity, a.collider, BytesOf(a)) <
         std::tuple(b.distance, b.entity, b.collider, BytesOf(b));
}

}  // namespace tumbler::detail
