#pragma once

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// Adds the scene key "materials" and the asset kinds "mesh", "material", "drawn mesh", "texture", "font"
/// and "sound" to `schema`; the last four have placeholders. Gives `world` an AssetLibrary if it has none.
/// The schema then serves only worlds that have a copy of that library.
void RegisterAssetsModule(Schema& schema, World& world);

}  // namespace tumbler
