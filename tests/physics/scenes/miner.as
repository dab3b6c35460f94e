class Miner {
  int ticks;

  void Update() {
    if (++ticks % 11 == 0) Spawn("Stone", vec3(RandomFloat(1, 6), 1, 0));
    if (ticks % 7 == 0) SetTile(self, RandomInt(-1, 6), RandomInt(1, 2), RandomChance(0.3) ? 2 : 0);
    if (ticks == 70) SetTile(self, 2, 1, 0);
  }
}
