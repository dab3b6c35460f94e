#pragma once

#include <angelscript.h>

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/script/script_system.hpp>

#include "asset_names.hpp"
#include "references.hpp"
#include "text.hpp"

namespace tumbler::detail::script {

using namespace AngelScript;

class Engine;

/// What a registered function is told about itself.
struct Hook {
  Engine* engine = nullptr;
  const ValueType* type = nullptr;
  const FieldInfo* field = nullptr;
};

/// Whose code is running. There is no world while constants and initial values are worked out.
struct Caller {
  World* world = nullptr;
  EntityID self{};
  const std::string* file = nullptr;
  const std::string* moduleName = nullptr;
};

/// What a call has left. Both count work asked for, never time or real memory, so a fault is repeatable.
struct Budget {
  std::int64_t steps = 0;
  std::int64_t bytes = 0;
};

struct ReleaseScriptThing {
  template <class T>
  void operator()(T* thing) const {
    thing->Release();
  }
};
template <class T>
using Owned = std::unique_ptr<T, ReleaseScriptThing>;

/// An AngelScript engine with the whole API registered, and the sandbox in which its code runs.
class Engine {
 public:
  /// The registered types that C++ needs to know again.
  struct TypeIds {
    int text = 0;
    int entity = 0;
    int vectors[3] = {};  ///< Of 2, 3 and 4 numbers.
    asITypeInfo* entityArray = nullptr;
  };

  explicit Engine(const Schema& described);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  asIScriptEngine* operator->() const { return m_native.get(); }
  [[nodiscard]] bool IsOutOfDate() const { return schema.GetRevision() != m_revision; }
  /// The compiler's errors since the last time, a line each.
  std::string TakeErrors();
  void* MakeHook(const ValueType* type = nullptr, const FieldInfo* field = nullptr);
  /// A Schema's name as scripts spell it.
  [[nodiscard]] std::string ToIdentifier(std::string_view name) const;

  /// One for each depth of calls from the world into scripts.
  asIScriptContext& GetContext(std::size_t depth) {
    while (m_contexts.size() <= depth) m_contexts.emplace_back(MakeContext());
    return *m_contexts[depth];
  }
  void Refill() { budget = {limits.steps, limits.bytes}; }
  /// Runs a prepared context. False if it was stopped, and then TakeFault says why.
  bool Execute(asIScriptContext& context);
  /// "file:line: cause" of the last run of `context`.
  std::string TakeFault(asIScriptContext& context);

  // For registered functions. Each may throw Error, which becomes the script's exception.

  World& GetWorld() {
    if (caller.world == nullptr || references.HasLoan()) [[unlikely]]
      PrepareWorld();
    return *caller.world;
  }
  void Spend(std::size_t steps) {
    budget.steps -= static_cast<std::int64_t>(steps);
    if (budget.steps < 0) StopHere(DescribeOverrun());
  }
  void Allocate(std::size_t bytes) {
    budget.bytes -= static_cast<std::int64_t>(bytes);
    if (budget.bytes < 0) StopHere(DescribeOverrun());
  }
  void RequireRoomForEntities(std::size_t count);
  /// Ends the call in a way that no `catch` can undo.
  [[noreturn]] void Stop(std::string message);
  [[noreturn]] void StopHere(std::string_view cause);
  void Raise(const char* cause) const;
  /// "file:line" of the running statement.
  [[nodiscard]] static std::string Locate();
  [[nodiscard]] asIScriptContext& GetRunningContext() const { return *m_running; }

  const Schema& schema;
  Caller caller;
  Budget budget;
  ScriptLimits limits;
  ScriptPrintHandler print;
  TypeIds typeIds;
  References references{*this};
  AssetNames assets;
  int constructorDepth = 0;  ///< Of arrays that are making their elements, which nests on the C++ stack.

 private:
  struct Strings;
  struct ShutDown {
    void operator()(asIScriptEngine* native) const;
  };

  static void OnLine(asIScriptContext* context, Engine* engine);
  static void OnMessage(const asSMessageInfo* message, Engine* engine);
  asIScriptContext* MakeContext();
  void PrepareWorld();
  [[nodiscard]] std::string DescribeOverrun() const;

  std::size_t m_revision;
  std::string m_errors;
  std::string m_fault;
  std::deque<Hook> m_hooks;
  std::unique_ptr<Strings> m_strings;
  std::unique_ptr<asIScriptEngine, ShutDown> m_native;
  std::vector<Owned<asIScriptContext>> m_contexts;
  asIScriptContext* m_running = nullptr;
};

[[nodiscard]] std::string Locate(const char* file, int line);

// The API, in the order in which it is registered.
void BindStrings(Engine& engine);
void BindArrays(Engine& engine);
void BindMaths(Engine& engine);
void BindWorld(Engine& engine);
void BindTiles(Engine& engine);
void BindSchema(Engine& engine);
void BindVocabulary(Engine& engine);

}  // namespace tumbler::detail::script
