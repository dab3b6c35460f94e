#pragma once

#include <tumbler/ui/accessibility_system.hpp>
#include <tumbler/ui/canvas.hpp>
#include <tumbler/ui/draw_list.hpp>
#include <tumbler/ui/font_system.hpp>
#include <tumbler/ui/localization_system.hpp>
#include <tumbler/ui/ui_system.hpp>
