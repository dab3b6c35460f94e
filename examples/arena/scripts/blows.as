// Hurts the guards and crates near a point. A guard that dies of it is thrown by `push`.
void Strike(vec3 point, float reach, float damage, vec3 push, Entity source) {
  array<Entity> crates = FindByTag("Crate");
  for (uint i = 0; i < crates.length(); ++i) {
    if (Distance(crates[i].Transform.position, point) < reach) Hurt(crates[i], damage, source);
  }

  array<Entity> guards = FindByTag("Guard");
  for (uint i = 0; i < guards.length(); ++i) {
    Entity guard = guards[i];
    if (!IsAlive(guard) || Distance(guard.Transform.position, point) >= reach) continue;
    Hurt(guard, damage, source);
    if (IsAlive(guard)) continue;
    RagdollImpulse fling;
    fling.bone = "Chest";
    fling.impulse = push;
    guard.RagdollComponent.mode = RagdollMode::Physics;
    guard.RagdollComponent.impulses.insertLast(fling);
  }
}
