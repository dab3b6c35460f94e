#pragma once

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/assets/bone_pose.hpp>
#include <tumbler/assets/clip.hpp>
#include <tumbler/assets/height_field.hpp>
#include <tumbler/assets/image.hpp>
#include <tumbler/assets/material.hpp>
#include <tumbler/assets/mesh.hpp>
#include <tumbler/assets/mod_system.hpp>
#include <tumbler/assets/model.hpp>
#include <tumbler/assets/module.hpp>
#include <tumbler/assets/sound.hpp>
#include <tumbler/assets/sprite_sheet.hpp>
#include <tumbler/assets/tile_grid.hpp>
#include <tumbler/assets/tiled_map.hpp>
#include <tumbler/assets/tileset.hpp>
#include <tumbler/assets/virtual_file_system.hpp>
