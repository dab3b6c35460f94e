#include "runtime.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include <tumbler/ecs/detail/get_or_add.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/physics/events.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/labels.hpp>

#include "reflect/shared/suggest.hpp"
#include "scene/shared/error_log.hpp"

namespace tumbler::detail::script {
namespace {

constexpr std::size_t kDeepestScriptCalls = 16;
constexpr std::int64_t kStepsToEnterScript = 10;

bool IsRunning(const Script& script) {
  return script.enabled && !script.isStopped && !script.scriptFile.empty();
}

std::int64_t CountValues(const ScriptValue::Members& members);

std::int64_t CountValues(const ScriptValue& value) {
  std::int64_t count = 1;
  if (const auto* members = value.TryGet<ScriptValue::Members>()) count += CountValues(*members);
  if (const auto* list = value.TryGet<ScriptValue::List>()) {
    for (const ScriptValue& element : *list) count += CountValues(element);
  }
  return count;
}

std::int64_t CountValues(const ScriptValue::Members& members) {
  std::int64_t count = 0;
  for (const auto& entry : members) count += CountValues(entry.second);
  return count;
}

/// Those that the event's own fields name, each once.
std::vector<EntityID> ListParties(const ValueType& type, const void* event) {
  std::vector<EntityID> parties;
  for (const FieldInfo& field : type.fields) {
    if (field.type->kind != ValueKind::Entity || field.transient) continue;
    const EntityID party = *static_cast<const EntityID*>(field.In(event));
    if (party && std::ranges::find(parties, party) == parties.end()) parties.push_back(party);
  }
  return parties;
}

}  // namespace

ScriptHost::ScriptHost() = default;
ScriptHost::ScriptHost(const ScriptHost& other)
    : schema(other.schema), errorHandler(other.errorHandler), printHandler(other.printHandler) {}
ScriptHost::~ScriptHost() = default;

ScriptHost& ScriptHost::Of(World& world) { return GetOrAddResource<ScriptHost>(world); }

Runtime& ScriptHost::GetRuntime(const World& world) {
  if (schema == nullptr)
    Fail({"this world has no scripts; call RegisterScriptModule or ScriptSystem::Prepare"});
  if (m_runtime == nullptr || m_runtime->IsOutOfDate()) m_runtime = std::make_unique<Runtime>(*this, world);
  return *m_runtime;
}

Runtime::Runtime(const ScriptHost& host, const World& world)
    : m_host(host),
      m_engine(*host.schema),
      m_reader(world),
      m_events(host.schema->GetTypes(TypeRole::Event)) {
  std::erase_if(m_events, [](const ValueType* event) { return event->transient; });
  m_engine.print = [&host](const std::string& moduleName, const std::string& text) {
    if (host.printHandler) return ScriptPrintHandler(host.printHandler)(moduleName, text);
    std::fprintf(stderr, "%s: %s\n", moduleName.c_str(), text.c_str());
  };
}

void Runtime::Enter(const World& world) {
  const auto* limits = world.TryGetResource<ScriptLimits>();
  m_engine.limits = limits != nullptr ? *limits : ScriptLimits();
}

void Runtime::Resolve(Binding& binding) {
  LoadedFile& file = m_files[binding.file];
  if (file.program == nullptr) {
    file.program = std::make_unique<Program>(m_engine, m_reader, binding.file);
    file.tried = file.program->GetFiles();
  }
  try {
    binding.type = &file.program->FindClass(binding.className, binding.label);
    binding.error.clear();
  } catch (const Error& error) {
    binding.type = nullptr;
    binding.error = error.what();
  }
}

Runtime::Binding& Runtime::Bind(const Script& script) {
  const auto key = std::tie(script.scriptFile, script.className, script.moduleName);
  if (const auto found = m_bindings.find(key); found != m_bindings.end()) return found->second;
  Binding binding{script.scriptFile, script.className, script.moduleName,
                  script.moduleName.empty() ? GetStem(script.scriptFile) : script.moduleName};
  Resolve(binding);
  return m_bindings.emplace(key, std::move(binding)).first->second;
}

Runtime::Binding& Runtime::Bind(EntityID entity, const Script& script) {
  if (entity.GetSlot() >= m_lastBySlot.size()) m_lastBySlot.resize(std::size_t{entity.GetSlot()} + 1);
  Binding*& last = m_lastBySlot[entity.GetSlot()];
  if (last == nullptr || last->file != script.scriptFile || last->className != script.className ||
      last->moduleName != script.moduleName) [[unlikely]]
    last = &Bind(script);
  return *last;
}

void Runtime::Stop(World& world, EntityID entity, const std::string& fault) {
  if (auto* script = world.TryGetComponent<Script>(entity)) script->isStopped = true;
  if (world.IsResimulating()) return;
  std::string message = fault + "; the script of " + NameForError(world, entity) + " is stopped";
  ReportErrors(std::array{EntityError{entity, std::move(message)}}, ErrorHandler(m_host.errorHandler));
}

Runtime::Binding* Runtime::Ready(World& world, EntityID entity) {
  for (bool mayStart = true;; mayStart = false) {
    auto* script = world.TryGetComponent<Script>(entity);
    if (script == nullptr || !IsRunning(*script) || !IsActive(world, entity)) return nullptr;
    Binding& binding = Bind(entity, *script);
    if (binding.type == nullptr) {
      Stop(world, entity, binding.error);
      return nullptr;
    }
    if (script->isStarted) return &binding;
    // A script that its own Start has replaced waits for the next tick.
    if (!mayStart) return nullptr;
    script->isStarted = true;
    for (const Layout::Member& member : binding.type->layout->members)
      script->members.try_emplace(member.name, member.initial);
    if (binding.type->start != nullptr) Invoke(world, entity, *script, binding, *binding.type->start, {});
  }
}

void Runtime::Invoke(World& world, EntityID entity, Script& script, const Binding& binding,
                     asIScriptFunction& method, Argument argument) {
  ScriptClass& type = *binding.type;
  const std::size_t depth = m_calls.size();
  // A script that is called from within its own call must see, and keep, what it has changed so far.
  asIScriptObject* object = nullptr;
  for (const OpenCall& open : m_calls) {
    if (open.entity == entity && open.type == &type) object = open.object;
  }
  const bool isOutermost = object == nullptr;
  if (isOutermost) {
    while (type.objects.size() <= depth)
      type.objects.emplace_back(
          static_cast<asIScriptObject*>(m_engine->CreateUninitializedScriptObject(type.type)));
    object = type.objects[depth].get();
    LoadMembers(*type.layout, object, script.members);
    // The caller pays for the copying.
    if (depth != 0) m_engine.budget.steps -= CountValues(script.members);
  }

  asIScriptContext& context = m_engine.GetContext(depth);
  context.Prepare(&method);
  context.SetObject(object);
  if (argument.number != nullptr) context.SetArgFloat(0, *argument.number);
  if (argument.object != nullptr) context.SetArgObject(0, const_cast<void*>(argument.object));
  if (depth == 0) m_engine.Refill();
  const Revision revision = StoreOf(world).GetRevision();
  const Caller outer = std::exchange(m_engine.caller, {&world, entity, &binding.file, &binding.label});
  m_calls.push_back({entity, &type, object});
  const bool isFinished = m_engine.Execute(context);
  m_calls.pop_back();
  m_engine.caller = outer;
  const std::string fault = isFinished ? std::string() : m_engine.TakeFault(context);
  if (depth == 0) m_engine.references.Clear();
  if (!isFinished) return Stop(world, entity, fault);

  Script* kept = StoreOf(world).GetRevision() == revision ? &script : world.TryGetComponent<Script>(entity);
  if (!isOutermost || kept == nullptr || !kept->isStarted) return;
  try {
    StoreMembers(*type.layout, object, kept->members, m_engine.limits.memberBytes);
  } catch (const Error& error) {
    Stop(world, entity,
         Locate(method).append(": after ").append(method.GetName()).append(", ").append(error.what()));
  }
}

void Runtime::Update(World& world, float deltaTime, const ReaderID& reader) {
  Enter(world);
  TakeEvents(world, reader);
  m_listeners.clear();
  world.GetEntitiesWith<Script>().each([&](EntityID entity, Script& script) {
    if (script.isStarted && m_pending.empty()) return;
    const Binding* binding = Ready(world, entity);
    if (binding != nullptr && !binding->type->handlers.empty()) m_listeners.push_back(entity);
  });
  for (const Pending& pending : m_pending) Deliver(world, pending);

  const bool isPaused = IsGameplayPaused(world);
  world.GetEntitiesWith<Script, Optional<const ActiveComponent>>().each([&](EntityID entity, Script& script,
                                                                            const ActiveComponent* active) {
    if (!script.isStarted || !IsRunning(script) || !IsActive(active) || (isPaused && !script.runsWhilePaused))
      return;
    const Binding& binding = Bind(entity, script);
    if (binding.type == nullptr) return Stop(world, entity, binding.error);
    if (binding.type->update == nullptr) return;
    Invoke(world, entity, script, binding, *binding.type->update,
           {.number = binding.type->takesDeltaTime ? &deltaTime : nullptr});
  });
}

/// Every type is read, so that the readers' places, which are state, do not depend on what has been compiled.
void Runtime::TakeEvents(World& world, const ReaderID& reader) {
  m_pending.clear();
  for (const ValueType* type : m_events) {
    EventQueue& queue = EventsOf(world).Get(*type->info);
    const auto range = queue.Take(reader, EventsOf(world).GetClock());
    if (range.first != range.second) m_pending.push_back({type, &queue, range});
  }
}

void Runtime::Deliver(World& world, const Pending& pending) {
  const ValueType& type = *pending.type;
  std::vector<EntityID> listeners;
  std::vector<EntityID> eavesdroppers;
  for (const EntityID entity : m_listeners) {
    const Binding* binding = Ready(world, entity);
    if (binding == nullptr) continue;
    for (const EventHandler& handler : binding->type->handlers) {
      if (handler.event != &type) continue;
      if (listeners.empty() || listeners.back() != entity) listeners.push_back(entity);
      if (handler.hearsAll && (eavesdroppers.empty() || eavesdroppers.back() != entity))
        eavesdroppers.push_back(entity);
    }
  }
  for (EventQueue::Number number = pending.range.first; number != pending.range.second; ++number) {
    const void* event = pending.queue->At(number);
    if (*type.info == TypeOf<ContactEvent>()) {
      const auto& contact = *static_cast<const ContactEvent*>(event);
      if (contact.type == TouchPhase::Enter) Collide(world, contact.a, contact.b);
    } else if (*type.info == TypeOf<OverlapEvent>()) {
      const auto& overlap = *static_cast<const OverlapEvent*>(event);
      if (overlap.type == TouchPhase::Enter) Collide(world, overlap.trigger, overlap.entity);
    }
    if (listeners.empty()) continue;
    const std::vector<EntityID> parties = ListParties(type, event);
    for (const EntityID entity : parties.empty() ? listeners : parties)
      Tell(world, entity, type, event, true);
    if (parties.empty()) continue;
    for (const EntityID entity : eavesdroppers) {
      if (std::ranges::find(parties, entity) == parties.end()) Tell(world, entity, type, event, false);
    }
  }
}

void Runtime::Tell(World& world, EntityID entity, const ValueType& type, const void* event, bool isAboutIt) {
  const Ref ref{.type = &type, .data = const_cast<void*>(event), .isReadOnly = true};
  // Any handler may end or replace the script.
  for (std::size_t i = 0;; ++i) {
    const Binding* binding = Ready(world, entity);
    if (binding == nullptr || i >= binding->type->handlers.size()) return;
    const EventHandler& handler = binding->type->handlers[i];
    if (handler.event == &type && (isAboutIt || handler.hearsAll))
      Invoke(world, entity, world.GetComponent<Script>(entity), *binding, *handler.method, {.object = &ref});
  }
}

void Runtime::Collide(World& world, EntityID entity, EntityID other) {
  for (const auto& [one, hit] : {std::pair(entity, other), std::pair(other, entity)}) {
    const Binding* binding = Ready(world, one);
    if (binding != nullptr && binding->type->onCollision != nullptr)
      Invoke(world, one, world.GetComponent<Script>(one), *binding, *binding->type->onCollision,
             {.object = &hit});
  }
}

void Runtime::CallMethod(World& world, EntityID entity, const std::string& name, EntityID other) {
  if (m_calls.empty()) Enter(world);
  if (m_calls.size() >= kDeepestScriptCalls)
    Fail({"scripts call each other for ever, and were stopped here"});
  m_engine.budget.steps -= kStepsToEnterScript;
  const Binding* binding = Ready(world, entity);
  if (binding == nullptr) return;
  const auto& callable = binding->type->callable;
  const auto found = callable.find(name);
  if (found == callable.end()) {
    std::vector<std::string_view> known;
    known.reserve(callable.size());
    for (const auto& entry : callable) known.emplace_back(entry.first);
    Fail({binding->type->type->GetName(), " has no method \"", name, "\" that takes nothing or an Entity",
          SuggestName(name, known)});
  }
  Invoke(world, entity, world.GetComponent<Script>(entity), *binding, *found->second,
         {.object = found->second->GetParamCount() != 0 ? &other : nullptr});
}

ScriptReload Runtime::Reload(World& world) {
  if (!m_calls.empty() || world.GetRunningTick() != 0)
    Fail({"cannot reload scripts in the middle of a tick; use Level::Defer"});
  ScriptReload report;
  for (auto& [path, file] : m_files) {
    if (!HaveChanged(m_reader, file.tried)) continue;
    auto program = std::make_unique<Program>(m_engine, m_reader, path);
    file.tried = program->GetFiles();
    try {
      Replace(world, path, std::move(program));
      report.files.push_back(path);
    } catch (const Error& error) {
      report.errors.emplace_back(error.what());
    }
  }
  m_engine.references.Clear();
  m_engine->GarbageCollect();
  return report;
}

/// Throws Error, and changes nothing, if the new program cannot stand in for the old.
void Runtime::Replace(World& world, const std::string& path, std::unique_ptr<Program> program) {
  if (!program->GetError().empty()) throw Error(program->GetError());
  std::vector<std::tuple<Script*, const Layout*, const Layout*>> changes;
  world.GetEntitiesWith<Script>().each([&](Script& script) {
    if (script.scriptFile != path) return;
    const Binding& binding = Bind(script);
    const bool isLive = binding.type != nullptr && script.isStarted;
    changes.emplace_back(&script, isLive ? binding.type->layout : nullptr,
                         isLive ? program->FindClass(binding.className, binding.label).layout : nullptr);
  });
  for (const auto& [script, before, after] : changes) {
    if (before != nullptr) RenewInitialValues(*before, *after, script->members);
    script->isStopped = false;
  }
  m_files[path].program = std::move(program);
  for (auto& [key, binding] : m_bindings) {
    if (binding.file == path) Resolve(binding);
  }
}

std::vector<std::string> Runtime::ListFiles() const {
  std::set<std::string> paths;
  for (const auto& [path, file] : m_files) {
    for (const SourceFile& source : file.tried) paths.insert(source.path);
  }
  return {paths.begin(), paths.end()};
}

std::string Runtime::Check(const Script& script) {
  const Binding& binding = Bind(script);
  if (binding.type == nullptr) return binding.error;
  const std::string misfit = FindMisfit(*binding.type->layout, script.members);
  return misfit.empty() ? "" : script.scriptFile + ": " + misfit;
}

}  // namespace tumbler::detail::script
