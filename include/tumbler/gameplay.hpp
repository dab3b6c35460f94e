#pragma once

#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/health_animation.hpp>
#include <tumbler/gameplay/module.hpp>
