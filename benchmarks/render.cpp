// The CPU's side of a frame, while a camera turns among cubes that stand still under a sun.

#include <cstdio>

#include <tumbler/game.hpp>
#include <tumbler/render.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using namespace tumbler;

struct Cubes : Trial {
  explicit Cubes(const Population& population) : size(population.size) {
    constexpr std::uint32_t kRow = 316;
    for (const std::uint32_t place : population.shuffled) {
      const glm::vec2 cell = glm::vec2(place % kRow, place / kRow) - 0.5f * kRow;
      world.Spawn(Transform{{4 * cell.x, 0, 4 * cell.y}}, MeshRenderer{.meshIndex = 0});
    }
  }
  std::uint64_t Checksum() override { return world.GetEntitiesWith<MeshRenderer>().Count(); }

  std::size_t ReadTransforms() {
    std::size_t count = 0;
    world.GetEntitiesWith<const Transform>().each([&count](const Transform& pose) {
      count += pose.position.y + pose.rotation.y < pose.scale.y ? 1 : 0;
    });
    return count;
  }

  World world;
  std::size_t size;
};

struct StillFrame : Cubes {
  explicit StillFrame(const Population& population) : Cubes(population) {
    for (int frame = 0; frame < 4; ++frame) render.Update(world, 0);
  }

  /// The GPU's time is left out, and a software driver's would compete for the cores.
  void Reset() override { engine.Finish(); }

  std::size_t Run() override {
    world.GetComponent<Transform>(camera).rotation.y += 1;
    render.Update(world, 1.0f / 60);
    return size;
  }

  std::vector<std::pair<std::string, std::size_t>> GetCounts() override {
    std::fprintf(stderr, "Drew on %s\n", engine.GetDeviceName().c_str());
    const FrameStats& stats = engine.GetStats();
    return {{"draw-calls", std::ranges::max(stats.passes, {}, &FrameStats::Pass::drawCalls).drawCalls},
            {"uploads", stats.uploadedInstances}};
  }

  GraphicsEngine engine{{.size = {320, 180}}};
  RenderSystem render{&engine};
  EntityID camera = world.Spawn(Transform{{0, 10, 0}}, Camera{.farPlane = 200, .isActive = true});
};

struct PlainPass : Cubes {
  using Cubes::Cubes;

  std::size_t Run() override { return ReadTransforms(); }
};

/// A software driver empties the caches as it draws. This pass meets them as each frame does.
struct PassAfterFrame : StillFrame {
  using StillFrame::StillFrame;

  void Reset() override {
    StillFrame::Run();
    engine.Finish();
  }
  std::size_t Run() override { return ReadTransforms(); }
  std::vector<std::pair<std::string, std::size_t>> GetCounts() override { return {}; }
};

}  // namespace

void EnterRender(Suite& suite) {
  suite.Time<StillFrame>("render-still", "world");
  suite.Time<PlainPass>("render-still", "plain-pass");
  suite.Time<PassAfterFrame>("render-still", "pass-after-frame");
}

}  // namespace bench
