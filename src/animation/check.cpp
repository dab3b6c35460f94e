#include <tumbler/animation/module.hpp>

#include "followers.hpp"
#include "ik.hpp"
#include "player.hpp"

namespace tumbler {
namespace {

/// Looks up each name that one entity's components have.
class NameChecker {
 public:
  NameChecker(const World& world, EntityID entity, const detail::Rig& rig, detail::ErrorLog& errors)
      : m_world(world), m_entity(entity), m_rig(rig), m_errors(errors) {}

  void Check(const AnimationController& controller) {
    for (const std::string& fault : m_rig.GetFaults()) m_errors.Add(m_world, m_entity, fault);
    CheckChannel(controller.currentAnimation, controller.stateMachine);
    CheckClip(controller.blendAnimation);
    CheckBone(controller.rootMotionBone);
    for (const AnimationLayer& layer : controller.layers) {
      CheckChannel(layer.currentAnimation, layer.stateMachine);
      CheckBone(layer.bone);
    }
    for (const ClipEvent& event : controller.events) CheckClip(event.clip);
    for (const IKGoal& goal : controller.ik)
      Try([&] { static_cast<void>(detail::GetChainTop(m_rig, goal)); });
    for (const auto& morph : controller.morphWeights)
      Try([&] { static_cast<void>(m_rig.GetMorphs(morph.first)); });
  }

  void Check(const RagdollComponent& ragdoll) {
    Try([&] { static_cast<void>(detail::PlanLimbs(m_rig, m_rig.GetShapes(), ragdoll)); });
    for (const std::string& bone : ragdoll.physicalBones) CheckBone(bone);
    for (const RagdollComponent::Impulse& push : ragdoll.impulses) CheckBone(push.bone);
  }

 private:
  void Try(FunctionRef<void()> work) { m_errors.Try(m_world, m_entity, work); }

  void CheckClip(const std::string& name) {
    if (!name.empty()) Try([&] { static_cast<void>(m_rig.GetClip(name)); });
  }

  void CheckBone(const std::string& name) {
    if (!name.empty()) Try([&] { static_cast<void>(m_rig.GetBone(name)); });
  }

  void CheckChannel(const std::string& animation, const std::string& machineName) {
    const AnimationStateMachine* machine = nullptr;
    Try([&] { machine = detail::GetStateMachine(m_world, machineName); });
    if (machine == nullptr || !machine->states.contains(animation)) CheckClip(animation);
    if (machine == nullptr) return;
    for (const auto& [name, state] : machine->states) {
      CheckClip(state.clip);
      for (const AnimationState::BlendPoint& point : state.blend) CheckClip(point.clip);
    }
    for (const ClipEvent& event : machine->events) CheckClip(event.clip);
  }

  const World& m_world;
  EntityID m_entity;
  const detail::Rig& m_rig;
  detail::ErrorLog& m_errors;
};

}  // namespace

std::vector<EntityError> CheckAnimations(const World& world) {
  detail::RigCache rigs;
  detail::ErrorLog errors("animation", detail::ErrorLog::Repeat::Never);
  world.GetEntitiesWith<AnimationController>().each(
      [&](EntityID entity, const AnimationController& controller) {
        errors.Try(world, entity, [&] {
          NameChecker(world, entity, rigs.Get(world, entity, controller.clipFiles), errors).Check(controller);
        });
      });
  world.GetEntitiesWith<RagdollComponent>().each([&](EntityID entity, const RagdollComponent& ragdoll) {
    errors.Try(world, entity,
               [&] { NameChecker(world, entity, rigs.Get(world, entity), errors).Check(ragdoll); });
  });
  world.GetEntitiesWith<BoneAttachment>().each([&](EntityID entity, const BoneAttachment& attachment) {
    errors.Try(world, entity,
               [&] { static_cast<void>(detail::PlaceAttachment(world, rigs, entity, attachment)); });
  });
  return errors.End(world);
}

}  // namespace tumbler
