#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tumbler/input/input.hpp>
#include <tumbler/input/input_map.hpp>
#include <tumbler/reflect/schema.hpp>
#include <tumbler/state/bytes.hpp>

namespace tumbler::detail::net {

/// One player's input for a tick, as it travels. Presses and releases follow from the tick before.
struct WireInput {
  static constexpr std::size_t kMaxActions = 32;
  static constexpr std::size_t kMaxNameBytes = 64;
  // These two are only for what a client sends.
  static constexpr std::size_t kMaxCommands = 4;
  static constexpr std::size_t kMaxCommandBytes = 2048;

  using Command = std::vector<std::uint8_t>;
  struct Action {
    std::string name;
    glm::vec2 value;

    friend bool operator==(const Action&, const Action&) = default;
  };

  /// Leaves out actions past the limits.
  [[nodiscard]] static WireInput From(const PlayerInput& input);
  /// Turns the previous tick's input into this one's.
  void ApplyTo(PlayerInput& input) const;
  /// The best guess at the next tick's.
  [[nodiscard]] WireInput Repeat() const { return {actions, pointer}; }
  /// Makes each value one that the action's bindings could give.
  void FitTo(const InputMap* map);

  friend bool operator==(const WireInput&, const WireInput&) = default;

  std::vector<Action> actions{};
  std::optional<std::pair<glm::vec3, glm::vec3>> pointer{};  ///< Its origin and direction.
  std::vector<Command> commands{};
};

/// Writes or reads the inputs of one message, in which a name is spelt once and a repeat takes a byte.
class InputCoder {
 public:
  void Write(ByteWriter& out, const WireInput& input, const WireInput& previous);
  /// Throws Error for what is malformed or past the limits.
  [[nodiscard]] WireInput Read(ByteReader& in, const WireInput& previous);

 private:
  std::vector<std::string> m_names;
};

[[nodiscard]] WireInput::Command EncodeCommand(const Schema& schema, const AnyValue& command);

/// Throws Error, with the cause, unless it is a command that a client may send, with valid fields.
[[nodiscard]] AnyValue DecodeClientCommand(const Schema& schema, const WireInput::Command& command);

/// A server's store of one client's input, which is used whether or not it comes in time.
class InputQueue {
 public:
  [[nodiscard]] std::uint64_t GetNewest() const { return m_newest; }
  /// `tick` is later than any so far, and `now` is the last that has run.
  void Add(std::uint64_t tick, WireInput input, std::uint64_t now);
  /// What came for that tick, or else what was last held, with the taps and commands that came late.
  [[nodiscard]] WireInput Take(std::uint64_t tick);

 private:
  std::map<std::uint64_t, WireInput> m_early;
  WireInput m_held;
  WireInput m_used;
  WireInput m_missed;
  std::uint64_t m_newest = 0;
  std::uint64_t m_guesses = 0;  ///< Ticks since anything came.
};

}  // namespace tumbler::detail::net
