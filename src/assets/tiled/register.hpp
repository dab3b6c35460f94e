#pragma once

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail {

/// Lets a Tiled map stand wherever a scene file may.
void RegisterTiledFormats(Schema& schema, const AssetLibrary& library);

}  // namespace tumbler::detail
