#pragma once

#include <tumbler/ecs.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// Wires the whole module in: its types into `schema`, and ScriptSystem into Phase::Update. Scripts see
/// whatever else is registered, before or after, except that the action "Call" needs the gameplay module
/// first, and mounted scripts the assets module. `schema` must stay where it is.
void RegisterScriptModule(Schema& schema, World& world, SystemManager& systems);

/// The Schema's part of that alone, for a program that picks its own systems.
void DescribeScriptModule(Schema& schema, const World& world);

}  // namespace tumbler
