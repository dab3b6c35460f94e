target_sources(tumbler_gameplay PRIVATE
  ability.cpp ability_system.cpp aim.cpp aura.cpp cast.cpp combat_module.cpp debris.cpp describe_projectiles.cpp destruction.cpp
  explosion.cpp impact.cpp projectile.cpp spawn_point.cpp targets.cpp volley.cpp)
