#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <tumbler/cli.hpp>

#include <string>
#include <vector>

#include "support/temp_folder.hpp"

namespace tumbler::test {

/// A user's own component, which the fixture's own system raises by one each tick.
struct Counter {
  int count = 0;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Calls Main as a user's program would, in a folder of its own that holds "scene.json".
class CliTest : public testing::Test {
 public:
  CliTest() {
    // As on a server. What needs a GPU or a display is tested in tests/render.
    setenv("SDL_VIDEO_DRIVER", "dummy", 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    for (const char* name : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) setenv(name, "none.json", 1);
    std::filesystem::current_path(folder.GetPath());
    folder.Write("scene.json",
                 R"({"version": 1, "entities": [{"name": "A", "components": {"Counter": {}}}]})");
  }
  ~CliTest() override { std::filesystem::current_path(m_previous); }

  static Outcome Call(std::vector<std::string> arguments, const std::function<void(Game&)>& moreSetup = {}) {
    arguments.insert(arguments.begin(), "bin/mygame");
    std::vector<char*> argv;
    argv.reserve(arguments.size());
    for (std::string& argument : arguments) argv.push_back(argument.data());
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const int status = Main(static_cast<int>(argv.size()), argv.data(), [&](Game& game) {
      game.GetSchema().AddComponent<Counter>("Counter").Field("count", &Counter::count);
      game.GetSystems().AddParallelSystem("Count", [](Counter& counter) { ++counter.count; });
      if (moreSetup) moreSetup(game);
    });
    return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
  }

  static Outcome RunScene(std::vector<std::string> options,
                          const std::function<void(Game&)>& moreSetup = {}) {
    options.insert(options.begin(), {"run", "scene.json", "--headless"});
    return Call(std::move(options), moreSetup);
  }

  TempFolder folder;

 private:
  std::filesystem::path m_previous = std::filesystem::current_path();
};

}  // namespace tumbler::test
