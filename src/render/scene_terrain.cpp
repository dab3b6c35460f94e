#include "scene_terrain.hpp"

#include "scene/shared/checks.hpp"

namespace tumbler::detail {
namespace {

Image MakeNormalImage(const HeightField& field) {
  const int side = field.GetResolution();
  const auto at = [&](int column, int row) {
    return field.GetHeights()[static_cast<std::size_t>(row) * static_cast<std::size_t>(side) +
                              static_cast<std::size_t>(column)];
  };
  Image image{static_cast<std::uint32_t>(side), static_cast<std::uint32_t>(side), {{}}};
  image.levels[0].resize(image.GetLayerBytes(0));
  auto texel = image.levels[0].begin();
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column, texel += 4) {
      const glm::ivec2 from = glm::max(glm::ivec2(column, row) - 1, 0);
      const glm::ivec2 to = glm::min(glm::ivec2(column, row) + 1, side - 1);
      const glm::vec2 slope =
          glm::vec2(at(to.x, row) - at(from.x, row), at(column, to.y) - at(column, from.y)) /
          (field.GetSpacing() * glm::vec2(to - from));
      const glm::vec3 code = 128.5f + 127.0f * glm::normalize(glm::vec3(-slope.x, 1.0f, -slope.y));
      for (int axis = 0; axis < 3; ++axis) texel[axis] = static_cast<std::uint8_t>(code[axis]);
      texel[3] = 255;
    }
  }
  AddMipLevels(image, ColorSpace::Linear);
  return image;
}

PatchGrid MakeTerrainGrid(const TerrainComponent& terrain, const TerrainShape& shape,
                          const glm::vec3& position) {
  RequireRange(terrain.lodLevels, 1, TerrainComponent::kMaxLodLevels, "lodLevels");
  const HeightField& field = shape.GetField();
  int levels = terrain.lodLevels;
  for (int cells = TerrainComponent::kDefaultResolution - 1;
       levels > 1 && 3 * cells < 2 * field.GetResolution(); cells *= 2)
    ++levels;
  return {.corner = position - 0.5f * field.GetSize() * glm::vec3(1.0f, 0.0f, 1.0f),
          .spacing = field.GetSpacing(),
          .levelCount = std::min(levels, shape.GetLevelCount()),
          .cells = glm::vec2(static_cast<float>(field.GetResolution() - 1))};
}

void PaintTerrain(SceneInputs& inputs, const TerrainComponent& terrain, DrawnTerrain& drawn) {
  Device& device = inputs.device;
  TerrainUniforms& uniforms = drawn.uniforms;
  const auto bind = [&](const std::string& name, ColorSpace space, std::size_t slot,
                        SDL_GPUSampler* sampler) {
    const Picture picture = inputs.FindPicture(name, space);
    if (picture.isBroken) uniforms.isPlaceholder = 1;
    if (picture.texture != nullptr) drawn.maps[slot] = {picture.texture, sampler};
    return picture.texture != nullptr;
  };
  drawn.maps.fill({device.GetWhite(Image::Kind::Flat), device.GetSampler(Sampling::Plain)});
  drawn.maps[4].texture = drawn.shape->GetNormals();
  uniforms.size = drawn.shape->GetField().GetSize();
  uniforms.hasSplatmap =
      bind(terrain.splatmap, ColorSpace::Linear, 5, device.GetSampler(Sampling::Plain)) ? 1 : 0;

  const TerrainLayer plain{.color = {0.2f, 0.28f, 0.12f}};
  const std::span layers = terrain.layers.empty() ? std::span(&plain, 1) : std::span(terrain.layers);
  RequireRange(static_cast<int>(layers.size()), 1, int{TerrainComponent::kMaxLayers},
               "the number of its layers");
  for (std::size_t slot = 0; slot < layers.size(); ++slot) {
    const TerrainLayer& layer = layers[slot];
    const auto i = static_cast<int>(slot);
    constexpr float kSmallest = 1e-3f;
    constexpr float kAnySlope = 1000.0f;
    if (bind(layer.albedoMap, ColorSpace::Srgb, slot,
             device.GetSampler(Sampling::Plain, SDL_GPU_SAMPLERADDRESSMODE_REPEAT)))
      uniforms.tilesPerMetre[i] = 1.0f / std::max(layer.tileSize, kSmallest);
    uniforms.colors[i] = {layer.color, layer.roughness};
    uniforms.minHeights[i] = layer.minHeight;
    uniforms.maxHeights[i] = layer.maxHeight;
    uniforms.minSlopes[i] = layer.minSlope > 0.0f ? layer.minSlope : -kAnySlope;
    uniforms.maxSlopes[i] = layer.maxSlope < 90.0f ? layer.maxSlope : kAnySlope;
    uniforms.heightBlends[i] = std::max(layer.heightBlend, kSmallest);
    uniforms.isUsed[i] = 1.0f;
  }
}

}  // namespace

TerrainShape::TerrainShape(Device& device, std::shared_ptr<const HeightField> field)
    : m_field(std::move(field)),
      m_normals(device.MakeTexture(MakeNormalImage(*m_field), ColorSpace::Linear)) {
  m_heights.Assign(device, m_field->GetHeights());
  MeasurePatches();
}

int TerrainShape::CountPatches(int level) const {
  return (m_field->GetResolution() - 2) / (kPatchCells << level) + 1;
}

glm::vec2 TerrainShape::GetRange(int level, glm::ivec2 place) const {
  const int index = place.y * CountPatches(level) + place.x;
  return m_ranges[static_cast<std::size_t>(level)][static_cast<std::size_t>(index)];
}

void TerrainShape::MeasurePatches() {
  const int side = m_field->GetResolution();
  for (int level = 0; level == 0 || CountPatches(level - 1) > 1; ++level) {
    const auto getPart = [&](glm::ivec2 part) {
      const int sample = part.y * side + part.x;
      return level > 0 ? GetRange(level - 1, part)
                       : glm::vec2(m_field->GetHeights()[static_cast<std::size_t>(sample)]);
    };
    std::vector<glm::vec2> ranges;
    const int count = CountPatches(level);
    for (int patch = 0; patch < count * count; ++patch) {
      const glm::ivec2 from = (level > 0 ? 2 : kPatchCells) * glm::ivec2(patch % count, patch / count);
      const glm::ivec2 to = level > 0 ? glm::min(from + 1, CountPatches(level - 1) - 1)
                                      : glm::min(from + kPatchCells, side - 1);
      glm::vec2& range = ranges.emplace_back(getPart(from));
      for (glm::ivec2 part = from; part.y <= to.y; ++part.y) {
        for (part.x = from.x; part.x <= to.x; ++part.x)
          range = {std::min(range.x, getPart(part).x), std::max(range.y, getPart(part).y)};
      }
    }
    m_ranges.push_back(std::move(ranges));
  }
}

Bounds DrawnTerrain::GetBounds() const {
  const HeightField& field = shape->GetField();
  return {grid.corner + glm::vec3(0.0f, field.GetLowest(), 0.0f),
          grid.corner + glm::vec3(field.GetSize(), field.GetHighest(), field.GetSize())};
}

void SceneTerrain::Update(SceneInputs& inputs) {
  m_drawn.clear();
  std::map<std::uint64_t, TerrainShape> earlier = std::exchange(m_shapes, {});
  inputs.ForEach<TerrainComponent>([&](EntityID /*entity*/, const TerrainComponent& terrain,
                                       const Placement& placement) {
    const std::shared_ptr<const HeightField> field = TerrainSystem::GetField(inputs.world, terrain);
    m_shapes.insert(earlier.extract(field->GetHash()));
    const TerrainShape& shape = m_shapes.try_emplace(field->GetHash(), inputs.device, field).first->second;
    DrawnTerrain drawn{.shape = &shape,
                       .position = placement.pose.position,
                       .grid = MakeTerrainGrid(terrain, shape, placement.pose.position),
                       .mask = placement.mask,
                       .castsShadows = terrain.castShadows};
    PaintTerrain(inputs, terrain, drawn);
    m_drawn.push_back(drawn);
  });
}

}  // namespace tumbler::detail
