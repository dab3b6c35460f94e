// Notes how the yard is laid out, and lays it out so again on the signal "again".

class Piece {
  string prefab;  // What to make it from anew,
  Entity body;    // or else the one that is only put back.
  vec3 position;
  vec3 rotation;
}

class Referee {
  array<Entity> fixtures;
  array<Piece> pieces;
  float lives;
  string notice;

  void Start() {
    lives = GetVariable("lives");
    notice = FindByName("Sign").Text3DComponent.text;
    array<Entity> things = FindWith("TagComponent");
    for (uint i = 0; i < things.length(); ++i) {
      if (IsRemade(things[i])) Note(things[i], things[i].tag == "Guard" ? things[i].name : things[i].tag);
    }
    for (uint i = 0; i < fixtures.length(); ++i) {
      if (fixtures[i].isAlive) Note(fixtures[i], "");
    }
  }

  void OnAnySignal(Signal@ signal) {
    if (signal.name != "again") return;
    ClearAway();
    for (uint i = 0; i < pieces.length(); ++i) PutBack(pieces[i]);
    array<Entity> heroes = FindWith("PlayerComponent");
    for (uint i = 0; i < heroes.length(); ++i) Equip(heroes[i]);
    SetVariable("lives", lives);
    SetText(FindByName("Sign"), notice);
  }

  private bool IsRemade(Entity thing) { return thing.tag == "Guard" || thing.tag == "Crate" || thing.tag == "Salve"; }

  private void Note(Entity thing, string prefab) {
    Piece piece;
    piece.prefab = prefab;
    if (prefab.isEmpty()) piece.body = thing;
    piece.position = thing.Transform.position;
    piece.rotation = thing.Transform.rotation;
    pieces.insertLast(piece);
  }

  private void ClearAway() {
    array<Entity> things = FindWith("TagComponent");
    for (uint i = 0; i < things.length(); ++i) {
      if (IsRemade(things[i])) Destroy(things[i]);
    }
    array<string> litter = {"InteractionComponent", "DebrisComponent", "ProjectileComponent", "DecalComponent"};
    for (uint kind = 0; kind < litter.length(); ++kind) {
      things = FindWith(litter[kind]);
      for (uint i = 0; i < things.length(); ++i) Destroy(things[i]);
    }
  }

  private void PutBack(Piece piece) {
    if (!piece.prefab.isEmpty()) Spawn(piece.prefab, piece.position, piece.rotation);
    if (!piece.body.isAlive) return;
    piece.body.Transform.position = piece.position;
    piece.body.Transform.rotation = piece.rotation;
    piece.body.RigidBodyComponent.linearVelocity = vec3();
    piece.body.RigidBodyComponent.angularVelocity = vec3();
  }

  private void Equip(Entity hero) {
    hero.InventoryTag = InventoryTag();
    hero.QuestTrackerTag = QuestTrackerTag();
    hero.RemoveVariablesComponent();
    GiveItem(hero, "bolt", 12);
    Heal(hero, hero.HealthComponent.maxHealth);
    Respawn(hero);
    hero.PlayerComponent.view.Transform.rotation = vec3(-9, 28, 0);
  }
}
