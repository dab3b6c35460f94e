#include <algorithm>
#include <array>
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

/// What ReadAccessor needs of glm's vectors, for any length.
template <int Length>
struct Numbers : std::array<float, Length> {
  static constexpr int length() { return Length; }  // NOLINT(readability-identifier-naming): glm's name.
  float& operator[](int index) { return this->data()[index]; }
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

template <int Length>
std::vector<float> ReadFlat(const tinygltf::Model& file, int accessor) {
  std::vector<float> flat;
  for (const Numbers<Length>& element : ReadAccessor(file, accessor, Numbers<Length>{}))
    flat.insert(flat.end(), element.begin(), element.end());
  return flat;
}

std::optional<int> FindAttribute(const std::map<std::string, int>& attributes, const std::string& name) {
  const auto found = attributes.find(name);
  return found != attributes.end() ? std::optional(found->second) : std::nullopt;
}

/// Keeps the four heaviest of each vertex's joints.
void ReadInfluences(const tinygltf::Model& file, const tinygltf::Primitive& primitive, Mesh& mesh) {
  for (int set = 0;; ++set) {
    const auto jointIndex = FindAttribute(primitive.attributes, "JOINTS_" + std::to_string(set));
    const auto weightIndex = FindAttribute(primitive.attributes, "WEIGHTS_" + std::to_string(set));
    if (!jointIndex || !weightIndex) break;
    // As floats, since some exporters write joints so.
    const auto joints = ReadAccessor(file, *jointIndex, glm::vec4(0.0f));
    const auto weights = ReadAccessor(file, *weightIndex, glm::vec4(0.0f));
    if (joints.size() != mesh.positions.size() || weights.size() != joints.size())
      Fail({"its joints and weights are not as many as its positions"});
    mesh.joints.resize(joints.size(), glm::u16vec4(0));
    mesh.weights.resize(joints.size(), glm::vec4(0.0f));
    for (std::size_t vertex = 0; vertex < joints.size(); ++vertex) {
      for (int i = 0; i < 4; ++i) {
        float* kept = &mesh.weights[vertex].x;
        const auto lightest = static_cast<int>(std::min_element(kept, kept + 4) - kept);
        if (!(weights[vertex][i] > kept[lightest])) continue;
        if (!(joints[vertex][i] >= 0.0f && joints[vertex][i] <= UINT16_MAX))
          Fail({"a joint is out of range"});
        kept[lightest] = weights[vertex][i];
        mesh.joints[vertex][lightest] = static_cast<std::uint16_t>(joints[vertex][i]);
      }
    }
  }
  for (glm::vec4& weights : mesh.weights) {
    const float sum = weights.x + weights.y + weights.z + weights.w;
    if (sum > 0.0f) weights /= sum;
  }
}

void ReadMorphTargets(const tinygltf::Model& file, const tinygltf::Primitive& primitive, Mesh& mesh,
                      ElementBudget& budget) {
  for (const std::map<std::string, int>& source : primitive.targets) {
    budget.Spend(mesh.positions.size(), 0);
    Mesh::MorphTarget& target = mesh.morphTargets.emplace_back();
    if (const auto index = FindAttribute(source, "POSITION"))
      target.positions = ReadAccessor(file, *index, glm::vec3(0.0f));
    if (const auto index = FindAttribute(source, "NORMAL"))
      target.normals = ReadAccessor(file, *index, glm::vec3(0.0f));
  }
}

void NameMorphTargets(const tinygltf::Mesh& source, Mesh& mesh) {
  const tinygltf::Value names =
      source.extras.Has("targetNames") ? source.extras.Get("targetNames") : tinygltf::Value();
  for (std::size_t i = 0; i < mesh.morphTargets.size(); ++i) {
    const bool isNamed = i < names.ArrayLen() && names.Get(static_cast<int>(i)).IsString();
    mesh.morphTargets[i].name =
        isNamed ? names.Get(static_cast<int>(i)).Get<std::string>() : std::to_string(i);
  }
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

std::vector<float> ReadGltfNumbers(const tinygltf::Model& file, int accessor, std::size_t width) {
  if (width == 1) return ReadFlat<1>(file, accessor);
  if (width == 3) return ReadFlat<3>(file, accessor);
  return width == 4 ? ReadFlat<4>(file, accessor) : ReadFlat<16>(file, accessor);
}

void AppendMesh(Mesh& whole, const Mesh& part) {
  const std::size_t before = whole.positions.size();
  const std::size_t after = before + part.positions.size();
  whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
  AppendAttribute(whole.normals, part.normals, before, after, glm::vec3(0.0f, 1.0f, 0.0f));
  AppendAttribute(whole.uvs, part.uvs, before, after, glm::vec2(0.0f));
  AppendAttribute(whole.secondUvs, part.secondUvs, before, after, glm::vec2(0.0f));
  AppendAttribute(whole.colors, part.colors, before, after, glm::vec4(1.0f));
  AppendAttribute(whole.joints, part.joints, before, after, glm::u16vec4(0));
  AppendAttribute(whole.weights, part.weights, before, after, glm::vec4(0.0f));
  whole.morphTargets.resize(std::max(whole.morphTargets.size(), part.morphTargets.size()));
  const Mesh::MorphTarget none;
  for (std::size_t i = 0; i < whole.morphTargets.size(); ++i) {
    const Mesh::MorphTarget& target = i < part.morphTargets.size() ? part.morphTargets[i] : none;
    AppendAttribute(whole.morphTargets[i].positions, target.positions, before, after, glm::vec3(0.0f));
    AppendAttribute(whole.morphTargets[i].normals, target.normals, before, after, glm::vec3(0.0f));
  }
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
    const auto find = [&primitive](const char* name) { return FindAttribute(primitive.attributes, name); };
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
    ReadInfluences(file, primitive, part);
    ReadMorphTargets(file, primitive, part, budget);
    part.Verify();
    if (part.normals.empty()) part.ComputeNormals();

    part.parts.push_back({0, static_cast<std::uint32_t>(part.indices.size())});
    if (primitive.material >= 0) {
      GetItem(file.materials, primitive.material, "material");
      part.parts[0].material = NameOfPart(path, primitive.material);
    }
    // Targets that one primitive lacks are filled in for it.
    if (part.morphTargets.size() != whole.morphTargets.size() && !whole.positions.empty())
      budget.Spend(std::max(part.morphTargets.size(), whole.morphTargets.size()) *
                       (whole.positions.size() + part.positions.size()),
                   0);
    AppendMesh(whole, part);
  }
  NameMorphTargets(source, whole);
  return whole;
}

}  // namespace tumbler::detail
