#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>

#include "gltf.hpp"

namespace tumbler::detail {
namespace {

template <class T>
double LoadNumber(const char* at, bool isNormalised) {
  T value{};
  std::memcpy(&value, at, sizeof(value));
  if (!isNormalised || std::is_floating_point_v<T>) return value;
  return std::max(static_cast<double>(value) / std::numeric_limits<T>::max(), -1.0);
}

/// Elements in a buffer view, which have been checked to lie within it.
class Elements {
 public:
  Elements(const tinygltf::Model& file, int view, std::size_t offset, std::size_t count, int componentType,
           std::size_t width) {
    Choose(componentType);
    const std::string_view bytes = GetViewBytes(file, view);
    const std::size_t size = width * m_numberSize;
    m_stride = std::max(size, GetItem(file.bufferViews, view, "buffer view").byteStride);
    if (offset > bytes.size() || (count != 0 && (size > bytes.size() - offset ||
                                                 count - 1 > (bytes.size() - offset - size) / m_stride)))
      Fail({"an accessor ends past buffer view ", std::to_string(view)});
    m_first = bytes.data() + offset;
  }

  [[nodiscard]] double Get(std::size_t element, std::size_t number, bool isNormalised) const {
    return m_load(m_first + element * m_stride + number * m_numberSize, isNormalised);
  }

 private:
  template <class T>
  void Use() {
    m_load = LoadNumber<T>;
    m_numberSize = sizeof(T);
  }

  void Choose(int componentType) {
    switch (componentType) {
      case TINYGLTF_COMPONENT_TYPE_BYTE:
        return Use<std::int8_t>();
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return Use<std::uint8_t>();
      case TINYGLTF_COMPONENT_TYPE_SHORT:
        return Use<std::int16_t>();
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return Use<std::uint16_t>();
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return Use<std::uint32_t>();
      case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return Use<float>();
      default:
        Fail({"an accessor has the unknown component type ", std::to_string(componentType)});
    }
  }

  double (*m_load)(const char* at, bool isNormalised) = nullptr;
  const char* m_first = nullptr;
  std::size_t m_numberSize = 0;
  std::size_t m_stride = 0;
};

/// Each element starts as `blank`, which supplies the numbers past the accessor's own.
template <class Vector>
std::vector<Vector> ReadAccessor(const tinygltf::Model& file, int index, const Vector& blank,
                                 std::size_t leastWidth = Vector::length()) {
  using Number = typename Vector::value_type;
  const tinygltf::Accessor& accessor = GetItem(file.accessors, index, "accessor");
  const auto width =
      static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)));
  const bool isUnsigned = accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
                          accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
                          accessor.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
  if (width < leastWidth || width > static_cast<std::size_t>(Vector::length()) ||
      (std::is_integral_v<Number> && !isUnsigned))
    Fail({"accessor ", std::to_string(index), " has the wrong type"});
  ElementBudget().Spend(accessor.count, 0);
  const auto copy = [&](const Elements& from, std::size_t element, Vector& to) {
    for (std::size_t i = 0; i < width; ++i)
      to[static_cast<int>(i)] = static_cast<Number>(from.Get(element, i, accessor.normalized));
  };

  std::vector<Vector> values;
  if (accessor.bufferView >= 0) {
    const Elements dense(file, accessor.bufferView, accessor.byteOffset, accessor.count,
                         accessor.componentType, width);
    values.assign(accessor.count, blank);
    for (std::size_t i = 0; i < values.size(); ++i) copy(dense, i, values[i]);
  }
  values.resize(accessor.count, blank);
  if (!accessor.sparse.isSparse) return values;

  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  const Elements places(file, sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                        count, sparse.indices.componentType, 1);
  const Elements changes(file, sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                         count, accessor.componentType, width);
  for (std::size_t i = 0; i < count; ++i) {
    const double place = places.Get(i, 0, false);
    if (!(place >= 0 && place < static_cast<double>(values.size())))
      Fail({"accessor ", std::to_string(index), " has a sparse index out of range"});
    copy(changes, i, values[static_cast<std::size_t>(place)]);
  }
  return values;
}

std::vector<std::uint32_t> ReadTriangles(const tinygltf::Model& file, const tinygltf::Primitive& primitive,
                                         std::size_t vertexCount) {
  std::vector<std::uint32_t> order;
  if (primitive.indices >= 0) {
    for (const auto& index : ReadAccessor(file, primitive.indices, glm::vec<1, std::uint32_t>(0)))
      order.push_back(index.x);
  } else {
    order.resize(vertexCount);
    std::iota(order.begin(), order.end(), 0U);
  }
  if (primitive.mode == TINYGLTF_MODE_TRIANGLES) return order;

  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0; i + 2 < order.size(); ++i) {
    if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      triangles.insert(triangles.end(), {order[0], order[i + 1], order[i + 2]});
    } else {
      triangles.insert(triangles.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
    }
  }
  return triangles;
}

template <class Vector>
void AppendAttribute(std::vector<Vector>& whole, const std::vector<Vector>& part, std::size_t before,
                     std::size_t after, const Vector& neutral) {
  if (whole.empty() && part.empty()) return;
  whole.resize(before, neutral);
  whole.insert(whole.end(), part.begin(), part.end());
  whole.resize(after, neutral);
}

}  // namespace

void ElementBudget::Spend(std::size_t vertexCount, std::size_t indexCount) {
  if (vertexCount > vertices || indexCount > indices)
    Fail({"it passes the limit of ", std::to_string(kMaxModelElements), " vertices or indices"});
  vertices -= vertexCount;
  indices -= indexCount;
}

void AppendMesh(Mesh& whole, const Mesh& part) {
  const std::size_t before = whole.positions.size();
  const std::size_t after = before + part.positions.size();
  whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
  AppendAttribute(whole.normals, part.normals, before, after, glm::vec3(0.0f, 1.0f, 0.0f));
  AppendAttribute(whole.uvs, part.uvs, before, after, glm::vec2(0.0f));
  AppendAttribute(whole.secondUvs, part.secondUvs, before, after, glm::vec2(0.0f));
  AppendAttribute(whole.colors, part.colors, before, after, glm::vec4(1.0f));
  for (Mesh::Part run : part.parts) {
    run.firstIndex += static_cast<std::uint32_t>(whole.indices.size());
    whole.parts.push_back(std::move(run));
  }
  for (const std::uint32_t index : part.indices)
    whole.indices.push_back(index + static_cast<std::uint32_t>(before));
}

Mesh ReadGltfMesh(const tinygltf::Model& file, const tinygltf::Mesh& source, const std::string& path,
                  ElementBudget& budget) {
  Mesh whole;
  for (const tinygltf::Primitive& primitive : source.primitives) {
    const auto find = [&primitive](const char* name) {
      const auto found = primitive.attributes.find(name);
      return found != primitive.attributes.end() ? std::optional(found->second) : std::nullopt;
    };
    const std::optional<int> positions = find("POSITION");
    if (!positions || primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
      continue;

    Mesh part{ReadAccessor(file, *positions, glm::vec3(0.0f))};
    part.indices = ReadTriangles(file, primitive, part.positions.size());
    budget.Spend(part.positions.size(), part.indices.size());
    if (const auto index = find("NORMAL")) part.normals = ReadAccessor(file, *index, glm::vec3(0.0f));
    if (const auto index = find("TEXCOORD_0")) part.uvs = ReadAccessor(file, *index, glm::vec2(0.0f));
    if (const auto index = find("TEXCOORD_1")) part.secondUvs = ReadAccessor(file, *index, glm::vec2(0.0f));
    if (const auto index = find("COLOR_0"))
      part.colors = ReadAccessor(file, *index, glm::vec4(0.0f, 0.0f, 0.0f, 1.0f), 3);
    part.Verify();
    if (part.normals.empty()) part.ComputeNormals();

    part.parts.push_back({0, static_cast<std::uint32_t>(part.indices.size())});
    if (primitive.material >= 0) {
      GetItem(file.materials, primitive.material, "material");
      part.parts[0].material = NameOfPart(path, primitive.material);
    }
    AppendMesh(whole, part);
  }
  return whole;
}

}  // namespace tumbler::detail
