#pragma once

#include <tumbler/appearance/camera.hpp>
#include <tumbler/appearance/light.hpp>
#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/appearance/module.hpp>
#include <tumbler/appearance/skybox.hpp>
#include <tumbler/appearance/sound.hpp>
#include <tumbler/appearance/text.hpp>
