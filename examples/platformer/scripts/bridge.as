class Plank {
  int column;
  int row;
  float age;
}

// A layer of tiles that crack when they are trodden on, fall away, and come back.
class Bridge {
  uint whole = 8;
  uint cracked = 16;
  array<Plank> planks;

  void Tread(Entity walker) {
    for (int heel = -1; heel <= 1; heel += 2) {
      const vec2 cell = GetCellAt(self, walker.Transform.position + vec3(0.25 * heel, -0.8, 0));
      Plank plank;
      plank.column = int(cell.x);
      plank.row = int(cell.y);
      if (GetTile(self, plank.column, plank.row) != whole) continue;
      SetTile(self, plank.column, plank.row, cracked);
      planks.insertLast(plank);
    }
  }

  void Update(float dt) {
    for (int i = int(planks.length()) - 1; i >= 0; --i) {
      planks[i].age += dt;
      if (planks[i].age > 0.5) SetTile(self, planks[i].column, planks[i].row, planks[i].age > 3 ? whole : 0);
      if (planks[i].age > 3) planks.removeAt(i);
    }
  }
}
