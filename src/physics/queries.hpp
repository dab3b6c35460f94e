#pragma once

#include <tuple>

#include "body_table.hpp"

namespace tumbler::detail {

class RayGrid;
class Neighborhood;

/// A hit as Jolt gives it, in the engine's coordinates.
struct RawHit {
  JPH::Vec3 point;
  JPH::Vec3 normal;
  float fraction = 0.0f;
  JPH::BodyID body;
  JPH::SubShapeID part;

  /// Jolt finds hits in an order that differs after a restore, so ties must be broken by something else.
  friend bool operator<(const RawHit& a, const RawHit& b) {
    return std::tuple(a.fraction, a.body, a.part.GetValue()) <
           std::tuple(b.fraction, b.body, b.part.GetValue());
  }
};

/// Visits every hit of a shape that moves by `travel` from `start`, in no fixed order.
void ForEachSweptHit(const JPH::PhysicsSystem& system, const JPH::Shape& shape, JPH::RMat44Arg start,
                     JPH::Vec3Arg travel, const JPH::ObjectLayerFilter& layers,
                     FunctionRef<void(const RawHit&)> visit);

/// The same against one body.
void ForEachSweptHit(const JPH::Body& body, const JPH::Shape& shape, JPH::RMat44Arg start,
                     JPH::Vec3Arg travel, FunctionRef<void(const RawHit&)> visit);

/// Throws Error for what Jolt could not use. `shape` may be null.
void CheckQuery(const QueryShape* shape, const Ray& ray, PhysicsSpace space);

/// One question about the bodies of a space. Its arguments must have passed CheckQuery.
class Query {
 public:
  /// `shift` is how far the world's origin has moved since the engine last heard. During a step there is no
  /// grid.
  Query(const World& world, const Engine& engine, const BodyTable& bodies, const QueryFilter& filter,
        const glm::vec3& shift, const RayGrid* grid = nullptr)
      : m_world(world),
        m_engine(engine),
        m_system(engine.GetSystem()),
        m_bodies(bodies),
        m_grid(grid),
        m_filter(filter),
        m_shift(shift) {}

  /// Finds the bodies that rays within a box of the world may hit. False if there are too many.
  bool Gather(const glm::vec3& min, const glm::vec3& max, Neighborhood& nearby) const;
  /// False if a ray within that box certainly hits nothing.
  [[nodiscard]] bool MayHit(const Ray& ray, const Neighborhood& nearby) const;
  /// `shape` is null for a ray, which tries only the bodies `nearby` if those are given. With `onlyNearest`,
  /// hits far past the nearest may be left out.
  void Cast(const QueryShape* shape, const Ray& ray, bool onlyNearest,
            FunctionRef<void(const QueryHit&)> visit, const Neighborhood* nearby = nullptr) const;
  void Overlap(const QueryShape& shape, const glm::vec3& position, FunctionRef<void(EntityID)> visit) const;

 private:
  [[nodiscard]] bool Accepts(const JPH::BodyID& body, const JPH::SubShapeID& part) const;
  [[nodiscard]] JPH::Vec3 Flatten(const glm::vec3& v) const;

  const World& m_world;
  const Engine& m_engine;
  const JPH::PhysicsSystem& m_system;
  const BodyTable& m_bodies;
  const RayGrid* m_grid;
  const QueryFilter& m_filter;
  glm::vec3 m_shift;
};

/// By distance, and then by everything else.
[[nodiscard]] bool IsNearer(const QueryHit& a, const QueryHit& b);

}  // namespace tumbler::detail
