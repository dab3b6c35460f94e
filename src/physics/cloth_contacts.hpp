#pragma once

#include "body_table.hpp"

#include <Jolt/Physics/SoftBody/SoftBodyContactListener.h>

#include <vector>

namespace tumbler::detail {

/// Decides which bodies each cloth is tested against, and in what order.
///
/// Left to itself, Jolt takes them as its broad phase gives them: with some extra ones, and in an order that
/// settles ties between surfaces. Both differ after a restore. So this turns down all that Jolt offers, and
/// has it gather the right ones instead, one at a time in order of id.
class ClothContacts final : private JPH::SoftBodyContactListener {
 public:
  /// Call it before each step, and then Add for each cloth before anything changes its particles.
  void Begin(Engine& engine, const BodyTable& bodies);
  void Add(const BodyRecord& cloth, float seconds);

 private:
  struct Reach {
    JPH::AABox box;
    JPH::BodyID cloth;
    bool isGathered = false;
    std::vector<JPH::BodyID> bodies{};
  };

  /// Jolt calls it from one thread for any one cloth.
  JPH::SoftBodyValidateResult OnSoftBodyContactValidate(const JPH::Body& cloth, const JPH::Body& other,
                                                        JPH::SoftBodyContactSettings& settings) override;

  Engine* m_engine = nullptr;
  const BodyTable* m_bodies = nullptr;
  std::vector<Reach> m_reaches;  ///< The first m_count are in use; the rest keep their memory.
  std::size_t m_count = 0;
};

}  // namespace tumbler::detail
