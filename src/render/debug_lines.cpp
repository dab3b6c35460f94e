#include <tumbler/render/debug_lines.hpp>

#include <numbers>

#include <glm/ext/matrix_transform.hpp>

namespace tumbler {
namespace {

constexpr float kQuarterTurn = std::numbers::pi_v<float> / 2;

}  // namespace

void DebugLines::AddLine(const glm::vec3& from, const glm::vec3& to, const glm::vec4& color) {
  for (const glm::vec3& end : {from, to}) m_vertices.push_back({end, {0.0f, 0.0f, -1.0f}, color});
}

void DebugLines::AddBox(const glm::mat4& placement, const glm::vec3& extents, const glm::vec4& color) {
  const auto getCorner = [&](int bits) {
    return placement *
           glm::vec4(extents * (2.0f * glm::vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 1.0f), 1.0f);
  };
  for (int corner = 0; corner < 8; ++corner) {
    for (const int axis : {1, 2, 4}) {
      if ((corner & axis) == 0) AddLine(getCorner(corner), getCorner(corner | axis), color);
    }
  }
}

void DebugLines::AddSphere(const glm::mat4& placement, float radius, const glm::vec4& color) {
  AddCapsule(placement, radius, 0.0f, color);
}

void DebugLines::AddCapsule(const glm::mat4& placement, float radius, float height, const glm::vec4& color) {
  AddOutline(placement, radius, height, color);
  AddOutline(glm::rotate(placement, kQuarterTurn, {0.0f, 1.0f, 0.0f}), radius, height, color);
  const float reach = std::max(0.5f * height - radius, 0.0f);
  for (const float y : {reach, -reach}) {
    AddOutline(glm::rotate(glm::translate(placement, {0.0f, y, 0.0f}), kQuarterTurn, {1.0f, 0.0f, 0.0f}),
               radius, 0.0f, color);
    if (reach == 0.0f) return;
  }
}

void DebugLines::AddOutline(const glm::mat4& placement, float radius, float height, const glm::vec4& color) {
  constexpr int kStepsPerHalf = 16;
  const float reach = std::max(0.5f * height - radius, 0.0f);
  glm::vec3 last = placement * glm::vec4(radius, -reach, 0.0f, 1.0f);
  for (const float side : {1.0f, -1.0f}) {
    for (int step = 0; step <= kStepsPerHalf; ++step) {
      const float angle = 2 * kQuarterTurn * static_cast<float>(step) / kStepsPerHalf;
      const glm::vec3 next = placement * glm::vec4(side * radius * std::cos(angle),
                                                   side * (radius * std::sin(angle) + reach), 0.0f, 1.0f);
      AddLine(last, next, color);
      last = next;
    }
  }
}

}  // namespace tumbler
