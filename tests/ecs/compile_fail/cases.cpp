// Mistakes that must each give exactly one error, which contains the words after "says:".
// The file compiles when no case is chosen.

#include <tumbler/ecs.hpp>

using namespace tumbler;

struct Position {
  float x;
};
struct Velocity {
  float x;
};
using Prop = Archetype<Position>;

void Misuse([[maybe_unused]] World& world, [[maybe_unused]] SystemManager& systems) {
#if defined(CallbackInWrongOrder)  // says: the view's components in the view's order
  world.GetEntitiesWith<Position, Velocity>().each([](Velocity&, Position&) {});
#elif defined(CallbackWritesConst)          // says: const T& for const T
  world.GetEntitiesWith<const Position>().each([](Position&) {});
#elif defined(ObserverWithoutWorld)         // says: takes (World&, EntityID)
  world.OnAdd<Position>([](EntityID) {});
#elif defined(PatchOfAnotherType)           // says: needs a function that takes T&
  world.Patch<Position>(EntityID(), [](Velocity&) {});
#elif defined(SpawnRepeatsAType)            // says: two components of one type
  world.Spawn(Position{}, Position{});
#elif defined(ComponentFromWrongArguments)  // says: cannot be made from these arguments
  world.AddComponent<Position>(EntityID(), "text", 2);
#elif defined(SystemWithAuto)               // says: not auto
  systems.AddSystem("", [](auto&) {});
#elif defined(SystemTakesACopy)             // says: a component as T&
  systems.AddSystem("", [](Position) {});
#elif defined(SystemTakesBareFloat)         // says: the step as DeltaTime
  systems.AddSystem("", [](Position&, float) {});
#elif defined(SystemRepeatsAComponent)      // says: each component once
  systems.AddSystem("", [](Position&, const Position&) {});
#elif defined(ParallelWritesResource)       // says: race on Res<T>
  systems.AddParallelSystem("", [](Position&, Res<Velocity>) {});
#elif defined(ParallelWritesThroughLookup)  // says: race on Lookup<T>
  systems.AddParallelSystem("", [](Position&, Lookup<Velocity>) {});
#elif defined(ParallelLooksUpWhatItWrites)  // says: its own Lookup
  systems.AddParallelSystem("", [](Position*, Lookup<const Position>) {});
#elif defined(ParallelIsMutable)            // says: captures of a mutable function
  systems.AddParallelSystem("", [count = 0](Position&) mutable { ++count; });
#elif defined(ParallelTakesWorld)           // says: cannot take the World
  systems.AddParallelSystem("", [](World&) {});
#elif defined(RegistryLacksType)            // says: not in the world's list
  Registry<Position>().AddComponent<Velocity>(EntityID());
#elif defined(RegistryViewLacksType)        // says: not in the world's list
  Registry<Position>().GetEntitiesWith<const Velocity>().each([](const Velocity&) {});
#elif defined(ArchetypeNotListed)           // says: not in the ArchetypeWorld's list
  ArchetypeWorld<Prop>().Add<Prop::With<Velocity>>();
#elif defined(ArchetypeLacksType)           // says: not in the entity's archetype
  ArchetypeWorld<Prop>().Add<Prop>().Get<Velocity>();
#elif defined(RunWithWrongCallback)         // says: takes the entity
  ArchetypeWorld<Prop>().Run([](Position&) {});
#endif
}
