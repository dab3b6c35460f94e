#include <tumbler/appearance/post_process.hpp>

#include <algorithm>
#include <vector>

#include <tumbler/appearance/fog.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/transform.hpp>

#include "scene/shared/pose.hpp"

namespace tumbler {
namespace {

float GetVolumeShare(const PostProcessVolumeComponent& volume, const Transform& pose,
                     const glm::vec3& viewer) {
  if (volume.isGlobal) return volume.weight;
  const glm::vec3 within = glm::conjugate(pose.GetQuaternion()) * (viewer - pose.position);
  const float outside = glm::length(glm::max(glm::abs(within) - volume.extents * glm::abs(pose.scale), 0.0f));
  if (outside == 0.0f) return volume.weight;
  return outside < volume.blendDistance ? volume.weight * (1.0f - outside / volume.blendDistance) : 0.0f;
}

void BlendVolume(ImageSettings& settings, const PostProcessVolumeComponent& volume, float share) {
  const auto blend = [share](auto& setting, const auto& given) {
    if (given) setting = glm::mix(setting, *given, share);
  };
  blend(settings.exposure, volume.exposure);
  blend(settings.bloom, volume.bloom);
  blend(settings.bloomThreshold, volume.bloomThreshold);
  blend(settings.saturation, volume.saturation);
  blend(settings.contrast, volume.contrast);
  blend(settings.tint, volume.tint);
  blend(settings.vignette, volume.vignette);
  blend(settings.fogDensity, volume.fogDensity);
  blend(settings.fogColor, volume.fogColor);
}

}  // namespace

ImageSettings SampleImageSettings(const World& world, const glm::vec3& position) {
  struct Influence {
    const PostProcessVolumeComponent* volume;
    float share;
  };

  std::vector<Influence> influences;
  for (const auto [entity, volume] : world.GetEntitiesWith<PostProcessVolumeComponent>().each()) {
    const float share = GetVolumeShare(volume, detail::GetPoseOrOrigin(world, entity), position);
    if (!(share > 0.0f) || !IsActive(world, entity)) continue;
    const auto getPriority = [](const Influence& one) { return one.volume->priority; };
    influences.insert(std::ranges::upper_bound(influences, volume.priority, {}, getPriority),
                      {&volume, std::min(share, 1.0f)});
  }

  const auto* fog = world.TryGetResource<Fog>();
  ImageSettings settings{.fogDensity = fog != nullptr && fog->mode != Fog::Mode::Linear ? fog->density : 0.0f,
                         .fogColor = fog != nullptr ? fog->color : Fog().color};
  for (const Influence& influence : influences) BlendVolume(settings, *influence.volume, influence.share);
  return settings;
}

}  // namespace tumbler
