#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include <tumbler/appearance/particle_emitter.hpp>
#include <tumbler/ecs.hpp>
#include <tumbler/scene/entity_error.hpp>
#include <tumbler/scene/random.hpp>
#include <tumbler/scene/transform.hpp>

namespace tumbler {

/// One emitter's particles, in no order. It outlasts the emitter until they have all ended.
struct ParticlePool {
  /// A list for each of X, Y and Z.
  using Vectors = std::array<std::vector<float>, 3>;

  // In the emitter's `space`, which for Local is neither scaled nor sheared.
  Vectors positions{};
  Vectors velocities{};
  std::vector<float> ages{};      ///< As shares of their lifetimes.
  std::vector<float> ageRates{};  ///< Of those shares, per second.
  std::vector<float> dice{};      ///< A number from 0 to 1 that each keeps, for its size and spin.

  // As they last were.
  ParticleEmitterComponent emitter{};
  Transform pose{};
  std::uint32_t mask = 0xFFFFFFFF;  ///< Of its VisibilityMaskComponent.
  bool isParked = false;

  double time = 0.0;  ///< Seconds of frames since the emitter started.
  double owed = 0.0;  ///< The part of a particle that `emissionRate` has yet to complete.
  Random random{};

  [[nodiscard]] std::size_t GetCount() const { return ages.size(); }
  [[nodiscard]] glm::vec3 GetPosition(std::size_t i) const {
    return {positions[0][i], positions[1][i], positions[2][i]};
  }
  [[nodiscard]] glm::vec3 GetVelocity(std::size_t i) const {
    return {velocities[0][i], velocities[1][i], velocities[2][i]};
  }
};

/// Every particle of a world: a transient resource, which ParticleUpdateSystem makes.
struct ParticleSystem {
  std::map<EntityID, ParticlePool> pools{};  ///< By emitter.

  [[nodiscard]] std::size_t GetCount() const;
  [[nodiscard]] std::size_t GetCount(EntityID emitter) const;
};

/// A frame system that emits, moves and ages particles. It needs no GPU.
class ParticleUpdateSystem final : public ISystem {
 public:
  ParticleUpdateSystem() : ParticleUpdateSystem(nullptr) {}
  /// Follows the level's pause and time scale. It must be there whenever the system runs.
  explicit ParticleUpdateSystem(const Level* level);
  ~ParticleUpdateSystem() override;

  /// Told once of each emitter that cannot be used, in place of printing that to stderr.
  void SetErrorHandler(ErrorHandler handler) { m_errorHandler = std::move(handler); }

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "ParticleUpdateSystem"; }

 private:
  struct State;

  ErrorHandler m_errorHandler;
  std::unique_ptr<State> m_state;
};

}  // namespace tumbler
