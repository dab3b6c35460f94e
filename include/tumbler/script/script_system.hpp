#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <tumbler/ecs.hpp>
#include <tumbler/reflect/schema.hpp>
#include <tumbler/scene/entity_error.hpp>

namespace tumbler {

/// A resource: what a script may use before it is stopped. A world without one has these defaults.
struct ScriptLimits {
  std::uint32_t steps = 200'000;         ///< Statements in one call. Searches and casts count as several.
  std::uint32_t bytes = 32U << 20;       ///< Allocated in one call, whether or not they are freed again.
  std::uint32_t memberBytes = 4U << 20;  ///< Kept in one entity's members.
  std::uint32_t entities = 200'000;      ///< In the world, beyond which scripts cannot add any.
  std::uint32_t elements = 100'000;      ///< In one of the world's lists, maps or queues of events.
};

/// Calls Start on new scripts, then hands out events, then calls Update, each in slot order. AngelScript is
/// started when a script first needs it.
class ScriptSystem final : public ISystem {
 public:
  /// `schema` must stay where it is for as long as any world that this has prepared.
  explicit ScriptSystem(const Schema& schema) : m_schema(&schema) {}

  /// Readies a world for the functions below.
  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "ScriptSystem"; }

 private:
  const Schema* m_schema;
  std::optional<ReaderID> m_reader;  ///< Only while there are scripts, so that no event waits for none.
};

struct ScriptReload {
  std::vector<std::string> files;   ///< Those that now run new code.
  std::vector<std::string> errors;  ///< Why others do not. Each is given once for each edit.
};

/// Compiles anew the scripts whose text has changed. Members keep their values, except that one which still
/// has its old initial value takes the new one, and stopped scripts go on. This changes the simulation from
/// outside, so call it between ticks. Game::ReloadScripts also ends any recording.
ScriptReload ReloadScripts(World& world);

/// The files that the world's scripts have been compiled from so far, with those that they include.
[[nodiscard]] std::vector<std::string> ListScriptFiles(const World& world);

/// What is wrong with the scripts of entities and prefabs: their code, their class, or the members given.
[[nodiscard]] std::vector<EntityError> CheckScripts(World& world);

/// Called as a script is stopped, in place of printing to stderr. The message starts with the script's file
/// and line. Neither handler is part of the simulation, and neither is called while resimulating.
void SetScriptErrorHandler(World& world, ErrorHandler handler);

/// Called for each Print, in place of writing "module: text" to stderr.
using ScriptPrintHandler = std::function<void(const std::string& moduleName, const std::string& text)>;
void SetScriptPrintHandler(World& world, ScriptPrintHandler handler);

}  // namespace tumbler
