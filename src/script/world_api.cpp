// The part of the API that the Schema does not give: entities, input, random numbers and physics queries.

#include <algorithm>
#include <cstddef>

#include <tumbler/ecs/detail/get_or_add.hpp>
#include <tumbler/gameplay/variables.hpp>
#include <tumbler/input/input.hpp>
#include <tumbler/physics/update_system.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/random.hpp>

#include "array.hpp"
#include "binder.hpp"
#include "reflect/shared/suggest.hpp"
#include "scene/shared/checks.hpp"
#include "values.hpp"

namespace tumbler::detail::script {
namespace {

using glm::vec3;
using std::string;

constexpr std::size_t kEntitiesInStep = 64;
constexpr std::size_t kStepsToCast = 10;
constexpr std::size_t kStepsToSpawn = 5;
constexpr std::size_t kStepsToPrint = 50;
constexpr EntityID kNobody{};

string FormatEntity(const EntityID& entity) { return entity.ToString(); }

World& SearchWorld(Engine& engine) {
  World& world = engine.GetWorld();
  engine.Spend(world.GetEntityCount() / kEntitiesInStep);
  return world;
}

ScriptArray* MakeEntityArray(Engine& engine, const std::vector<EntityID>& entities) {
  engine.Allocate(entities.size() * 4 * sizeof(EntityID));
  ScriptArray* array = ScriptArray::Make(*engine.typeIds.entityArray);
  array->Resize(entities.size());
  for (std::size_t i = 0; i < entities.size(); ++i) StoreUnaligned(array->At(i), entities[i]);
  return array;
}

const ValueType& FindComponentType(const Schema& schema, const string& name) {
  const ValueType* found = schema.Find(name);
  if (found != nullptr && found->role == TypeRole::Component && !found->transient) return *found;
  std::vector<std::string_view> known;
  for (const ValueType* type : schema.GetTypes(TypeRole::Component)) {
    if (!type->transient) known.emplace_back(type->name);
  }
  Fail({"there is no component \"", name, "\"", SuggestName(name, known)});
}

ScriptArray* FindWith(Engine& engine, std::initializer_list<const string*> names) {
  const Store& store = StoreOf(SearchWorld(engine));
  std::vector<const Pool*> pools;
  for (const string* name : names) {
    if (pools.empty() || !name->empty())
      pools.push_back(store.FindPool(*FindComponentType(engine.schema, *name).info));
  }
  std::vector<EntityID> found;
  if (std::ranges::find(pools, nullptr) == pools.end()) {
    pools[0]->ForEachSlot([&](std::size_t slot) {
      if (std::ranges::all_of(pools, [slot](const Pool* pool) { return pool->Has(slot); }))
        found.push_back(store.GetEntities().GetEntity(slot));
    });
  }
  return MakeEntityArray(engine, found);
}

EntityID Spawn(Engine& engine, const string& name, const vec3* position, const vec3* rotation) {
  World& world = engine.GetWorld();
  const Prefab* prefab = world.FindPrefab(name);
  if (prefab == nullptr) {
    const std::vector<string> names = world.GetPrefabNames();
    Fail({"there is no prefab \"", name, "\"",
          SuggestName(name, std::vector<std::string_view>(names.begin(), names.end()))});
  }
  engine.Spend(kStepsToSpawn * prefab->GetEntityCount());
  engine.RequireRoomForEntities(prefab->GetEntityCount());
  if (position == nullptr) return world.Instantiate(name);
  Transform pose;
  for (const Prefab::Component& component : prefab->GetComponents(0)) {
    if (const auto* own = component.value.TryGet<Transform>()) pose = *own;
  }
  pose.position = *position;
  if (rotation != nullptr) pose.rotation = *rotation;
  RequireFinite(pose.position, "position");
  RequireFinite(pose.rotation, "rotation");
  return world.Instantiate(name, pose);
}

void BindEntities(Engine& engine) {
  engine.typeIds.entity =
      engine->RegisterObjectType("Entity", sizeof(EntityID), asOBJ_VALUE | asOBJ_POD | asOBJ_APP_CLASS);
  const Binder entity(engine, "Entity", "const Entity &in");
  entity.Behavior(asBEHAVE_CONSTRUCT, "void f()", [](Engine&, EntityID& self) { self = {}; });
  entity.Behavior(asBEHAVE_CONSTRUCT, "void f($)",
                  [](Engine&, EntityID& self, const EntityID& b) { self = b; });
  entity.Method("bool opEquals($) const",
                [](Engine&, const EntityID& a, const EntityID& b) { return a == b; });
  entity.Method("bool get_isAlive() const",
                [](Engine& in, const EntityID& self) { return in.GetWorld().IsAlive(self); });
  entity.Method("string get_name() const", [](Engine& in, const EntityID& self) {
    RequireAlive(in.GetWorld(), self);
    const auto* label = in.GetWorld().TryGetComponent<NameComponent>(self);
    in.Allocate(label != nullptr ? label->name.size() : 0);
    return label != nullptr ? label->name : string();
  });
  entity.Method("string get_tag() const", [](Engine& in, const EntityID& self) {
    RequireAlive(in.GetWorld(), self);
    in.Allocate(GetTag(in.GetWorld(), self).size());
    return string(GetTag(in.GetWorld(), self));
  });
  BindJoining<const EntityID&, FormatEntity>(engine, "const Entity &in");
  engine->RegisterGlobalProperty("const Entity self", &engine.caller.self);
  engine->RegisterGlobalProperty("const Entity nobody", const_cast<EntityID*>(&kNobody));
  engine->RegisterObjectType("World", 0, asOBJ_REF | asOBJ_NOCOUNT);
  engine->RegisterGlobalProperty("const World world", &engine);

  entity.Function("Entity Spawn(const string &in prefab)",
                  [](Engine& in, const string& name) { return Spawn(in, name, nullptr, nullptr); });
  entity.Function(
      "Entity Spawn(const string &in prefab, const vec3 &in position)",
      [](Engine& in, const string& name, const vec3& at) { return Spawn(in, name, &at, nullptr); });
  entity.Function("Entity Spawn(const string &in prefab, const vec3 &in position, const vec3 &in rotation)",
                  [](Engine& in, const string& name, const vec3& at, const vec3& turn) {
                    return Spawn(in, name, &at, &turn);
                  });
  entity.Function("Entity CreateEntity(const string &in name = \"\")", [](Engine& in, const string& name) {
    in.RequireRoomForEntities(1);
    in.Allocate(name.size());
    RequireUtf8(name, "name");
    return in.GetWorld().CreateEntity(name);
  });
  entity.Function("bool Destroy($)",
                  [](Engine& in, const EntityID& one) { return in.GetWorld().DestroyEntity(one); });
  entity.Function("void Attach($ child, $ parent)",
                  [](Engine& in, const EntityID& child, const EntityID& parent) {
                    Attach(in.GetWorld(), child, parent);
                  });
  entity.Function("bool Detach($)",
                  [](Engine& in, const EntityID& child) { return Detach(in.GetWorld(), child); });

  entity.Function("Entity FindByName(const string &in)",
                  [](Engine& in, const string& name) { return FindByName(SearchWorld(in), name); });
  entity.Function("array<Entity>@ FindByTag(const string &in)", [](Engine& in, const string& tag) {
    return MakeEntityArray(in, FindByTag(SearchWorld(in), tag));
  });
  entity.Function(
      R"(array<Entity>@ FindWith(const string &in, const string &in = "", const string &in = ""))",
      [](Engine& in, const string& a, const string& b, const string& c) {
        return FindWith(in, {&a, &b, &c});
      });
  engine.typeIds.entityArray = engine->GetTypeInfoByDecl("array<Entity>");
}

template <class Holder>
void RequireRoomForVariable(Engine& engine, const Holder* holder, const string& name) {
  engine.Allocate(name.size());
  RequireUtf8(name, "a variable's name");
  if (holder != nullptr && holder->values.size() >= engine.limits.elements && !holder->values.contains(name))
    Fail({"there are already ", std::to_string(engine.limits.elements), " variables"});
}

void BindVariables(Engine& engine) {
  const Binder global(engine, {}, "const string &in name");
  global.Function("double GetVariable($)",
                  [](Engine& in, const string& name) { return GetVariable(in.GetWorld(), name); });
  global.Function("double GetVariable(const Entity &in, $)",
                  [](Engine& in, const EntityID& entity, const string& name) {
                    RequireAlive(in.GetWorld(), entity);
                    return GetVariable(in.GetWorld(), entity, name);
                  });
  global.Function("void SetVariable($, double value)", [](Engine& in, const string& name, double value) {
    RequireRoomForVariable(in, in.GetWorld().TryGetResource<Variables>(), name);
    SetVariable(in.GetWorld(), name, value);
  });
  global.Function("void SetVariable(const Entity &in, $, double value)",
                  [](Engine& in, const EntityID& entity, const string& name, double value) {
                    RequireAlive(in.GetWorld(), entity);
                    RequireRoomForVariable(in, in.GetWorld().TryGetComponent<VariablesComponent>(entity),
                                           name);
                    SetVariable(in.GetWorld(), entity, name, value);
                  });
}

const PlayerInput& GetPlayer(Engine& engine, int player) {
  static const PlayerInput kAbsent;
  const auto* input = engine.GetWorld().TryGetResource<Input>();
  return input != nullptr ? input->Player(player) : kAbsent;
}

void BindInput(Engine& engine) {
  const Binder global(engine, {}, "const string &in action, int player = 0");
  global.Function("bool Held($)",
                  [](Engine& in, const string& name, int who) { return GetPlayer(in, who).Held(name); });
  global.Function("bool Pressed($)",
                  [](Engine& in, const string& name, int who) { return GetPlayer(in, who).Pressed(name); });
  global.Function("bool Released($)",
                  [](Engine& in, const string& name, int who) { return GetPlayer(in, who).Released(name); });
  global.Function("float Axis($)",
                  [](Engine& in, const string& name, int who) { return GetPlayer(in, who).Axis(name); });
  global.Function("vec2 Axis2D($)",
                  [](Engine& in, const string& name, int who) { return GetPlayer(in, who).Axis2D(name); });
}

Random& GetRandom(Engine& engine) { return GetOrAddResource<Random>(engine.GetWorld()); }

void BindRandom(Engine& engine) {
  const Binder global(engine);
  global.Function("float RandomFloat(float low = 0, float high = 1)",
                  [](Engine& in, float low, float high) { return GetRandom(in).Range(low, high); });
  global.Function("int RandomInt(int low, int high)",
                  [](Engine& in, int low, int high) { return GetRandom(in).RangeInt(low, high); });
  global.Function("bool RandomChance(float)",
                  [](Engine& in, float chance) { return GetRandom(in).Chance(chance); });
  global.Function("vec3 RandomDirection()", [](Engine& in) { return GetRandom(in).Direction(); });
}

const PhysicsSystem& GetPhysics(Engine& engine) {
  const auto* physics = engine.GetWorld().TryGetResource<Physics>();
  if (physics == nullptr || physics->system == nullptr) Fail({"the world has no physics"});
  engine.Spend(kStepsToCast);
  return *physics->system;
}

template <PhysicsSpace Space>
void BindQueries(Engine& engine, const char* suffix) {
  const Binder global(engine, {}, suffix);
  global.Function(
      "RayHit CastRay$(const vec3 &in origin, const vec3 &in direction, float distance = 1000, "
      "const Entity &in ignored = self, uint layerMask = 0xFFFFFFFF)",
      [](Engine& in, const vec3& origin, const vec3& direction, float distance, const EntityID& ignored,
         std::uint32_t mask) {
        const QueryFilter filter{.space = Space, .layerMask = mask, .ignored = ignored};
        return GetPhysics(in)
            .CastRay(in.GetWorld(), {origin, direction, distance}, filter)
            .value_or(QueryHit());
      });
  global.Function("array<Entity>@ Overlap$(const vec3 &in center, float radius, uint layerMask = 0xFFFFFFFF)",
                  [](Engine& in, const vec3& center, float radius, std::uint32_t mask) {
                    std::vector<EntityID> found;
                    GetPhysics(in).Overlap(in.GetWorld(), {.dimensions = vec3(2 * radius)}, center, found,
                                           {.space = Space, .layerMask = mask});
                    return MakeEntityArray(in, found);
                  });
}

void BindPhysics(Engine& engine) {
  engine->RegisterObjectType("RayHit", sizeof(QueryHit), asOBJ_VALUE | asOBJ_POD | asOBJ_APP_CLASS);
  const Binder hit(engine, "RayHit");
  hit.Behavior(asBEHAVE_CONSTRUCT, "void f()", [](Engine&, QueryHit& self) { self = {}; });
  hit.Method("bool get_isHit() const", [](Engine&, const QueryHit& self) { return !self.entity.IsNull(); });
  engine->RegisterObjectProperty("RayHit", "Entity entity", offsetof(QueryHit, entity));
  engine->RegisterObjectProperty("RayHit", "Entity collider", offsetof(QueryHit, collider));
  engine->RegisterObjectProperty("RayHit", "vec3 point", offsetof(QueryHit, point));
  engine->RegisterObjectProperty("RayHit", "vec3 normal", offsetof(QueryHit, normal));
  engine->RegisterObjectProperty("RayHit", "float distance", offsetof(QueryHit, distance));
  BindQueries<PhysicsSpace::ThreeD>(engine, " ");
  BindQueries<PhysicsSpace::TwoD>(engine, "2D");
}

void Print(Engine& engine, const string& text) {
  const World& world = engine.GetWorld();
  engine.Spend(kStepsToPrint);
  engine.Allocate(text.size());
  if (!world.IsResimulating()) engine.print(*engine.caller.moduleName, text);
}

}  // namespace

void BindWorld(Engine& engine) {
  BindEntities(engine);
  BindVariables(engine);
  BindInput(engine);
  BindRandom(engine);
  BindPhysics(engine);
  const Binder global(engine);
  global.Function("void Print(const string &in)", [](Engine& in, const string& text) { Print(in, text); });
  global.Function("void Print(double)", [](Engine& in, double number) { Print(in, FormatNumber(number)); });
  global.Function("void Print(bool)", [](Engine& in, bool flag) { Print(in, flag ? "true" : "false"); });
}

}  // namespace tumbler::detail::script
