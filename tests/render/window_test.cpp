// The command line in a real window, worked through the X server as a keyboard and mouse would.

#include <SDL3/SDL.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <deque>

#include <tumbler/cli.hpp>
#include <tumbler/render.hpp>

#include "support/images.hpp"
#include "support/shell.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {
namespace {

using testing::HasSubstr;

constexpr const char* kTwoPlayers = R"({
  "input": {
    "actions": [
      {"name": "Move", "type": "Axis2D", "bindings": [{"up": "W", "right": "D"}, {"right": "PadLeftX", "up": "PadLeftY"}]},
      {"name": "Fire", "bindings": [{"control": "MouseLeft"}, {"control": "PadWest"}]}],
    "players": [{"gamepad": -1}, {"keyboard": false}]},
  "entities": [
    {"components": {"Camera": {"isActive": true, "viewport": [0, 0, 0.5, 1], "pointerPlayer": 0}}},
    {"components": {"Camera": {"isActive": true, "viewport": [0.5, 0, 0.5, 1]}}}]})";

constexpr const char* kMouseLook = R"({
  "input": {"actions": [{"name": "Look", "type": "Axis2D", "bindings": [{"right": "MouseX", "up": "MouseY"}]}]},
  "entities": [{"components": {"Camera": {"isActive": true}}}]})";

std::string MakeCubeScene(const std::string& material) {
  return "{\"materials\": {\"m\":\n" + material +
         R"(}, "entities": [{"components": {"MeshRenderer": {"mesh": "cube", "material": "m"}}}]})";
}

class InAWindow : public testing::Test {
 public:
  InAWindow() { setenv("SDL_VIDEO_X11_SCALING_FACTOR", "2", 1); }

  static SDL_Window* GetWindow() {
    SDL_Window** windows = SDL_GetWindows(nullptr);
    SDL_Window* window = windows[0];
    SDL_free(static_cast<void*>(windows));
    return window;
  }

  /// "%" stands for the window.
  static void Send(std::string command) {
    const auto id =
        SDL_GetNumberProperty(SDL_GetWindowProperties(GetWindow()), SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
    if (const std::size_t at = command.find('%'); at != std::string::npos)
      command.replace(at, 1, std::to_string(id));
    EXPECT_EQ(RunInShell(command.insert(0, "xdotool ")), 0) << command;
  }

  /// Does one thing, and lets frames pass until another holds.
  void Then(std::string name, std::function<void()> act, std::function<bool()> isDone) {
    m_steps.push_back({std::move(name), std::move(act), std::move(isDone)});
  }
  void Then(const std::string& command, std::function<bool()> isDone) {
    Then(command, [command] { Send(command); }, std::move(isDone));
  }

  /// Takes the steps in a window that has the focus, and closes it. Returns what was printed to stderr.
  std::string Play(const std::string& scene, std::vector<std::string> options = {}) {
    m_steps.push_front(
        {"focus", [] { Send("windowfocus %"); }, [] { return SDL_GetKeyboardFocus() != nullptr; }});
    options.insert(options.begin(),
                   {"tumbler", "run", folder.Write("scene.json", scene).string(), "--size", "160x120"});
    std::vector<char*> argv;
    argv.reserve(options.size());
    for (std::string& option : options) argv.push_back(option.data());
    testing::internal::CaptureStderr();
    const int status =
        Main(static_cast<int>(argv.size()), argv.data(), {}, [this](Game& given, RenderSystem& system) {
          game = &given;
          render = &system;
          given.GetFrameSystems().In(Phase::Late).AddSystem("Step", [this] { Step(); });
        });
    std::string printed = testing::internal::GetCapturedStderr();
    EXPECT_EQ(status, 0) << printed;
    return printed;
  }

  [[nodiscard]] const PlayerInput& Player(int player) const {
    return game->GetWorld().GetResource<Input>().Player(player);
  }
  [[nodiscard]] glm::ivec4 ReadMiddle() const {
    const Image picture = render->GetEngine().ReadPixels();
    return GetTexel(picture, picture.height / 2 * std::size_t{picture.width} + picture.width / 2);
  }

  TempFolder folder;
  Game* game = nullptr;
  RenderSystem* render = nullptr;

 private:
  using Clock = std::chrono::steady_clock;

  struct Action {
    std::string name;
    std::function<void()> act;
    std::function<bool()> isDone;
  };

  void Step() {
    if (m_steps.empty()) {
      SDL_Event close{.window = {.type = SDL_EVENT_WINDOW_CLOSE_REQUESTED}};
      SDL_PushEvent(&close);
    } else if (m_steps[0].act) {
      std::exchange(m_steps[0].act, {})();
      m_deadline = Clock::now() + std::chrono::seconds(60);
    } else if (m_steps[0].isDone()) {
      m_steps.pop_front();
    } else if (Clock::now() > m_deadline) {
      ADD_FAILURE() << "nothing came of: " << m_steps[0].name;
      m_steps.clear();
    }
  }

  std::deque<Action> m_steps;
  Clock::time_point m_deadline;
};

TEST_F(InAWindow, KeysMouseAndGamepadReachTheirOwnPlayers) {
  Then("keydown w keydown d",
       [&] { return glm::distance(Player(0).Axis2D("Move"), glm::vec2(0.7071f)) < 0.001f; });
  Then("keyup d", [&] {
    return Player(0).Axis2D("Move") == glm::vec2(0, 1) && Player(1).Axis2D("Move") == glm::vec2(0);
  });
  Then("mousemove --window % 40 10 mousedown 1",
       [&] { return Player(0).Held("Fire") && Player(0).pointer && Player(0).pointer->direction.y > 0.4f; });
  Then("mouseup 1 mousemove --window % 120 10",
       [&] { return !Player(0).Held("Fire") && !Player(0).pointer; });

  SDL_Joystick* pad = nullptr;
  const auto plugIn = [&] {
    SDL_VirtualJoystickDesc shape;
    SDL_INIT_INTERFACE(&shape);
    shape.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    shape.naxes = SDL_GAMEPAD_AXIS_COUNT;
    shape.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    pad = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&shape));
  };
  const auto push = [&] {
    SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_WEST, true);
  };
  Then("plugging in", plugIn, [&] { return SDL_GetGamepadFromID(SDL_GetJoystickID(pad)) != nullptr; });
  Then("pushing", push, [&] {
    return Player(1).Axis2D("Move") == glm::vec2(0, 1) && Player(1).Held("Fire") && !Player(0).Held("Fire");
  });
  Then(
      "unplugging", [&] { SDL_DetachVirtualJoystick(SDL_GetJoystickID(pad)); },
      [&] { return !Player(1).Held("Fire"); });

  const auto lookAway = [] { Send("windowfocus $(xdotool search --maxdepth 0 --name '')"); };
  Then("losing the focus with W down", lookAway, [&] { return Player(0).Axis2D("Move") == glm::vec2(0); });
  Then("keyup w", [] { return true; });
  Play(kTwoPlayers);
}

TEST_F(InAWindow, ClickCapturesTheMouseForLookingAndEscapeFreesIt) {
  Then("mousemove --window % 80 60 click 1", [] { return SDL_GetWindowRelativeMouseMode(GetWindow()); });
  glm::vec2 looked(0);
  const auto look = [&] {
    game->GetSystems().AddSystem(
        "Look", [&looked](Res<const Input> input) { looked += input->Player(0).Axis2D("Look"); });
    Send("mousemove_relative -- 7 -5");
  };
  Then("moving the mouse", look, [&] { return looked.x > 0 && looked.y > 0; });
  Then("key Escape", [] { return !SDL_GetWindowRelativeMouseMode(GetWindow()); });
  Play(kMouseLook);
}

TEST_F(InAWindow, ItResizesHidesOrbitsAndTogglesDebugViews) {
  Then("windowsize % 200 90",
       [&] { return render->GetEngine().ReadPixels().width == 200 && render->GetEngine().GetScale() == 2; });
  std::uint64_t ticks = 0;
  Then("windowunmap %", [&] {
    ticks = game->GetTickCount();
    return render->GetEngine().GetStats().passes.empty();
  });
  Then("time passing unseen", [] {}, [&] { return game->GetTickCount() > ticks + 5; });
  Then("windowmap --sync %", [&] { return !render->GetEngine().GetStats().passes.empty(); });
  Then("windowfocus %", [] { return SDL_GetKeyboardFocus() != nullptr; });
  Then("key F1 F2 F3 F4 F6 F2", [&] {
    const DebugView& debug = render->GetDebugView();
    return debug.frameTimes && !debug.colliders && debug.splines && debug.triggers && debug.navigation;
  });
  Then("mousemove --window % 50 50 click 4", [&] { return render->GetOrbitCamera().zoom > 1; });
  Then("mousedown 1 mousemove_relative 30 0 mouseup 1", [&] { return render->GetOrbitCamera().yaw < 0; });
  const std::filesystem::path screenshot = folder.GetPath() / "last.png";
  Play(MakeCubeScene(R"({"unlit": true})"), {"--screenshot", screenshot.string()});
  EXPECT_EQ(DecodeImage(ReadFile(screenshot, 1 << 20)).height, 90U);
}

TEST_F(InAWindow, SavingTheSceneOrATextureReloadsItAndABrokenEditKeepsTheOld) {
  const auto save = [&](const char* name, const std::string& bytes) {
    return [this, name, bytes] { folder.Write(name, bytes); };
  };
  folder.Write("a.png", EncodePng(Fill({0, 100, 0, 255})));
  Then("a new scene", save("scene.json", MakeCubeScene(R"({"albedoMap": "a.png", "unlit": true})")),
       [&] { return ReadMiddle() == glm::ivec4(0, 100, 0, 255) && game->GetWorld().GetEntityCount() == 1; });
  std::uint64_t ticks = 0;
  const auto breakScene = [&] {
    ticks = game->GetTickCount();
    folder.Write("scene.json", MakeCubeScene(R"({"albeedo": 1})"));
  };
  Then("a broken scene", breakScene, [&] { return game->GetTickCount() > ticks + 90; });
  Then("a new texture", save("a.png", EncodePng(Fill({0, 0, 100, 255}, 8))),
       [&] { return ReadMiddle() == glm::ivec4(0, 0, 100, 255); });
  const auto includeTooSoon = [&] {
    ticks = game->GetTickCount();
    folder.Write("scene.json", R"({"include": "later.json"})");
  };
  Then("a missing include", includeTooSoon, [&] { return game->GetTickCount() > ticks + 60; });
  Then("that include", save("later.json", R"({"entities": [{}, {}]})"),
       [&] { return game->GetWorld().GetEntityCount() == 2; });
  const std::string printed = Play(MakeCubeScene(R"({"unlit": true})"));
  EXPECT_THAT(printed, HasSubstr("scene.json:2:"));
  EXPECT_THAT(printed, HasSubstr("did you mean \"albedo\""));
}

}  // namespace
}  // namespace tumbler::test
