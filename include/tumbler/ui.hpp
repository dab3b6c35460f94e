#pragma once

#include <tumbler/ui/draw_list.hpp>
#include <tumbler/ui/font_system.hpp>
