#include <tumbler/appearance.hpp>

#include "describe.hpp"

namespace tumbler::detail {
namespace {

template <class T>
std::string FindFaultOf(const T& component) {
  try {
    component.Verify();
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

void DescribeParticles(Schema& schema) {
  using T = ParticleEmitterComponent;
  schema.MarkTransient<ParticleSystem>();
  schema.AddEnum<EffectBlend>("EffectBlend",
                              {{"Alpha", EffectBlend::Alpha}, {"Additive", EffectBlend::Additive}});
  schema.AddEnum<T::Shape>("ParticleShape")
      .Value("Point", T::Shape::Point)
      .Value("Sphere", T::Shape::Sphere)
      .Value("Box", T::Shape::Box)
      .Value("Disc", T::Shape::Disc);
  schema.AddEnum<T::Space>("ParticleSpace", {{"World", T::Space::World}, {"Local", T::Space::Local}});
  schema.AddStruct<ParticleBurst>("ParticleBurst")
      .Shorthand()
      .Field("count", &ParticleBurst::count)
      .Range(0, T::kMaxParticles)
      .Field("time", &ParticleBurst::time)
      .AtLeast(0)
      .Field("interval", &ParticleBurst::interval)
      .AtLeast(0)
      .Describe("Seconds until it comes again; 0 for never.");
  schema.AddComponent<T>("ParticleEmitterComponent")
      .Field("maxParticles", &T::maxParticles)
      .Range(0, T::kMaxParticles)
      .Field("emissionRate", &T::emissionRate)
      .Range(0, T::kMaxRate)
      .Field("bursts", &T::bursts)
      .Field("duration", &T::duration)
      .AtLeast(0)
      .Describe("Seconds for which it emits; 0 for ever.")
      .Field("isEmitting", &T::isEmitting)
      .Field("destroyWhenDone", &T::destroyWhenDone)
      .Field("shape", &T::shape)
      .Field("extents", &T::extents)
      .AtLeast(0)
      .Field("space", &T::space)
      .Field("velocity", &T::velocity)
      .Describe("Along the entity's axes.")
      .Field("spread", &T::spread)
      .Range(0, 180)
      .Field("lifetime", &T::lifetime)
      .Range(0, T::kMaxLifetime)
      .Field("variation", &T::variation)
      .Range(0, 1)
      .Describe("The share by which speed, size and lifetime may fall short.")
      .Field("gravity", &T::gravity)
      .Field("drag", &T::drag)
      .AtLeast(0)
      .Field("windInfluence", &T::windInfluence)
      .AtLeast(0)
      .Field("texturePath", &T::texturePath)
      .Asset("texture")
      .Field("startSize", &T::startSize)
      .AtLeast(0)
      .Field("endSize", &T::endSize)
      .AtLeast(0)
      .Field("startColor", &T::startColor)
      .AtLeast(0)
      .Field("endColor", &T::endColor)
      .AtLeast(0)
      .Field("fadeIn", &T::fadeIn)
      .Range(0, 1)
      .Field("spin", &T::spin)
      .Field("stretch", &T::stretch)
      .AtLeast(0)
      .Describe("Draws a streak as long as this many seconds of travel.")
      .Field("blend", &T::blend)
      .Field("receiveLighting", &T::receiveLighting)
      .Field("playCount", &T::playCount)
      .Describe("Each rise starts it again.")
      .Field("time", &T::time)
      .AtLeast(0)
      .Describe("Seconds since it started.")
      .Validate(FindFaultOf<T>);
}

void DescribeBillboards(Schema& schema) {
  using T = BillboardComponent;
  schema.AddEnum<T::LockAxis>("BillboardLockAxis")
      .Value("None", T::LockAxis::None)
      .Value("YAxisUp", T::LockAxis::YAxisUp)
      .Value("Flat", T::LockAxis::Flat);
  schema.AddComponent<T>("BillboardComponent")
      .Field("texturePath", &T::texturePath)
      .Asset("texture")
      .Field("size", &T::size)
      .AtLeast(0)
      .Field("color", &T::color)
      .AtLeast(0)
      .Field("lockAxis", &T::lockAxis)
      .Field("fadeStart", &T::fadeStart)
      .AtLeast(0)
      .Field("fadeEnd", &T::fadeEnd)
      .AtLeast(0)
      .Field("blend", &T::blend)
      .Field("receiveLighting", &T::receiveLighting);
}

/// The fields that lines and trails share.
template <class T>
TypeBuilder<T> DescribeRibbon(TypeBuilder<T> type) {
  return type.Field("startWidth", &T::startWidth)
      .AtLeast(0)
      .Field("endWidth", &T::endWidth)
      .AtLeast(0)
      .Field("startColor", &T::startColor)
      .AtLeast(0)
      .Field("endColor", &T::endColor)
      .AtLeast(0)
      .Field("texturePath", &T::texturePath)
      .Asset("texture")
      .Field("blend", &T::blend);
}

void DescribeRibbons(Schema& schema) {
  schema.MarkTransient<Trails>();
  DescribeRibbon(schema.AddComponent<LineRendererComponent>("LineRendererComponent"))
      .Field("points", &LineRendererComponent::points)
      .Describe("In the entity's own coordinates.")
      .Field("loop", &LineRendererComponent::loop);
  DescribeRibbon(schema.AddComponent<TrailRendererComponent>("TrailRendererComponent"))
      .Field("lifetime", &TrailRendererComponent::lifetime)
      .AtLeast(0)
      .Field("minVertexDistance", &TrailRendererComponent::minVertexDistance)
      .AtLeast(0);
}

void DescribeFog(Schema& schema) {
  schema.AddEnum<Fog::Mode>("FogMode")
      .Value("Linear", Fog::Mode::Linear)
      .Value("Exponential", Fog::Mode::Exponential)
      .Value("ExponentialSquared", Fog::Mode::ExponentialSquared)
      .Value("Height", Fog::Mode::Height)
      .Value("Volumetric", Fog::Mode::Volumetric);
  schema.AddResource<Fog>("Fog")
      .Field("mode", &Fog::mode)
      .Field("color", &Fog::color)
      .AtLeast(0)
      .Field("skyTint", &Fog::skyTint)
      .Range(0, 1)
      .Describe("The share of its colour that comes from the horizon.")
      .Field("start", &Fog::start)
      .AtLeast(0)
      .Field("end", &Fog::end)
      .AtLeast(0)
      .Field("density", &Fog::density)
      .AtLeast(0)
      .Field("baseHeight", &Fog::baseHeight)
      .Field("heightFalloff", &Fog::heightFalloff)
      .AtLeast(0)
      .Field("thickness", &Fog::thickness)
      .AtLeast(0)
      .Describe("The metres of it through which the sky overhead is seen.")
      .Validate([](const Fog& fog) -> std::string {
        return fog.end > fog.start ? "" : "end must be beyond start";
      });
  schema.AddComponent<FogVolumeComponent>("FogVolumeComponent")
      .Field("extents", &FogVolumeComponent::extents)
      .AtLeast(0)
      .Field("density", &FogVolumeComponent::density)
      .AtLeast(0)
      .Field("color", &FogVolumeComponent::color)
      .AtLeast(0)
      .Field("falloff", &FogVolumeComponent::falloff)
      .Range(0, 1);
}

void DescribePostProcess(Schema& schema) {
  using T = PostProcessVolumeComponent;
  schema.AddComponent<T>("PostProcessVolumeComponent")
      .Field("isGlobal", &T::isGlobal)
      .Field("extents", &T::extents)
      .AtLeast(0)
      .Field("priority", &T::priority)
      .Field("weight", &T::weight)
      .Range(0, 1)
      .Field("blendDistance", &T::blendDistance)
      .AtLeast(0)
      .Field("exposure", &T::exposure)
      .AtLeast(0)
      .Field("bloom", &T::bloom)
      .AtLeast(0)
      .Field("bloomThreshold", &T::bloomThreshold)
      .AtLeast(0)
      .Field("saturation", &T::saturation)
      .AtLeast(0)
      .Field("contrast", &T::contrast)
      .Range(0, 4)
      .Field("tint", &T::tint)
      .AtLeast(0)
      .Field("vignette", &T::vignette)
      .Range(0, 1)
      .Field("fogDensity", &T::fogDensity)
      .AtLeast(0)
      .Field("fogColor", &T::fogColor)
      .AtLeast(0);
}

void DescribeFoliage(Schema& schema, const AssetLibrary& library) {
  using T = FoliageVolumeComponent;
  schema.AddStruct<FoliageSpecies>("FoliageSpecies")
      .AssetIndex("mesh", &FoliageSpecies::meshIndex, "drawn mesh", library.GetMeshNames())
      .AssetIndex("material", &FoliageSpecies::materialIndex, "material", library.GetMaterialNames())
      .Field("density", &FoliageSpecies::density)
      .AtLeast(0)
      .Describe("Plants a square metre.")
      .Field("minScale", &FoliageSpecies::minScale)
      .AtLeast(0)
      .Field("maxScale", &FoliageSpecies::maxScale)
      .AtLeast(0)
      .Field("patchSize", &FoliageSpecies::patchSize)
      .AtLeast(0)
      .Field("alignToGround", &FoliageSpecies::alignToGround)
      .Range(0, 1)
      .Field("sway", &FoliageSpecies::sway)
      .Range(0, 1)
      .Field("castShadows", &FoliageSpecies::castShadows);
  schema.AddComponent<T>("FoliageVolumeComponent")
      .Field("extents", &T::extents)
      .AtLeast(0)
      .Field("species", &T::species)
      .Field("seed", &T::seed)
      .Field("densityScale", &T::densityScale)
      .AtLeast(0)
      .Field("minSlope", &T::minSlope)
      .Range(0, 90)
      .Field("maxSlope", &T::maxSlope)
      .Range(0, 90)
      .Field("minAltitude", &T::minAltitude)
      .Field("maxAltitude", &T::maxAltitude)
      .Field("cullDistance", &T::cullDistance)
      .AtLeast(0)
      .Validate(FindFaultOf<T>);
}

}  // namespace

void DescribeEffectTypes(Schema& schema, const AssetLibrary& library) {
  DescribeParticles(schema);
  DescribeBillboards(schema);
  DescribeRibbons(schema);
  DescribeFog(schema);
  DescribePostProcess(schema);
  DescribeFoliage(schema, library);
}

}  // namespace tumbler::detail
