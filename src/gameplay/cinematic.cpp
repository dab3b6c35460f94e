#include <tumbler/gameplay/cinematic.hpp>

#include <cmath>

#include <tumbler/appearance/camera.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "describe.hpp"
#include "gameplay/shared/reporting.hpp"
#include "places.hpp"
#include "player_input.hpp"
#include "timing.hpp"

namespace tumbler {
namespace {

using namespace detail::gameplay;

double GetTimelineLength(const Timeline& timeline) {
  return std::max({timeline.duration, timeline.camera.empty() ? 0.0f : timeline.camera.back().time,
                   timeline.cues.empty() ? 0.0f : timeline.cues.back().time});
}

/// How a view at `position` is turned if it goes by this key.
glm::vec3 GetKeyRotation(const World& world, const Timeline::Key& key, const glm::vec3& position) {
  Transform view{position, key.rotation};
  if (const auto* watched = world.TryGetComponent<Transform>(key.watch)) {
    view.SetForward(watched->position - position);
  } else if (key.lookAt) {
    view.SetForward(FromUnshifted(world, *key.lookAt) - position);
  }
  return view.rotation;
}

void PlaceTimelineCamera(World& world, const Timeline& timeline, const CinematicPlayback& playback) {
  auto* pose = world.TryGetComponent<Transform>(playback.camera);
  auto* camera = world.TryGetComponent<Camera>(playback.camera);
  const std::vector<Timeline::Key>& keys = timeline.camera;
  if (pose == nullptr || camera == nullptr || keys.empty()) return;
  const auto next =
      std::ranges::find_if(keys, [&](const auto& key) { return !IsDue(key.time - playback.time); });
  const Timeline::Key& to = next != keys.end() ? *next : keys.back();
  const Timeline::Key& from = next != keys.begin() ? *(next - 1) : to;
  const float share =
      &from == &to
          ? 0.0f
          : ApplyEase(to.ease, static_cast<float>((playback.time - from.time) / (to.time - from.time)));

  pose->position = FromUnshifted(world, glm::mix(from.position, to.position, share));
  const glm::vec3 first = GetKeyRotation(world, from, pose->position);
  glm::vec3 turn = GetKeyRotation(world, to, pose->position) - first;
  turn -= 360.0f * glm::floor(turn / 360.0f + 0.5f);  // The short way round.
  pose->rotation = first + share * turn;
  camera->fov = std::clamp(glm::mix(from.fov, to.fov, share), 1.0f, 179.0f);
}

/// The new camera sees as far and as brightly as the first that it replaces.
void TakeOverView(World& world, CinematicPlayback& playback) {
  Camera own{.isActive = true};
  world.GetEntitiesWith<Camera>().each([&](EntityID entity, Camera& camera) {
    if (!std::exchange(camera.isActive, false)) return;
    if (playback.replaced.empty())
      own = {.nearPlane = camera.nearPlane,
             .farPlane = camera.farPlane,
             .isActive = true,
             .exposure = camera.exposure};
    playback.replaced.push_back(entity);
  });
  playback.camera = world.Spawn(Transform{}, own);
}

/// `timeline` is null if it is no longer defined.
void EndTimeline(World& world, const Timeline* timeline) {
  const CinematicPlayback playback = std::move(world.GetResource<CinematicPlayback>());
  world.RemoveResource<CinematicPlayback>();
  world.DestroyEntity(playback.camera);
  for (const EntityID entity : playback.replaced) {
    if (auto* camera = world.TryGetComponent<Camera>(entity)) camera->isActive = true;
  }
  if (playback.options.pauseGameplay) world.SetResource(GameplayPause{playback.wasPaused});
  if (timeline != nullptr) RunActions(world, timeline->onEnd, playback.scope);
}

/// Runs the cues that are due, or all that are left, and ends the timeline if it is over.
void CarryOnTimeline(World& world, bool isSkipping) {
  const std::string name = world.GetResource<CinematicPlayback>().timeline;
  const auto timeline = FindDefinition<Timeline>(world, name);
  if (timeline == nullptr) return EndTimeline(world, nullptr);
  for (;;) {
    // A cue may have skipped it, and its end have begun another.
    auto* playback = world.TryGetResource<CinematicPlayback>();
    if (playback == nullptr || playback->timeline != name) return;
    if (playback->nextCue >= timeline->cues.size() ||
        (!isSkipping && !IsDue(timeline->cues[playback->nextCue].time - playback->time))) {
      if (isSkipping || IsDue(GetTimelineLength(*timeline) - playback->time))
        return EndTimeline(world, timeline.get());
      return PlaceTimelineCamera(world, *timeline, *playback);
    }
    const Timeline::Cue& cue = timeline->cues[playback->nextCue++];
    if (!isSkipping || cue.runsIfSkipped) RunActions(world, cue.actions, Scope(playback->scope));
  }
}

bool IsSkipPressed(const World& world) {
  bool isPressed = false;
  world.GetEntitiesWith<PlayerComponent>().each([&](const PlayerComponent& player) {
    isPressed = isPressed || GetInputOf(world, player).Pressed(player.skipAction);
  });
  return isPressed;
}

std::string CheckTimeline(const Timeline& timeline) {
  if (!std::ranges::is_sorted(timeline.camera, {}, &Timeline::Key::time))
    return "the camera's keys must be in order of time";
  return std::ranges::is_sorted(timeline.cues, {}, &Timeline::Cue::time)
             ? ""
             : "the cues must be in order of time";
}

}  // namespace

bool CinematicSystem::Play(World& world, const std::string& timeline, const Scope& scope,
                           const CinematicOptions& options) {
  const auto kind = GetDefinition<Timeline>(world, timeline);
  if (world.TryGetResource<CinematicPlayback>() != nullptr) return false;
  CinematicPlayback playback{
      .timeline = timeline, .options = options, .scope = scope, .wasPaused = IsGameplayPaused(world)};
  if (!kind->camera.empty()) TakeOverView(world, playback);
  if (playback.options.pauseGameplay) world.SetResource(GameplayPause{true});
  PlaceTimelineCamera(world, *kind, playback);
  world.SetResource(std::move(playback));
  return true;
}

bool CinematicSystem::Skip(World& world) {
  const auto* playback = world.TryGetResource<CinematicPlayback>();
  if (playback == nullptr || !playback->options.skippable) return false;
  CarryOnTimeline(world, true);
  return true;
}

void CinematicSystem::Update(World& world, float deltaTime) {
  if (auto* playback = world.TryGetResource<CinematicPlayback>()) {
    playback->time += deltaTime;
    CarryOnTimeline(world, playback->options.skippable && IsSkipPressed(world));
  }
  world.GetEntitiesWith<CinematicTriggerComponent>().each(
      [&](EntityID entity, CinematicTriggerComponent& trigger) {
        if (trigger.spent || !IsActive(world, entity)) return;
        const EntityID player = FindNewcomer(world, entity, trigger.radius, trigger.inside);
        if (!player || world.TryGetResource<CinematicPlayback>() != nullptr) return;
        trigger.inside.push_back(player);
        trigger.spent = trigger.playOnce;
        detail::TryGameplay(world, {}, entity, [&] {
          Play(world, trigger.sequenceName, {player, entity}, {trigger.skippable, trigger.pauseGameplay});
        });
      });
}

void actions::PlayTimeline::Run(ActionContext& context) const {
  CinematicSystem::Play(context.world, timeline, context.scope, {skippable, pauseGameplay});
}

void detail::gameplay::DescribeCinematics(Schema& schema) {
  using Key = Timeline::Key;
  using Cue = Timeline::Cue;
  using Trigger = CinematicTriggerComponent;
  using Playback = CinematicPlayback;
  using actions::PlayTimeline;
  schema.AddStruct<Key>("TimelineKey")
      .Describe("The view looks at watch, or else at lookAt, or else is turned by rotation.")
      .Field("time", &Key::time)
      .Range(0, kLongest)
      .Field("position", &Key::position)
      .Field("rotation", &Key::rotation)
      .Field("lookAt", &Key::lookAt)
      .Field("watch", &Key::watch)
      .Field("fov", &Key::fov)
      .Range(1, 179)
      .Field("ease", &Key::ease)
      .Describe("Of the way here from the key before.");
  schema.AddStruct<Cue>("TimelineCue")
      .Field("time", &Cue::time)
      .Range(0, kLongest)
      .Field("actions", &Cue::actions)
      .Field("runsIfSkipped", &Cue::runsIfSkipped);
  AddDefinitions<Timeline>(schema, "Timeline", "timelines")
      .Field("camera", &Timeline::camera)
      .Field("cues", &Timeline::cues)
      .Field("duration", &Timeline::duration)
      .Range(0, kLongest)
      .Describe("The least that it lasts.")
      .Field("onEnd", &Timeline::onEnd)
      .Validate(CheckTimeline);
  const auto withOptions = []<class T>(TypeBuilder<T> type) {
    return type.Field("skippable", &T::skippable).Field("pauseGameplay", &T::pauseGameplay);
  };
  withOptions(WithName(schema.AddComponent<Trigger>("CinematicTriggerComponent"), "sequenceName",
                       &Trigger::sequenceName, Timeline::kKind))
      .Field("radius", &Trigger::radius)
      .AtLeast(0)
      .Field("playOnce", &Trigger::playOnce)
      .Field("spent", &Trigger::spent)
      .Field("inside", &Trigger::inside);
  withOptions(schema.AddStruct<CinematicOptions>("CinematicOptions"));
  schema.AddResource<Playback>("CinematicPlayback")
      .Describe("Kept by CinematicSystem.")
      .Field("timeline", &Playback::timeline)
      .Field("options", &Playback::options)
      .Field("scope", &Playback::scope)
      .Field("time", &Playback::time)
      .Field("nextCue", &Playback::nextCue)
      .Field("camera", &Playback::camera)
      .Field("replaced", &Playback::replaced)
      .Field("wasPaused", &Playback::wasPaused);
  withOptions(
      WithName(AddAction<PlayTimeline>(schema, "PlayTimeline").Describe("Plays one, unless one is playing."),
               "timeline", &PlayTimeline::timeline, Timeline::kKind));
}

}  // namespace tumbler
