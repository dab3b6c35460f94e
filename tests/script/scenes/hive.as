#include "notes.as"

enum Mood { Calm, Cross }

class Hive {
  int8 small = -3;
  uint count;
  int64 big = 1;
  uint64 bits = 7;
  float rate = 0.25;
  double total;
  bool isOdd;
  string log = "é";
  Mood mood = Mood::Calm;
  TouchPhase phase = TouchPhase::Exit;
  vec2 flat;
  vec3 last;
  vec4 tint(1, 0, 0, 1);
  Entity queen;
  array<Entity> bees;
  array<array<int>> grid = {{1}, {2, 3}};
  array<Note> notes;
  Note best;

  void Update(float dt) {
    ++count;
    ++small;
    big = big * 6364136223846793005 + 1;
    bits = bits * 31 + RandomInt(0, 1000);
    total += dt * Sin(count);
    isOdd = !isOdd;
    mood = isOdd ? Mood::Cross : Mood::Calm;
    flat += vec2(RandomFloat(), 1);
    tint.y += dt;
    grid[count % 2].insertLast(count);
    if (RandomChance(rate)) bees.insertLast(Spawn("Bee", queen.Transform.position + RandomDirection() * 2));
    if (bees.length() > 6) {
      Destroy(bees[0]);
      bees.removeAt(0);
    }
  }

  void OnAnySignal(Signal@ signal) {
    best.text = signal.name;
    best.value = Max(best.value, signal.value);
    notes.insertLast(best);
    log += signal.name.substr(0, 1);
    last = CastRay(vec3(signal.value, 9, 0), vec3(0, -1, 0)).point;
  }

  void Feed(Entity bee) { SetVariable("honey", GetVariable("honey") + bee.Transform.position.y); }
}

class Bee {
  int age;

  void Start() { self.RigidBodyComponent.impulse = RandomDirection(); }

  void Update() {
    if (++age == 3) Call(FindByName("Hive"), "Feed");
    if (age > 40 && RandomChance(0.1)) Destroy(self);
  }

  void OnCollision(Entity other) {
    Signal bump;
    bump.name = "bump";
    bump.subject = self;
    bump.value = RandomFloat();
    Send(bump);
  }
}

// One of these divides by zero, and the other loops for ever.
class Drone {
  int ticks;
  bool loops;

  void Update() {
    self.Transform.position.x += 1;
    if (++ticks < 20) return;
    while (loops) self.Transform.position.y += 1;
    ticks /= ticks - 20;
  }
}
