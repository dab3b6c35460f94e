#include <tumbler/game/game.hpp>

#include <utility>

#include <tumbler/ai/module.hpp>
#include <tumbler/ai/update_system.hpp>
#include <tumbler/animation/module.hpp>
#include <tumbler/appearance/module.hpp>
#include <tumbler/appearance/particle_system.hpp>
#include <tumbler/appearance/ribbon.hpp>
#include <tumbler/assets/mod_system.hpp>
#include <tumbler/assets/module.hpp>
#include <tumbler/game/rewind_system.hpp>
#include <tumbler/game/world_edit.hpp>
#include <tumbler/gameplay/module.hpp>
#include <tumbler/gameplay/projectile.hpp>
#include <tumbler/input/input_action_system.hpp>
#include <tumbler/net/module.hpp>
#include <tumbler/physics/module.hpp>
#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/scene_file.hpp>
#include <tumbler/scene/module.hpp>
#include <tumbler/script/module.hpp>

namespace tumbler {

Game::Game(double step) : Level(step) {
  RegisterInputModule(m_schema, GetWorld(), GetSystems(), &m_state.GetMigrations());
  RegisterWorldEdits(m_schema, *this);
  RegisterSceneModule(m_schema, GetWorld(), GetSystems());
  EquipWorld();
  RegisterAssetsModule(m_schema, GetWorld());
  RegisterAppearanceModule(m_schema, GetWorld(), GetSystems());
  RegisterGameplayModule(m_schema, GetWorld(), GetSystems());
  RegisterPhysicsModule(m_schema, GetWorld(), GetSystems(), m_state.GetFreezeSystem(), m_physics,
                        static_cast<float>(step));
  RegisterAnimationModule(m_schema, GetWorld(), GetSystems());
  RegisterAIModule(m_schema, GetWorld(), GetSystems());
  RegisterScriptModule(m_schema, GetWorld(), GetSystems());
  RegisterNetModule(m_schema, GetSystems());
  m_rewind = std::make_unique<RewindSystem>(m_schema, m_state, m_replays);
  m_mods = std::make_unique<ModSystem>(m_schema, m_assets);
  m_state.AddRequirement(
      {.key = "tumbler.mods",
       .describe = [this] { return m_mods->DescribeLoaded(); },
       .check = [this](std::string_view needed,
                       std::vector<std::string>& notices) { m_mods->RequireLoaded(needed, notices); }});
  GetFrameSystems().AddSystem<ParticleUpdateSystem>(this);
  GetFrameSystems().AddSystem<TrailSystem>(this);
  SetThreadCount(0);
}

// The systems outlive the pool, since they belong to the base class.
Game::~Game() {
  GetSystems().SetExecutor(nullptr);
  GetFrameSystems().SetExecutor(nullptr);
}

std::vector<EntityID> Game::LoadScene(const std::filesystem::path& path) {
  EquipWorld();
  if (IsModelPath(PathToUtf8(path))) return SpawnModel(GetWorld(), PathToUtf8(path));
  return tumbler::LoadScene(GetWorld(), m_schema, m_mods->Extend(path));
}

ScriptReload Game::ReloadScripts() {
  ScriptReload reload = tumbler::ReloadScripts(GetWorld());
  if (!reload.files.empty()) {
    ForgetFuture();
    AnnounceLoad();
  }
  return reload;
}

LoadReport Game::Load(const std::filesystem::path& path) {
  EquipWorld();
  return m_state.Load(path);
}

void Game::Restore(const Snapshot& snapshot) {
  EquipWorld();
  m_state.Restore(snapshot);
}

LocalInput& Game::GetLocalInput() {
  auto* input = GetWorld().TryGetResource<LocalInput>();
  return input != nullptr ? *input : GetWorld().SetResource<LocalInput>();
}

void Game::SetThreadCount(std::size_t threads) {
  auto jobs = std::make_unique<JobSystem>(threads);
  GetSystems().SetExecutor(jobs.get());
  GetFrameSystems().SetExecutor(jobs.get());
  m_jobs = std::move(jobs);
}

void Game::EquipWorld() {
  EnableHierarchy(GetWorld());
  GetWorld().SetResource(m_assets);
}

void Game::FinishTick() {
  const ISystem* hierarchy = GetSystems().GetSystem(m_closingHierarchy.GetName());
  if (hierarchy != nullptr && hierarchy->IsEnabled()) {
    m_closingHierarchy.Update(GetWorld(), static_cast<float>(GetStep()));
  }
}

}  // namespace tumbler
