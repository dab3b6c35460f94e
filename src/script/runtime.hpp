#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include <tumbler/script/script.hpp>

#include "program.hpp"

namespace tumbler::detail::script {

class Runtime;

/// The transient resource by which a world has scripts. A copy of it gets a runtime of its own.
class ScriptHost {
 public:
  ScriptHost();
  ScriptHost(const ScriptHost& other);
  ScriptHost& operator=(const ScriptHost&) = delete;
  ~ScriptHost();

  static ScriptHost& Of(World& world);
  /// Makes it if need be. Throws Error if no ScriptSystem has prepared the world.
  Runtime& GetRuntime(const World& world);
  [[nodiscard]] Runtime* FindRuntime() const { return m_runtime.get(); }

  const Schema* schema = nullptr;
  ErrorHandler errorHandler;
  ScriptPrintHandler printHandler;

 private:
  std::unique_ptr<Runtime> m_runtime;
};

/// Runs one world's scripts. It is all a cache: no tick's result depends on what it has seen before.
class Runtime {
 public:
  Runtime(const ScriptHost& host, const World& world);

  [[nodiscard]] bool IsOutOfDate() const {
    return m_calls.empty() && (&m_engine.schema != m_host.schema || m_engine.IsOutOfDate());
  }

  void Update(World& world, float deltaTime, const ReaderID& reader);
  /// Throws Error if the entity has a running script, but no such method.
  void CallMethod(World& world, EntityID entity, const std::string& name, EntityID other);

  ScriptReload Reload(World& world);
  [[nodiscard]] std::vector<std::string> ListFiles() const;
  /// Empty if nothing is wrong.
  [[nodiscard]] std::string Check(const Script& script);

 private:
  /// What the three names in a Script come to.
  struct Binding {
    std::string file;
    std::string className;
    std::string moduleName;
    std::string label{};
    ScriptClass* type = nullptr;  ///< Null if there is an error.
    std::string error{};
  };
  struct LoadedFile {
    std::unique_ptr<Program> program;
    std::vector<SourceFile> tried;  ///< The last text that was compiled, even if it was refused.
  };
  struct OpenCall {
    EntityID entity;
    const ScriptClass* type;
    asIScriptObject* object;
  };
  struct Argument {
    const float* number = nullptr;
    const void* object = nullptr;
  };
  struct Pending {
    const ValueType* type;
    const EventQueue* queue;
    std::pair<EventQueue::Number, EventQueue::Number> range;
  };

  void Enter(const World& world);
  Binding& Bind(const Script& script);
  Binding& Bind(EntityID entity, const Script& script);
  void Resolve(Binding& binding);
  /// Null unless the entity has a script that can be called. Starts it if it is new.
  Binding* Ready(World& world, EntityID entity);
  void Invoke(World& world, EntityID entity, Script& script, const Binding& binding,
              asIScriptFunction& method, Argument argument);
  void Stop(World& world, EntityID entity, const std::string& fault);
  void TakeEvents(World& world, const ReaderID& reader);
  void Deliver(World& world, const Pending& pending);
  void Tell(World& world, EntityID entity, const ValueType& type, const void* event, bool isAboutIt);
  void Collide(World& world, EntityID entity, EntityID other);
  void Replace(World& world, const std::string& path, std::unique_ptr<Program> program);

  const ScriptHost& m_host;
  Engine m_engine;
  SourceReader m_reader;
  std::vector<const ValueType*> m_events;
  std::map<std::string, LoadedFile> m_files;
  std::map<std::tuple<std::string, std::string, std::string>, Binding, std::less<>> m_bindings;
  std::vector<Binding*> m_lastBySlot;
  std::vector<OpenCall> m_calls;
  std::vector<Pending> m_pending;
  std::vector<EntityID> m_listeners;  ///< This tick's scripts that have any handler.
};

}  // namespace tumbler::detail::script
