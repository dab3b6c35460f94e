#include <chrono>
#include <csignal>
#include <nlohmann/json.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

int CountIn(const std::string& dump) {
  return Json::parse(dump).at("entities").at(0).at("components").at("Counter").at("count").get<int>();
}

void PressCtrlCAtTickSix(Game& game) {
  game.GetSystems().AddSystem("Interrupt", [](const Counter& counter) {
    if (counter.count == 6) std::raise(SIGINT);
  });
}

TEST_F(CliTest, RunPrintsWhatItSimulated) {
  const Outcome outcome =
      RunScene({"--ticks", "120", "--threads", "3"}, [](Game& game) { game.SetThreadCount(1); });
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("120 ticks (2.00 s)"));
  EXPECT_THAT(outcome.out, HasSubstr("3 threads: 1 entity"));
  EXPECT_EQ(outcome.err, "");
}

TEST_F(CliTest, TickCountIsExactAtAnyFrameRate) {
  for (const char* fps : {"0", "1", "7", "30", "59.94", "144", "10000"}) {
    for (const int ticks : {0, 1, 61}) {
      const Outcome outcome = RunScene({"--ticks", std::to_string(ticks), "--fps", fps, "--dump", "-"});
      EXPECT_EQ(CountIn(outcome.out), ticks) << fps;
    }
  }
}

TEST_F(CliTest, FrameSystemsRunAtTheEmulatedRate) {
  for (const int fps : {30, 144}) {
    int frames = 0;
    RunScene({"--ticks", "60", "--fps", std::to_string(fps)},
             [&](Game& game) { game.GetFrameSystems().AddSystem("Draw", [&] { ++frames; }); });
    EXPECT_EQ(frames, fps);
  }
}

TEST_F(CliTest, RunOfADumpCarriesOnWhereItStopped) {
  ASSERT_EQ(RunScene({"--ticks", "20", "--dump", "half.json"}).status, 0);
  EXPECT_EQ(Call({"run", "half.json", "--headless", "--ticks", "30", "--dump", "-"}).out,
            RunScene({"--ticks", "50", "--dump", "-"}).out);
}

TEST_F(CliTest, WithNoDisplayARunWithAnEndGoesHeadlessAndAnyOtherSaysWhatToAdd) {
  const Outcome outcome = Call({"run", "scene.json", "--ticks", "2", "--dump", "-"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("no display"));
  EXPECT_EQ(CountIn(outcome.out), 2);

  const Outcome endless = Call({"run", "scene.json"});
  EXPECT_EQ(endless.status, 1);
  EXPECT_THAT(endless.err, HasSubstr("--screenshot"));
}

TEST_F(CliTest, WithNoVulkanDeviceItSaysWhatToInstallAndStillSimulatesHeadless) {
  const Outcome outcome = RunScene({"--ticks", "2", "--screenshot", "out.png"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("mesa-vulkan-drivers"));
  EXPECT_FALSE(std::filesystem::exists("out.png"));
  EXPECT_EQ(CountIn(RunScene({"--ticks", "2", "--dump", "-"}).out), 2);
}

TEST_F(CliTest, SizeMustBeTwoSidesInRange) {
  for (const char* size : {"640", "0x480", "640x", "-1x5", "640x480x3", "9000x10", "1.5x2"}) {
    const Outcome outcome = RunScene({"--ticks", "1", "--size", size});
    EXPECT_EQ(outcome.status, 2) << size;
    EXPECT_THAT(outcome.err, HasSubstr("--size must be like 1280x720"));
  }
}

TEST_F(CliTest, RealTimeRunKeepsPaceAndDumpsAfterCtrlC) {
  const auto start = std::chrono::steady_clock::now();
  const Outcome outcome = RunScene({"--dump", "-"}, PressCtrlCAtTickSix);
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(99));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_GE(CountIn(outcome.out), 6);
}

TEST_F(CliTest, CountedRunCutShortDumpsButFails) {
  const Outcome outcome = RunScene({"--ticks", "100", "--dump", "-"}, PressCtrlCAtTickSix);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("stopped after 6 of 100 ticks"));
  EXPECT_EQ(CountIn(outcome.out), 6);
}

TEST_F(CliTest, UnwritableDumpIsReportedBeforeAnyTick) {
  int ticks = 0;
  const Outcome outcome = RunScene({"--ticks", "5", "--dump", "none/out.json"}, [&](Game& game) {
    game.GetSystems().AddSystem("Watch", [&] { ++ticks; });
  });
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("none/out.json: cannot write"));
  EXPECT_EQ(ticks, 0);
}

TEST_F(CliTest, ProfilePrintsATableAndWritesASpanForEachRun) {
  const Outcome outcome = RunScene({"--ticks", "4", "--profile"});
  EXPECT_THAT(outcome.out, testing::ContainsRegex("\nCount +4 "));
  const Json trace = Json::parse(folder.Read("tumbler-trace.json"));
  int spans = 0;
  for (const Json& event : trace.at("traceEvents")) spans += event.at("name") == "Count" ? 1 : 0;
  EXPECT_EQ(spans, 4);
}

TEST_F(CliTest, DumpToStdoutMovesReportsToStderr) {
  const Outcome outcome = RunScene({"--ticks", "4", "--trace", "t.json", "--dump", "-"});
  EXPECT_EQ(CountIn(outcome.out), 4);
  EXPECT_THAT(outcome.err, HasSubstr("Mean ms"));
  EXPECT_TRUE(Json::parse(folder.Read("t.json")).contains("traceEvents"));
}

}  // namespace
}  // namespace tumbler::test
