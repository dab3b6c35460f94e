#pragma once

#include <bitset>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tumbler/input/command.hpp>
#include <tumbler/input/input.hpp>
#include <tumbler/input/input_map.hpp>

namespace tumbler {

namespace detail {
class ActionMapper;
}

/// A player's own bindings for one action of the InputMap.
struct Rebinding {
  int player = 0;
  std::string context{};  ///< Empty for the map's own actions.
  std::string action{};
  std::vector<Binding> bindings{};
};

/// What is happening at this machine's devices, and its players' settings. A window, a menu, a bot or a test
/// writes to it at any time, and InputActionSystem turns it into each new tick's Input. It is a transient
/// resource: rewinding and loading leave it alone.
///
/// Every press lasts a tick at least, however short it was and however few ticks there are to a frame.
/// A player or gamepad number out of range, or a value that is not finite, throws Error.
class LocalInput {
 public:
  static constexpr int kMaxGamepads = 16;

  /// For a movement, `value` adds to what the next tick gets.
  void SetControl(Control control, float value, int gamepad = 0);
  void Press(Control control, int gamepad = 0) { SetControl(control, 1.0f, gamepad); }
  void Release(Control control, int gamepad = 0) { SetControl(control, 0.0f, gamepad); }

  /// Works an action directly, bound or not, until it is set to zero.
  void SetAction(int player, std::string_view action, glm::vec2 value);
  void SetAction(int player, std::string_view action, float value) {
    SetAction(player, action, {value, 0.0f});
  }

  /// Stays until it is set again.
  void SetPointer(int player, std::optional<PointerRay> ray);

  /// Reaches the next new tick as a PlayerCommand<T> event. T must be registered with AddCommand.
  template <class T>
  void SendCommand(int player, T command) {
    GetSeat(player).commands.push_back(
        AnyValue::Make<PlayerCommand<T>>(PlayerCommand<T>{player, std::move(command)}));
  }

  /// Lets go of every control and action and drops what no tick has seen, as when a window loses the focus.
  void ReleaseAll();

  /// A button that is down when the stack changes starts no action until it has been let go, so the key that
  /// closes a menu does not also jump. A name that the InputMap lacks makes the next tick throw Error.
  void PushContext(int player, std::string name);
  /// Removes the topmost of that name. False if there is none.
  bool PopContext(int player, std::string_view name);

  /// Replaces the map's bindings of an action for one player.
  void Rebind(Rebinding rebinding);
  /// Keep these with the player's settings, and give each back to Rebind.
  [[nodiscard]] const std::vector<Rebinding>& GetRebindings() const { return m_rebindings; }
  void ResetBindings() { m_rebindings.clear(); }

 private:
  friend class detail::ActionMapper;

  /// A control of one device, or an action that is worked directly.
  struct Source {
    glm::vec2 value{0.0f};
    bool hasFlipped = false;  ///< It has gone down or up in this tick.
  };

  struct Update {
    std::size_t source;
    glm::vec2 value;
  };

  struct Seat {
    std::vector<std::pair<std::string, std::size_t>> actions;  ///< With the source of each.
    PlayerInput sampled;  ///< The actions as the devices last gave them, whatever has been rewound since.
    std::optional<PointerRay> pointer;
    std::vector<AnyValue> commands;
    std::vector<std::string> contexts;
    bool hasNewContexts = false;
    std::bitset<kControlCount> staleControls;
  };

  static std::size_t GetSourceOf(Control control, int gamepad);
  [[nodiscard]] static bool IsDown(std::size_t source, glm::vec2 value);
  Seat& GetSeat(int player);
  void Queue(Update update);
  /// Applies the queue up to the first update that would undo another of the same tick.
  void BeginTick();
  void EndTick();

  std::vector<Source> m_sources = std::vector<Source>(kControlCount * kMaxGamepads);
  std::vector<Update> m_queue;
  std::vector<std::size_t> m_flipped;
  std::vector<Seat> m_seats;
  std::vector<Rebinding> m_rebindings;
};

}  // namespace tumbler
