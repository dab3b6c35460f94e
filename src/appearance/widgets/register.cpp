#include "register.hpp"

namespace tumbler::detail {

void RegisterWidgets(Schema& /*schema*/, World& /*world*/, SystemManager& /*systems*/) {}

}  // namespace tumbler::detail
