#pragma once

#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/physics/collider.hpp>
#include <tumbler/physics/collision_system.hpp>
#include <tumbler/physics/events.hpp>
#include <tumbler/physics/forces.hpp>
#include <tumbler/physics/joint.hpp>
#include <tumbler/physics/module.hpp>
#include <tumbler/physics/physics_system.hpp>
#include <tumbler/physics/query.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/physics/soft_body.hpp>
#include <tumbler/physics/spring_arm.hpp>
#include <tumbler/physics/update_system.hpp>
#include <tumbler/physics/vehicle.hpp>
