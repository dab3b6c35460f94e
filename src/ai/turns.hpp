#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler::detail::ai {

/// Shares out a tick's budget: the longest wait goes first, and of equals the lowest entity.
class TurnQueue {
 public:
  struct Claim {
    std::uint32_t ticksWaited;
    std::size_t index;
    EntityID entity;
  };

  void Clear() { m_claims.clear(); }
  void Add(std::size_t index, EntityID entity, std::uint32_t ticksWaited) {
    m_claims.push_back({ticksWaited, index, entity});
  }

  /// In no set order.
  [[nodiscard]] std::span<const Claim> Grant(std::size_t budget) {
    if (m_claims.size() <= budget) return m_claims;
    std::ranges::nth_element(
        m_claims, m_claims.begin() + static_cast<std::ptrdiff_t>(budget), [](const Claim& a, const Claim& b) {
          return a.ticksWaited != b.ticksWaited ? a.ticksWaited > b.ticksWaited : a.entity < b.entity;
        });
    return std::span(m_claims).first(budget);
  }

 private:
  std::vector<Claim> m_claims;
};

}  // namespace tumbler::detail::ai
