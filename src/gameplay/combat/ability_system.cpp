#include <tumbler/gameplay/ability_system.hpp>

#include <algorithm>
#include <tuple>

#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/random.hpp>

#include "../timing.hpp"
#include "auras.hpp"
#include "cast.hpp"
#include "checks.hpp"
#include "gameplay/shared/reporting.hpp"

namespace tumbler {
namespace detail::gameplay {
namespace {

/// The procs of one update. What each round of them sends is answered by the next, so that a loop is seen
/// whole and can be ended, rather than carried from tick to tick.
class ProcRounds {
 public:
  ProcRounds(World& world, const ReaderID& reader) : m_world(world), m_reader(reader) {}

  void Run() {
    while (RunRound() && m_round < Proc::kMaxRounds) ++m_round;
  }

 private:
  /// False if there was nothing to answer.
  bool RunRound() {
    const auto blows = m_world.ReadEvents<Damage>(m_reader);
    const auto deaths = m_world.ReadEvents<Death>(m_reader);
    const auto casts = m_world.ReadEvents<CastEvent>(m_reader);
    for (const Damage& blow : blows) {
      Answer(Proc::On::DamageDealt, blow.source, blow.entity);
      Answer(Proc::On::DamageTaken, blow.entity, blow.source);
    }
    for (const Death& death : deaths) {
      Answer(Proc::On::Kill, death.killer, death.entity);
      Answer(Proc::On::Death, death.entity, death.killer);
    }
    for (const CastEvent& cast : casts) {
      if (cast.type == CastEvent::Type::Finished)
        Answer(Proc::On::Cast, cast.caster, cast.target, cast.ability);
    }
    return !blows.empty() || !deaths.empty() || !casts.empty();
  }

  /// No proc answers a cast of its own ability, which could only ever loop.
  void Answer(Proc::On on, EntityID bearer, EntityID other, std::string_view cast = {}) {
    const auto* borne = m_world.TryGetComponent<AurasComponent>(bearer);
    if (borne == nullptr) return;
    if (on != Proc::On::Death && IsDead(m_world.TryGetComponent<HealthComponent>(bearer))) return;
    // By name, since a cast may add and remove auras.
    std::vector<std::string> names;
    for (const AurasComponent::Entry& entry : borne->auras) {
      const auto aura = FindDefinition<Aura>(m_world, entry.aura);
      if (aura != nullptr && std::ranges::count(aura->procs, on, &Proc::on) != 0) names.push_back(entry.aura);
    }
    for (const std::string& name : names) {
      const auto aura = FindDefinition<Aura>(m_world, name);
      for (std::size_t i = 0; aura != nullptr && i < aura->procs.size(); ++i) {
        const Proc& proc = aura->procs[i];
        if (proc.on != on || (on == Proc::On::Cast && proc.ability == cast)) continue;
        TryGameplay(m_world, proc.origin, {}, [&] { Try(name, i, proc, bearer, other); });
      }
    }
  }

  void Try(const std::string& aura, std::size_t index, const Proc& proc, EntityID bearer, EntityID other) {
    AurasComponent::Entry* entry = FindBorneAura(m_world, bearer, aura);
    if (entry == nullptr || (index < entry->procCooldowns.size() && !IsDue(entry->procCooldowns[index])))
      return;
    static_cast<void>(GetUsableAura(m_world, aura));
    if (!CanCastFreely(m_world, bearer, proc.ability, other)) return;
    if (proc.chance < 1.0f && !GetOrAddResource<Random>(m_world).Chance(proc.chance)) return;
    if (m_round == Proc::kMaxRounds) {
      Fail({"procs set each other off for ever, and were stopped at that of aura \"", aura,
            "\"; give it a cooldown"});
    }
    if (++m_uses[{bearer, aura, index}] > Proc::kMaxPerTick) {
      Fail({"a proc of aura \"", aura, "\" went off more than ", std::to_string(Proc::kMaxPerTick),
            " times in a tick; give it a cooldown"});
    }
    if (proc.cooldown > 0.0f) {
      entry->procCooldowns.resize(std::max(entry->procCooldowns.size(), index + 1));
      entry->procCooldowns[index] = proc.cooldown;
    }
    CastFreely(m_world, bearer, proc.ability, other);
  }

  World& m_world;
  const ReaderID& m_reader;
  int m_round = 0;
  std::map<std::tuple<EntityID, std::string, std::size_t>, int> m_uses;
};

void RegenerateEnergy(EnergyComponent& pool, float deltaTime) {
  RequireNotNegative(pool.energy, "energy");
  RequireNotNegative(pool.maxEnergy, "maxEnergy");
  RequireNotNegative(pool.regeneration, "regeneration");
  if (pool.energy < pool.maxEnergy)
    pool.energy = std::min(pool.energy + pool.regeneration * deltaTime, pool.maxEnergy);
}

}  // namespace
}  // namespace detail::gameplay

void AbilitySystem::Prepare(World& world) {
  world.Subscribe<Damage>(m_reader);
  world.Subscribe<Death>(m_reader);
  world.Subscribe<CastEvent>(m_reader);
}

void AbilitySystem::Update(World& world, float deltaTime) {
  using namespace detail::gameplay;
  if (IsGameplayPaused(world)) return;
  ProcRounds(world, m_reader).Run();
  for (const EntityID entity : world.GetEntitiesWith<EnergyComponent>()) {
    if (!IsActive(world, entity) || IsDead(world.TryGetComponent<HealthComponent>(entity))) continue;
    detail::TryGameplay(world, {}, entity,
                        [&] { RegenerateEnergy(world.GetComponent<EnergyComponent>(entity), deltaTime); });
  }
  // Auras first, so that one which a cast now leaves is not aged by the time before it.
  for (const EntityID entity : world.GetEntitiesWith<AurasComponent>()) {
    if (IsActive(world, entity)) UpdateAuras(world, entity, deltaTime);
  }
  for (const EntityID entity : world.GetEntitiesWith<CasterComponent>()) {
    if (IsActive(world, entity))
      detail::TryGameplay(world, {}, entity, [&] { UpdateCaster(world, entity, deltaTime); });
  }
}

}  // namespace tumbler
