// The CPU's side of a frame, while a camera turns among cubes that stand still under a sun; and what
// a landscape takes to draw.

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

/// A view over hills a kilometre across, from just above them.
struct Landscape : Trial {
  void SetHills(int resolution) {
    Heightmap map{resolution};
    for (int i = 0; i < resolution * resolution; ++i) {
      const glm::vec2 place = glm::vec2(i % resolution, i / resolution) / static_cast<float>(resolution - 1);
      map.samples.push_back(
          static_cast<std::uint16_t>(32'768 + 32'000 * std::sin(19 * place.x) * std::sin(13 * place.y)));
    }
    library.AddHeightmap(std::to_string(resolution), std::move(map));
    world.SetComponent<TerrainComponent>(
        ground, TerrainComponent{.heightmap = std::to_string(resolution), .heightScale = 30});
  }

  std::size_t Run() override {
    render.Update(world, 1.0f / 60);
    return 1;
  }
  std::uint64_t Checksum() override { return 0; }

  World world;
  AssetLibrary& library = world.SetResource<AssetLibrary>();
  GraphicsEngine engine{{.size = {320, 180}}};
  RenderSystem render{&engine};
  EntityID ground = world.Spawn(Transform{});
  EntityID camera = world.Spawn(Transform{{20, 32, 40}, {-10, 30, 0}}, Camera{.isActive = true});
};

struct Plants : Landscape {
  static constexpr std::size_t kSpecies = 4;

  explicit Plants(const Population& population) {
    SetHills(513);
    FoliageVolumeComponent volume{.extents = glm::vec3(100), .cullDistance = 300};
    for (std::size_t i = 0; i < kSpecies; ++i) {
      volume.species.push_back({.meshIndex = library.AddMesh(std::to_string(i), MakePlane(1, 1)),
                                .density = static_cast<float>(population.size) / (kSpecies * 200 * 200)});
    }
    world.Spawn(Transform{}, volume);
  }

  std::vector<std::pair<std::string, std::size_t>> GetCounts() override {
    const auto opaque = std::ranges::find(engine.GetStats().passes, "Opaque", &FrameStats::Pass::name);
    return {{"draw-calls", (opaque->drawCalls + kSpecies - 1) / kSpecies}};
  }
};

struct TerrainDetail : Landscape {
  explicit TerrainDetail(const Population& population) {
    const auto resolution = static_cast<int>(population.size);
    for (const auto& [name, samples] :
         {std::pair("coarse-triangles", resolution), {"fine-triangles", 4 * resolution - 3}}) {
      SetHills(samples);
      render.Update(world, 0);
      counts.emplace_back(name, engine.CountTriangles());
    }
  }

  std::vector<std::pair<std::string, std::size_t>> GetCounts() override { return counts; }

  std::vector<std::pair<std::string, std::size_t>> counts;
};

}  // namespace

void EnterRender(Suite& suite) {
  suite.Time<StillFrame>("render-still", "world");
  suite.Time<PlainPass>("render-still", "plain-pass");
  suite.Time<PassAfterFrame>("render-still", "pass-after-frame");
  suite.Time<Plants>("landscape-plants", "world");
  suite.Time<TerrainDetail>("landscape-terrain", "world");
}

}  // namespace bench
