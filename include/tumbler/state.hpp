#pragma once

#include <tumbler/state/input_tape.hpp>
#include <tumbler/state/replay_system.hpp>
#include <tumbler/state/rollback_check.hpp>
#include <tumbler/state/save_system.hpp>
#include <tumbler/state/simulation_state.hpp>
#include <tumbler/state/value_codec.hpp>
