#pragma once

#include <string>

#include <tumbler/script/script_value.hpp>

namespace tumbler {

struct ActionContext;

/// Gives an entity an object of an AngelScript class. All of the object's state is here.
struct Script {
  std::string scriptFile{};
  /// If empty: the class named like the file, or else the only one with Start, Update or an On... method.
  std::string className{};
  /// Labels what the script prints, and is the namespace that is searched first for the class. If empty: the
  /// file's name without its extension.
  std::string moduleName{};
  bool enabled = true;
  bool runsWhilePaused = false;  ///< Whether Update is called while IsGameplayPaused.
  bool isStarted = false;        ///< Start has been called.
  bool isStopped = false;        ///< It met a fault. Clearing this, or a reload, lets it go on.
  /// Read before each call and written after it. A member that is absent, or cannot hold what is here, takes
  /// its initial value, and a name that the class lacks is dropped.
  ScriptValue::Members members{};
};

namespace actions {

/// Calls `void method()` or `void method(Entity other)` of the subject's script, if that is running.
struct Call {
  std::string method{};

  void Run(ActionContext& context) const;
};

}  // namespace actions

}  // namespace tumbler
