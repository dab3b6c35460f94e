tumbler_module(animation
  SOURCES check.cpp followers.cpp ik.cpp limb_plan.cpp module.cpp player.cpp puppet.cpp ragdoll_system.cpp
          rig.cpp sampled_clip.cpp skeleton.cpp update_system.cpp
  USES ecs reflect scene assets appearance physics)
