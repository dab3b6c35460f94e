#pragma once

#include <tumbler/script/module.hpp>
#include <tumbler/script/script.hpp>
#include <tumbler/script/script_system.hpp>
#include <tumbler/script/script_value.hpp>
