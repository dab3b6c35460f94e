// Characters of 40 bones, each part of the way between two clips that have a key for every bone at 30 a
// second.

#include <bit>
#include <cmath>

#include <tumbler/animation.hpp>
#include <tumbler/appearance/module.hpp>
#include <tumbler/assets.hpp>
#include <tumbler/jobs.hpp>
#include <tumbler/scene/random.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using namespace tumbler;

Model MakeFigure() {
  constexpr std::size_t kBones = 40;
  constexpr std::size_t kBonesPerLimb = 8;
  constexpr int kKeys = 31;
  Model model{.skins = {Skin{}}, .clips = {{"Walk"}, {"Run"}}};
  Random random;
  for (std::size_t bone = 0; bone < kBones; ++bone) {
    model.nodes.push_back({.local = {{0, 0.1f, 0}}});
    if (bone != 0) model.nodes.back().parent = bone % kBonesPerLimb == 1 ? 0 : bone - 1;
    model.skins[0].joints.push_back(bone);
    model.skins[0].inverseBindMatrices.emplace_back(1.0f);
    for (AnimationClip& clip : model.clips) {
      AnimationChannel& channel =
          clip.channels.emplace_back(AnimationChannel{bone, AnimationChannel::Property::Rotation});
      const glm::vec3 axis = random.Direction();
      for (int key = 0; key < kKeys; ++key) {
        const float time = static_cast<float>(key) / (kKeys - 1);
        const glm::quat turn = glm::angleAxis(0.5f * std::sin(6.2831853f * time), axis);
        channel.times.push_back(time);
        channel.values.insert(channel.values.end(), {turn.x, turn.y, turn.z, turn.w});
      }
    }
  }
  return model;
}

template <int Threads>
struct Posing : Trial {
  explicit Posing(const Population& population) : size(population.size) {
    world.SetResource<AssetLibrary>().AddModel("figure", MakeFigure());
    for (const std::uint8_t bits : population.dice) {
      world.AddComponent(SpawnModel(world, "figure")[0],
                         AnimationController{.currentAnimation = "Walk",
                                             .blendFactor = 0.3f,
                                             .blendAnimation = "Run",
                                             .time = static_cast<float>(bits) / 256});
    }
    systems.SetExecutor(&jobs);
    systems.AddSystem<AnimationUpdateSystem>();
  }

  std::size_t Run() override {
    systems.UpdateAll(world, 1.0f / 60);
    return size;
  }

  std::uint64_t Checksum() override {
    std::uint64_t sum = 0;
    world.GetEntitiesWith<PoseComponent>().each([&sum](const PoseComponent& pose) {
      sum += std::bit_cast<std::uint32_t>(pose.bones.back().position.x);
    });
    return sum;
  }

  World world;
  JobSystem jobs{Threads};
  SystemManager systems;
  std::size_t size;
};

}  // namespace

void EnterAnimation(Suite& suite) {
  suite.Time<Posing<1>>("animation-posing", "one-thread");
  suite.Time<Posing<2>>("animation-posing", "two-threads");
}

}  // namespace bench
