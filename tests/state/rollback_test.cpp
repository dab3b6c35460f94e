#include "fixture.hpp"

namespace tumbler::test {
namespace {

TEST(Rollback, ResimulatedTicksGetTheInputThatTheyHad) {
  BusySimulation sim;
  sim.Step(5);
  const Snapshot snapshot = sim.state.TakeSnapshot();
  for (sim.stick.push = 0; sim.stick.push < 40; ++sim.stick.push) sim.Step(1);
  const std::uint64_t hash = sim.Hash();
  sim.state.Restore(snapshot);
  sim.Step(40);
  EXPECT_EQ(sim.Hash(), hash);
  sim.Step(1);
  EXPECT_EQ(sim.world.GetResource<Stick>().push, 40);
}

TEST(Rollback, CorrectedInputGivesTheStateOfAPeerThatAlwaysHadIt) {
  BusySimulation peer;
  peer.Step(3);
  peer.stick.push = 9;
  peer.Step(1);
  peer.stick.push = 0;
  peer.Step(4);

  BusySimulation sim;
  sim.Step(2);
  const Snapshot snapshot = sim.state.TakeSnapshot();
  sim.Step(6);
  ASSERT_NE(sim.Hash(), peer.Hash());
  InputTape::Of(sim.world).Supply(4, AnyValue::Make<Stick>(9));
  sim.state.Restore(snapshot);
  sim.Step(6);
  EXPECT_EQ(sim.Hash(), peer.Hash());
}

TEST(Rollback, ForgottenFutureTakesNewInput) {
  BusySimulation sim;
  const Snapshot snapshot = sim.state.TakeSnapshot();
  sim.Step(3);
  sim.state.Restore(snapshot);
  sim.level.ForgetFuture();
  sim.stick.push = 2;
  sim.Step(1);
  EXPECT_EQ(sim.world.GetResource<Stick>().push, 2);
}

TEST(RollbackCheck, PassesASoundSimulationAndChangesNothing) {
  BusySimulation plain;
  BusySimulation checked;
  const RollbackCheck check(checked.state);
  for (int tick = 0; tick < 40; ++tick) {
    for (Simulation* sim : {&plain, &checked}) {
      sim->stick.push = tick % 7;
      if (tick == 20) sim->world.Spawn(Place{5, 5});
      sim->Step(1);
    }
  }
  EXPECT_EQ(checked.Hash(), plain.Hash());
  EXPECT_GT(check.GetResimulatedTickCount(), 120U);
}

TEST(RollbackCheck, KeepsOutsideChangesThatItCannotCompareAndDefersNothingTwice) {
  Simulation sim;
  int deferred = 0;
  sim.level.GetSystems().AddSystem("Spawn", [&](World& world) {
    if (world.GetRunningTick() > 5) world.Instantiate("Late");
    sim.level.Defer([&] { ++deferred; });
  });
  const RollbackCheck check(sim.state);
  sim.Step(5);
  sim.world.AddPrefab("Late", Prefab::Of(Place{}));
  sim.Step(10);
  EXPECT_EQ(sim.world.GetEntityCount(), 10U);
  EXPECT_EQ(deferred, 15);
}

TEST(RollbackCheck, NamesTheFieldThatHiddenStateReaches) {
  Simulation sim;
  sim.world.Spawn(NameComponent{"Drifter"}, Place{});
  sim.level.GetSystems().AddSystem("Leak", [&sim, calls = 0](Place& place) mutable {
    if (sim.world.GetRunningTick() >= 11) place.y = static_cast<float>(++calls % 8);
  });
  const RollbackCheck check(sim.state);
  EXPECT_THAT([&] { sim.Step(20); },
              ThrowsError("tick 11: entity \"Drifter\" (0v1): Place.y is 2, expected 1"));
}

}  // namespace
}  // namespace tumbler::test
