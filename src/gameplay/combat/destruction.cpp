#include <tumbler/gameplay/destruction.hpp>

#include <algorithm>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/assets/asset_library.hpp>
#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/labels.hpp>

#include "checks.hpp"
#include "debris.hpp"
#include "describe.hpp"
#include "gameplay/shared/reporting.hpp"
#include "targets.hpp"

namespace tumbler {
namespace detail::gameplay {
namespace {

void CheckDestructible(const DestructibleComponent& object) {
  RequireFinite(object.health, "health");
  RequireRange(object.damageStages, 1, DestructibleComponent::kMaxStages, "damageStages");
  RequireNotNegative(object.minDamageThreshold, "minDamageThreshold");
  RequireNotNegative(object.debrisLifetime, "debrisLifetime");
  RequireRange(object.chainRadius, 0.0f, kFarthestShot, "chainRadius");
  RequireNotNegative(object.chainDamage, "chainDamage");
  RequireNotNegative(object.maxHealth, "maxHealth");
}

/// The name of a darker copy, which it adds to the world's Materials. A model's materials are left alone.
std::string DarkenMaterial(World& world, const AssetLibrary& library, const MeshRenderer& intact,
                           const DestructibleComponent& object) {
  const std::string& name = object.intactLook.material;
  Material material;
  auto& materials = GetOrAddResource<Materials>(world).byName;
  if (const auto found = materials.find(name); found != materials.end()) {
    material = found->second;
  } else if (!name.empty() || (intact.meshIndex >= 0 && !library.GetMesh(intact.meshIndex).parts.empty())) {
    return name;
  }
  const int percent = 100 - 75 * object.stage / object.damageStages;
  const float share = static_cast<float>(percent) / 100.0f;
  material.albedo *= glm::vec4(share, share, share, 1.0f);
  std::string darker = name.empty() ? "default" : name;
  darker.append(" at ").append(std::to_string(percent)).append("%");
  materials[darker] = std::move(material);
  return darker;
}

void ShowDamageStage(World& world, EntityID entity, DestructibleComponent& object, bool wasIntact) {
  auto* renderer = world.TryGetComponent<MeshRenderer>(entity);
  auto* library = world.TryGetResource<AssetLibrary>();
  if (renderer == nullptr || library == nullptr) return;
  if (wasIntact || object.intactLook.mesh.empty()) {
    object.intactLook = {std::string(library->GetMaterialNames()->GetName(renderer->materialIndex)),
                         std::string(library->GetMeshNames()->GetName(renderer->meshIndex))};
  }
  DamageLook look = object.intactLook;
  if (object.stage > 0 && object.stageLooks.empty()) {
    look.material = DarkenMaterial(world, *library, *renderer, object);
  } else if (object.stage > 0) {
    const DamageLook& given =
        object.stageLooks[std::min(static_cast<std::size_t>(object.stage), object.stageLooks.size()) - 1];
    if (!given.material.empty()) look.material = given.material;
    if (!given.mesh.empty()) look.mesh = given.mesh;
  }
  const int material = library->GetMaterialIndex(look.material);
  if (material >= 0 && library->FindMaterial(world, material) == nullptr)
    Fail({"there is no material \"", look.material, "\""});
  renderer->meshIndex = look.mesh.empty() ? -1 : library->LoadMesh(look.mesh);
  renderer->materialIndex = material;
}

void UpdateDamageStage(World& world, EntityID entity, DestructibleComponent& object) {
  object.maxHealth = std::max(object.maxHealth, object.health);
  const float lost = (object.maxHealth - object.health) * static_cast<float>(object.damageStages);
  const int stage = std::min(static_cast<int>(lost / object.maxHealth), object.damageStages - 1);
  if (stage == object.stage) return;
  const bool wasIntact = std::exchange(object.stage, stage) == 0;
  world.Send(DamageStageChanged{entity, object.source, stage});
  ShowDamageStage(world, entity, object, wasIntact);
}

void SpreadBreaking(World& world, EntityID entity, const DestructibleComponent& object) {
  const glm::vec3 center = GetCenterOf(world, entity);
  for (const EntityID other : FindReached(world, {.cause = entity}, center, object.chainRadius).victims) {
    if (world.HasComponent<DestructibleComponent>(other))
      ApplyDamage(world, other, object.chainDamage, object.source);
  }
}

void BreakDestructible(World& world, EntityID entity) {
  // An earlier one's actions may have destroyed or mended it.
  const auto* found = world.TryGetComponent<DestructibleComponent>(entity);
  if (found == nullptr || found->health > 0.0f) return;
  const DestructibleComponent object = *found;
  world.Send(Broken{entity, object.source, std::string(GetTag(world, entity)),
                    GetPoseOrOrigin(world, entity).position});
  if (object.chainReaction) TryGameplay(world, {}, entity, [&] { SpreadBreaking(world, entity, object); });
  TryGameplay(world, {}, entity, [&] { ScatterDebris(world, entity, object); });
  RunActions(world, object.onBreak, {entity, object.source});
  world.DestroyEntity(entity);
}

void DescribeDebris(Schema& schema) {
  using Piece = FracturePattern::Piece;
  schema.AddStruct<Piece>("FracturePiece")
      .Field("position", &Piece::position)
      .Describe("From the centre of the object's box, in shares of its size.")
      .Field("size", &Piece::size)
      .Range(0, kFarthestShot)
      .Describe("In shares of the size of the object's box.")
      .Field("mesh", &Piece::mesh)
      .Asset("mesh")
      .Describe("A mesh that is a metre across; if empty, a cube.")
      .Field("material", &Piece::material)
      .Asset("material")
      .Describe("If empty, the object's.");
  AddDefinitions<FracturePattern>(schema, "FracturePattern", "fracturePatterns")
      .Describe("How an object's box comes apart.")
      .Field("cells", &FracturePattern::cells)
      .Range(1, FracturePattern::kMaxCells)
      .Describe("With no pieces, it is cut into this many along each axis.")
      .Field("pieces", &FracturePattern::pieces)
      .Field("speed", &FracturePattern::speed)
      .Range(0, kFarthestShot)
      .Describe("Metres a second at which the pieces fly from the centre, on average.");
  schema.AddComponent<DebrisComponent>("DebrisComponent")
      .Describe("Destroys the entity when its time is up, or when there is too much debris.")
      .Field("lifetime", &DebrisComponent::lifetime)
      .Range(0, kLongest)
      .Field("age", &DebrisComponent::age)
      .Range(0, kLongest);
  schema.AddResource<DebrisSettings>("DebrisSettings")
      .Field("maxDebris", &DebrisSettings::maxDebris)
      .Range(0, kMostCount)
      .Describe("Past this many pieces, the oldest go.");
}

}  // namespace

void DescribeDestruction(Schema& schema) {
  using Object = DestructibleComponent;
  DescribeDebris(schema);
  schema.AddStruct<DamageLook>("DamageLook")
      .Shorthand()
      .Field("material", &DamageLook::material)
      .Asset("material")
      .Field("mesh", &DamageLook::mesh)
      .Asset("mesh");
  schema.AddComponent<Object>("DestructibleComponent")
      .Describe("An object that shows damage, and bursts into debris when its health is gone.")
      .Field("health", &Object::health)
      .Range(0, kLargest)
      .Field("damageStages", &Object::damageStages)
      .Range(1, Object::kMaxStages)
      .Describe("Equal shares of its health, of which stage 0 is the first.")
      .Field("minDamageThreshold", &Object::minDamageThreshold)
      .Range(0, kLargest)
      .Describe("A weaker blow does nothing.")
      .Field("fracturePattern", &Object::fracturePattern)
      .Asset(FracturePattern::kKind)
      .Describe("If empty, six pieces.")
      .Field("debrisLifetime", &Object::debrisLifetime)
      .Range(0, kLongest)
      .Describe("With 0 it leaves no debris.")
      .Field("chainReaction", &Object::chainReaction)
      .Describe("Whether its breaking deals chainDamage to the destructibles within chainRadius.")
      .Field("chainRadius", &Object::chainRadius)
      .Range(0, kFarthestShot)
      .Field("chainDamage", &Object::chainDamage)
      .Range(0, kLargest)
      .Field("stageLooks", &Object::stageLooks)
      .Describe("Materials or meshes for stages 1, 2 and so on; with none, each stage is darker.")
      .Field("onBreak", &Object::onBreak)
      .Describe("Run on it just before it is destroyed, with whoever broke it as the other party.")
      .Field("maxHealth", &Object::maxHealth)
      .Range(0, kLargest)
      .Describe("Set by the system, like the fields after it.")
      .Field("stage", &Object::stage)
      .Range(0, Object::kMaxStages)
      .Field("source", &Object::source)
      .Field("intactLook", &Object::intactLook);
  schema.AddEvent<Broken>("Broken")
      .Field("entity", &Broken::entity)
      .Field("source", &Broken::source)
      .Field("tag", &Broken::tag)
      .Field("position", &Broken::position);
  schema.AddEvent<DamageStageChanged>("DamageStageChanged")
      .Field("entity", &DamageStageChanged::entity)
      .Field("source", &DamageStageChanged::source)
      .Field("stage", &DamageStageChanged::stage);
  AddTrigger<triggers::Broken>(schema, "Broken")
      .Describe("The subject, with this tag or any, was broken by the other party, and is gone.")
      .Field("tag", &triggers::Broken::tag);
  AddTrigger<triggers::Cracked>(schema, "Cracked")
      .Describe("The subject went to this damage stage or a later one, at the hands of the other party.")
      .Field("stage", &triggers::Cracked::stage)
      .Range(0, Object::kMaxStages);
}

}  // namespace detail::gameplay

void DestructionSystem::Update(World& world, float deltaTime) {
  using namespace detail::gameplay;
  if (IsGameplayPaused(world)) return;
  AgeDebris(world, deltaTime);
  m_breaking.clear();
  world.GetEntitiesWith<DestructibleComponent, Optional<const ActiveComponent>>().each(
      [&](EntityID entity, DestructibleComponent& object, const ActiveComponent* active) {
        if (!IsActive(active)) return;
        detail::TryGameplay(world, {}, entity, [&] {
          CheckDestructible(object);
          if (object.health <= 0.0f) return m_breaking.push_back(entity);
          UpdateDamageStage(world, entity, object);
        });
      });
  for (const EntityID entity : m_breaking) BreakDestructible(world, entity);
  CapDebris(world);
}

}  // namespace tumbler
