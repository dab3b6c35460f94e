#pragma once

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/gameplay/errors.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/health_animation.hpp>
#include <tumbler/gameplay/module.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/gameplay/scope.hpp>
#include <tumbler/gameplay/variables.hpp>
