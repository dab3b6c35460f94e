// One script, on Tumbler and on bare AngelScript. The bare one has the same line callback, keeps an object
// for each entity, and reaches its Transform through a plain pointer, with no checks.

#include <angelscript.h>

#include <bit>
#include <filesystem>
#include <random>
#include <stdexcept>

#include <tumbler/reflect/file.hpp>
#include <tumbler/scene/module.hpp>
#include <tumbler/scene/transform.hpp>
#include <tumbler/script.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using namespace AngelScript;
using glm::vec3;
using tumbler::Transform;

constexpr float kStep = 1.0f / 60;
constexpr std::string_view kPacer = R"(
class Pacer {
  float speed = 2;
  float time = 0;
  vec3 heading(1, 0, 0);

  void Update(float dt) {
    time += dt;
    if (time > 1) {
      time = 0;
      heading = heading * -1;
    }
    self.Transform.position += heading * (speed * dt);
  }
})";

std::uint64_t MixPosition(std::uint64_t sum, const Transform& pose) {
  return sum * 31 + std::bit_cast<std::uint32_t>(pose.position.x);
}

struct TumblerScripts : Trial {
  explicit TumblerScripts(const Population& population) {
    tumbler::DescribeSceneModule(schema);
    tumbler::RegisterScriptModule(schema, world, systems);
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / (std::to_string(std::random_device()()) + "-pacer.as");
    tumbler::WriteFile(file, kPacer);
    world.SpawnMany(population.size, Transform{}, tumbler::Script{.scriptFile = tumbler::PathToUtf8(file)});
    systems.UpdateAll(world, 0.0f);
    std::filesystem::remove(file);
  }

  std::size_t Run() override {
    systems.UpdateAll(world, kStep);
    return world.GetEntityCount();
  }

  std::uint64_t Checksum() override {
    std::uint64_t sum = 0;
    world.GetEntitiesWith<const Transform>().each(
        [&sum](const Transform& pose) { sum = MixPosition(sum, pose); });
    return sum;
  }

  tumbler::Schema schema;
  tumbler::World world;
  tumbler::SystemManager systems;
};

/// It registers by the generic convention, as Tumbler does.
struct BareAngelScript : Trial {
  explicit BareAngelScript(const Population& population) : poses(population.size) {
    RegisterTypes();
    asIScriptModule* module = engine->GetModule("pacer", asGM_ALWAYS_CREATE);
    module->AddScriptSection("pacer", kPacer.data(), kPacer.size());
    if (module->Build() < 0) throw std::runtime_error("the bare script does not compile");
    asITypeInfo* type = module->GetTypeInfoByName("Pacer");
    update = type->GetMethodByName("Update", false);
    for (std::size_t i = 0; i < poses.size(); ++i)
      objects.push_back(static_cast<asIScriptObject*>(engine->CreateScriptObject(type)));
    context->SetLineCallback(asFUNCTION(CountStep), &steps, asCALL_CDECL);
  }

  ~BareAngelScript() override {
    context->Release();
    for (asIScriptObject* object : objects) object->Release();
    engine->ShutDownAndRelease();
  }

  static void CountStep(asIScriptContext* running, std::int64_t* left) {
    if (--*left < 0) running->Abort();
  }

  static vec3& GetVector(asIScriptGeneric* call) { return *static_cast<vec3*>(call->GetObject()); }

  void RegisterTypes() {
    const auto method = [this](const char* type, const char* declaration, asGENFUNC_t function) {
      engine->RegisterObjectMethod(type, declaration, asFunctionPtr(function), asCALL_GENERIC);
    };
    engine->RegisterObjectType("vec3", sizeof(vec3), asOBJ_VALUE | asOBJ_POD | asOBJ_APP_CLASS);
    const asGENFUNC_t construct = [](asIScriptGeneric* call) {
      GetVector(call) = {call->GetArgFloat(0), call->GetArgFloat(1), call->GetArgFloat(2)};
    };
    engine->RegisterObjectBehaviour("vec3", asBEHAVE_CONSTRUCT, "void f(float, float, float)",
                                    asFunctionPtr(construct), asCALL_GENERIC);
    method("vec3", "vec3 opMul(float) const", [](asIScriptGeneric* call) {
      ::new (call->GetAddressOfReturnLocation()) vec3(GetVector(call) * call->GetArgFloat(0));
    });
    method("vec3", "vec3 &opAddAssign(const vec3 &in)", [](asIScriptGeneric* call) {
      call->SetReturnAddress(&(GetVector(call) += *static_cast<vec3*>(call->GetArgAddress(0))));
    });
    engine->RegisterObjectType("Transform", 0, asOBJ_REF | asOBJ_NOCOUNT);
    engine->RegisterObjectProperty("Transform", "vec3 position", offsetof(Transform, position));
    engine->RegisterObjectType("Entity", sizeof(void*), asOBJ_VALUE | asOBJ_POD | asOBJ_APP_CLASS);
    method("Entity", "Transform@ get_Transform() const property",
           [](asIScriptGeneric* call) { call->SetReturnAddress(*static_cast<void**>(call->GetObject())); });
    engine->RegisterGlobalProperty("const Entity self", static_cast<void*>(&self));
  }

  std::size_t Run() override {
    for (std::size_t i = 0; i < poses.size(); ++i) {
      self = &poses[i];
      steps = tumbler::ScriptLimits().steps;
      context->Prepare(update);
      context->SetObject(objects[i]);
      context->SetArgFloat(0, kStep);
      if (context->Execute() != asEXECUTION_FINISHED) throw std::runtime_error("the bare script failed");
    }
    return poses.size();
  }

  std::uint64_t Checksum() override {
    std::uint64_t sum = 0;
    for (const Transform& pose : poses) sum = MixPosition(sum, pose);
    return sum;
  }

  asIScriptEngine* engine = asCreateScriptEngine();
  asIScriptContext* context = engine->CreateContext();
  asIScriptFunction* update = nullptr;
  std::vector<asIScriptObject*> objects;
  std::vector<Transform> poses;
  Transform* self = nullptr;
  std::int64_t steps = 0;
};

}  // namespace

void EnterScript(Suite& suite) {
  suite.Time<TumblerScripts>("script-update", "world");
  suite.Time<BareAngelScript>("script-update", "angelscript");
}

}  // namespace bench
