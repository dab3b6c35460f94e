#pragma once

#include <memory>

#include <tumbler/ecs/system.hpp>

namespace tumbler {

class AudioEngine;
class Level;

/// A frame system that plays a world's sources and SoundEvents, as its listener hears them. All that it
/// writes is `audioSourceHandle`.
class AudioUpdateSystem final : public ISystem {
 public:
  /// Neither is owned, and both must outlive the system's last update. With a `level`, sounds pause when it
  /// does; without, ticks are taken to be of the default length. Throws Error if the engine is null.
  explicit AudioUpdateSystem(AudioEngine* engine, const Level* level = nullptr);
  ~AudioUpdateSystem() override;

  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "AudioUpdateSystem"; }

 private:
  struct State;

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler
