#pragma once

#include <tumbler/ecs.hpp>

/// The rules of a fight: blows, crashes, falls and getting up again.
void AddCombat(tumbler::SystemManager& systems);
