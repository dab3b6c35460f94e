#include <tumbler/render/lighting_system.hpp>

#include <map>
#include <optional>

#include <tumbler/render/reactive_systems.hpp>
#include <tumbler/scene/time_of_day.hpp>

#include "geometry.hpp"
#include "pose_tracker.hpp"

namespace tumbler {
namespace {

using Type = LightComponent::Type;

/// From over the left shoulder of a camera that looks along -Z.
constexpr DrawnLight kDefaultSun{
    .direction = {0.2673f, -0.8018f, -0.5345f}, .color = glm::vec3(1.0f), .firstShadowMap = 0};

/// Nothing for a light that is not finite or gives no light. A dark sun is kept, for the sky to follow.
std::optional<DrawnLight> MakeLight(const LightComponent& light, const BonePose& pose, std::uint32_t mask) {
  const float outer = glm::clamp(light.spotAngle, 0.0f, 90.0f);
  const float outerCosine = std::cos(glm::radians(outer));
  const DrawnLight drawn{
      .position = pose.position,
      .range = light.range,
      .direction = pose.rotation * glm::vec3(0.0f, 0.0f, -1.0f),
      .type = light.type,
      .color = glm::max(light.color * light.intensity, 0.0f),
      .firstShadowMap = light.castShadows ? 0 : -1,
      .outerCosine = outerCosine,
      .innerCosine =
          std::max(std::cos(glm::radians(std::min(light.innerSpotAngle, outer))), outerCosine + 1e-5f),
      .mask = mask};
  const bool shines =
      light.type == Type::Directional || (drawn.color != glm::vec3(0.0f) && light.range > 0.0f);
  const bool isFinite =
      detail::IsFinite(drawn.color) && std::isfinite(light.range + drawn.innerCosine + outerCosine);
  return shines && isFinite ? std::optional(drawn) : std::nullopt;
}

}  // namespace

struct LightingSystem::State {
  void Refresh(const World& world, std::uint32_t slot) {
    const detail::PoseTracker::Entry& entry = poses.Get(slot);
    const auto* light = world.TryGetComponent<LightComponent>(entry.entity);
    const auto drawn = light != nullptr ? MakeLight(*light, poses.GetPose(entry), entry.mask) : std::nullopt;
    if (drawn) {
      bySlot[slot] = *drawn;
    } else {
      bySlot.erase(slot);
    }
  }

  void List() {
    lights.clear();
    for (const bool wantsSuns : {true, false}) {
      for (const auto& [slot, light] : bySlot) {
        if ((light.type == Type::Directional) == wantsSuns) lights.push_back(light);
      }
    }
    const bool hasSun = !lights.empty() && lights[0].type == Type::Directional;
    if (usesDefaultSun || (sun && !hasSun)) lights.insert(lights.begin(), kDefaultSun);
    if (!sun) return;
    lights[0].direction = sun->direction;
    lights[0].color *= sun->color * sun->intensity;
  }

  LightChangeReactiveSystem changes;
  detail::PoseTracker poses{&TypeOf<LightComponent>()};
  detail::SlotSet stale;
  FrameMoment moment;
  std::map<std::uint32_t, DrawnLight> bySlot;
  std::vector<DrawnLight> lights;
  std::optional<SunState> sun;
  bool usesDefaultSun = false;
  std::size_t refreshCount = 0;
};

LightingSystem::LightingSystem() : m_state(std::make_unique<State>()) {}

LightingSystem::~LightingSystem() = default;

void LightingSystem::SetMoment(const FrameMoment& moment) { m_state->moment = moment; }

void LightingSystem::Prepare(World& world) { m_state->changes.Prepare(world); }

void LightingSystem::Update(World& world, float deltaTime) {
  State& state = *m_state;
  state.changes.Update(world, deltaTime);
  for (const Change& change : state.changes.GetChanges()) state.stale.Add(change.entity.GetSlot());
  state.poses.Update(world, state.moment, state.stale);
  for (const std::uint32_t slot : state.stale.GetSlots()) state.Refresh(world, slot);
  state.refreshCount = state.stale.GetSlots().size();
  state.stale.Clear();

  const auto* found = world.TryGetResource<SunState>();
  const std::optional<SunState> sun = found != nullptr ? std::optional(*found) : std::nullopt;
  const bool usesDefaultSun = !sun && world.GetEntitiesWith<const LightComponent>().IsEmpty();
  if (state.refreshCount == 0 && sun == state.sun && usesDefaultSun == state.usesDefaultSun) return;
  state.sun = sun;
  state.usesDefaultSun = usesDefaultSun;
  state.List();
}

std::span<const DrawnLight> LightingSystem::GetLights() const { return m_state->lights; }

bool LightingSystem::UsesDefaultSun() const { return m_state->usesDefaultSun; }

std::size_t LightingSystem::GetRefreshCount() const { return m_state->refreshCount; }

}  // namespace tumbler
