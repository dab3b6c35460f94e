#include "module.hpp"

namespace tumbler::detail::gameplay {

void DescribeCombat(Schema& /*schema*/) {}

void AddCombatSystems(SystemManager& /*systems*/) {}

}  // namespace tumbler::detail::gameplay
