#include <tumbler/assets/module.hpp>

#include <tumbler/reflect/file.hpp>

namespace tumbler {
namespace {

using MaterialMap = std::map<std::string, Material>;

void DescribeMaterials(Schema& schema) {
  using Blend = Material::Blend;
  using Culling = Material::Culling;
  schema.AddEnum<Blend>("MaterialBlend", {{"Opaque", Blend::Opaque},
                                          {"Cutout", Blend::Cutout},
                                          {"Blend", Blend::Blend},
                                          {"Additive", Blend::Additive}});
  schema.AddEnum<Culling>("MaterialCulling",
                          {{"Back", Culling::Back}, {"Front", Culling::Front}, {"None", Culling::None}});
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
      .Asset()
      .Field("metallicRoughnessMap", &Material::metallicRoughnessMap)
      .Asset()
      .Field("normalMap", &Material::normalMap)
      .Asset()
      .Field("occlusionMap", &Material::occlusionMap)
      .Asset()
      .Field("emissiveMap", &Material::emissiveMap)
      .Asset();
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
  schema.AddAssetKind(
      "mesh", {.builtInNames = {"cube", "sphere", "capsule", "cylinder", "plane"},
               .isAdded = [library](std::string_view name) { return library.IsAddedMesh(name); },
               .isMounted = isMounted,
               .check = [library](const std::string& asset) { AssetLibrary(library).LoadMesh(asset); }});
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
