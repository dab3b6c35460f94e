#include <tumbler/gameplay/world_actions.hpp>

#include <tumbler/animation/controller.hpp>
#include <tumbler/appearance/sound.hpp>
#include <tumbler/appearance/text.hpp>
#include <tumbler/appearance/widgets.hpp>
#include <tumbler/ecs/detail/get_or_add.hpp>
#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "combat/targets.hpp"
#include "describe.hpp"
#include "subject.hpp"

namespace tumbler {

using detail::gameplay::FindOnSubject;

namespace {

void SendSoundFrom(const ActionContext& context, SoundEvent sound) {
  const auto* pose = context.world.TryGetComponent<Transform>(context.scope.subject);
  sound.is3D = pose != nullptr;
  if (pose != nullptr) sound.position = pose->position;
  sound.follows = context.scope.subject;
  context.world.Send(std::move(sound));
}

}  // namespace

void actions::Spawn::Run(ActionContext& context) const {
  World& world = context.world;
  Transform frame{FromUnshifted(world, {})};
  if (context.scope.subject) {
    const auto* pose = FindOnSubject<Transform>(context, "Transform");
    if (pose == nullptr) return;
    frame = {pose->position, pose->rotation};
  }
  const EntityID spawned = world.Instantiate(prefab);
  if (auto* pose = world.TryGetComponent<Transform>(spawned)) {
    *pose = Compose(frame, {offset, pose->rotation, pose->scale});
  } else if (world.IsAlive(spawned)) {
    world.AddComponent(spawned, Compose(frame, {offset}));
  }
  RunActions(world, then, {spawned, context.scope.subject});
}

void actions::Destroy::Run(ActionContext& context) {
  context.world.DestroyEntity(detail::gameplay::RequireSubject(context));
}

void actions::Move::Run(ActionContext& context) const {
  auto* pose = FindOnSubject<Transform>(context, "Transform");
  const auto* there = context.world.TryGetComponent<Transform>(place.entity);
  if (pose == nullptr || (!place.IsAny() && there == nullptr)) return;
  const glm::vec3 goal =
      by + (to ? FromUnshifted(context.world, *to) : (there != nullptr ? there : pose)->position);
  if (duration > 0.0f) {
    PlayTween{{{.field = "position", .to = {goal.x, goal.y, goal.z}, .duration = duration, .ease = ease}}}
        .Run(context);
    return;
  }
  pose->position = goal;
  const auto* tween = context.world.TryGetComponent<TweenComponent>(context.scope.subject);
  const bool isGliding = tween != nullptr && tween->loopMode == LoopMode::Once && tween->steps.size() == 1 &&
                         tween->steps[0].field == "position";
  if (isGliding) CancelTween(context.world, context.scope.subject);
}

void actions::PlayTween::Run(ActionContext& context) const {
  if (context.world.IsAlive(context.scope.subject))
    context.world.SetComponent(context.scope.subject, TweenComponent{.steps = steps, .loopMode = loopMode});
}

void actions::Push::Run(ActionContext& context) const {
  World& world = context.world;
  const EntityID subject = context.scope.subject;
  const auto* pose = isLocal ? world.TryGetComponent<Transform>(subject) : nullptr;
  const glm::vec3 blow = pose != nullptr ? pose->GetQuaternion() * impulse : impulse;
  if (auto* character = world.TryGetComponent<CharacterControllerComponent>(subject)) {
    if (character->mass > 0.0f) character->velocity += blow / character->mass;
  } else if (auto* flat = world.TryGetComponent<RigidBody2D>(subject)) {
    flat->impulse += glm::vec2(blow);
  } else if (auto* body = FindOnSubject<RigidBodyComponent>(context, "body")) {
    body->impulse += blow;
  }
}

void actions::SetActive::Run(ActionContext& context) const {
  for (const EntityID part : detail::ListFamily(context.world, context.scope.subject)) {
    if (context.world.IsAlive(part))
      detail::GetOrAdd<ActiveComponent>(context.world, part).isActive = isActive;
  }
}

void actions::SetTag::Run(ActionContext& context) const {
  if (context.world.IsAlive(context.scope.subject))
    context.world.SetComponent(context.scope.subject, TagComponent{tag});
}

void actions::SetText::Run(ActionContext& context) const {
  if (auto* widget = context.world.TryGetComponent<UILabel>(context.scope.subject)) {
    widget->text = text;
  } else if (auto* label = FindOnSubject<Text3DComponent>(context, "Text3DComponent")) {
    label->text = text;
  }
}

void actions::Animate::Run(ActionContext& context) const {
  auto* controller = FindOnSubject<AnimationController>(context, "AnimationController");
  if (controller == nullptr) return;
  if (!clip.empty()) controller->currentAnimation = clip;
  if (!parameter.empty()) controller->parameters[parameter] = value;
}

void actions::EmitSound::Run(ActionContext& context) const {
  SendSoundFrom(context,
                {.soundFile = soundFile, .volume = volume, .pitch = pitch, .minDistance = minDistance});
}

void actions::Speak::Run(ActionContext& context) const {
  context.world.Send(Speech{context.scope.subject, text, duration});
  if (!soundFile.empty()) SendSoundFrom(context, {.soundFile = soundFile, .group = SoundGroup::Dialogue});
}

void detail::gameplay::DescribeWorldActions(Schema& schema) {
  using namespace actions;
  WithName(AddAction<Spawn>(schema, "Spawn").Describe("Spawns a prefab where the subject is."), "prefab",
           &Spawn::prefab, "prefab")
      .Field("offset", &Spawn::offset)
      .Describe("In the subject's frame or, with no subject, the world's.")
      .Field("then", &Spawn::then)
      .Describe("Actions about the new entity.");
  AddAction<Destroy>(schema, "Destroy").Describe("Destroys the subject and its children.");
  AddAction<Move>(schema, "Move")
      .Describe("Takes the subject to a point or a place, and then further.")
      .Field("to", &Move::to)
      .Field("place", &Move::place)
      .Field("by", &Move::by)
      .Field("duration", &Move::duration)
      .Range(0, kLongest)
      .Describe("If above 0 it glides there.")
      .Field("ease", &Move::ease);
  AddAction<PlayTween>(schema, "Tween")
      .Describe("Replaces the subject's TweenComponent.")
      .Field("steps", &PlayTween::steps)
      .Field("loopMode", &PlayTween::loopMode);
  AddAction<Push>(schema, "Push")
      .Describe("Strikes a body, or launches a character.")
      .Field("impulse", &Push::impulse)
      .Field("isLocal", &Push::isLocal);
  AddAction<SetActive>(schema, "SetActive")
      .Describe("Parks or resumes the subject and its descendants.")
      .Field("isActive", &SetActive::isActive);
  AddAction<SetTag>(schema, "SetTag").Describe("Gives the subject this tag.").Field("tag", &SetTag::tag);
  AddAction<SetText>(schema, "SetText")
      .Describe("Rewrites the subject's Text3DComponent.")
      .Field("text", &SetText::text);
  AddAction<Animate>(schema, "Animate")
      .Describe("Plays a clip or state, or sets a parameter.")
      .Field("clip", &Animate::clip)
      .Field("parameter", &Animate::parameter)
      .Field("value", &Animate::value);
  WithName(AddAction<EmitSound>(schema, "PlaySound").Describe("Plays a sound once, from the subject."),
           "soundFile", &EmitSound::soundFile, "sound")
      .Field("volume", &EmitSound::volume)
      .Range(0, kMaxSoundVolume)
      .Field("pitch", &EmitSound::pitch)
      .Range(kMinSoundPitch, kMaxSoundPitch)
      .Field("minDistance", &EmitSound::minDistance)
      .Range(0, SoundEvent().maxDistance)
      .Describe("At full volume within this.");
  AddAction<Speak>(schema, "Speak")
      .Describe("Sends Speech, and plays the recording if there is one.")
      .Field("text", &Speak::text)
      .Field("soundFile", &Speak::soundFile)
      .Asset("sound")
      .Field("duration", &Speak::duration)
      .Range(0, kLongest);
  schema.AddEvent<Speech>("Speech")
      .Field("speaker", &Speech::speaker)
      .Field("text", &Speech::text)
      .Field("duration", &Speech::duration);
}

}  // namespace tumbler
