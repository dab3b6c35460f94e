#pragma once

#include <memory>
#include <span>
#include <vector>

#include <tumbler/appearance/light.hpp>
#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/ecs.hpp>

namespace tumbler {

namespace detail {

/// Finds what has become of one type of component, whether by Patch, a plain write or a restore.
class ChangeQueue {
 public:
  explicit ChangeQueue(const TypeInfo& type);
  ~ChangeQueue();

  /// `announced` is what a ChangeReader gave, unless that was from scratch.
  void Update(const World& world, std::span<const Change> announced);
  [[nodiscard]] std::span<const Change> Get() const { return m_changes; }

 private:
  struct Memory;

  std::unique_ptr<Memory> m_memory;
  std::vector<Change> m_changes;
};

template <class T>
class ReactiveSystem : public ISystem {
 public:
  void Prepare(World& world) override { m_reader.Prepare(world); }
  void Update(World& world, float /*deltaTime*/) override {
    const Changes<T> announced = m_reader.Read(world);
    m_queue.Update(world, announced.first(announced.IsFromScratch() ? 0 : announced.size()));
  }

  /// What was added, patched, written or removed between the last two updates, in slot order.
  [[nodiscard]] std::span<const Change> GetChanges() const { return m_queue.Get(); }

 protected:
  explicit ReactiveSystem(const char* name) : m_reader(ReaderID(name, Cadence::Frame)) {}

 private:
  ChangeReader<T> m_reader;
  ChangeQueue m_queue{TypeOf<T>()};
};

}  // namespace detail

/// The queue of MeshRenderers whose render data needs refreshing. RenderSystem runs one; another renderer
/// can.
class MaterialChangeReactiveSystem final : public detail::ReactiveSystem<MeshRenderer> {
 public:
  MaterialChangeReactiveSystem() : ReactiveSystem(kName) {}
  [[nodiscard]] const char* GetName() const override { return kName; }

 private:
  static constexpr const char* kName = "MaterialChangeReactiveSystem";
};

/// The same for LightComponents. LightingSystem runs one.
class LightChangeReactiveSystem final : public detail::ReactiveSystem<LightComponent> {
 public:
  LightChangeReactiveSystem() : ReactiveSystem(kName) {}
  [[nodiscard]] const char* GetName() const override { return kName; }

 private:
  static constexpr const char* kName = "LightChangeReactiveSystem";
};

}  // namespace tumbler
