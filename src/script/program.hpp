#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "members.hpp"
#include "source.hpp"

namespace tumbler::detail::script {

struct EventHandler {
  const ValueType* event = nullptr;
  asIScriptFunction* method = nullptr;
  bool hearsAll = false;  ///< Even the events that are about other entities.
};

/// A class that entities can have.
struct ScriptClass {
  asITypeInfo* type = nullptr;
  const Layout* layout = nullptr;
  asIScriptFunction* start = nullptr;
  asIScriptFunction* update = nullptr;
  asIScriptFunction* onCollision = nullptr;
  bool takesDeltaTime = false;
  std::vector<EventHandler> handlers{};
  std::map<std::string, asIScriptFunction*> callable{};  ///< What the action Call can call.
  std::string fault{};                                   ///< Why no entity can have it after all.
  /// An entity's members are moved into one of these for the length of a call: one for each depth of calls.
  std::vector<Owned<asIScriptObject>> objects{};
};

/// One script file, with what it includes, compiled as a module of its own.
class Program {
 public:
  /// Does not throw for a bad script: see GetError.
  Program(Engine& engine, const SourceReader& reader, std::string path);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// Empty, or "file:line: cause" for each fault.
  [[nodiscard]] const std::string& GetError() const { return m_error; }
  [[nodiscard]] const std::vector<SourceFile>& GetFiles() const { return m_files; }
  /// The arguments are those of a Script. Throws Error if there is no such class that works.
  [[nodiscard]] ScriptClass& FindClass(const std::string& className, const std::string& moduleName);

 private:
  void Compile(const SourceReader& reader);
  void CheckGlobals();
  void Construct(ScriptClass& made, Layout& layout, asIScriptContext& context);
  void FindMethods(ScriptClass& made) const;
  /// "file:line" of a name's declaration, as near as the text shows.
  [[nodiscard]] std::string LocateName(std::string_view name, std::string_view after = {}) const;

  Engine& m_engine;
  std::string m_path;
  std::vector<SourceFile> m_files;
  std::string m_error;
  asIScriptModule* m_module = nullptr;
  Layouts m_layouts;
  std::deque<ScriptClass> m_classes;
};

/// "file:line" of a function's first statement.
[[nodiscard]] std::string Locate(const asIScriptFunction& function);

/// A file's name without its folder and extension.
[[nodiscard]] std::string GetStem(const std::string& path);

}  // namespace tumbler::detail::script
