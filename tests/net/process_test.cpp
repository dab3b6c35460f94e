// The commands themselves, as separate processes in real time.

#include "fixture.hpp"
#include "support/child_process.hpp"

namespace tumbler::test {
namespace {

std::string Tumbler(const std::string& arguments) { return "'" TUMBLER_PROGRAM "' " + arguments; }

class Processes : public testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Modes, Processes, testing::Values("", "--rollback"),
                         [](const auto& mode) { return mode.index == 0 ? "Authority" : "Rollback"; });

TEST_P(Processes, TwoJoinOverABadLinkAndOneSeesTheOtherWalk) {
  ChildProcess server(Tumbler("serve '" + std::string(kFieldScene) +
                              "' --port 0 --threads 1 --record all.replay " + GetParam()));
  const auto port = static_cast<std::uint16_t>(std::stoi(server.ReadAfter(" on 127.0.0.1:")));
  Shim shims[] = {{port, {}, 1}, {port, {}, 2}};
  const std::jthread pumping([&shims, start = std::chrono::steady_clock::now()](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      for (Shim& shim : shims)
        shim.Pump(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
  });
  const auto join = [](const Shim& shim) {
    return " join 127.0.0.1:" + std::to_string(shim.GetPort()) + " --headless --threads 1 --dump end.json";
  };
  ChildProcess walker("'" TUMBLER_WALKER "'" + join(shims[0]));
  EXPECT_EQ(walker.ReadAfter("Joined as "), "player 0.");
  ChildProcess watcher(Tumbler(join(shims[1]) + " --ticks 300"));
  EXPECT_EQ(watcher.Wait(), 0) << watcher.GetOutput();
  EXPECT_EQ(server.Stop(), 0) << server.GetOutput();
  walker.Stop();
  EXPECT_THAT(server.GetOutput() + walker.GetOutput() + watcher.GetOutput(),
              testing::Not(HasSubstr("Desync")));

  Game played;
  played.GetReplays().Play(Replay::Load(server.folder / "all.replay"));
  EXPECT_FALSE(played.GetReplays().Verify().has_value());
  const auto findWalker = [](Game& game) {
    for (const auto [entity, pose, joined] :
         game.GetWorld().GetEntitiesWith<Transform, JoinedPlayerComponent>().each()) {
      if (joined.player == 0) return pose.position;
    }
    return glm::vec3(NAN);
  };
  EXPECT_GT(findWalker(played).x, 2);
  for (const ChildProcess* client : {&walker, &watcher}) {
    Game seen;
    seen.LoadScene(client->folder / "end.json");
    EXPECT_LT(glm::distance(findWalker(seen), findWalker(played)), 0.01f);
  }
}

TEST(Commands, JoinSaysWhatDiffersAndServeThatThePortIsTaken) {
  ChildProcess server(Tumbler("serve '" + std::string(kFieldScene) + "' --port 0"));
  const std::string port = server.ReadAfter(" on 127.0.0.1:");
  ChildProcess client(Tumbler("join 127.0.0.1:" + port + " --headless --game ."));
  EXPECT_EQ(client.Wait(), 1);
  EXPECT_THAT(client.GetOutput(),
              testing::StartsWith("127.0.0.1:" + port + ": the client lacks the file \"walker.as\""));
  ChildProcess second(Tumbler("serve '" + std::string(kFieldScene) + "' --port " + port));
  EXPECT_EQ(second.Wait(), 1);
  EXPECT_THAT(second.GetOutput(), HasSubstr("cannot listen on 127.0.0.1:" + port));
}

}  // namespace
}  // namespace tumbler::test
