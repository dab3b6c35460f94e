// The whole tumbler command line, with one component and two systems added:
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

struct TollPaid {
  EntityID vehicle;
  EntityID booth;
  int fee = 0;
  std::int64_t takings = 0;
};

const char* NameOf(const Lookup<const NameComponent>& names, EntityID entity) {
  const NameComponent* label = names.TryGet(entity);
  return label != nullptr ? label->name.c_str() : "(unnamed)";
}

void CollectTolls(EventReader<TriggerEvent> crossings, Lookup<Toll> tolls, EventWriter<TollPaid> payments) {
  for (const TriggerEvent& crossing : crossings) {
    Toll* toll = tolls.TryGet(crossing.trigger);
    if (toll == nullptr || crossing.type != TriggerEvent::Type::Enter) continue;
    toll->takings += toll->fee;
    payments.Send({crossing.entity, crossing.trigger, toll->fee, toll->takings});
  }
}

void PrintPayments(EventReader<TollPaid> payments, Lookup<const NameComponent> names) {
  for (const TollPaid& paid : payments) {
    std::printf("%s pays %d at %s, which has taken %lld\n", NameOf(names, paid.vehicle), paid.fee,
                NameOf(names, paid.booth), static_cast<long long>(paid.takings));
  }
}

}  // namespace

int main(int argc, char** argv) {
  return Main(argc, argv, [](Game& game) {
    game.GetSchema().AddComponent<Toll>("Toll").Field("fee", &Toll::fee).Field("takings", &Toll::takings);
    // Triggers report in the Late phase, so a system added there sees a crossing in the same tick.
    game.GetSystems().In(Phase::Late).AddSystem("CollectTolls", CollectTolls);
    // A frame system gets each event once, however often its tick is simulated. Try --check-rollback.
    game.GetFrameSystems().AddSystem("PrintPayments", PrintPayments);
  });
}
