#include <tumbler/render/material_system.hpp>

#include <tumbler/assets/asset_library.hpp>

#include "material_binding.hpp"

namespace tumbler {
namespace {

using detail::MaterialUniforms;

struct MapSlot {
  std::string Material::* name;
  ColorSpace space;
};

/// In the order of the shader's bindings.
constexpr MapSlot kMaps[] = {{&Material::albedoMap, ColorSpace::Srgb},
                             {&Material::metallicRoughnessMap, ColorSpace::Linear},
                             {&Material::normalMap, ColorSpace::Linear},
                             {&Material::occlusionMap, ColorSpace::Linear},
                             {&Material::emissiveMap, ColorSpace::Srgb}};

MaterialUniforms MakeUniforms(const Material& material) {
  const float sine = std::sin(glm::radians(material.uvRotation));
  const float cosine = std::cos(glm::radians(material.uvRotation));
  return {
      .albedo = material.albedo,
      .emissive = material.emissive,
      .metallic = glm::clamp(material.metallic, 0.0f, 1.0f),
      .parameters = material.parameters,
      .uvAxes = {material.uvScale.x * glm::vec2(cosine, -sine), material.uvScale.y * glm::vec2(sine, cosine)},
      .uvOffset = material.uvOffset,
      .roughness = material.roughness,
      .normalScale = material.normalMap.empty() ? 0.0f : material.normalScale,
      .occlusionStrength = material.occlusionStrength,
      .alphaCutoff = material.blend == Material::Blend::Cutout ? material.alphaCutoff : 0.0f,
      .flags = (material.unlit ? MaterialUniforms::kUnlit : 0) |
               (material.blend == Material::Blend::Blend ? MaterialUniforms::kBlended : 0) |
               (material.blend == Material::Blend::Additive ? MaterialUniforms::kAdditive : 0) |
               (material.occlusionUsesSecondUvs ? MaterialUniforms::kSecondOcclusionUvs : 0)};
}

/// With every map white.
detail::MaterialBinding MakeBinding(detail::Device& device, const Material& material) {
  detail::MaterialBinding binding{
      .uniforms = MakeUniforms(material),
      .culling = material.culling == Material::Culling::Back    ? SDL_GPU_CULLMODE_BACK
                 : material.culling == Material::Culling::Front ? SDL_GPU_CULLMODE_FRONT
                                                                : SDL_GPU_CULLMODE_NONE,
      .isCutout = material.blend == Material::Blend::Cutout,
      .isTransparent = material.blend >= Material::Blend::Blend};
  binding.maps.fill({device.GetWhite(Image::Kind::Flat), device.GetSampler(detail::Sampling::Sharp)});
  return binding;
}

SDL_GPUSampler* GetSampler(detail::Device& device, const Material& material) {
  return device.GetSampler(
      material.filter == Material::Filter::Nearest ? detail::Sampling::Sharp : detail::Sampling::Smooth,
      material.wrap == Material::Wrap::Clamp    ? SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE
      : material.wrap == Material::Wrap::Mirror ? SDL_GPU_SAMPLERADDRESSMODE_MIRRORED_REPEAT
                                                : SDL_GPU_SAMPLERADDRESSMODE_REPEAT);
}

}  // namespace

struct MaterialSystem::Entry {
  Material source;
  std::array<std::optional<TextureID>, std::size(kMaps)> textures;
  detail::MaterialBinding binding;
  std::optional<std::uint64_t> preparedAt;
};

MaterialSystem::MaterialSystem(std::shared_ptr<detail::Device> device, TextureSystem& textures)
    : m_device(std::move(device)), m_textures(&textures) {}

MaterialSystem::~MaterialSystem() = default;

void MaterialSystem::AddShader(const std::string& name, ShaderCode code) {
  auto shader = std::make_unique<detail::Shader>(code, detail::kMaterialInputs);
  m_shaders[name] = std::move(shader);
}

bool MaterialSystem::IsBroken(int index) const {
  const auto found = m_entries.find(index);
  return found != m_entries.end() && found->second->binding.isPlaceholder;
}

const detail::MaterialBinding& MaterialSystem::Prepare(const World& world, const AssetLibrary& library,
                                                       int index) {
  std::unique_ptr<Entry>& entry = m_entries[index];
  if (entry == nullptr) entry = std::make_unique<Entry>();
  if (std::exchange(entry->preparedAt, m_frame) == m_frame) return entry->binding;

  const Material plain;
  const Material* material = index == -1 ? &plain : nullptr;
  m_device->Try([&] {
    if (index < 0) return;
    material = library.FindMaterial(world, index);
    if (material == nullptr)
      detail::Fail({"there is no material \"", library.GetMaterialNames()->GetName(index), "\""});
  });
  if (material != nullptr && *material != entry->source) {
    entry->source = *material;
    entry->textures = {};
  }
  if (material == nullptr || !Bind(*entry, library, index)) {
    entry->binding = MakeBinding(*m_device, {.culling = Material::Culling::None, .unlit = true});
    entry->binding.isPlaceholder = true;
  }
  return entry->binding;
}

/// False if the material cannot be used.
bool MaterialSystem::Bind(Entry& entry, const AssetLibrary& library, int index) {
  const Material& material = entry.source;
  detail::MaterialBinding& binding = entry.binding = MakeBinding(*m_device, material);
  bool isUsable = true;
  const auto refuse = [&](const std::string& cause) {
    m_device->Report(std::string("material \"")
                         .append(library.GetMaterialNames()->GetName(index))
                         .append("\": ")
                         .append(cause));
    isUsable = false;
  };

  for (std::size_t map = 0; map < std::size(kMaps); ++map) {
    const std::string& name = material.*kMaps[map].name;
    if (name.empty()) continue;
    std::optional<TextureID>& id = entry.textures[map];
    if (!id) id = m_textures->Load(library, name, kMaps[map].space);
    if (SDL_GPUTexture* texture = m_textures->Use(*id)) {
      binding.maps[map] = {texture, GetSampler(*m_device, material)};
      if (m_textures->GetKind(*id) != Image::Kind::Flat) refuse(name + " is not a flat image");
      continue;
    }
    // White does for the other maps while they load.
    if (kMaps[map].name == &Material::normalMap) binding.uniforms.normalScale = 0.0f;
    if (kMaps[map].name == &Material::emissiveMap) binding.uniforms.emissive = glm::vec3(0.0f);
    if (m_textures->GetState(*id) == TextureState::Failed) isUsable = false;
  }

  if (const auto found = m_shaders.find(material.shader); found != m_shaders.end()) {
    binding.shader = found->second.get();
  } else if (!material.shader.empty()) {
    refuse("the program has added no shader \"" + material.shader + "\"");
  }
  return isUsable;
}

}  // namespace tumbler
