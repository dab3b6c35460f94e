#pragma once

#include <array>
#include <bit>

#include "ray_grid.hpp"

// After Jolt.h, which that includes.
#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace tumbler::detail {

/// The bodies in a small box. Testing a ray against all their bounds costs far less than going down Jolt's
/// trees.
class Neighborhood {
 public:
  /// The box to gather in, for rays between two opposite corners.
  [[nodiscard]] static JPH::AABox Enclose(JPH::Vec3Arg a, JPH::Vec3Arg b) {
    JPH::AABox box = JPH::AABox::sFromTwoPoints(a, b);
    box.ExpandBy(JPH::Vec3::sReplicate(kMargin));
    return box;
  }

  /// False if there are too many, or the grid cannot say.
  bool Gather(const RayGrid* grid, const JPH::AABox& box, const SolidFilter& layers) {
    m_count = 0;
    std::array<const BoundsGrid::Entry*, RayGrid::kMostTried> room;
    const auto found = grid != nullptr ? grid->Find(box, room) : std::nullopt;
    if (!found) return false;
    for (const BoundsGrid::Entry* entry : *found) {
      if (layers.ShouldCollide(static_cast<JPH::ObjectLayer>(entry->layer)))
        Add(entry->body, entry->GetBounds());
    }
    return m_count <= kMostBodies;
  }

  /// False if there are too many.
  bool Gather(const Engine& engine, const JPH::AABox& box, const SolidFilter& layers) {
    m_count = 0;
    engine.ForEachBodyIn(box, [&](const JPH::Body& body) {
      if (layers.ShouldCollide(body.GetObjectLayer())) Add(body.GetID(), body.GetWorldSpaceBounds());
    });
    return m_count <= kMostBodies;
  }

  /// Whether any body's bounds reach into a box. Most short rays are settled by this alone.
  [[nodiscard]] bool Reaches(JPH::Vec3Arg low, JPH::Vec3Arg high) const {
    const JPH::Vec4 lows[] = {low.SplatX(), low.SplatY(), low.SplatZ()};
    const JPH::Vec4 highs[] = {high.SplatX(), high.SplatY(), high.SplatZ()};
    // The widest gap along an axis, to the nearest body of each lane.
    JPH::Vec4 nearest = JPH::Vec4::sOne();
    for (std::size_t first = 0; first < m_count; first += 4) {
      const Quad& quad = m_quads[first / 4];
      const auto getGap = [&](int axis) {
        return JPH::Vec4::sMax(quad.min[axis] - highs[axis], lows[axis] - quad.max[axis]);
      };
      nearest = JPH::Vec4::sMin(nearest, JPH::Vec4::sMax(getGap(0), JPH::Vec4::sMax(getGap(1), getGap(2))));
    }
    return JPH::Vec4::sLessOrEqual(nearest, JPH::Vec4::sZero()).TestAnyTrue();
  }

  /// As the broad phase would, for a ray within the box.
  void CastRay(const JPH::RayCast& ray, JPH::RayCastBodyCollector& collector) const {
    const JPH::RayInvDirection inverse(ray.mDirection);
    for (std::size_t first = 0; first < m_count; first += 4) {
      const auto& [min, max] = m_quads[first / 4];
      const JPH::Vec4 fractions =
          JPH::RayAABox4(ray.mOrigin, inverse, min[0], min[1], min[2], max[0], max[1], max[2]);
      auto lanes = static_cast<unsigned>(JPH::Vec4::sLessOrEqual(fractions, JPH::Vec4::sOne()).GetTrues());
      for (; lanes != 0; lanes &= lanes - 1) {
        const auto lane = static_cast<JPH::uint>(std::countr_zero(lanes));
        if (first + lane < m_count && fractions[lane] < collector.GetEarlyOutFraction())
          collector.AddHit({m_bodies[first + lane], fractions[lane]});
      }
    }
  }

 private:
  /// Metres of room for rounding.
  static constexpr float kMargin = 0.01f;
  static constexpr std::size_t kMostBodies = 128;

  struct Quad {
    JPH::Vec4 min[3];
    JPH::Vec4 max[3];
  };

  void Add(JPH::BodyID body, JPH::AABox bounds) {
    const std::size_t index = m_count++;
    if (index >= kMostBodies) return;
    bounds.ExpandBy(JPH::Vec3::sReplicate(kMargin));
    Quad& quad = m_quads[index / 4];
    // The first fills all four lanes, so that none is ever unset.
    for (std::size_t lane = index % 4; lane < (index % 4 == 0 ? 4 : index % 4 + 1); ++lane) {
      for (JPH::uint axis = 0; axis < 3; ++axis) {
        quad.min[axis].mF32[lane] = bounds.mMin[axis];
        quad.max[axis].mF32[lane] = bounds.mMax[axis];
      }
    }
    m_bodies[index] = body;
  }

  std::array<Quad, kMostBodies / 4> m_quads;
  std::array<JPH::BodyID, kMostBodies> m_bodies;
  std::size_t m_count = 0;
};

}  // namespace tumbler::detail
