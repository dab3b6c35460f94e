#pragma once

#include <optional>

#include <glm/vec3.hpp>

#include <tumbler/physics/query.hpp>

namespace tumbler {

/// Geometry that needs no world. Shapes include their surfaces.
class CollisionSystem {
 public:
  struct Sphere {
    glm::vec3 center{0.0f};
    float radius = 1.0f;
  };

  /// Along the world's axes.
  struct Box {
    glm::vec3 center{0.0f};
    glm::vec3 extents{0.5f};
  };

  struct Plane {
    glm::vec3 point{0.0f};
    glm::vec3 normal{0.0f, 1.0f, 0.0f};
  };

  struct Segment {
    glm::vec3 from{0.0f};
    glm::vec3 to{0.0f};
  };

  struct Triangle {
    glm::vec3 a{0.0f};
    glm::vec3 b{0.0f};
    glm::vec3 c{0.0f};
  };

  /// Moving the second shape by `depth` along `normal` would part the two.
  struct Penetration {
    glm::vec3 normal{0.0f};
    float depth = 0.0f;
  };

  /// The normal faces the ray. A ray that starts inside a sphere or box hits at once.
  struct Hit {
    glm::vec3 point{0.0f};
    glm::vec3 normal{0.0f};
    float distance = 0.0f;
  };

  [[nodiscard]] static std::optional<Penetration> Overlap(const Sphere& first, const Sphere& second);
  [[nodiscard]] static std::optional<Penetration> Overlap(const Box& first, const Sphere& second);
  [[nodiscard]] static std::optional<Penetration> Overlap(const Sphere& first, const Box& second);
  [[nodiscard]] static std::optional<Penetration> Overlap(const Box& first, const Box& second);

  // A point inside a sphere or box is its own closest.
  [[nodiscard]] static glm::vec3 ClosestPoint(const Sphere& sphere, const glm::vec3& point);
  [[nodiscard]] static glm::vec3 ClosestPoint(const Box& box, const glm::vec3& point);
  [[nodiscard]] static glm::vec3 ClosestPoint(const Plane& plane, const glm::vec3& point);
  [[nodiscard]] static glm::vec3 ClosestPoint(const Segment& segment, const glm::vec3& point);
  [[nodiscard]] static glm::vec3 ClosestPoint(const Triangle& triangle, const glm::vec3& point);

  // Planes and triangles are hit from either side.
  [[nodiscard]] static std::optional<Hit> CastRay(const Ray& ray, const Sphere& sphere);
  [[nodiscard]] static std::optional<Hit> CastRay(const Ray& ray, const Box& box);
  [[nodiscard]] static std::optional<Hit> CastRay(const Ray& ray, const Plane& plane);
  [[nodiscard]] static std::optional<Hit> CastRay(const Ray& ray, const Triangle& triangle);
};

}  // namespace tumbler
