#pragma once

#include <memory>
#include <vector>

#include <tumbler/ecs.hpp>
#include <tumbler/scene/entity_error.hpp>

namespace tumbler {

/// Advances each AnimationController, writes its PoseComponent, and places the model's moving nodes and
/// BoneAttachments for the hierarchy to carry. It is split over the threads of its SystemManager's executor.
class AnimationUpdateSystem final : public detail::SplitSystem {
 public:
  AnimationUpdateSystem();
  ~AnimationUpdateSystem() override;

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "AnimationUpdateSystem"; }

  /// Each error is reported once.
  void SetErrorHandler(ErrorHandler handler);
  /// What was wrong at the last update.
  [[nodiscard]] const std::vector<EntityError>& GetErrors() const;

 private:
  struct State;

  [[nodiscard]] std::span<const detail::Access> GetAccess() const override;
  [[nodiscard]] bool TakesCommands() const override { return true; }
  std::size_t Begin(World& world, float deltaTime, std::size_t limit) override;
  void RunTask(std::size_t task) override;
  void End(World& world) override;
  void Discard() override {}
  [[nodiscard]] std::size_t GetDroppedCommandCount() const override { return 0; }

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler
