#include <algorithm>
#include <cmath>

#include <tumbler/ecs/detail/get_or_add.hpp>

#include "focus.hpp"
#include "setting.hpp"
#include "ui_state.hpp"

namespace tumbler {
namespace {

using detail::kNoNode;
using detail::WidgetNode;
using Task = UIButton::Task;

constexpr float kPressedFrom = 0.5f;
/// A stick moves the focus again only after it has come back this far.
constexpr float kStickAtRest = 0.3f;
constexpr float kUnitsToANotch = 60.0f;

bool HasDevice(const World& world, int player, const DeviceEvent& event) {
  const PlayerDevices devices = detail::GetDevicesOf(world, player);
  return IsOnGamepad(event.control) ? devices.gamepad == event.gamepad : devices.keyboard;
}

/// The first who has the device, or else player 0.
int FindPlayerOf(const World& world, const DeviceEvent& event) {
  const auto* map = world.TryGetResource<InputMap>();
  for (int player = 0;
       map != nullptr && player < std::min<std::ptrdiff_t>(std::ssize(map->players), kMaxPlayers); ++player) {
    if (HasDevice(world, player, event)) return player;
  }
  return 0;
}

bool IsMouseButton(Control control) {
  return control >= Control::MouseLeft && control <= Control::MouseForward;
}

/// Zero unless it is an arrow key or on the D-pad.
glm::vec2 GetArrow(Control control) {
  const auto is = [control](Control key, Control pad) {
    return control == key || control == pad ? 1.0f : 0.0f;
  };
  return {is(Control::Right, Control::PadRight) - is(Control::Left, Control::PadLeft),
          is(Control::Down, Control::PadDown) - is(Control::Up, Control::PadUp)};
}

bool OpensMenu(const UIMenu& menu, Control control) {
  return std::ranges::count(menu.openedBy, control) != 0;
}

}  // namespace

PlayerDevices detail::GetDevicesOf(const World& world, int player) {
  const PlayerDevices none{.keyboard = false, .gamepad = -1};
  const auto* map = world.TryGetResource<InputMap>();
  if (map == nullptr) return player == 0 ? PlayerDevices{} : none;
  return player >= 0 && player < std::ssize(map->players) ? map->players[static_cast<std::size_t>(player)]
                                                          : none;
}

bool UISystem::State::UsesGamepad(const World& world, int player) const {
  const auto last = lastUsedGamepad.find(player);
  return last != lastUsedGamepad.end() ? last->second : !detail::GetDevicesOf(world, player).keyboard;
}

bool UISystem::Handle(World& world, const DeviceEvent& event) {
  State& state = *m_state;
  if (!IsEnabled()) return false;
  const bool isInMenu = !state.menus.empty();
  if (event.control == Control::MouseX || event.control == Control::MouseY) return state.wantsPointer;
  if (event.control == Control::MouseWheel) {
    state.Rebuild(world);
    return state.HandleWheel(event) || isInMenu;
  }
  if (IsStickAxis(event.control)) {
    state.HandleStick(world, event);
    return isInMenu;
  }

  const std::pair source(event.gamepad, event.control);
  if (event.value < kPressedFrom) {
    state.HandleRelease(world, event);
    return state.taken.erase(source) != 0 || isInMenu;
  }
  // A trigger goes on reporting as it travels.
  const bool isTrigger =
      event.control == Control::PadLeftTrigger || event.control == Control::PadRightTrigger;
  if (isTrigger && state.taken.contains(source)) return true;
  state.taken.erase(source);
  if (!state.awaitedKey) state.lastUsedGamepad[FindPlayerOf(world, event)] = IsOnGamepad(event.control);
  state.Rebuild(world);
  if (!state.HandlePress(world, event)) return false;
  state.taken.insert(source);
  state.Rebuild(world);
  return true;
}

bool UISystem::State::HandlePress(World& world, const DeviceEvent& event) {
  if (awaitedKey) {
    HandleNewKey(world, event.control);
    return true;
  }
  if (HandleMenuKey(world, event) || HandleClick(event)) return true;
  for (const FocusGroup& group : groups) {
    if (!menus.empty() || HasDevice(world, group.player, event))
      return Navigate(world, group, event.control) || !menus.empty();
  }
  return !menus.empty();
}

bool UISystem::State::HandleMenuKey(World& world, const DeviceEvent& event) {
  if (menus.empty()) {
    EntityID wanted;
    world.GetEntitiesWith<const UIMenu>().each([&](EntityID entity, const UIMenu& menu) {
      if (!wanted && OpensMenu(menu, event.control)) wanted = entity;
    });
    if (wanted) Open(world, wanted, FindPlayerOf(world, event));
    return !menus.empty();
  }
  const bool goesBack = event.control == Control::Escape || event.control == Control::PadEast;
  if (!goesBack && !OpensMenu(world.GetComponent<UIMenu>(menus[0]), event.control)) return false;
  Close(world, goesBack ? 1 : menus.size());
  return true;
}

bool UISystem::State::HandleClick(const DeviceEvent& event) {
  if (!IsMouseButton(event.control) || !event.pointer) return false;
  const std::size_t button = detail::FindButtonAt(nodes, *event.pointer, GetFirstLiveNode());
  if (event.control == Control::MouseLeft)
    clicked = button != kNoNode ? std::optional(nodes[button].key) : std::nullopt;
  return detail::FindNodeAt(nodes, *event.pointer, GetFirstLiveNode()) != kNoNode;
}

/// A click counts when the mouse goes down and up on one button.
void UISystem::State::HandleRelease(World& world, const DeviceEvent& event) {
  if (event.control != Control::MouseLeft) return;
  const std::optional<detail::NodeKey> pressed = std::exchange(clicked, std::nullopt);
  if (!pressed || !event.pointer) return;
  Rebuild(world);
  const std::size_t button = detail::FindButtonAt(nodes, *event.pointer, GetFirstLiveNode());
  if (button == kNoNode || nodes[button].key != *pressed) return;
  for (const FocusGroup& group : groups) {
    if (button >= group.node && button < nodes[group.node].end) focuses[nodes[group.node].key] = *pressed;
  }
  Press(world, button);
  Rebuild(world);
}

bool UISystem::State::HandleWheel(const DeviceEvent& event) {
  for (std::size_t i = nodes.size(); event.pointer && i-- > GetFirstLiveNode();) {
    const WidgetNode& node = nodes[i];
    if (!node.widget->scrolls || !node.rect.Contains(*event.pointer)) continue;
    scrolls[node.key] = node.scrolled - event.value * kUnitsToANotch * node.scale;
    return true;
  }
  return false;
}

void UISystem::State::HandleStick(World& world, const DeviceEvent& event) {
  const std::pair source(event.gamepad, event.control);
  if (std::abs(event.value) < kStickAtRest) pushedSticks.erase(source);
  if (std::abs(event.value) < kPressedFrom || !pushedSticks.insert(source).second) return;
  if (menus.empty() || awaitedKey ||
      (event.control != Control::PadLeftX && event.control != Control::PadLeftY))
    return;
  const Control across = event.value > 0.0f ? Control::PadRight : Control::PadLeft;
  const Control upright = event.value > 0.0f ? Control::PadUp : Control::PadDown;
  Rebuild(world);
  if (!groups.empty()) Navigate(world, groups[0], event.control == Control::PadLeftX ? across : upright);
  Rebuild(world);
}

/// A key that opens a menu could never reach the game, so it gives up, as one of another device does.
void UISystem::State::HandleNewKey(World& world, Control control) {
  const detail::UIKey key = *std::exchange(awaitedKey, std::nullopt);
  message.clear();
  bool isRefused = control == Control::Escape || IsOnGamepad(control) != key.isOnGamepad;
  world.GetEntitiesWith<const UIMenu>().each(
      [&](const UIMenu& menu) { isRefused = isRefused || OpensMenu(menu, control); });
  if (isRefused) return;
  detail::GetOrAddResource<LocalInput>(world);
  detail::RebindKey(world, menuPlayer, key, control);
  TellHandler({.task = Task::Rebind});
}

bool UISystem::State::Navigate(World& world, const FocusGroup& group, Control control) {
  if (group.focused == kNoNode) return false;
  const glm::vec2 arrow = GetArrow(control);
  const Task task = nodes[group.focused].button->task;
  if (arrow.x != 0.0f && (task == Task::Change || task == Task::NextLanguage)) {
    DoTask(world, nodes[group.focused], static_cast<int>(arrow.x));
  } else if (arrow != glm::vec2(0.0f)) {
    MoveFocus(group, detail::FindNeighbor(nodes, group.node, group.focused, arrow));
  } else if (control == Control::Tab) {
    const std::vector<std::size_t> buttons = detail::ListButtons(nodes, group.node);
    const auto next = std::ranges::upper_bound(buttons, group.focused);
    MoveFocus(group, next != buttons.end() ? *next : buttons[0]);
  } else if (control == Control::Enter || control == Control::KeypadEnter || control == Control::PadSouth ||
             (control == Control::Space && !menus.empty())) {
    Press(world, group.focused);
  } else {
    return false;
  }
  return true;
}

void UISystem::State::MoveFocus(const FocusGroup& group, std::size_t button) {
  focuses[nodes[group.node].key] = nodes[button].key;
  isHovering = hasPointerMoved = false;
  message.clear();
  const DrawList::Rect& rect = nodes[button].rect;
  for (std::size_t i = nodes[button].parent; i != kNoNode; i = nodes[i].parent) {
    const WidgetNode& outer = nodes[i];
    if (!outer.widget->scrolls) continue;
    const float margin = outer.widget->padding.y * outer.scale;
    scrolls[outer.key] = outer.scrolled + std::min(rect.min.y - margin - outer.rect.min.y,
                                                   std::max(rect.max.y + margin - outer.rect.max.y, 0.0f));
    return;
  }
}

void UISystem::State::Press(World& world, std::size_t node) {
  // A task may load another world from under these.
  WidgetNode pressed = nodes[node];
  const UIButton button = *pressed.button;
  pressed.button = &button;
  const int player = pressed.screen.player;

  message.clear();
  const bool isDone = DoTask(world, pressed, 0);
  if (button.closes && isDone) Close(world, 1);
  if (world.HasComponent<UIMenu>(button.opens)) Open(world, button.opens, player);

  LocalInput& input = detail::GetOrAddResource<LocalInput>(world);
  if (!button.signal.empty()) input.SendCommand(player, UIPress{pressed.key.entity, pressed.number});
  if (button.action.empty()) return;
  std::string action = button.action;
  if (const std::size_t mark = action.find('#'); mark != std::string::npos)
    action.replace(mark, 1, std::to_string(pressed.number));
  input.SetAction(player, action, 1.0f);
  input.SetAction(player, action, 0.0f);
}

bool UISystem::State::DoTask(World& world, const WidgetNode& node, int direction) {
  const UIButton& button = *node.button;
  const int step = direction != 0 ? direction : 1;
  const std::vector<Language>& languages = localization.GetLanguages();
  if (button.task == Task::None) return true;
  if (button.task == Task::Rebind) {
    awaitedKey = statuses.at(node.screen.player).keys.at(static_cast<std::size_t>(node.number - 1));
    menuPlayer = node.screen.player;
    message = awaitedKey->isOnGamepad ? "Press a button" : "Press a key";
    return false;
  }
  if (button.task == Task::Change) {
    chosen.values[button.setting] =
        detail::Setting(fields, world, button.setting).Step(world, button, step, direction == 0);
  } else if (button.task == Task::NextLanguage && !languages.empty()) {
    const Language* now = FindLanguage();
    const auto next =
        now != nullptr ? (now - languages.data() + step + std::ssize(languages)) % std::ssize(languages) : 0;
    chosen.language = languages[static_cast<std::size_t>(next)].code;
    localization.SetLanguage(chosen.language);
  } else if (button.task == Task::ResetKeys) {
    LocalInput& input = detail::GetOrAddResource<LocalInput>(world);
    const std::vector<Rebinding> all = input.GetRebindings();
    input.ResetBindings();
    for (const Rebinding& rebinding : all) {
      if (rebinding.player != node.screen.player) input.Rebind(rebinding);
    }
  }
  return TellHandler(button);
}

bool UISystem::State::TellHandler(const UIButton& button) {
  const bool isHandlers = button.task == Task::Save || button.task == Task::Load || button.task == Task::Quit;
  try {
    if (isHandlers && !taskHandler) throw Error("This game cannot do that");
    if (taskHandler) taskHandler(button);
    message = button.task == Task::Save ? "Saved" : button.task == Task::Load ? "Loaded" : "";
    return true;
  } catch (const Error& error) {
    message = error.what();
    return false;
  }
}

}  // namespace tumbler
