#include "shelter.hpp"

#include <cmath>
#include <limits>

#include <tumbler/physics/update_system.hpp>

namespace tumbler::detail {
namespace {

constexpr float kColumnWidth = 0.5f;
constexpr float kColumnsASide = 64.0f;
constexpr float kHighestRoof = 100.0f;
constexpr float kFurthestEye = 1e6f;

}  // namespace

void Shelter::Start(const World& world, const glm::vec3& eye) {
  const auto* physics = world.TryGetResource<Physics>();
  m_world = &world;
  m_physics = physics != nullptr && glm::length(eye) < kFurthestEye ? physics->system : nullptr;
  m_corner = kColumnWidth * (glm::floor(eye / kColumnWidth) - 0.5f * kColumnsASide);
  m_corner.y = eye.y + kHighestRoof;
  m_roofs.assign(static_cast<std::size_t>(kColumnsASide * kColumnsASide),
                 std::numeric_limits<float>::quiet_NaN());
}

bool Shelter::Covers(const glm::vec3& point) {
  if (m_physics == nullptr) return false;
  glm::vec2 column = glm::floor(glm::vec2(point.x - m_corner.x, point.z - m_corner.z) / kColumnWidth);
  if (!std::isfinite(column.x + column.y)) return false;
  column = glm::clamp(column, 0.0f, kColumnsASide - 1.0f);
  float& roof = m_roofs[static_cast<std::size_t>(column.y * kColumnsASide + column.x)];
  if (std::isnan(roof)) {
    const glm::vec3 top = m_corner + kColumnWidth * glm::vec3(column.x + 0.5f, 0.0f, column.y + 0.5f);
    const std::optional<QueryHit> hit =
        m_physics->CastRay(*m_world, {top, {0.0f, -1.0f, 0.0f}, 1.5f * kHighestRoof});
    roof = hit ? hit->point.y : std::numeric_limits<float>::lowest();
  }
  return point.y < roof;
}

}  // namespace tumbler::detail
