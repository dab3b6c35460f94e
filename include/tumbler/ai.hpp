#pragma once

#include <tumbler/ai/agent.hpp>
#include <tumbler/ai/agent_animation.hpp>
#include <tumbler/ai/ai_system.hpp>
#include <tumbler/ai/behavior_tree.hpp>
#include <tumbler/ai/cover.hpp>
#include <tumbler/ai/formation.hpp>
#include <tumbler/ai/module.hpp>
#include <tumbler/ai/movement.hpp>
#include <tumbler/ai/navigation.hpp>
#include <tumbler/ai/tactical_point.hpp>
#include <tumbler/ai/update_system.hpp>
