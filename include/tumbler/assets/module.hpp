#pragma once

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// Adds the asset kinds "mesh" and "material" and the scene key "materials" to `schema`, and gives `world` an
/// AssetLibrary if it has none. The schema then serves only worlds that have a copy of that library.
void RegisterAssetsModule(Schema& schema, World& world);

}  // namespace tumbler
