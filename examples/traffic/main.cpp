// The whole tumbler command line, with one component and one system added:
//
//   traffic run examples/traffic/tolls.json --headless --ticks 600

#include <cstdint>
#include <cstdio>

#include <tumbler/cli.hpp>
#include <tumbler/game.hpp>

using namespace tumbler;

namespace {

/// Charges whatever enters this entity's trigger.
struct Toll {
  int fee = 1;
  std::int64_t takings = 0;
};

const char* NameOf(const Lookup<const NameComponent>& names, EntityID entity) {
  const NameComponent* label = names.TryGet(entity);
  return label != nullptr ? label->name.c_str() : "(unnamed)";
}

void CollectTolls(EventReader<TriggerEvent> crossings, Lookup<Toll> tolls,
                  Lookup<const NameComponent> names) {
  for (const TriggerEvent& crossing : crossings) {
    Toll* toll = tolls.TryGet(crossing.trigger);
    if (toll == nullptr || crossing.type != TriggerEvent::Type::Enter) continue;
    toll->takings += toll->fee;
    std::printf("%s pays %d at %s, which has taken %lld\n", NameOf(names, crossing.entity), toll->fee,
                NameOf(names, crossing.trigger), static_cast<long long>(toll->takings));
  }
}

}  // namespace

int main(int argc, char** argv) {
  return Main(argc, argv, [](Game& game) {
    game.GetSchema().AddComponent<Toll>("Toll").Field("fee", &Toll::fee).Field("takings", &Toll::takings);
    // Triggers report in the Late phase, so a system added there sees a crossing in the same tick.
    game.GetSystems().In(Phase::Late).AddSystem("CollectTolls", CollectTolls);
  });
}
