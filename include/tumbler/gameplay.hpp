#pragma once

#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/module.hpp>
