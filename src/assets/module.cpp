#include <tumbler/assets/module.hpp>

#include <tumbler/assets/image.hpp>
#include <tumbler/assets/sound.hpp>
#include <tumbler/reflect/file.hpp>

namespace tumbler {
namespace {

using MaterialMap = std::map<std::string, Material>;

void DescribeMaterials(Schema& schema) {
  using Blend = Material::Blend;
  using Culling = Material::Culling;
  using Filter = Material::Filter;
  using Wrap = Material::Wrap;
  schema.AddEnum<Blend>("MaterialBlend", {{"Opaque", Blend::Opaque},
                                          {"Cutout", Blend::Cutout},
                                          {"Blend", Blend::Blend},
                                          {"Additive", Blend::Additive}});
  schema.AddEnum<Culling>("MaterialCulling",
                          {{"Back", Culling::Back}, {"Front", Culling::Front}, {"None", Culling::None}});
  schema.AddEnum<Wrap>("MaterialWrap",
                       {{"Repeat", Wrap::Repeat}, {"Clamp", Wrap::Clamp}, {"Mirror", Wrap::Mirror}});
  schema.AddEnum<Filter>("MaterialFilter", {{"Linear", Filter::Linear}, {"Nearest", Filter::Nearest}});
  schema.AddStruct<Material>("Material")
      .Field("albedo", &Material::albedo)
      .AtLeast(0)
      .Field("metallic", &Material::metallic)
      .Range(0, 1)
      .Field("roughness", &Material::roughness)
      .Range(0, 1)
      .Field("emissive", &Material::emissive)
      .AtLeast(0)
      .Field("blend", &Material::blend)
      .Field("alphaCutoff", &Material::alphaCutoff)
      .Range(0, 1)
      .Field("culling", &Material::culling)
      .Field("albedoMap", &Material::albedoMap)
      .Asset("texture")
      .Field("metallicRoughnessMap", &Material::metallicRoughnessMap)
      .Asset("texture")
      .Field("normalMap", &Material::normalMap)
      .Asset("texture")
      .Field("occlusionMap", &Material::occlusionMap)
      .Asset("texture")
      .Field("emissiveMap", &Material::emissiveMap)
      .Asset("texture")
      .Field("normalScale", &Material::normalScale)
      .Field("occlusionStrength", &Material::occlusionStrength)
      .Range(0, 1)
      .Field("occlusionUsesSecondUvs", &Material::occlusionUsesSecondUvs)
      .Field("uvScale", &Material::uvScale)
      .Field("uvRotation", &Material::uvRotation)
      .Field("uvOffset", &Material::uvOffset)
      .Field("wrap", &Material::wrap)
      .Field("filter", &Material::filter)
      .Field("unlit", &Material::unlit)
      .Field("shader", &Material::shader)
      .Describe("The name of a material shader that the program has added.")
      .Field("parameters", &Material::parameters);
  schema.AddResource<Materials>("Materials")
      .Describe("Written by dumps. The top-level key \"materials\" adds to it.")
      .Field("byName", &Materials::byName);
  schema.AddSceneKey<MaterialMap>("materials", [](World& world, MaterialMap& defined) {
    auto* materials = world.TryGetResource<Materials>();
    if (materials == nullptr) materials = &world.SetResource<Materials>();
    for (auto& [name, material] : defined) materials->byName[name] = std::move(material);
  });
}

}  // namespace

void RegisterAssetsModule(Schema& schema, World& world) {
  if (world.TryGetResource<AssetLibrary>() == nullptr) world.SetResource<AssetLibrary>();
  const AssetLibrary& library = world.GetResource<AssetLibrary>();
  schema.MarkTransient<AssetLibrary>();
  const auto isMounted = [library](const std::string& file) { return library.IsMounted(file); };
  AssetKind mesh{.builtInNames = {"cube", "sphere", "capsule", "cylinder", "plane"},
                 .isAdded = [library](std::string_view name) { return library.IsAddedMesh(name); },
                 .isMounted = isMounted,
                 .check = [library](const std::string& asset) { AssetLibrary(library).LoadMesh(asset); }};
  schema.AddAssetKind("mesh", mesh);
  mesh.hasPlaceholder = true;
  schema.AddAssetKind("drawn mesh", mesh);
  schema.AddAssetKind(
      "texture",
      {.isMounted = isMounted,
       .check = [library](const std::string& asset) { static_cast<void>(ReadImage(library, asset)); },
       .hasPlaceholder = true});
  schema.AddAssetKind(
      "heightmap",
      {.isAdded = [library](std::string_view name) { return library.IsAddedHeightmap(name); },
       .isMounted = isMounted,
       .check = [library](const std::string& asset) { static_cast<void>(library.GetHeightmap(asset)); }});
  schema.AddAssetKind("sound", {.isMounted = isMounted,
                                .check = [library](const std::string& asset) { CheckSound(library, asset); },
                                .hasPlaceholder = true});
  schema.AddAssetKind("font", {.isMounted = isMounted, .hasPlaceholder = true});
  schema.AddAssetKind(
      "material", {.isMounted = isMounted,
                   .check =
                       [library](const std::string& asset) {
                         const AssetName name = SplitAssetName(asset);
                         if (*name.part >= library.GetModel(name.file).materials.size())
                           throw Error(name.file + ": there is no material " + std::to_string(*name.part));
                       },
                   .sceneKey = "materials",
                   .resource = &TypeOf<Materials>()});
  DescribeMaterials(schema);
}

}  // namespace tumbler
