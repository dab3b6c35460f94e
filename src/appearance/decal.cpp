#include <tumbler/appearance/decal.hpp>

#include <algorithm>
#include <map>
#include <vector>

#include <tumbler/scene/active.hpp>

#include "describe.hpp"
#include "scene/shared/checks.hpp"
#include "scene/shared/error_log.hpp"

namespace tumbler {
namespace {

/// Steps are floats, so their sum may fall short of a lifetime by this share of it.
constexpr double kDecalTimeSlack = 1e-7;

void VerifyDecal(const DecalComponent& decal) {
  using detail::kLargest;
  using detail::RequireRange;
  RequireRange(decal.lifetime, 0.0f, kLargest, "the decal's lifetime");
  RequireRange(decal.fadeOutDuration, 0.0f, kLargest, "the decal's fadeOutDuration");
  RequireRange(decal.size, 0.0f, kLargest, "the decal's size");
  if (!(decal.age >= 0.0)) detail::Fail({"the decal's age must be at least 0"});
}

struct PooledDecal {
  EntityID entity{};
  const DecalComponent* decal = nullptr;
  bool isNew = false;
  bool isRecycled = false;
};

/// Adds `excess` of the pool to `ending`. Each of the newest makes room in its own category if it can.
void RecycleDecals(std::vector<PooledDecal>& pool, std::size_t excess, std::vector<EntityID>& ending) {
  std::ranges::sort(pool, [](const PooledDecal& a, const PooledDecal& b) {
    return a.decal->age != b.decal->age ? a.decal->age > b.decal->age
                                        : a.entity.GetSlot() < b.entity.GetSlot();
  });
  const auto recycle = [&](PooledDecal& pooled) {
    pooled.isRecycled = true;
    ending.push_back(pooled.entity);
    --excess;
  };
  std::map<std::string_view, std::size_t> wanted;
  for (const PooledDecal& pooled : std::span(pool).last(excess)) {
    if (pooled.isNew) ++wanted[pooled.decal->category];
  }
  for (PooledDecal& pooled : pool) {
    const auto found = wanted.find(pooled.decal->category);
    if (pooled.isNew || found == wanted.end()) continue;
    recycle(pooled);
    if (--found->second == 0) wanted.erase(found);
  }
  for (PooledDecal& pooled : pool) {
    if (excess > 0 && !pooled.isRecycled) recycle(pooled);
  }
}

}  // namespace

float DecalComponent::GetOpacity() const {
  if (isExpired) return 0.0f;
  if (lifetime == 0.0f) return 1.0f;
  const auto left = static_cast<float>(lifetime - age);
  if (!(left > 0.0f)) return 0.0f;
  // One that is shorter than its fade still starts whole.
  const float fade = std::min(fadeOutDuration, lifetime);
  return left < fade ? left / fade : 1.0f;
}

struct DecalSystem::Scratch {
  std::vector<PooledDecal> pool;
  std::vector<EntityID> ending;
  detail::ErrorLog errors{"decals", detail::ErrorLog::Repeat::AfterMending};
};

DecalSystem::DecalSystem() : m_scratch(std::make_unique<Scratch>()) {}

DecalSystem::~DecalSystem() = default;

void DecalSystem::Update(World& world, float deltaTime) {
  Scratch& scratch = *m_scratch;
  scratch.pool.clear();
  scratch.ending.clear();
  scratch.errors.Begin();
  world.GetEntitiesWith<DecalComponent>().each([&](EntityID entity, DecalComponent& decal) {
    if (decal.isExpired || !IsActive(world, entity) ||
        !scratch.errors.Try(world, entity, [&] { VerifyDecal(decal); }))
      return;
    const bool isNew = decal.age == 0.0;
    decal.age += deltaTime;
    if (decal.lifetime == 0.0f) return;
    if (decal.age >= decal.lifetime * (1.0 - kDecalTimeSlack)) return scratch.ending.push_back(entity);
    scratch.pool.push_back({entity, &decal, isNew});
  });
  detail::ReportErrors(scratch.errors.End(world), {});

  const auto* settings = world.TryGetResource<DecalPool>();
  const auto room =
      static_cast<std::size_t>(std::max((settings != nullptr ? *settings : DecalPool{}).size, 0));
  if (scratch.pool.size() > room) {
    RecycleDecals(scratch.pool, scratch.pool.size() - room, scratch.ending);
    std::ranges::sort(scratch.ending, {}, [](EntityID entity) { return entity.GetSlot(); });
  }
  if (scratch.ending.empty()) return;

  const auto onExpired = m_onExpired;  // A call may replace it.
  // Each is marked at its turn, so that a callback that throws leaves the rest for the next update.
  for (const EntityID entity : scratch.ending) {
    auto* decal = world.TryGetComponent<DecalComponent>(entity);
    if (decal == nullptr) continue;
    decal->isExpired = true;
    if (onExpired) {
      onExpired(entity);
    } else {
      world.DestroyEntity(entity);
    }
  }
}

void detail::DescribeDecalTypes(Schema& schema) {
  using Decal = DecalComponent;
  schema.AddComponent<Decal>("DecalComponent")
      .Describe("A mark that is projected along the entity's forward.")
      .Field("texturePath", &Decal::texturePath)
      .Asset("texture")
      .Describe("If empty, a round spot.")
      .Field("category", &Decal::category)
      .Describe("When the pool is full, the oldest of a newcomer's category goes first.")
      .Field("size", &Decal::size)
      .Range(0, 1e9)
      .Describe("Width, height and depth.")
      .Field("color", &Decal::color)
      .AtLeast(0)
      .Field("lifetime", &Decal::lifetime)
      .AtLeast(0)
      .Describe("0 is for ever.")
      .Field("fadeOutDuration", &Decal::fadeOutDuration)
      .AtLeast(0)
      .Field("receiveLighting", &Decal::receiveLighting)
      .Field("sortOrder", &Decal::sortOrder)
      .Describe("A higher one lies over a lower.")
      .Field("age", &Decal::age)
      .AtLeast(0)
      .Field("isExpired", &Decal::isExpired);
  schema.AddResource<DecalPool>("DecalPool")
      .Field("size", &DecalPool::size)
      .AtLeast(0)
      .Describe("How many decals that do not last for ever there may be.");
}

}  // namespace tumbler
