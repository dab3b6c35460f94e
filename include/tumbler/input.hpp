#pragma once

#include <tumbler/input/command.hpp>
#include <tumbler/input/control.hpp>
#include <tumbler/input/input.hpp>
#include <tumbler/input/input_action_system.hpp>
#include <tumbler/input/input_map.hpp>
#include <tumbler/input/local_input.hpp>
