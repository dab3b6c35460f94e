#include <tumbler/game/game.hpp>

#include <utility>

#include <tumbler/reflect/scene_file.hpp>
#include <tumbler/scene/module.hpp>

namespace tumbler {

Game::Game(double step) : Level(step) {
  RegisterSceneModule(m_schema, GetWorld(), GetSystems());
  SetThreadCount(0);
}

// The systems outlive the pool, since they belong to the base class.
Game::~Game() {
  GetSystems().SetExecutor(nullptr);
  GetFrameSystems().SetExecutor(nullptr);
}

std::vector<EntityID> Game::LoadScene(const std::filesystem::path& path) {
  EnableHierarchy(GetWorld());  // The world may have been replaced since the constructor ran.
  return tumbler::LoadScene(GetWorld(), m_schema, path);
}

void Game::SetThreadCount(std::size_t threads) {
  auto jobs = std::make_unique<JobSystem>(threads);
  GetSystems().SetExecutor(jobs.get());
  GetFrameSystems().SetExecutor(jobs.get());
  m_jobs = std::move(jobs);
}

void Game::FinishTick() {
  const ISystem* hierarchy = GetSystems().GetSystem(m_closingHierarchy.GetName());
  if (hierarchy != nullptr && hierarchy->IsEnabled()) {
    m_closingHierarchy.Update(GetWorld(), static_cast<float>(GetStep()));
  }
}

}  // namespace tumbler
