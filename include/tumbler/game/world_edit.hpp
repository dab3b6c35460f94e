#pragma once

#include <string>

#include <tumbler/ecs/level.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// A change made from outside the game, as by an inspector. Sent by LocalInput::SendCommand, it is made at
/// the start of the next tick, and replays include it. Neither a script nor a network client can send one.
struct WorldEdit {
  enum class Kind { SetComponent, RemoveComponent, DestroyEntity, SetResource, EnableSystem, DisableSystem };

  Kind kind = Kind::SetComponent;
  EntityID entity{};
  std::string name{};  ///< Of the component, resource or tick system.
  /// Fields to set, as in a scene, where an entity may also be an id such as "12v3". What is not there yet is
  /// added first.
  std::string json = "{}";
};

/// Throws what ApplyWorldEdit would, and changes nothing.
void CheckWorldEdit(const Level& level, const Schema& schema, const WorldEdit& edit);

/// Makes it at once. Throws Error, and changes nothing, for what a scene could not say or the level lacks.
void ApplyWorldEdit(Level& level, const Schema& schema, const WorldEdit& edit);

/// Registers the command, and "WorldEditSystem" in Phase::Input. Call it just after RegisterInputModule.
void RegisterWorldEdits(Schema& schema, Level& level);

}  // namespace tumbler
