#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>

#include <tumbler/state/migrations.hpp>

#include "asset_paths.hpp"
#include "errors.hpp"
#include "value_plan.hpp"

namespace tumbler::detail {

/// The memory that a file may still ask for. A few bytes can stand for a large value, so the file's own size
/// is no bound.
class Budget {
 public:
  explicit Budget(std::uint64_t limit) : m_limit(limit), m_left(limit) {}

  void Spend(std::size_t count, std::size_t bytesEach) {
    if (count > m_left / bytesEach) FailTooLarge(m_limit);
    m_left -= std::uint64_t{count} * bytesEach;
  }

  void Refill() { m_left = m_limit; }

 private:
  std::uint64_t m_limit;
  std::uint64_t m_left;
};

/// What the readers of one file share.
struct Reading {
  Reading(const Schema& presentSchema, const Migrations& presentMigrations, std::uint64_t sizeLimit)
      : schema(presentSchema), migrations(presentMigrations), plans(presentSchema), budget(sizeLimit) {}

  const Schema& schema;
  const Migrations& migrations;
  ValuePlans plans;
  Budget budget;
  AssetLocator assets;
  std::set<std::string> notices;
};

}  // namespace tumbler::detail
