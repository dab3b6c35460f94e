#include "describe.hpp"

#include <algorithm>

#include <tumbler/appearance.hpp>
#include <tumbler/appearance/languages.hpp>

namespace tumbler::detail {
namespace {

void DescribeMeshes(Schema& schema, const AssetLibrary& library) {
  schema.AddComponent<MeshRenderer>("MeshRenderer")
      .AssetIndex("mesh", &MeshRenderer::meshIndex, "drawn mesh", library.GetMeshNames())
      .Describe("cube, sphere, capsule, cylinder, plane, a glTF file, or one of its meshes: \"hero.glb#2\".")
      .AssetIndex("material", &MeshRenderer::materialIndex, "material", library.GetMaterialNames())
      .Describe("A name from \"materials\", or one of a glTF file's: \"hero.glb#0\".")
      .Field("visible", &MeshRenderer::visible)
      .Field("castShadows", &MeshRenderer::castShadows)
      .Field("receiveShadows", &MeshRenderer::receiveShadows);
  schema.AddComponent<ModelComponent>("ModelComponent")
      .Describe("Set by the entity key \"model\".")
      .AssetIndex("mesh", &ModelComponent::meshIndex, "mesh", library.GetMeshNames());
  schema.AddComponent<ModelNodeComponent>("ModelNodeComponent")
      .Describe("Set by the entity key \"model\".")
      .AssetIndex("mesh", &ModelNodeComponent::meshIndex, "mesh", library.GetMeshNames())
      .Field("node", &ModelNodeComponent::node)
      .Field("parentNode", &ModelNodeComponent::parentNode)
      .Field("isMoved", &ModelNodeComponent::isMoved);
  schema.AddComponent<VisibilityMaskComponent>("VisibilityMaskComponent")
      .Field("mask", &VisibilityMaskComponent::mask);
  schema.AddComponent<LODGroupComponent>("LODGroupComponent")
      .Field("distances", &LODGroupComponent::distances)
      .AtLeast(0)
      .Describe("At which levels 1, 2 and so on begin.")
      .Field("lodCount", &LODGroupComponent::lodCount)
      .Range(1, LODGroupComponent::kMaxLevels)
      .Field("crossFadeDuration", &LODGroupComponent::crossFadeDuration)
      .AtLeast(0)
      .Field("autoGenerate", &LODGroupComponent::autoGenerate)
      .Field("meshes", &LODGroupComponent::meshes)
      .Asset("drawn mesh")
      .Describe("For levels 1, 2 and so on.")
      .Validate([](const LODGroupComponent& group) -> std::string {
        return std::ranges::is_sorted(group.distances) ? "" : "distances must rise";
      });
}

void DescribeCameras(Schema& schema) {
  schema.AddComponent<Camera>("Camera")
      .Field("fov", &Camera::fov)
      .Range(0.01, 179)
      .Describe("Vertical, in degrees.")
      .Field("nearPlane", &Camera::nearPlane)
      .Above(0)
      .Field("farPlane", &Camera::farPlane)
      .Field("isActive", &Camera::isActive)
      .Field("viewport", &Camera::viewport)
      .Range(0, 1)
      .Describe("Left, top, width and height, as shares of the window.")
      .Field("exposure", &Camera::exposure)
      .AtLeast(0)
      .Field("pointerPlayer", &Camera::pointerPlayer)
      .Range(-1, 255)
      .Describe("The player whose pointer ray follows the mouse over this view, or -1.")
      .Validate([](const Camera& camera) -> std::string {
        return camera.farPlane > camera.nearPlane ? "" : "farPlane must be beyond nearPlane";
      });
  schema.AddComponent<CameraDrawMaskComponent>("CameraDrawMaskComponent")
      .Field("drawMask", &CameraDrawMaskComponent::drawMask);
}

void DescribeLights(Schema& schema) {
  using Type = LightComponent::Type;
  schema.AddEnum<Type>("LightType",
                       {{"Point", Type::Point}, {"Directional", Type::Directional}, {"Spot", Type::Spot}});
  schema.AddComponent<LightComponent>("LightComponent")
      .Field("type", &LightComponent::type)
      .Field("color", &LightComponent::color)
      .AtLeast(0)
      .Field("intensity", &LightComponent::intensity)
      .AtLeast(0)
      .Field("range", &LightComponent::range)
      .AtLeast(0)
      .Field("spotAngle", &LightComponent::spotAngle)
      .Range(0, 90)
      .Describe("Degrees from the axis to the edge of the cone.")
      .Field("innerSpotAngle", &LightComponent::innerSpotAngle)
      .Range(0, 90)
      .Field("castShadows", &LightComponent::castShadows);
  schema.AddResource<Lighting>("Lighting")
      .Field("shadowMapSize", &Lighting::shadowMapSize)
      .Range(16, 4096)
      .Field("cascadeCount", &Lighting::cascadeCount)
      .Range(1, Lighting::kMaxCascades)
      .Field("shadowDistance", &Lighting::shadowDistance)
      .Above(0)
      .Field("maxShadowMaps", &Lighting::maxShadowMaps)
      .Range(0, Lighting::kMaxShadowMaps)
      .Field("skyIntensity", &Lighting::skyIntensity)
      .AtLeast(0);
}

void DescribeSky(Schema& schema) {
  using Sky = SkyboxComponent;
  schema.AddEnum<Sky::Type>("SkyboxType")
      .Value("Procedural", Sky::Type::Procedural)
      .Value("Cubemap", Sky::Type::Cubemap)
      .Value("Gradient", Sky::Type::Gradient)
      .Value("SolidColor", Sky::Type::SolidColor);
  schema.AddComponent<Sky>("SkyboxComponent")
      .Field("type", &Sky::type)
      .Field("color", &Sky::color)
      .AtLeast(0)
      .Field("topColor", &Sky::topColor)
      .AtLeast(0)
      .Field("horizonColor", &Sky::horizonColor)
      .AtLeast(0)
      .Field("groundColor", &Sky::groundColor)
      .AtLeast(0)
      .Field("images", &Sky::images)
      .Asset("texture")
      .Describe("One panorama, one DDS cube, or the faces +X, -X, +Y, -Y, +Z and -Z.")
      .Field("turbidity", &Sky::turbidity)
      .Range(1, 10)
      .Field("cloudCover", &Sky::cloudCover)
      .Range(0, 1)
      .Field("exposure", &Sky::exposure)
      .AtLeast(0)
      .Field("rotation", &Sky::rotation)
      .Validate([](const Sky& sky) -> std::string {
        const bool fits = sky.type != Sky::Type::Cubemap || sky.images.size() == 1 || sky.images.size() == 6;
        return fits ? "" : "a Cubemap needs one image or six";
      });
}

void DescribeText(Schema& schema) {
  schema.AddEnum<TextAlignment>(
      "TextAlignment",
      {{"Left", TextAlignment::Left}, {"Center", TextAlignment::Center}, {"Right", TextAlignment::Right}});
  schema.AddComponent<Text3DComponent>("Text3DComponent")
      .Field("text", &Text3DComponent::text)
      .Field("color", &Text3DComponent::color)
      .AtLeast(0)
      .Field("alignment", &Text3DComponent::alignment)
      .Field("maxWidth", &Text3DComponent::maxWidth)
      .AtLeast(0)
      .Field("faceCamera", &Text3DComponent::faceCamera)
      .Field("size", &Text3DComponent::size)
      .Above(0)
      .Describe("The font's em, in metres.")
      .Field("font", &Text3DComponent::font)
      .Asset("font");
}

void DescribeLanguages(Schema& schema, const AssetLibrary& library) {
  schema.AddAssetKind("language table",
                      {.isMounted = [library](const std::string& file) { return library.IsMounted(file); }});
  schema.AddResource<Languages>("Languages")
      .Field("table", &Languages::table)
      .Asset("language table")
      .Describe("The fallback language's, such as \"lang/en.json\". Those beside it are offered too.")
      .Field("fallbackFonts", &Languages::fallbackFonts)
      .Asset("font")
      .Describe("For the letters that a text's own font lacks.");
}

}  // namespace

void DescribeAppearanceTypes(Schema& schema, const AssetLibrary& library) {
  DescribeMeshes(schema, library);
  DescribeCameras(schema);
  DescribeLights(schema);
  DescribeSky(schema);
  DescribeText(schema);
  DescribeLanguages(schema, library);
}

}  // namespace tumbler::detail
