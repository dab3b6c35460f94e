#include <tumbler/physics/collision_system.hpp>

#include <algorithm>
#include <limits>

#include <glm/geometric.hpp>

namespace tumbler {
namespace {

using Hit = CollisionSystem::Hit;
using Penetration = CollisionSystem::Penetration;

/// For two things in the very same place, any direction will do.
glm::vec3 UnitOrUp(const glm::vec3& v) {
  const float length = glm::length(v);
  return length > 0.0f ? v / length : glm::vec3(0.0f, 1.0f, 0.0f);
}

/// Of two boxes whose centres are `apart` and whose extents add up to `reach`.
std::optional<Penetration> SeparateBoxes(const glm::vec3& apart, const glm::vec3& reach) {
  const glm::vec3 depths = reach - glm::abs(apart);
  if (!glm::all(glm::greaterThanEqual(depths, glm::vec3(0.0f)))) return std::nullopt;
  const int axis = depths.x <= depths.y && depths.x <= depths.z ? 0 : depths.y <= depths.z ? 1 : 2;
  Penetration result{.depth = depths[axis]};
  result.normal[axis] = apart[axis] < 0.0f ? -1.0f : 1.0f;
  return result;
}

glm::vec3 GetDirection(const Ray& ray) { return glm::normalize(ray.direction); }

/// Absent if the distance is out of the ray's reach, or is not a number.
std::optional<Hit> HitAt(const Ray& ray, float distance, const glm::vec3& normal) {
  if (!(distance >= 0.0f && distance <= ray.maxDistance &&
        distance < std::numeric_limits<float>::infinity()) ||
      ray.direction == glm::vec3(0.0f))
    return std::nullopt;
  return Hit{ray.origin + GetDirection(ray) * distance, normal, distance};
}

glm::vec3 GetNormal(const CollisionSystem::Triangle& triangle) {
  return glm::cross(triangle.b - triangle.a, triangle.c - triangle.a);
}

/// Whether a point lies over the triangle, seen along its normal.
bool IsOver(const CollisionSystem::Triangle& triangle, const glm::vec3& point) {
  const glm::vec3 normal = GetNormal(triangle);
  const auto isInside = [&](const glm::vec3& from, const glm::vec3& to) {
    return glm::dot(glm::cross(to - from, point - from), normal) >= 0.0f;
  };
  return normal != glm::vec3(0.0f) && isInside(triangle.a, triangle.b) && isInside(triangle.b, triangle.c) &&
         isInside(triangle.c, triangle.a);
}

}  // namespace

std::optional<Penetration> CollisionSystem::Overlap(const Sphere& first, const Sphere& second) {
  const glm::vec3 apart = second.center - first.center;
  const float depth = first.radius + second.radius - glm::length(apart);
  return depth >= 0.0f ? std::optional(Penetration{UnitOrUp(apart), depth}) : std::nullopt;
}

std::optional<Penetration> CollisionSystem::Overlap(const Box& first, const Sphere& second) {
  const glm::vec3 nearest = ClosestPoint(first, second.center);
  if (nearest != second.center) return Overlap(Sphere{nearest, 0.0f}, second);
  return SeparateBoxes(second.center - first.center, first.extents + second.radius);
}

std::optional<Penetration> CollisionSystem::Overlap(const Sphere& first, const Box& second) {
  std::optional<Penetration> result = Overlap(second, first);
  if (result) result->normal = -result->normal;
  return result;
}

std::optional<Penetration> CollisionSystem::Overlap(const Box& first, const Box& second) {
  return SeparateBoxes(second.center - first.center, first.extents + second.extents);
}

glm::vec3 CollisionSystem::ClosestPoint(const Sphere& sphere, const glm::vec3& point) {
  const glm::vec3 away = point - sphere.center;
  return glm::length(away) <= sphere.radius ? point : sphere.center + UnitOrUp(away) * sphere.radius;
}

glm::vec3 CollisionSystem::ClosestPoint(const Box& box, const glm::vec3& point) {
  return glm::clamp(point, box.center - box.extents, box.center + box.extents);
}

glm::vec3 CollisionSystem::ClosestPoint(const Plane& plane, const glm::vec3& point) {
  const glm::vec3 normal = UnitOrUp(plane.normal);
  return point - normal * glm::dot(point - plane.point, normal);
}

glm::vec3 CollisionSystem::ClosestPoint(const Segment& segment, const glm::vec3& point) {
  const glm::vec3 along = segment.to - segment.from;
  const float lengthSquared = glm::dot(along, along);
  if (lengthSquared == 0.0f) return segment.from;
  return segment.from + along * std::clamp(glm::dot(point - segment.from, along) / lengthSquared, 0.0f, 1.0f);
}

glm::vec3 CollisionSystem::ClosestPoint(const Triangle& triangle, const glm::vec3& point) {
  if (IsOver(triangle, point)) return ClosestPoint(Plane{triangle.a, GetNormal(triangle)}, point);
  return std::ranges::min({ClosestPoint(Segment{triangle.a, triangle.b}, point),
                           ClosestPoint(Segment{triangle.b, triangle.c}, point),
                           ClosestPoint(Segment{triangle.c, triangle.a}, point)},
                          {},
                          [&point](const glm::vec3& candidate) { return glm::distance(candidate, point); });
}

std::optional<Hit> CollisionSystem::CastRay(const Ray& ray, const Sphere& sphere) {
  const glm::vec3 direction = GetDirection(ray);
  const glm::vec3 toCenter = sphere.center - ray.origin;
  if (glm::length(toCenter) <= sphere.radius) return HitAt(ray, 0.0f, -direction);
  // By the ray's closest approach, which stays accurate from far away.
  const float along = glm::dot(toCenter, direction);
  const glm::vec3 aside = toCenter - direction * along;
  const float halfChordSquared = sphere.radius * sphere.radius - glm::dot(aside, aside);
  if (halfChordSquared < 0.0f) return std::nullopt;
  const float distance = along - std::sqrt(halfChordSquared);
  return HitAt(ray, distance, UnitOrUp(direction * distance - toCenter));
}

std::optional<Hit> CollisionSystem::CastRay(const Ray& ray, const Box& box) {
  const glm::vec3 direction = GetDirection(ray);
  const glm::vec3 toCenter = box.center - ray.origin;
  float enter = 0.0f;
  float leave = std::numeric_limits<float>::infinity();
  glm::vec3 normal = -direction;
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0.0f) {
      if (std::abs(toCenter[axis]) > box.extents[axis]) return std::nullopt;
      continue;
    }
    const float facing = direction[axis] > 0.0f ? -1.0f : 1.0f;
    const float near = (toCenter[axis] + facing * box.extents[axis]) / direction[axis];
    leave = std::min(leave, (toCenter[axis] - facing * box.extents[axis]) / direction[axis]);
    if (near <= enter) continue;
    enter = near;
    normal = glm::vec3(0.0f);
    normal[axis] = facing;
  }
  return enter <= leave ? HitAt(ray, enter, normal) : std::nullopt;
}

std::optional<Hit> CollisionSystem::CastRay(const Ray& ray, const Plane& plane) {
  const glm::vec3 normal = UnitOrUp(plane.normal);
  const float approach = glm::dot(GetDirection(ray), normal);
  if (approach == 0.0f) return std::nullopt;
  return HitAt(ray, glm::dot(plane.point - ray.origin, normal) / approach,
               approach < 0.0f ? normal : -normal);
}

std::optional<Hit> CollisionSystem::CastRay(const Ray& ray, const Triangle& triangle) {
  const std::optional<Hit> hit = CastRay(ray, Plane{triangle.a, GetNormal(triangle)});
  return hit && IsOver(triangle, hit->point) ? hit : std::nullopt;
}

}  // namespace tumbler
