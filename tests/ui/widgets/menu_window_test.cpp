// Widgets as the command line draws them, and in a real window under the X server's keyboard and mouse.

#include <SDL3/SDL.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>

#include <tumbler/appearance/accessibility.hpp>
#include <tumbler/cli.hpp>
#include <tumbler/render.hpp>
#include <tumbler/ui/ui_system.hpp>

#include "support/images.hpp"
#include "support/shell.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {
namespace {

using testing::HasSubstr;

class ThroughMain : public testing::Test {
 public:
  /// An xdotool command, or a function that gives one, and what must come of it.
  struct Step {
    std::function<std::string()> command;
    std::function<bool()> isDone;
  };

  ThroughMain() {
    setenv("TUMBLER_USER_DIR", (folder / "user").c_str(), 1);
    setenv("LC_ALL", "C", 1);
  }

  /// Returns what was printed to stderr.
  std::string Run(const std::string& scene, std::vector<std::string> words) {
    words.insert(words.begin(), {"tumbler", "run", folder.Write("game/widgets.json", scene).string()});
    std::vector<char*> argv(words.size());
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    const auto attach = [this](Game& running, RenderSystem& /*render*/) {
      game = &running;
      running.GetSystems().AddSystem(
          "Count", [this](Res<const Input> input) { shots += input->Player(0).Pressed("Fire") ? 1 : 0; });
      running.GetFrameSystems().In(Phase::Late).AddSystem("Drive", [this] { Drive(); });
    };
    testing::internal::CaptureStderr();
    EXPECT_EQ(Main(static_cast<int>(argv.size()), argv.data(), {}, attach), 0);
    return testing::internal::GetCapturedStderr();
  }

  Image Draw(const std::string& scene) {
    EXPECT_THAT(Run(scene, {"--headless", "--ticks", "2", "--size", "96x72", "--screenshot",
                            (folder / "a.png").string()}),
                testing::IsEmpty());
    return DecodeImage(folder.Read("a.png"));
  }

  void Then(const std::string& command, std::function<bool()> isDone) {
    steps.push_back({[command] { return command; }, std::move(isDone)});
  }
  void Click(const std::string& text, std::function<bool()> isDone) {
    const auto aim = [this, text] {
      const DrawList::Rect rect = Find(text).value().rect;
      const glm::ivec2 middle = 0.5f * (rect.min + rect.max);
      return "mousemove --window %1 " + std::to_string(middle.x) + " " + std::to_string(middle.y) +
             " click --window 0 1";
    };
    steps.push_back({aim, std::move(isDone)});
  }
  [[nodiscard]] std::optional<ShownWidget> Find(std::string_view text) const {
    for (const ShownWidget& widget :
         static_cast<UISystem*>(game->GetFrameSystems().GetSystem("UISystem"))->GetShown()) {
      if (widget.text == text) return widget;
    }
    return std::nullopt;
  }
  std::function<bool()> Shows(const std::string& text) {
    return [this, text] { return Find(text).has_value(); };
  }

  TempFolder folder;
  Game* game = nullptr;
  std::vector<Step> steps;
  int shots = 0;

 private:
  /// The last step must quit. Once one has failed, so does the run.
  void Drive() {
    if (steps.empty()) return;
    if (steps[0].command) {
      const std::string line = "xdotool search --name widgets.json " + std::exchange(steps[0].command, {})();
      EXPECT_EQ(RunInShell(line), 0) << line;
      m_last = line;
      m_deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    } else if (steps[0].isDone()) {
      steps.erase(steps.begin());
    } else if (std::chrono::steady_clock::now() > m_deadline) {
      ADD_FAILURE() << "nothing came of: " << m_last;
      throw Error("the test gave up");
    }
  }

  std::string m_last;
  std::chrono::steady_clock::time_point m_deadline;
};

glm::ivec4 At(const Image& picture, std::size_t x, std::size_t y) {
  return GetTexel(picture, y * picture.width + x);
}

/// At 96 by 72, with a unit to a pixel, on blue.
std::string MakePoster(const std::string& children, const std::string& more = "") {
  return "{" + more +
         R"("entities": [{"components": {"UIScreen": {"height": 72}, "UIWidget": {"anchor": "Stretch"},
    "UIPanel": {"color": [0, 0, 1, 1]}}, "children": [)" +
         children + "]}]}";
}

TEST_F(ThroughMain, PanelsBarsImagesAndClippedListsAreDrawnAndNoFileOfThePlayersIsTouched) {
  const auto frame = [](std::uint32_t x, std::uint32_t y) {
    return x % 7 == 0 || y % 7 == 0 ? glm::ivec4(200, 100, 50, 255) : glm::ivec4(0);
  };
  folder.Write("game/frame.png", EncodePng(Paint(8, 8, frame)));
  folder.Write("user/game/settings.json", "broken");
  const Image picture = Draw(MakePoster(R"(
    {"components": {"UIWidget": {"size": [20, 20]}, "UIButton": {"color": [1, 0, 0, 1], "cornerRadius": 10}}},
    {"components": {"UIWidget": {"anchor": "TopRight", "size": [40, 10]}, "UIBar": {"value": 0.25, "color": [0, 1, 0, 1], "trackColor": [0, 0, 0, 1]}}},
    {"components": {"UIWidget": {"anchor": "BottomRight", "size": [40, 30]},
                    "UIImage": {"texture": "frame.png", "border": [1, 1, 1, 1], "borderScale": 3, "isPixelated": true}}},
    {"components": {"UIWidget": {"offset": [0, 30], "size": [20, 10], "scrolls": true}},
     "children": [{"components": {"UIWidget": {"size": [10, 30]}, "UIPanel": {"color": [1, 1, 1, 1]}}}]})"));
  const glm::ivec4 blue(0, 0, 255, 255);
  EXPECT_EQ(At(picture, 10, 10), glm::ivec4(255, 0, 0, 255));
  EXPECT_EQ(At(picture, 1, 1), blue);
  EXPECT_EQ(At(picture, 65, 5), glm::ivec4(0, 255, 0, 255));
  EXPECT_EQ(At(picture, 66, 5), glm::ivec4(0, 0, 0, 255));
  EXPECT_EQ(At(picture, 58, 60), glm::ivec4(200, 100, 50, 255));
  EXPECT_EQ(At(picture, 59, 60), blue);
  EXPECT_EQ(At(picture, 5, 39), glm::ivec4(255));
  EXPECT_EQ(At(picture, 5, 40), blue);
}

TEST_F(ThroughMain, AchromatopsiaGreysEveryPixel) {
  const Image picture = Draw(R"({"resources": {"AccessibilitySettings": {"colorFilter": "Achromatopsia"}},
    "materials": {"red": {"albedo": [1, 0, 0, 1], "unlit": true}},
    "entities": [{"components": {"MeshRenderer": {"mesh": "cube", "material": "red"}}},
                 {"components": {"UIWidget": {"size": [100, 100]}, "UIPanel": {"color": [0, 1, 0, 1]}}}]})");
  for (std::size_t i = 0; i < std::size_t{96} * 72; ++i) {
    const glm::ivec4 pixel = GetTexel(picture, i);
    ASSERT_TRUE(pixel.r == pixel.g && pixel.g == pixel.b) << i;
  }
  EXPECT_NEAR(At(picture, 2, 2).r, 220, 1);
}

TEST_F(ThroughMain, SpeechIsSubtitled) {
  const Image picture = Draw(MakePoster(
      "", R"("rules": {"Say": {"trigger": {"Timer": {}}, "actions": [{"Speak": "Hello there"}]}},)"));
  EXPECT_NE(At(picture, 48, 66), At(picture, 48, 10));
}

TEST_F(ThroughMain, TheWindowsMenuSavesLoadsAndRemembersSettingsForTheNextRun) {
  const std::string scene = R"({"include": ")" TUMBLER_SOURCE_DIR R"(/examples/arena/pause_menu.json",
    "resources": {"Languages": {"table": ")" TUMBLER_SOURCE_DIR R"(/examples/arena/lang/en.json"}},
    "input": {"actions": [{"name": "Fire", "bindings": [{"control": "MouseLeft"}]}]},
    "rules": {"Buy": {"trigger": {"Signal": "buy"}, "actions": [{"Add": "bought"}]}},
    "entities": [{"components": {"UIWidget": {"anchor": "BottomRight", "size": [200, 100]}, "UIButton": {"signal": "buy"},
                                 "UILabel": {"text": "Bought {0}", "fields": ["Variables.values.bought"]}}}]})";
  Then("windowfocus --sync %1", Shows("Bought 0"));
  Click("Bought 0", Shows("Bought 1"));
  Then("windowsize %1 400 300", [&] { return Find("Bought 1")->rect.max == glm::vec2(400, 300); });
  Then("key --window 0 Escape", Shows("Paused"));
  Click("Load", Shows("Nothing has been saved yet"));
  Click("Save", Shows("Saved"));
  Click("Resume", [&] { return !game->IsPaused(); });
  Click("Bought 1", Shows("Bought 2"));
  Then("key --window 0 Escape Down Down Return", [&] { return Find("Bought 1") && !game->IsPaused(); });
  Then("mousemove --window %1 5 5 click --window 0 1", [&] { return shots != 0; });
  Then("key --window 0 Escape Down Down Down Return Return k", Shows("K"));
  Then("key --window 0 Escape Down Return Right Escape Down Left", Shows("Reprendre"));
  Click("Quitter", [] { return true; });
  Run(scene, {"--size", "320x240"});
  EXPECT_EQ(shots, 1);
  EXPECT_THAT(folder.Read("user/game/settings.json"),
              HasSubstr("\"AccessibilitySettings.textScale\": \"1.25\""));

  steps.clear();
  Then("windowfocus --sync %1", Shows("Bought 0"));
  Then("key --window 0 k", [&] { return shots == 2; });
  Then("key --window 0 Escape", [&] {
    return Find("Reprendre") && game->GetWorld().GetResource<AccessibilitySettings>().textScale == 1.25f;
  });
  Click("Quitter", [] { return true; });
  Run(scene, {"--size", "320x240"});

  setenv("LC_ALL", "es_MX.UTF-8", 1);
  folder.Write("user/game/settings.json", "{\n\"resources\": 1}");
  steps.clear();
  Then("windowfocus --sync %1 key --window 0 Escape", Shows("Continuar"));
  Click("Salir", [] { return true; });
  EXPECT_THAT(Run(scene, {"--size", "320x240"}), HasSubstr("settings.json:2:"));
}

TEST_F(ThroughMain, AMenuFreesTheCapturedMouseAndGivesItBack) {
  const auto isCaptured = [] { return SDL_GetWindowRelativeMouseMode(SDL_GetKeyboardFocus()); };
  Then("windowfocus --sync %1", [] { return SDL_GetKeyboardFocus() != nullptr; });
  Then("mousemove --window %1 5 5 click --window 0 1", isCaptured);
  Then("key --window 0 m", [&] { return Find("Resume") && !isCaptured(); });
  Click("Resume", isCaptured);
  Then("key --window 0 m", Shows("Quit"));
  Click("Quit", [] { return true; });
  Run(R"({"input": {"actions": [{"name": "Look", "type": "Axis1D", "bindings": [{"control": "MouseX"}]}]}, "entities": [
    {"components": {"Camera": {"isActive": true}}},
    {"components": {"UIMenu": {"openedBy": ["M"]}, "UIWidget": {"layout": "Row", "anchor": "Center"}}, "children": [
      {"components": {"UIButton": {"closes": true}, "UILabel": {"text": "Resume", "size": 80}}},
      {"components": {"UIButton": {"task": "Quit"}, "UILabel": {"text": "Quit", "size": 80}}}]}]})",
      {"--size", "160x120"});
  EXPECT_FALSE(std::filesystem::exists(folder / "user"));
}

}  // namespace
}  // namespace tumbler::test
