#include <tumbler/animation/update_system.hpp>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/scene/active.hpp>

#include "followers.hpp"
#include "ik.hpp"
#include "player.hpp"
#include "scene/shared/checks.hpp"
#include "turns.hpp"

namespace tumbler {
namespace {

using detail::PosingWork;

struct Character {
  EntityID entity;
  AnimationController* controller;
  PoseComponent* pose;
  const detail::Rig* rig;
};

void ReachGoals(const World& world, const Character& character, const BonePose& frame, PosingWork& work) {
  for (const IKGoal& goal : character.controller->ik) {
    if (goal.target && !world.IsAlive(goal.target)) continue;
    const BonePose point{detail::GetFrame(world, goal.target).TransformPoint(goal.position)};
    const glm::vec3 aimAxis =
        character.controller->facesPlusZ ? detail::kHalfTurn * goal.aimAxis : goal.aimAxis;
    work.errors.Try(world, character.entity, [&] {
      detail::SolveGoal(*character.rig, goal, RelativeTo(frame, point).position, aimAxis,
                        character.pose->bones, work.chain);
    });
  }
}

/// Whether physics, and not animation, carries out its root motion.
bool IsMovedByPhysics(const World& world, EntityID entity) {
  const auto* body = world.TryGetComponent<RigidBodyComponent>(entity);
  return world.HasComponent<CharacterControllerComponent>(entity) ||
         (body != nullptr && body->type == BodyType::Dynamic);
}

/// It writes only the character's own controller and pose.
void PoseCharacter(const World& world, const Character& character, float seconds, PosingWork& work) {
  const detail::Rig& rig = *character.rig;
  const AnimationController& controller = *character.controller;
  glm::vec3 travel =
      detail::ClipPlayer(world, character.entity, *character.controller, rig, work).Play(seconds);
  const BonePose facing{.rotation = controller.facesPlusZ ? detail::kHalfTurn : detail::kNoTurn};
  travel = facing.rotation * travel;

  std::vector<BonePose>& bones = work.local.bones;
  glm::vec4 sum(travel, 0.0f);
  for (std::size_t bone = 0; bone < bones.size(); ++bone) {
    const std::optional<std::size_t> parent = rig.GetParent(bone);
    const BonePose& pose = bones[bone] = Compose(parent ? bones[*parent] : facing, bones[bone]);
    sum += glm::abs(glm::vec4(pose.position + pose.scale, pose.rotation.w));
  }
  for (const float weight : work.local.morphWeights) sum.w += std::abs(weight);
  if (!(glm::length(sum) < detail::kLargest))
    detail::Fail({"its clips give a pose that is too large, or not finite"});
  character.pose->bones = bones;
  character.pose->morphWeights = work.local.morphWeights;
  if (controller.ik.empty() && controller.rootMotionBone.empty()) return;

  BonePose frame = detail::GetFrame(world, character.entity);
  if (!controller.rootMotionBone.empty()) {
    work.motions.push_back({character.entity, frame.rotation * (frame.scale * travel)});
    if (!IsMovedByPhysics(world, character.entity)) frame.position += work.motions.back().travel;
  }
  ReachGoals(world, character, frame, work);
}

void MoveByRoot(World& world, const PosingWork::RootMotion& motion, float seconds) {
  const glm::vec3 velocity = seconds > 0.0f ? motion.travel / seconds : glm::vec3(0.0f);
  if (auto* walker = world.TryGetComponent<CharacterControllerComponent>(motion.entity)) {
    walker->stride = velocity;
  } else if (IsMovedByPhysics(world, motion.entity)) {
    glm::vec3& own = world.GetComponent<RigidBodyComponent>(motion.entity).linearVelocity;
    own = {velocity.x, own.y, velocity.z};
  } else if (auto* pose = world.TryGetComponent<Transform>(motion.entity)) {
    pose->position += motion.travel;
  }
}

template <class Event>
void SendAll(World& world, std::vector<Event>& events) {
  for (Event& event : events) world.Send(std::move(event));
  events.clear();
}

template <class T>
detail::Access Touching(detail::Access::Of of = detail::Access::Of::Component) {
  return {of, &TypeOf<std::remove_const_t<T>>(), !std::is_const_v<T>};
}

}  // namespace

struct AnimationUpdateSystem::State {
  struct alignas(detail::kCacheLine) Task {
    PosingWork work;
  };

  detail::RigCache rigs;
  detail::ErrorLog errors{"animation", detail::ErrorLog::Repeat::Never};
  ErrorHandler handler;

  // Of the update in hand.
  const World* world = nullptr;
  float seconds = 0.0f;
  std::vector<Character> characters;
  std::vector<Task> tasks;
  std::size_t taskCount = 0;
};

AnimationUpdateSystem::AnimationUpdateSystem() : m_state(std::make_unique<State>()) {}

AnimationUpdateSystem::~AnimationUpdateSystem() = default;

void AnimationUpdateSystem::SetErrorHandler(ErrorHandler handler) { m_state->handler = std::move(handler); }

const std::vector<EntityError>& AnimationUpdateSystem::GetErrors() const {
  return m_state->errors.GetErrors();
}

void AnimationUpdateSystem::Update(World& world, float deltaTime) {
  if (Begin(world, deltaTime, 1) != 0) RunTask(0);
  End(world);
}

/// What Begin and the tasks touch. End runs alone.
std::span<const detail::Access> AnimationUpdateSystem::GetAccess() const {
  using Of = detail::Access::Of;
  static const detail::Access access[] = {Touching<AnimationController>(),
                                          Touching<PoseComponent>(),
                                          Touching<const Transform>(),
                                          Touching<const ModelComponent>(),
                                          Touching<const ActiveComponent>(),
                                          Touching<const NameComponent>(),
                                          Touching<const RigidBodyComponent>(),
                                          Touching<const AnimationStateMachines>(Of::Resource),
                                          Touching<const AssetLibrary>(Of::Resource)};
  return access;
}

std::size_t AnimationUpdateSystem::Begin(World& world, float deltaTime, std::size_t limit) {
  State& state = *m_state;
  state.world = &world;
  state.seconds = deltaTime;
  state.errors.Begin();
  state.characters.clear();
  // First and apart, since observers may do anything.
  for (const EntityID entity :
       world.GetEntitiesWith<AnimationController, ModelComponent>().Without<PoseComponent>())
    world.AddComponent<PoseComponent>(entity);

  world.GetEntitiesWith<AnimationController>().each([&](EntityID entity, AnimationController& controller) {
    if (!IsActive(world, entity)) return;
    state.errors.Try(world, entity, [&] {
      const detail::Rig& rig = state.rigs.Get(world, entity, controller.clipFiles);
      state.characters.push_back({entity, &controller, &world.GetComponent<PoseComponent>(entity), &rig});
    });
  });
  constexpr std::size_t kFewestPerTask = 8;
  state.taskCount = std::min(limit, (state.characters.size() + kFewestPerTask - 1) / kFewestPerTask);
  state.tasks.resize(std::max(state.tasks.size(), state.taskCount));
  return state.taskCount;
}

void AnimationUpdateSystem::RunTask(std::size_t task) {
  State& state = *m_state;
  PosingWork& work = state.tasks[task].work;
  work.errors.Begin();
  work.motions.clear();
  const std::size_t count = state.characters.size();
  for (std::size_t i = count * task / state.taskCount; i < count * (task + 1) / state.taskCount; ++i) {
    const Character& character = state.characters[i];
    work.errors.Try(*state.world, character.entity,
                    [&] { PoseCharacter(*state.world, character, state.seconds, work); });
  }
}

void AnimationUpdateSystem::End(World& world) {
  State& state = *m_state;
  for (State::Task& task : std::span(state.tasks).first(state.taskCount)) {
    state.errors.Add(task.work.errors);
    for (const PosingWork::RootMotion& motion : task.work.motions) MoveByRoot(world, motion, state.seconds);
    SendAll(world, task.work.events);
    SendAll(world, task.work.finishes);
    SendAll(world, task.work.sounds);
  }
  detail::PlaceFollowers(world, state.rigs, state.errors);
  detail::ReportErrors(state.errors.End(world), state.handler);
}

}  // namespace tumbler
