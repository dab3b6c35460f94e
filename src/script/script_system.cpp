#include <tumbler/script/script_system.hpp>

#include <set>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/scene/labels.hpp>

#include "runtime.hpp"

namespace tumbler {

using detail::script::ScriptHost;

void ScriptSystem::Prepare(World& world) { ScriptHost::Of(world).schema = m_schema; }

void ScriptSystem::Update(World& world, float deltaTime) {
  const detail::Pool* scripts = StoreOf(world).FindPool(TypeOf<Script>());
  if (scripts == nullptr || scripts->GetCount() == 0) return m_reader.reset();
  if (!m_reader) m_reader.emplace(GetName());
  Prepare(world);
  ScriptHost::Of(world).GetRuntime(world).Update(world, deltaTime, *m_reader);
}

void actions::Call::Run(ActionContext& context) const {
  World& world = context.world;
  if (!world.HasComponent<Script>(context.scope.subject)) return;
  ScriptHost::Of(world).GetRuntime(world).CallMethod(world, context.scope.subject, method,
                                                     context.scope.other);
}

ScriptReload ReloadScripts(World& world) {
  detail::script::Runtime* runtime = ScriptHost::Of(world).FindRuntime();
  return runtime != nullptr ? runtime->Reload(world) : ScriptReload();
}

std::vector<std::string> ListScriptFiles(const World& world) {
  const auto* host = world.TryGetResource<ScriptHost>();
  return host != nullptr && host->FindRuntime() != nullptr ? host->FindRuntime()->ListFiles()
                                                           : std::vector<std::string>();
}

std::vector<EntityError> CheckScripts(World& world) {
  std::vector<EntityError> errors;
  std::set<std::string> seen;
  const auto check = [&](const Script& script, EntityID entity, const std::string& prefab) {
    if (script.scriptFile.empty()) return;
    const std::string fault = ScriptHost::Of(world).GetRuntime(world).Check(script);
    if (fault.empty() || !seen.insert(fault).second) return;
    const std::string owner = entity ? NameForError(world, entity) : "prefab \"" + prefab + "\"";
    errors.push_back({entity, owner + ": " + fault});
  };
  world.GetEntitiesWith<const Script>().each(
      [&](EntityID entity, const Script& script) { check(script, entity, {}); });
  for (const std::string& name : world.GetPrefabNames()) {
    const Prefab& prefab = *world.FindPrefab(name);
    for (std::size_t i = 0; i < prefab.GetEntityCount(); ++i) {
      for (const Prefab::Component& component : prefab.GetComponents(i)) {
        if (const auto* script = component.value.TryGet<Script>()) check(*script, {}, name);
      }
    }
  }
  return errors;
}

void SetScriptErrorHandler(World& world, ErrorHandler handler) {
  ScriptHost::Of(world).errorHandler = std::move(handler);
}

void SetScriptPrintHandler(World& world, ScriptPrintHandler handler) {
  ScriptHost::Of(world).printHandler = std::move(handler);
}

}  // namespace tumbler
