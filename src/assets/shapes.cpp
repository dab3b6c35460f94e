#include <span>

#include <glm/geometric.hpp>

#include <tumbler/assets/mesh.hpp>
#include <tumbler/ecs/error.hpp>
#include <tumbler/scene/math.hpp>

namespace tumbler {
namespace {

constexpr std::uint32_t kSegments = 32;
constexpr std::uint32_t kRings = 16;

struct Vertex {
  glm::vec3 position;
  glm::vec3 normal;
};

/// Seen from the front, `u` runs to the right and `v` down.
template <class Place>
void AddGrid(Mesh& mesh, std::uint32_t columns, std::uint32_t rows, Place place) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(columns, rows);
      const Vertex vertex = place(uv, row);
      mesh.positions.push_back(vertex.position);
      mesh.normals.push_back(vertex.normal);
      mesh.uvs.push_back(uv);
    }
  }
  const auto addTriangle = [&mesh](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const std::vector<glm::vec3>& at = mesh.positions;
    if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a])
      mesh.indices.insert(mesh.indices.end(), {a, b, c});
  };
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      const std::uint32_t top = first + row * (columns + 1) + column;
      const std::uint32_t bottom = top + columns + 1;
      addTriangle(top, bottom, bottom + 1);
      addTriangle(top, bottom + 1, top + 1);
    }
  }
}

/// Turns a profile about Y. It runs from top to bottom, with the radius in x.
void AddLathe(Mesh& mesh, std::span<const Vertex> profile) {
  AddGrid(mesh, kSegments, static_cast<std::uint32_t>(profile.size() - 1),
          [&](glm::vec2 uv, std::uint32_t row) {
            const SineCosine turn = SinCos(360.0f * uv.x);
            const auto turned = [&turn](const glm::vec3& v) {
              return glm::vec3(v.x * turn.sine, v.y, v.x * turn.cosine);
            };
            return Vertex{turned(profile[row].position), turned(profile[row].normal)};
          });
}

/// A sphere whose halves are `gap` apart.
Mesh MakeRounded(float gap) {
  std::vector<Vertex> profile;
  for (std::uint32_t ring = 0; ring <= kRings; ++ring) {
    const SineCosine angle = SinCos(180.0f * static_cast<float>(ring) / kRings);
    const glm::vec3 normal(angle.sine, angle.cosine, 0.0f);
    const glm::vec3 lift(0.0f, 0.5f * gap, 0.0f);
    if (ring <= kRings / 2) profile.push_back({0.5f * normal + lift, normal});
    if (ring > kRings / 2 || (ring == kRings / 2 && gap > 0.0f))
      profile.push_back({0.5f * normal - lift, normal});
  }
  Mesh mesh;
  AddLathe(mesh, profile);
  return mesh;
}

}  // namespace

Mesh MakeCube() {
  Mesh mesh;
  for (int face = 0; face < 6; ++face) {
    glm::vec3 normal(0.0f);
    normal[face / 2] = face % 2 == 0 ? 1.0f : -1.0f;
    const glm::vec3 down = normal.y == 0.0f ? glm::vec3(0.0f, -1.0f, 0.0f) : glm::vec3(0.0f, 0.0f, normal.y);
    const glm::vec3 right = glm::cross(normal, down);
    AddGrid(mesh, 1, 1, [&](glm::vec2 uv, std::uint32_t /*row*/) {
      return Vertex{0.5f * normal + (uv.x - 0.5f) * right + (uv.y - 0.5f) * down, normal};
    });
  }
  return mesh;
}

Mesh MakeSphere() { return MakeRounded(0.0f); }

Mesh MakeCapsule() { return MakeRounded(1.0f); }

Mesh MakeCylinder() {
  const glm::vec3 up(0.0f, 1.0f, 0.0f);
  const glm::vec3 out(1.0f, 0.0f, 0.0f);
  const glm::vec3 top = 0.5f * (out + up);
  const glm::vec3 bottom = 0.5f * (out - up);
  Mesh mesh;
  AddLathe(mesh, {{{0.5f * up, up}, {top, up}}});
  AddLathe(mesh, {{{top, out}, {bottom, out}}});
  AddLathe(mesh, {{{bottom, -up}, {-0.5f * up, -up}}});
  return mesh;
}

Mesh MakePlane(std::uint32_t columns, std::uint32_t rows) {
  constexpr std::uint32_t kMaxCells = 4096;
  if (columns == 0 || rows == 0 || columns > kMaxCells || rows > kMaxCells)
    throw Error("MakePlane: the columns and the rows must each be from 1 to 4096");
  Mesh mesh;
  AddGrid(mesh, columns, rows, [](glm::vec2 uv, std::uint32_t /*row*/) {
    return Vertex{{uv.x - 0.5f, 0.0f, uv.y - 0.5f}, {0.0f, 1.0f, 0.0f}};
  });
  return mesh;
}

}  // namespace tumbler
