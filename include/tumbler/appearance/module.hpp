#pragma once

#include <string>
#include <vector>

#include <tumbler/reflect/schema.hpp>
#include <tumbler/scene/transform.hpp>

namespace tumbler {

/// Describes the module's components, adds the entity key "model", and puts SoundClockSystem,
/// EffectClockSystem and DecalSystem into Phase::Late. Call RegisterAssetsModule first.
void RegisterAppearanceModule(Schema& schema, World& world, SystemManager& systems);

/// Spawns a root at `pose` with a glTF file's nodes below it, as "model" does in a scene, and returns
/// them all, the root first. Throws Error, and changes nothing, if the file cannot be used.
std::vector<EntityID> SpawnModel(World& world, const std::string& path, const Transform& pose = {});

}  // namespace tumbler
