#include "fixture.hpp"

#include "ecs/invariants.hpp"

namespace tumbler::test {

void DescribeBag(Schema& schema) {
  schema.AddComponent<Bag>("Bag")
      .Field("label", &Bag::label)
      .Field("size", &Bag::size)
      .Field("owner", &Bag::owner)
      .Field("pockets", &Bag::pockets)
      .Field("route", &Bag::route)
      .Field("weight", &Bag::weight)
      .Field("contents", &Bag::contents)
      .Field("inner", &Bag::inner)
      .Field("picture", &Bag::picture)
      .Asset();
}

Simulation::Simulation() {
  schema.AddComponent<Place>("Place").Field("x", &Place::x).Field("y", &Place::y);
  schema.AddComponent<Life>("Life")
      .Field("isShielded", &Life::isShielded)
      .Field("ticks", &Life::ticks)
      .TransientField("glow", &Life::glow);
  schema.AddComponent<Marked>("Marked");
  schema.AddEnum<Bag::Size>("BagSize", {{"Tiny", Bag::Size::Tiny}, {"Large", Bag::Size::Large}});
  DescribeBag(schema);
  schema.MarkTransient<Trail>();
  schema.AddResource<Score>("Score").Field("points", &Score::points);
  schema.AddResource<Stick>("Stick").Field("push", &Stick::push);
  schema.AddEvent<Hit>("Hit").Field("damage", &Hit::damage);
}

void Simulation::AddBusySystems() {
  world.SetResource<Score>();
  world.SetResource<Stick>();
  SystemManager& systems = level.GetSystems();
  systems.In(Phase::Input).AddSystem("Poll", [this](World& from) {
    auto& record = from.GetResource<Stick>();
    InputTape::Of(from).Take(from, record, [&] { record = stick; });
  });
  // It runs before the sender, so events are always pending between ticks.
  systems.AddSystem("Tally", [](EventReader<Hit> hits, Changes<Marked> marks, Res<Score> score) {
    for (const Hit& hit : hits) score->points = score->points * 31 + static_cast<std::uint64_t>(hit.damage);
    for (const Change& change : marks) score->points = score->points * 7 + change.entity.GetSlot();
  });
  systems.AddSystem("Breed", [](Res<const Score> score, Commands& later) {
    for (int i = 0; i < 40; ++i) later.Spawn(Place{}, Life{.ticks = static_cast<int>(score->points % 9) + i});
  });
  systems.AddParallelSystem("Move", [](Place& place, Res<const Stick> input) {
    place.x = place.x * 0.9f + static_cast<float>(input->push);
  });
  systems.AddParallelSystem(
      "Age", [](EntityID entity, Life& life, const Place& place, EventWriter<Hit> hits, Commands& later) {
        if (life.ticks == 20) later.SetComponent<Marked>(entity);
        if (life.ticks == 30)
          later.Spawn(Life{.ticks = 5}, place, Bag{.label = "a label too long to lie inline"}, Trail{});
        if (--life.ticks > 0) return;
        hits.Send({static_cast<int>(entity.GetSlot()) + static_cast<int>(place.x)});
        later.DestroyEntity(entity);
      });
}

void Simulation::Step(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) level.Tick();
}

std::vector<EntityID> Simulation::ListEntities() const {
  std::vector<EntityID> entities;
  for (const EntityID entity : world.GetEntitiesWith<>()) entities.push_back(entity);
  return entities;
}

std::string Simulation::FindFault() const { return test::FindFault(StoreOf(world)); }

Bag MakeFullBag(EntityID owner) {
  return {.label = std::string("Zoë's \0 bag", 12),
          .size = Bag::Size::Large,
          .owner = owner,
          .pockets = {1, 2, 65535},
          .route = {{1, -0.0f}, {3, 4}},
          .weight = 0.1,
          .contents = {{"", {}}, {"coins", {-5, 6}}},
          .inner = {Bag{.label = "purse", .inner = {Bag{}}}},
          .picture = "cube"};
}

}  // namespace tumbler::test
