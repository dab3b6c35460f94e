#include <algorithm>
#include <cmath>

#include <tumbler/appearance/camera_2d.hpp>
#include <tumbler/appearance/parallax.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/math.hpp>
#include <tumbler/scene/transform.hpp>

namespace tumbler {

void Camera2DFollowSystem::Update(World& world, float deltaTime) {
  world.GetEntitiesWith<Camera2D>().each([&](EntityID entity, Camera2D& camera) {
    if (!IsActive(world, entity)) return;
    camera.shake = std::max(0.0f, camera.shake - camera.shakeFade * deltaTime);
    const auto* target = world.TryGetComponent<Transform>(camera.followTarget);
    if (target == nullptr) return;
    // One that has no place yet starts on its target.
    auto* pose = world.TryGetComponent<Transform>(entity);
    if (pose == nullptr) pose = &world.AddComponent(entity, Transform{target->position});

    const glm::vec2 gap(target->position - pose->position);
    const glm::vec2 zone = glm::abs(camera.deadZone);
    const float kept =
        camera.followSmoothing > 0.0f ? Pow(std::min(camera.followSmoothing, 1.0f), deltaTime) : 0.0f;
    const glm::vec2 move = (gap - glm::clamp(gap, -zone, zone)) * (1.0f - kept);
    if (std::isfinite(move.x + move.y)) pose->position += glm::vec3(move, 0.0f);
  });
}

void ParallaxSystem::Update(World& world, float deltaTime) {
  world.GetEntitiesWith<ParallaxBackground>().each([&](EntityID entity, ParallaxBackground& background) {
    const glm::vec2 move = background.autoScrollSpeed * deltaTime;
    if (IsActive(world, entity) && std::isfinite(move.x + move.y)) background.scrolled += glm::dvec2(move);
  });
}

}  // namespace tumbler
