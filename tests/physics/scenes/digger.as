// Every half second, raises or lowers the ground a little further along X.
class Digger {
  float x = -6;
  float height = 0.8;
  int ticks = 0;

  void Update(float dt) {
    if (++ticks % 30 != 0) return;
    TerrainEdit edit;
    edit.center = vec2(x, 0);
    edit.radius = 1.5;
    edit.falloff = 2;
    edit.height = height;
    self.TerrainComponent.edits.insertLast(edit);
    x += 3;
    height = -1.5 * height;
  }
}
