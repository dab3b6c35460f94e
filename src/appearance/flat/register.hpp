#pragma once

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/ecs/system_manager.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail {

/// The components, systems and file formats of 2D games.
void RegisterFlatTypes(Schema& schema, const AssetLibrary& library, SystemManager& systems);

}  // namespace tumbler::detail
