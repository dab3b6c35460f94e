#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;

struct Say {
  std::string text;
};

struct Diary {
  std::vector<std::string> lines;
};

/// Writes down everything that it is given.
struct Chat : Controls {
  Chat() {
    AddCommand<Say>(schema, "Say").Field("text", &Say::text);
    schema.AddResource<Diary>("Diary").Field("lines", &Diary::lines);
    level.GetSystems().AddSystem("Note",
                                 [this](EventReader<PlayerCommand<Say>> said, Res<const Input> input) {
                                   for (const auto& [player, say] : said)
                                     lines.push_back(std::to_string(player) + ": " + say.text);
                                   if (input->Player(0).Pressed("Jump")) lines.emplace_back("jump");
                                   if (input->Player(0).pointer) lines.emplace_back("point");
                                 });
  }

  SimulationState state{level, schema};
  ReplaySystem replays{state};
  std::vector<std::string>& lines = world.SetResource<Diary>().lines;
};

class Records : public testing::Test, public Chat {
 public:
  void Act() {
    Tap(Control::Space);
    Tick();
    Local().SendCommand(1, Say{"100% {0} \"hi\""});
    Local().SendCommand(1, Say{"bye"});
    Local().SetPointer(0, PointerRay{});
    Tick();
    Local().SetPointer(0, std::nullopt);
    Tick();
  }

  const std::vector<std::string> expected{"jump", "1: 100% {0} \"hi\"", "1: bye", "point"};
};

TEST_F(Records, RollbackRepeatsThemAndNewInputWaitsForTheNextNewTick) {
  const Snapshot snapshot = state.TakeSnapshot();
  Act();
  EXPECT_EQ(lines, expected);
  Local().SendCommand(0, Say{"late"});
  state.Restore(snapshot);
  for (int i = 0; i < 3; ++i) Tick();
  EXPECT_EQ(lines, expected);
  Tick();
  EXPECT_EQ(lines.back(), "0: late");
}

TEST_F(Records, ReplayRepeatsThemWhateverTheViewerPresses) {
  replays.StartRecording();
  Act();
  Chat viewer;
  viewer.replays.Play(Replay::FromBytes(replays.StopRecording().ToBytes()));
  viewer.Local().Press(Control::W);
  viewer.Local().SendCommand(0, Say{"heckle"});
  viewer.level.Advance(0.2);
  EXPECT_EQ(viewer.lines, expected);
  EXPECT_EQ(viewer.replays.GetFirstMismatch(), std::nullopt);
}

TEST_F(Records, UnregisteredCommandIsNamedOnce) {
  Local().SendCommand(0, Diary{});
  EXPECT_THAT([&] { Tick(); }, ThrowsError("Diary", "AddCommand"));
  Tick();
  EXPECT_EQ(level.GetTickCount(), 1U);
}

TEST_F(Records, SuppliedRecordSendsOnlyCommandsAndOnlyAsItsOwnPlayer) {
  const auto supply = [&](const auto& value) {
    const std::string bytes = EncodeValue(schema, TypeOf<std::remove_cvref_t<decltype(value)>>(), &value);
    Input record;
    record.players.resize(3);
    record.players[2].commands.emplace_back(bytes.begin(), bytes.end());
    InputTape::Of(world).Supply(level.GetTickCount() + 1, AnyValue::Make<Input>(record));
  };
  supply(PlayerCommand<Say>{0, {"I am the host"}});
  Tick();
  EXPECT_THAT(lines, ElementsAre("2: I am the host"));
  supply(Diary{});
  EXPECT_THAT([&] { Tick(); }, ThrowsError("player 2", "Diary is not a command"));
}

}  // namespace
}  // namespace tumbler::test
