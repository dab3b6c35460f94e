#pragma once

#include "jolt.hpp"

#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>
#include <string>

#include <tumbler/physics/physics_system.hpp>

#include "hooks.hpp"
#include "recorder.hpp"

namespace tumbler::detail {

/// Jolt's object layers. The layers of colliders are another matter, which BodyTable sees to.
enum class Layer : JPH::ObjectLayer { Static, Moving, StaticTrigger, MovingTrigger, Cloth };

/// Lets through solid bodies, and triggers if asked to.
class SolidFilter final : public JPH::ObjectLayerFilter {
 public:
  explicit SolidFilter(bool withTriggers = false)
      : m_last(withTriggers ? Layer::MovingTrigger : Layer::Moving) {}

  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override { return Layer{layer} <= m_last; }

 private:
  Layer m_last;
};

/// One JPH::PhysicsSystem with what it needs to step.
class Engine {
 public:
  explicit Engine(const PhysicsLimits& limits);
  ~Engine();

  [[nodiscard]] JPH::PhysicsSystem& GetSystem() { return *m_system; }
  [[nodiscard]] const JPH::PhysicsSystem& GetSystem() const { return *m_system; }
  /// Without locks: bodies are changed by one thread, between steps.
  [[nodiscard]] JPH::BodyInterface& GetBodies() { return m_system->GetBodyInterfaceNoLock(); }
  [[nodiscard]] JPH::TempAllocator& GetScratch() { return *m_scratch; }
  [[nodiscard]] Recorder& GetRecorder() { return m_recorder; }
  [[nodiscard]] const PhysicsLimits& GetLimits() const { return m_limits; }

  /// False if there was no room for some contacts.
  bool Step(float seconds, IExecutor* executor);

  /// Visits the bodies whose bounds overlap `box`, in no fixed order. Jolt's own answer is looser, by an
  /// amount that differs after a restore.
  void ForEachBodyIn(const JPH::AABox& box, FunctionRef<void(JPH::Body&)> visit) const;

  // Gravity, the last step's length and the contact cache.
  void SaveContacts(ByteWriter& out);
  void RestoreContacts(std::string_view bytes);
  /// Puts those back as they were in a new engine.
  void ResetContacts() { RestoreContacts(m_blank); }

 private:
  std::string_view RecordContacts();

  PhysicsLimits m_limits;
  std::unique_ptr<JPH::ObjectLayerPairFilterTable> m_pairs;
  std::unique_ptr<JPH::BroadPhaseLayerInterfaceTable> m_trees;
  std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilter> m_treeFilter;
  std::unique_ptr<JPH::TempAllocator> m_scratch;
  std::unique_ptr<JobBridge> m_jobs;
  std::unique_ptr<JPH::PhysicsSystem> m_system;
  Recorder m_recorder;
  std::string m_blank;
};

}  // namespace tumbler::detail
