#include <tumbler/script/module.hpp>

#include <mutex>
#include <optional>
#include <set>

#include <tumbler/gameplay/action.hpp>

#include "runtime.hpp"

namespace tumbler {
namespace detail::script {
namespace {

/// Compiles the scripts that scenes name. It belongs to the Schema, which several threads may use.
class SceneScriptChecker {
 public:
  SceneScriptChecker(const Schema& schema, const World& world) : m_schema(schema), m_reader(world) {}

  /// A file that has once been good stays so: an area must still load while its script has a bad edit.
  void Check(const std::string& path) {
    const std::scoped_lock lock(m_mutex);
    if (m_good.contains(path)) return;
    if (!m_engine || m_engine->IsOutOfDate()) m_engine.emplace(m_schema);
    const Program program(*m_engine, m_reader, path);
    if (!program.GetError().empty()) throw Error(program.GetError());
    m_good.insert(path);
  }

 private:
  const Schema& m_schema;
  SourceReader m_reader;
  std::mutex m_mutex;
  std::optional<Engine> m_engine;
  std::set<std::string> m_good;
};

/// Only a source of nodes for the alternatives of ScriptValue.
template <class T>
struct ValueKindSample {
  std::optional<T> value;
};

struct ValueKinds : ValueKindSample<double>,
                    ValueKindSample<std::int64_t>,
                    ValueKindSample<bool>,
                    ValueKindSample<std::string>,
                    ValueKindSample<EntityID>,
                    ValueKindSample<glm::vec2>,
                    ValueKindSample<glm::vec3>,
                    ValueKindSample<glm::vec4>,
                    ValueKindSample<ScriptValue::List>,
                    ValueKindSample<ScriptValue::Members> {};

/// Schema::AddAlternative takes only structs, which would make a number `{"number": {"value": 2}}`. So each
/// kind is described as an optional field of ValueKinds, and that description is moved over.
template <class T>
void AddValueKind(Schema& schema, TypeBuilder<ValueKinds>& kinds, const char* key) {
  kinds.Field(key, [](ValueKinds& all) -> auto& { return all.ValueKindSample<T>::value; });
  std::vector<FieldInfo>& sampled = const_cast<ValueType*>(schema.Find<ValueKinds>())->fields;
  FieldInfo field = std::move(sampled.back());
  sampled.pop_back();
  auto& optional = const_cast<ValueType&>(*field.type);
  optional.size = 0;
  optional.sequence = AlternativeOps<ScriptValue, T>();
  field.offset = 0;
  field.isAlternative = true;
  const_cast<ValueType*>(schema.Find<ScriptValue>())->fields.push_back(std::move(field));
}

void DescribeScriptValue(Schema& schema) {
  schema.AddStruct<ScriptValue>("ScriptValue")
      .Describe("A number, or a value under the key of its kind.")
      .Shorthand();
  TypeBuilder<ValueKinds> kinds = schema.AddStruct<ValueKinds>("ScriptValueKinds");
  AddValueKind<double>(schema, kinds, "number");
  AddValueKind<std::int64_t>(schema, kinds, "integer");
  AddValueKind<bool>(schema, kinds, "flag");
  AddValueKind<EntityID>(schema, kinds, "entity");
  AddValueKind<glm::vec2>(schema, kinds, "vec2");
  AddValueKind<glm::vec3>(schema, kinds, "vec3");
  AddValueKind<glm::vec4>(schema, kinds, "vec4");
  AddValueKind<ScriptValue::List>(schema, kinds, "list");
  AddValueKind<ScriptValue::Members>(schema, kinds, "members");
  AddValueKind<std::string>(schema, kinds, "text");
}

}  // namespace
}  // namespace detail::script

void DescribeScriptModule(Schema& schema, const World& world) {
  using namespace detail::script;
  AssetKind kind{.check = [checker = std::make_shared<SceneScriptChecker>(schema, world)](
                              const std::string& path) { checker->Check(path); }};
  if (const auto* library = world.TryGetResource<AssetLibrary>())
    kind.isMounted = [library = *library](const std::string& file) { return library.IsMounted(file); };
  schema.AddAssetKind("script", std::move(kind));

  DescribeScriptValue(schema);
  schema.AddComponent<Script>("Script")
      .Describe("Gives the entity an object of an AngelScript class.")
      .Field("scriptFile", &Script::scriptFile)
      .Asset("script")
      .Field("className", &Script::className)
      .Describe("By default the class named like the file, or the only one that can be meant.")
      .Field("moduleName", &Script::moduleName)
      .Describe("Labels what it prints, and is the namespace searched first. By default the file's name.")
      .Field("enabled", &Script::enabled)
      .Field("runsWhilePaused", &Script::runsWhilePaused)
      .Field("isStarted", &Script::isStarted)
      .Field("isStopped", &Script::isStopped)
      .Describe("Set by a fault.")
      .Field("members", &Script::members)
      .Describe("By name. The rest take their initial values.");
  schema.AddResource<ScriptLimits>("ScriptLimits")
      .Field("steps", &ScriptLimits::steps)
      .AtLeast(1)
      .Field("bytes", &ScriptLimits::bytes)
      .Field("memberBytes", &ScriptLimits::memberBytes)
      .Field("entities", &ScriptLimits::entities)
      .Field("elements", &ScriptLimits::elements);
  schema.MarkTransient<ScriptHost>();
  if (schema.Find<Action>() == nullptr) return;
  AddAction<actions::Call>(schema, "Call")
      .Describe("Calls a method of the subject's script, which may take the other party.")
      .Field("method", &actions::Call::method);
}

void RegisterScriptModule(Schema& schema, World& world, SystemManager& systems) {
  DescribeScriptModule(schema, world);
  systems.In(Phase::Update).AddSystem<ScriptSystem>(schema)->Prepare(world);
}

}  // namespace tumbler
