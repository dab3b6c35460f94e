#pragma once

#include <set>

#include <tumbler/ui/ui_system.hpp>

#include "key_list.hpp"
#include "widget_assets.hpp"
#include "widget_tree.hpp"

namespace tumbler {

/// ui_system.cpp has what happens at each frame, and ui_input.cpp what devices and buttons do.
struct UISystem::State {
  /// The buttons among which one player's focus moves.
  struct FocusGroup {
    std::size_t node;
    std::size_t focused;  ///< kNoNode only in a menu that has no button.
    int player;
  };

  State(const Schema& schema, const UICanvas& givenCanvas, LocalizationSystem& givenLocalization,
        Level* givenLevel);

  /// Brings the nodes up to date with the world.
  void Rebuild(World& world);
  void SyncMenus(World& world);
  void FindFocusGroups();
  detail::FoundField GetStatus(int player);
  [[nodiscard]] const Language* FindLanguage() const;
  [[nodiscard]] std::string Describe(std::size_t node) const;
  void Announce();
  /// Nodes before this are under the menu.
  [[nodiscard]] std::size_t GetFirstLiveNode() const;
  void Open(World& world, EntityID menu, int player);
  void Close(World& world, std::size_t count);

  bool HandlePress(World& world, const DeviceEvent& event);
  bool HandleClick(const DeviceEvent& event);
  void HandleRelease(World& world, const DeviceEvent& event);
  bool HandleWheel(const DeviceEvent& event);
  void HandleStick(World& world, const DeviceEvent& event);
  void HandleNewKey(World& world, Control control);
  bool HandleMenuKey(World& world, const DeviceEvent& event);
  bool Navigate(World& world, const FocusGroup& group, Control control);
  void MoveFocus(const FocusGroup& group, std::size_t button);
  void Press(World& world, std::size_t node);
  /// `direction` is 0 for a press, and otherwise the arrow's. False if it failed or is not over.
  bool DoTask(World& world, const detail::WidgetNode& node, int direction);
  bool TellHandler(const UIButton& button);
  [[nodiscard]] bool UsesGamepad(const World& world, int player) const;

  const UICanvas& canvas;
  LocalizationSystem& localization;
  Level* level;
  TaskHandler taskHandler;
  std::function<void(const std::string&)> announcer;
  ErrorHandler errorHandler;

  detail::ErrorLog errors{"UISystem", detail::ErrorLog::Repeat::Never};
  Schema statusSchema = detail::MakeStatusSchema();
  detail::FieldReader fields;
  detail::WidgetAssets assets;

  // As of the last Rebuild.
  const World* builtWorld = nullptr;
  std::map<int, detail::UIStatus> statuses;  ///< Of the players whose widgets asked.
  std::vector<detail::WidgetNode> nodes;
  std::vector<FocusGroup> groups;
  bool wantsPointer = false;

  std::vector<EntityID> menus;  ///< The last one shows.
  std::set<EntityID> knownMenus;
  int menuPlayer = 0;
  bool hasPaused = false;
  std::map<detail::NodeKey, detail::NodeKey> focuses;  ///< By group.
  std::map<detail::NodeKey, float> scrolls;
  std::string message;
  std::optional<detail::UIKey> awaitedKey;
  std::vector<std::string> announced;
  PlayerSettings chosen;  ///< LocalInput has the keys.

  std::optional<glm::vec2> pointer;
  bool hasPointerMoved = false;
  bool isHovering = false;  ///< The mouse has moved since the focus last did.
  std::optional<detail::NodeKey> clicked;
  std::set<std::pair<int, Control>> taken;  ///< Buttons that are down, and whose press the game has not had.
  std::set<std::pair<int, Control>> pushedSticks;
  std::map<int, bool> lastUsedGamepad;  ///< By player.
};

namespace detail {

/// Without an InputMap, player 0 has the keyboard and the first gamepad.
[[nodiscard]] PlayerDevices GetDevicesOf(const World& world, int player);

}  // namespace detail

}  // namespace tumbler
