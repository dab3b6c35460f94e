#pragma once

#include <tumbler/animation/controller.hpp>
#include <tumbler/animation/module.hpp>
#include <tumbler/animation/pose.hpp>
#include <tumbler/animation/ragdoll.hpp>
#include <tumbler/animation/state_machine.hpp>
#include <tumbler/animation/update_system.hpp>
