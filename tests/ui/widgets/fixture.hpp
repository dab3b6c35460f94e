#pragma once

#include <algorithm>

#include <tumbler/ui/accessibility_system.hpp>
#include <tumbler/ui/ui_system.hpp>

#include "support/game_test.hpp"

namespace tumbler::test {

/// A game with an interface of 1280 by 720 pixels, one to a unit, and no GPU.
class WidgetTest : public GameTest {
 public:
  WidgetTest() { ui.SetErrorHandler(GetErrorHandler()); }

  /// A tick, unless a menu has paused the game, and a frame.
  void Frame(int count = 1) {
    for (; count > 0; --count) {
      list.Clear();
      game.Advance(game.GetStep());
    }
  }
  void Show(std::string_view scene) {
    Load(scene);
    Frame();
  }

  /// As the command line passes a report on.
  void Report(const DeviceEvent& given) {
    for (const DeviceEvent& event : accessibility.Remap(world, given)) {
      if (!ui.Handle(world, event))
        game.GetLocalInput().SetControl(event.control, event.value, event.gamepad);
    }
  }
  void Tap(Control control, int gamepad = 0) {
    for (const float value : {1.0f, 0.0f}) Report({control, value, gamepad});
    Frame();
  }
  void ClickAt(glm::vec2 point) {
    ui.SetPointer(point);
    for (const float value : {1.0f, 0.0f}) Report({Control::MouseLeft, value, 0, point});
    Frame();
  }
  /// On the widget that shows this text.
  void Click(std::string_view text) {
    const std::vector<ShownWidget> shown = ui.GetShown();
    const auto found = std::ranges::find(shown, text, &ShownWidget::text);
    ASSERT_NE(found, shown.end()) << text;
    ClickAt(0.5f * (found->rect.min + found->rect.max));
  }

  ShownWidget Shown(std::string_view name) {
    const std::vector<ShownWidget> shown = ui.GetShown();
    const auto found = std::ranges::find(shown, Named(name), &ShownWidget::entity);
    return found != shown.end() ? *found : ShownWidget{};
  }
  /// Left, top, right and bottom.
  std::vector<float> Edges(std::string_view name) {
    const DrawList::Rect rect = Shown(name).rect;
    return {rect.min.x, rect.min.y, rect.max.x, rect.max.y};
  }
  [[nodiscard]] std::vector<std::string> Texts() const {
    std::vector<std::string> texts;
    for (const ShownWidget& widget : ui.GetShown()) {
      if (!widget.text.empty()) texts.push_back(widget.text);
    }
    return texts;
  }
  [[nodiscard]] ShownWidget Focused() const {
    const std::vector<ShownWidget> shown = ui.GetShown();
    const auto found = std::ranges::find(shown, true, &ShownWidget::hasFocus);
    return found != shown.end() ? *found : ShownWidget{};
  }
  const PlayerInput& Player(int player = 0) { return world.GetResource<Input>().Player(player); }

  FontSystem fonts;
  DrawList list;
  UICanvas canvas{fonts, list};
  LocalizationSystem localization;
  UISystem& ui = *game.GetFrameSystems().AddSystem<UISystem>(game.GetSchema(), canvas, localization, &game);
  AccessibilitySystem& accessibility =
      *game.GetFrameSystems().AddSystem<AccessibilitySystem>(canvas, localization);
  AccessibilitySettings& settings = world.SetResource<AccessibilitySettings>();
};

}  // namespace tumbler::test
