#pragma once

#include <cstdint>
#include <memory>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// A resource that caps the dearest work of a tick. Agents that miss their turn go first at the next.
struct AISettings {
  std::uint32_t maxLooksPerTick = 256;   ///< Agents that look for a target, with up to four rays each.
  std::uint32_t maxPathsPerTick = 32;    ///< Searches of the navigation mesh.
  std::uint32_t maxSearchesPerTick = 8;  ///< For cover and tactical points.
};

/// Runs the whole module: keeps the navigation meshes up to date, and has each living, active agent sense,
/// decide, plan and move. Without physics nothing blocks sight; without a region, agents walk straight.
class AIUpdateSystem final : public ISystem {
 public:
  AIUpdateSystem();
  ~AIUpdateSystem() override;

  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "AIUpdateSystem"; }

 private:
  struct Scratch;

  ReaderID m_reader{"AIUpdateSystem"};
  std::unique_ptr<Scratch> m_scratch;
};

}  // namespace tumbler
