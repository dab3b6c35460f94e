#pragma once

namespace tumbler {

class IExecutor;
class World;

/// The parts of a tick, in the order they run.
enum class Phase { Input, Update, Physics, Animation, AI, Late };

constexpr const char* ToString(Phase phase) {
  constexpr const char* kNames[] = {"Input", "Update", "Physics", "Animation", "AI", "Late"};
  return kNames[static_cast<int>(phase)];
}

/// A system written as a class. Keep simulated state in components and resources, not in members, or it
/// cannot be rewound.
class ISystem {
 public:
  virtual ~ISystem() = default;

  virtual void Update(World& world, float deltaTime) = 0;
  virtual const char* GetName() const = 0;

  virtual bool IsEnabled() const { return m_enabled; }
  virtual void SetEnabled(bool enabled) { m_enabled = enabled; }

  /// Called on every system, enabled or not, before any of them updates: the place for World::Subscribe.
  virtual void Prepare(World& /*world*/) {}

  /// The threads that Update may share its work with. They are not owned, and null stands for the calling
  /// thread alone. A SystemManager keeps this the same as its own.
  void SetExecutor(IExecutor* executor) { m_executor = executor; }
  [[nodiscard]] IExecutor* GetExecutor() const { return m_executor; }

 protected:
  bool m_enabled = true;

 private:
  IExecutor* m_executor = nullptr;
};

}  // namespace tumbler
