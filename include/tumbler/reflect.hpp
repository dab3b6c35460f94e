#pragma once

#include <tumbler/reflect/asset_kind.hpp>
#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/one_of.hpp>
#include <tumbler/reflect/scene_file.hpp>
#include <tumbler/reflect/scene_format.hpp>
#include <tumbler/reflect/schema.hpp>
#include <tumbler/reflect/shared_list.hpp>
#include <tumbler/reflect/shared_map.hpp>
#include <tumbler/reflect/staged_entity.hpp>
#include <tumbler/reflect/type_builder.hpp>
#include <tumbler/reflect/value_type.hpp>
