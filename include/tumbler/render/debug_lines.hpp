#pragma once

#include <span>
#include <vector>

#include <tumbler/ui/draw_list.hpp>

namespace tumbler {

/// Lines in the world, drawn over everything for one frame. Colours are linear.
class DebugLines {
 public:
  void AddLine(const glm::vec3& from, const glm::vec3& to, const glm::vec4& color);

  // `placement` takes each shape from the origin to the world.
  void AddBox(const glm::mat4& placement, const glm::vec3& extents, const glm::vec4& color);
  void AddSphere(const glm::mat4& placement, float radius, const glm::vec4& color);
  /// Along Y. `height` includes the round ends.
  void AddCapsule(const glm::mat4& placement, float radius, float height, const glm::vec4& color);
  /// The outline, in the XY plane, of that capsule: a circle if `height` is 0.
  void AddOutline(const glm::mat4& placement, float radius, float height, const glm::vec4& color);

  /// Two a line.
  [[nodiscard]] std::span<const DrawList::Vertex> GetVertices() const { return m_vertices; }
  void Clear() { m_vertices.clear(); }

 private:
  std::vector<DrawList::Vertex> m_vertices;
};

}  // namespace tumbler
