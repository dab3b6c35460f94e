#pragma once

#include <mutex>
#include <vector>

#include <tumbler/physics/events.hpp>

#include "stage.hpp"

namespace tumbler::detail {

/// Turns Jolt's contacts into events. Jolt reports them from many threads, by shape, and forgets those of
/// bodies that fall asleep; so this keeps its own list of the pairs that touch.
class Touches final : private JPH::ContactListener {
 public:
  void BeforeStep(const Stage& stage);
  /// For one that Jolt has missed. Call it before AfterStep.
  void AddOverlap(EntityID trigger, EntityID entity) { m_found.push_back({trigger, entity, 1}); }
  void AfterStep(const Stage& stage);
  void Shift(const glm::dvec3& offset);

  [[nodiscard]] bool IsEmpty() const { return m_touching.empty(); }
  void Clear() { m_touching.clear(); }
  void Save(ByteWriter& out) const { WriteList(out, m_touching); }
  void Restore(ByteReader& in) { ReadList(in, m_touching); }

 private:
  /// For an overlap, `a` is the trigger.
  struct Touch {
    EntityID a;
    EntityID b;
    std::uint32_t isOverlap = 0;
    EntityID colliderA{};
    EntityID colliderB{};
    glm::vec3 point{0.0f};
    glm::vec3 normal{0.0f};
    float speed = 0.0f;

    [[nodiscard]] auto GetPair() const { return std::tuple(a, b, isOverlap); }
  };

  static_assert(sizeof(Touch) == 64);

  void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override;
  void OnContactPersisted(const JPH::Body& first, const JPH::Body& second,
                          const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) override {
    OnContactAdded(first, second, manifold, settings);
  }
  static void Send(World& world, const Touch& touch, TouchPhase phase);

  std::vector<Touch> m_touching;  ///< In order of pair.
  std::vector<Touch> m_found;
  std::vector<Touch> m_asleep;
  const BodyTable* m_bodies = nullptr;
  std::mutex m_mutex;
};

}  // namespace tumbler::detail
