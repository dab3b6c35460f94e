#include <tumbler/render/render_system.hpp>

#include <tumbler/scene/time_of_day.hpp>

#include "appearance/shared/frame_effects.hpp"
#include "debug_shapes.hpp"
#include "flat/flat_scene.hpp"
#include "frame_times.hpp"
#include "mesh_scene.hpp"
#include "scene_sky.hpp"
#include "scene_text.hpp"
#include "scene_views.hpp"

namespace tumbler {

struct RenderSystem::State {
  State(GraphicsEngine& givenEngine, const Level* givenLevel, std::shared_ptr<detail::Device> givenDevice)
      : engine(givenEngine), level(givenLevel), device(std::move(givenDevice)) {}

  /// Indices mean nothing in another library, so a new one starts the meshes afresh.
  detail::MeshScene& GetMeshes(const World& world) {
    const auto* found = world.TryGetResource<AssetLibrary>();
    const AssetLibrary& library = found != nullptr ? *found : builtIns;
    if (!meshes || meshes->GetLibrary().GetMeshNames() != library.GetMeshNames())
      meshes.emplace(device, library);
    return *meshes;
  }

  detail::RenderFrame Fill(World& world, float seconds) {
    if (level != nullptr)
      moment = {level->GetTickCount(), level->IsPaused() ? 1.0f : level->GetAlpha(),
                static_cast<float>(level->GetStep())};
    time += seconds;
    detail::MeshScene& scene = GetMeshes(world);
    const AssetLibrary& library = scene.GetLibrary();
    scene.Update(world, moment);
    const detail::SceneInputs inputs = scenery.Update(world, moment, library, *device, engine.GetTextures());
    scene.UpdateFoliage(inputs, scenery.terrains.Get());
    flats.Update(world, library, level != nullptr || hasMoment ? &moment : nullptr, seconds);
    views.Update(world, moment, time, engine.GetSize(), *device, [&] {
      detail::Bounds all = scenery.Measure();
      all.Add(scene.GetTable().Measure());
      return all.IsEmpty() ? detail::SceneViews::Extent{flats.Measure(world), true}
                           : detail::SceneViews::Extent{all};
    });
    scenery.Blow(world, views.Get(), detail::GetGameSeconds(level, seconds));
    scene.ChooseLevels(world, views.Get(), seconds);
    const std::size_t uploaded =
        scene.GetTable().Upload(*device, [&](int index) -> const detail::MaterialBinding& {
          return engine.GetMaterials().Prepare(world, library, index);
        });
    lighting.SetMoment(moment);
    lighting.Update(world, seconds);
    text.Update(world, moment, library, engine.GetFonts(), *device);

    detail::AddDebugShapes(world, library, debug, engine.GetDebugLines());
    frameTimes.NoteFrame();
    if (debug.frameTimes) device->Try([this] { frameTimes.Draw(engine); });

    const auto* settings = world.TryGetResource<Lighting>();
    const auto* sun = world.TryGetResource<SunState>();
    return {.world = world,
            .meshes = scene.GetTable(),
            .scenery = scenery,
            .flats = flats,
            .views = views.Get(),
            .lights = lighting.GetLights(),
            .texts = text.Get(),
            .lighting = settings != nullptr ? *settings : Lighting{},
            .sky = detail::FindSky(world, lighting, library, engine.GetTextures()),
            .ambient = sun != nullptr ? sun->ambientColor : glm::vec3(0.0f),
            .time = static_cast<float>(time),
            .uploadedInstances = uploaded};
  }

  GraphicsEngine& engine;
  const Level* level;
  std::shared_ptr<detail::Device> device;
  AssetLibrary builtIns;  ///< For a world that has no library.
  std::optional<detail::MeshScene> meshes;
  LightingSystem lighting;
  detail::Scenery scenery;
  detail::FlatScene flats{*device, engine.GetTextures()};
  detail::SceneViews views;
  detail::SceneText text;
  detail::FrameTimes frameTimes;
  DebugView debug;
  FrameMoment moment;
  bool hasMoment = false;
  double time = 0.0;
};

RenderSystem::RenderSystem(GraphicsEngine* engine, const Level* level) {
  if (engine == nullptr) detail::Fail({"RenderSystem: the GraphicsEngine is null"});
  m_state = std::make_unique<State>(*engine, level, engine->GetDevice());
}

RenderSystem::~RenderSystem() = default;

void RenderSystem::Prepare(World& world) {
  m_state->GetMeshes(world).Prepare(world);
  m_state->lighting.Prepare(world);
}

void RenderSystem::Update(World& world, float deltaTime) {
  m_state->engine.DrawFrame([&] { return m_state->Fill(world, deltaTime); });
}

void RenderSystem::SetMoment(const FrameMoment& moment) {
  m_state->moment = moment;
  m_state->hasMoment = true;
}

GraphicsEngine& RenderSystem::GetEngine() const { return m_state->engine; }

DebugView& RenderSystem::GetDebugView() { return m_state->debug; }

const LightingSystem& RenderSystem::GetLighting() const { return m_state->lighting; }

Sprite2DRenderSystem& RenderSystem::GetSprites() { return m_state->flats.sprites; }

TilemapRenderSystem& RenderSystem::GetTilemaps() { return m_state->flats.tilemaps; }

std::span<const RenderView> RenderSystem::GetViews() const { return m_state->views.Get(); }

OrbitCamera& RenderSystem::GetOrbitCamera() { return m_state->views.orbit; }

void RenderSystem::ForceOrbitCamera(bool isForced, EntityID target) {
  m_state->views.isOrbitForced = isForced;
  m_state->views.orbitTarget = target;
}

}  // namespace tumbler
