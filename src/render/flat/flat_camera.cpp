#include "flat_camera.hpp"

#include <tumbler/appearance/accessibility.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "../geometry.hpp"

namespace tumbler::detail {
namespace {

void FitToGrid(const PixelPerfectComponent& pixels, RenderView& view) {
  const glm::uvec2 reference(pixels.referenceWidth, pixels.referenceHeight);
  const glm::uvec2 times = view.size / reference;
  view.pixelScale = pixels.upscaleToFill ? std::max(std::min(times.x, times.y), 1U) : 1U;
  const glm::uvec2 room = view.size / view.pixelScale;
  const glm::uvec2 size = (pixels.cropToFit ? glm::min(room, reference) : room) * view.pixelScale;
  view.corner += (view.size - size) / 2U;
  view.size = size;
  view.pixelsPerMetre = pixels.pixelsPerUnit * static_cast<float>(view.pixelScale);
}

/// Waves whose lengths share no rhythm.
glm::vec2 GetShake(double seconds) {
  return 0.6 * glm::sin(seconds * glm::dvec2(71.0, 59.0) + glm::dvec2(1.0, 2.0)) +
         0.4 * glm::sin(seconds * glm::dvec2(113.0, 131.0) + glm::dvec2(0.5, 4.0));
}

}  // namespace

const char* FindFlatFault(const World& world, EntityID entity, const Camera2D& camera) {
  const auto isPositive = [](float number) { return number > 0.0f && std::isfinite(number); };
  const auto* pixels = world.TryGetComponent<PixelPerfectComponent>(entity);
  if (pixels != nullptr &&
      (pixels->referenceWidth < 1 || pixels->referenceHeight < 1 || !isPositive(pixels->pixelsPerUnit)))
    return "reference size and pixelsPerUnit must be above 0";
  if (!isPositive(camera.orthoSize) || !isPositive(camera.zoom)) return "orthoSize and zoom must be above 0";
  const bool isFinite = IsFinite(camera.viewport) && IsFinite(camera.limits.value_or(glm::vec4(0.0f)));
  return isFinite && std::isfinite(camera.shake) ? nullptr : "viewport, limits and shake must be finite";
}

void FlattenView(const World& world, const Camera2D& camera, double seconds, RenderView& view) {
  const float roll = std::atan2(view.axes[0].y, view.axes[0].x);
  view.axes = glm::mat3(glm::mat2(std::cos(roll), std::sin(roll), -std::sin(roll), std::cos(roll)));
  view.pixelsPerMetre = 0.5f * static_cast<float>(view.size.y) * camera.zoom / camera.orthoSize;
  const auto* pixels = world.TryGetComponent<PixelPerfectComponent>(view.entity);
  if (pixels != nullptr) FitToGrid(*pixels, view);

  const glm::vec2 half = 0.5f * glm::vec2(view.size) / view.pixelsPerMetre;
  glm::vec2 eye(view.position);
  if (camera.limits) {
    const glm::vec2 least(FromUnshifted(world, {camera.limits->x, camera.limits->y, 0.0f}));
    const glm::vec2 most(FromUnshifted(world, {camera.limits->z, camera.limits->w, 0.0f}));
    const glm::vec2 middle = 0.5f * (least + most);
    eye = glm::clamp(eye, glm::min(least + half, middle), glm::max(most - half, middle));
  }
  const auto* settings = world.TryGetResource<AccessibilitySettings>();
  if (settings == nullptr || !settings->reducedMotion) eye += camera.shake * GetShake(seconds);
  if (pixels != nullptr)
    eye = glm::round((eye - half) * pixels->pixelsPerUnit) / pixels->pixelsPerUnit + half;
  view.position = {eye, view.position.z};
}

}  // namespace tumbler::detail
