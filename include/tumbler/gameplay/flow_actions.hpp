#pragma once

// The actions that steer a list, and that keep and pass on the game's own state.

#include <string>
#include <vector>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/condition.hpp>

namespace tumbler::actions {

struct Wait {
  float seconds = 1.0f;
  void Run(ActionContext& context) const;
};

struct If {
  std::vector<Condition> conditions{};
  std::vector<Action> then{};
  std::vector<Action> otherwise{};  ///< "else" in files.
  void Run(ActionContext& context) const;
};

/// As If, by the world's Random.
struct Chance {
  float probability = 0.5f;
  std::vector<Action> then{};
  std::vector<Action> otherwise{};
  void Run(ActionContext& context) const;
};

/// "Signal" in files.
struct SendSignal {
  std::string name{};
  double value = 1.0;
  void Run(ActionContext& context) const;
};

struct Set {
  std::string name{};
  double value = 1.0;
  bool isOwn = false;  ///< The subject's variable, and not the game's.
  void Run(ActionContext& context) const;
};

struct Add {
  std::string name{};
  double amount = 1.0;
  bool isOwn = false;
  void Run(ActionContext& context) const;
};

/// Sets the GameplayPause.
struct Pause {
  bool isPaused = true;
  void Run(ActionContext& context) const;
};

/// Writes a line to stderr, unless the tick is being simulated again.
struct Print {
  std::string text{};
  void Run(ActionContext& context) const;
};

}  // namespace tumbler::actions
