#pragma once

#include <string>
#include <vector>

#include <tumbler/input/local_input.hpp>

namespace tumbler::detail {

/// One key or button of a player's that can be rebound.
struct UIKey {
  std::string name{};     ///< "Jump", "Move up".
  std::string control{};  ///< "Left Shift". Empty if the action has none on this device.

  std::string context{};
  std::string action{};
  std::size_t binding = 0;  ///< Past the last if it has none.
  Control Binding::* part = &Binding::control;
  bool isOnGamepad = false;
};

/// What paths that start with "UI" lead into.
struct UIStatus {
  std::string language{};  ///< Its own name.
  std::string message{};   ///< What came of the last task.
  std::vector<UIKey> keys{};
};

/// A Schema of its own, since no scene, save or script has any use for it.
[[nodiscard]] Schema MakeStatusSchema();

/// For each action, the keys of its first binding that has any on that kind of device.
[[nodiscard]] std::vector<UIKey> ListKeys(const World& world, int player, bool isOnGamepad);

/// Whatever had `control` in the same context gets the key's old one.
void RebindKey(World& world, int player, const UIKey& key, Control control);

}  // namespace tumbler::detail
