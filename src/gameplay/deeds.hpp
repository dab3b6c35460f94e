#pragma once

#include <string_view>

#include <tumbler/gameplay/quest.hpp>

namespace tumbler::detail::gameplay {

/// Something that may count towards goals.
struct Deed {
  QuestGoal::Type type;
  EntityID thing;
  std::string_view name;  ///< The thing's tag, or the signal.
  double amount = 1.0;
};

/// Talking and using call this themselves, so that their own conditions and actions see the goal met.
void CreditDeed(World& world, EntityID entity, const Deed& deed);

}  // namespace tumbler::detail::gameplay
