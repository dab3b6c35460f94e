#include <tumbler/animation/module.hpp>

#include <algorithm>

#include <tumbler/animation.hpp>

#include "skeleton.hpp"

namespace tumbler {
namespace {

using MachineMap = std::map<std::string, AnimationStateMachine>;

std::string ValidateMachine(const AnimationStateMachine& machine) {
  const auto require = [&machine](const std::string& name) {
    detail::GetNamed(machine.states, name, "state");
  };
  if (machine.start.empty()) return "it needs a start";
  try {
    require(machine.start);
    for (const AnimationTransition& transition : machine.transitions) {
      std::ranges::for_each(transition.from, require);
      require(transition.to);
    }
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

std::string ValidateState(const AnimationState& state) {
  if (state.blend.empty()) return {};
  if (!state.clip.empty()) return "a state has a clip or a blend, not both";
  if (state.parameter.empty()) return "a blend needs a parameter";
  return std::ranges::is_sorted(state.blend, {}, &AnimationState::BlendPoint::at)
             ? ""
             : "a blend's points must rise";
}

void DescribeMachines(Schema& schema) {
  using Test = AnimationCondition::Test;
  schema.AddEnum<Test>("AnimationTest")
      .Value("Above", Test::Above)
      .Value("Below", Test::Below)
      .Value("Equals", Test::Equals)
      .Value("Trigger", Test::Trigger);
  schema.AddStruct<AnimationCondition>("AnimationCondition")
      .Field("parameter", &AnimationCondition::parameter)
      .Field("test", &AnimationCondition::test)
      .Field("value", &AnimationCondition::value);
  schema.AddStruct<AnimationTransition>("AnimationTransition")
      .Field("from", &AnimationTransition::from)
      .Describe("With none, any state.")
      .Field("to", &AnimationTransition::to)
      .Field("when", &AnimationTransition::when)
      .Field("exitTime", &AnimationTransition::exitTime)
      .Range(0, 1)
      .Describe("The share of the state that must have played.")
      .Field("duration", &AnimationTransition::duration)
      .AtLeast(0);
  schema.AddStruct<AnimationState::BlendPoint>("AnimationBlendPoint")
      .Field("clip", &AnimationState::BlendPoint::clip)
      .Field("at", &AnimationState::BlendPoint::at);
  schema.AddStruct<AnimationState>("AnimationState")
      .Field("clip", &AnimationState::clip)
      .Field("blend", &AnimationState::blend)
      .Field("parameter", &AnimationState::parameter)
      .Field("speed", &AnimationState::speed)
      .Field("loop", &AnimationState::loop)
      .Validate(ValidateState);
  schema.AddStruct<AnimationStateMachine>("AnimationStateMachine")
      .Field("start", &AnimationStateMachine::start)
      .Field("states", &AnimationStateMachine::states)
      .Field("transitions", &AnimationStateMachine::transitions)
      .Field("events", &AnimationStateMachine::events)
      .Validate(ValidateMachine);
  schema.AddResource<AnimationStateMachines>("AnimationStateMachines")
      .Describe("Written by dumps. The top-level key \"stateMachines\" adds to it.")
      .Field("byName", &AnimationStateMachines::byName);
  schema.AddSceneKey<MachineMap>("stateMachines", [](World& world, MachineMap& defined) {
    auto* machines = world.TryGetResource<AnimationStateMachines>();
    if (machines == nullptr) machines = &world.SetResource<AnimationStateMachines>();
    for (auto& [name, machine] : defined) machines->byName[name] = std::move(machine);
  });
  schema.AddAssetKind("state machine",
                      {.sceneKey = "stateMachines", .resource = &TypeOf<AnimationStateMachines>()});
}

void DescribeControllerParts(Schema& schema) {
  using Track = AnimationPlayback::Track;
  schema.AddStruct<ClipEvent>("ClipEvent")
      .Field("clip", &ClipEvent::clip)
      .Field("time", &ClipEvent::time)
      .AtLeast(0)
      .Field("name", &ClipEvent::name)
      .Field("soundFile", &ClipEvent::soundFile)
      .Asset("sound")
      .Field("volume", &ClipEvent::volume)
      .AtLeast(0);
  schema.AddStruct<Track>("AnimationTrack")
      .Field("animation", &Track::animation)
      .Field("time", &Track::time)
      .Field("loop", &Track::loop)
      .Field("blendAnimation", &Track::blendAnimation)
      .Field("blendFactor", &Track::blendFactor)
      .Field("weight", &Track::weight);
  schema.AddStruct<AnimationPlayback>("AnimationPlayback")
      .Describe("Set by animation.")
      .Field("current", &AnimationPlayback::current)
      .Field("fading", &AnimationPlayback::fading)
      .Field("fadeDuration", &AnimationPlayback::fadeDuration)
      .Field("hasStarted", &AnimationPlayback::hasStarted)
      .Field("hasEnded", &AnimationPlayback::hasEnded);
  schema.AddStruct<AnimationLayer>("AnimationLayer")
      .Field("currentAnimation", &AnimationLayer::currentAnimation)
      .Field("weight", &AnimationLayer::weight)
      .Range(0, 1)
      .Field("bone", &AnimationLayer::bone)
      .Describe("It moves only this bone and those below it.")
      .Field("isAdditive", &AnimationLayer::isAdditive)
      .Field("playbackSpeed", &AnimationLayer::playbackSpeed)
      .Field("loop", &AnimationLayer::loop)
      .Field("time", &AnimationLayer::time)
      .Field("stateMachine", &AnimationLayer::stateMachine)
      .Asset("state machine")
      .Field("playback", &AnimationLayer::playback);
  schema.AddEnum<IKGoal::Type>("IKType")
      .Value("TwoBone", IKGoal::Type::TwoBone)
      .Value("LookAt", IKGoal::Type::LookAt)
      .Value("Fabrik", IKGoal::Type::Fabrik);
  schema.AddStruct<IKGoal>("IKGoal")
      .Field("type", &IKGoal::type)
      .Field("bone", &IKGoal::bone)
      .Field("position", &IKGoal::position)
      .Describe("In the coordinates of the target, or with none in the world's.")
      .Field("target", &IKGoal::target)
      .Field("weight", &IKGoal::weight)
      .Range(0, 1)
      .Field("pole", &IKGoal::pole)
      .Field("aimAxis", &IKGoal::aimAxis)
      .Field("maxAngle", &IKGoal::maxAngle)
      .Range(0, 180)
      .Field("chainLength", &IKGoal::chainLength)
      .AtLeast(1);
}

void DescribeController(Schema& schema) {
  using Controller = AnimationController;
  schema.AddComponent<Controller>("AnimationController")
      .Field("currentAnimation", &Controller::currentAnimation)
      .Describe("A clip of the model, or a state of the state machine.")
      .Field("playbackSpeed", &Controller::playbackSpeed)
      .Field("isPlaying", &Controller::isPlaying)
      .Field("loop", &Controller::loop)
      .Field("blendFactor", &Controller::blendFactor)
      .Range(0, 1)
      .Describe("The share of blendAnimation.")
      .Field("blendAnimation", &Controller::blendAnimation)
      .Field("fadeDuration", &Controller::fadeDuration)
      .AtLeast(0)
      .Field("time", &Controller::time)
      .Field("stateMachine", &Controller::stateMachine)
      .Asset("state machine")
      .Describe("A name from \"stateMachines\".")
      .Field("parameters", &Controller::parameters)
      .Field("layers", &Controller::layers)
      .Field("events", &Controller::events)
      .Field("ik", &Controller::ik)
      .Field("morphWeights", &Controller::morphWeights)
      .Field("rootMotionBone", &Controller::rootMotionBone)
      .Field("clipFiles", &Controller::clipFiles)
      .Asset("mesh")
      .Field("facesPlusZ", &Controller::facesPlusZ)
      .Describe("Turns the pose half round, so that such a model faces the entity's forward.")
      .Field("playback", &Controller::playback);
  schema.AddStruct<BonePose>("BonePose")
      .Field("position", &BonePose::position)
      .Field("rotation", &BonePose::rotation)
      .Field("scale", &BonePose::scale);
  schema.AddComponent<PoseComponent>("PoseComponent")
      .Describe("Set by animation.")
      .Field("bones", &PoseComponent::bones)
      .Field("morphWeights", &PoseComponent::morphWeights);
  schema.AddComponent<BoneAttachment>("BoneAttachment")
      .Describe("Holds the entity at a bone of its parent's model.")
      .Field("bone", &BoneAttachment::bone)
      .Field("offset", &BoneAttachment::offset);
  schema.AddEvent<AnimationEvent>("AnimationEvent")
      .Field("entity", &AnimationEvent::entity)
      .Field("name", &AnimationEvent::name)
      .Field("clip", &AnimationEvent::clip);
  schema.AddEvent<AnimationFinished>("AnimationFinished")
      .Field("entity", &AnimationFinished::entity)
      .Field("animation", &AnimationFinished::animation);
}

void DescribeRagdolls(Schema& schema) {
  using Ragdoll = RagdollComponent;
  schema.AddEnum<Ragdoll::Mode>("RagdollMode")
      .Value("Animated", Ragdoll::Mode::Animated)
      .Value("Blended", Ragdoll::Mode::Blended)
      .Value("Physics", Ragdoll::Mode::Physics);
  schema.AddStruct<Ragdoll::Bone>("RagdollBone")
      .Field("bone", &Ragdoll::Bone::bone)
      .Field("radius", &Ragdoll::Bone::radius)
      .AtLeast(0)
      .Describe("With 0, it is fitted to the skin.")
      .Field("length", &Ragdoll::Bone::length)
      .AtLeast(0)
      .Field("swingLimit", &Ragdoll::Bone::swingLimit)
      .Range(0, 180)
      .Field("minLimit", &Ragdoll::Bone::minLimit)
      .Range(-180, 0)
      .Field("maxLimit", &Ragdoll::Bone::maxLimit)
      .Range(0, 180)
      .Field("hingeAxis", &Ragdoll::Bone::hingeAxis);
  schema.AddStruct<Ragdoll::Impulse>("RagdollImpulse")
      .Field("bone", &Ragdoll::Impulse::bone)
      .Field("impulse", &Ragdoll::Impulse::impulse);
  schema.AddComponent<Ragdoll>("RagdollComponent")
      .Field("mode", &Ragdoll::mode)
      .Field("bones", &Ragdoll::bones)
      .Describe("With none, they are chosen and fitted from the skin.")
      .Field("physicalBones", &Ragdoll::physicalBones)
      .Field("blendWeight", &Ragdoll::blendWeight)
      .Range(0, 1)
      .Field("blendInTime", &Ragdoll::blendInTime)
      .AtLeast(0)
      .Field("blendOutTime", &Ragdoll::blendOutTime)
      .AtLeast(0)
      .Field("stiffness", &Ragdoll::stiffness)
      .Range(0, 1000)
      .Field("mass", &Ragdoll::mass)
      .Above(0)
      .Field("layer", &Ragdoll::layer)
      .Range(0, 31)
      .Field("layerMask", &Ragdoll::layerMask)
      .Field("impulses", &Ragdoll::impulses)
      .Field("limbs", &Ragdoll::limbs)
      .Describe("Set by animation, like the two weights.")
      .Field("weight", &Ragdoll::weight)
      .Field("rootWeight", &Ragdoll::rootWeight);
  schema.AddComponent<RagdollLimb>("RagdollLimb")
      .Describe("Set by animation.")
      .Field("owner", &RagdollLimb::owner)
      .Field("node", &RagdollLimb::node)
      .Field("parent", &RagdollLimb::parent)
      .Field("turn", &RagdollLimb::turn)
      .Field("animatedPosition", &RagdollLimb::animatedPosition)
      .Field("animatedRotation", &RagdollLimb::animatedRotation);
  schema.AddComponent<LimpComponent>("LimpComponent")
      .Describe("Set by animation.")
      .Field("offset", &LimpComponent::offset)
      .Field("position", &LimpComponent::position)
      .Field("collider", &LimpComponent::collider)
      .Field("rigidBody", &LimpComponent::rigidBody)
      .Field("character", &LimpComponent::character);
}

}  // namespace

void DescribeAnimationModule(Schema& schema) {
  DescribeMachines(schema);
  DescribeControllerParts(schema);
  DescribeController(schema);
  DescribeRagdolls(schema);
}

void RegisterAnimationModule(Schema& schema, World& /*world*/, SystemManager& systems) {
  DescribeAnimationModule(schema);
  systems.In(Phase::Animation).AddSystem<AnimationUpdateSystem>();
  systems.In(Phase::Animation).AddSystem<RagdollSystem>();
}

}  // namespace tumbler
