#pragma once

#include <tumbler/ecs/system_manager.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail {

void RegisterWidgets(Schema& schema, World& world, SystemManager& systems);

}  // namespace tumbler::detail
