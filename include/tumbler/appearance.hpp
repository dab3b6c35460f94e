#pragma once

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/appearance/module.hpp>
