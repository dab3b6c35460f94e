#include <tumbler/gameplay/aura.hpp>

#include <algorithm>

#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/gameplay/health.hpp>

#include "../subject.hpp"
#include "../timing.hpp"
#include "auras.hpp"
#include "checks.hpp"
#include "describe.hpp"
#include "gameplay/shared/reporting.hpp"

namespace tumbler {
namespace detail::gameplay {
namespace {

using AuraEntry = AurasComponent::Entry;

template <class Auras>
auto* FindAuraEntry(Auras* borne, std::string_view name) {
  decltype(borne->auras.data()) none = nullptr;
  if (borne == nullptr) return none;
  const auto found = std::ranges::find(borne->auras, name, &AuraEntry::aura);
  return found != borne->auras.end() ? &*found : none;
}

void CheckAura(const Aura& aura) {
  RequireNotNegative(aura.duration, "duration");
  RequireRange(aura.interval, Aura::kMinInterval, kLargest, "interval");
  RequireRange(aura.maxStacks, 1, Aura::kMaxStacks, "maxStacks");
  for (const Proc& proc : aura.procs) {
    RequireRange(proc.chance, 0.0f, 1.0f, "a proc's chance");
    RequireNotNegative(proc.cooldown, "a proc's cooldown");
  }
}

/// What an update has to do about one aura once all have been given their time.
struct DueAura {
  std::string name;
  std::shared_ptr<const Aura> aura;
  int pulses = 0;
  bool starts = false;
};

bool HasAuraEnded(const World& world, EntityID entity, const Aura& aura, const AuraEntry& entry) {
  // Only once the death has been sent, so that the aura's procs hear of it.
  const auto* health = world.TryGetComponent<HealthComponent>(entity);
  return aura.duration > 0.0f &&
         (IsDue(aura.duration - entry.age) || (IsDead(health) && health->isDeathReported));
}

/// Returns the number of pulses that fall due.
int AgeAura(const Aura& aura, AuraEntry& entry, float deltaTime) {
  constexpr double kMostPulses = 1000.0;
  RequireRange(entry.stacks, 1, Aura::kMaxStacks, "an aura's stacks");
  RequireTimer(entry.age, "an aura's age");
  RequireTimer(entry.sincePulse, "an aura's sincePulse");
  for (double& left : entry.procCooldowns) {
    RequireTimer(left, "a proc's cooldown");
    CountDown(left, deltaTime);
  }
  const double seconds = aura.duration > 0.0f ? std::clamp<double>(aura.duration - entry.age, 0.0, deltaTime)
                                              : static_cast<double>(deltaTime);
  entry.age += deltaTime;
  entry.sincePulse = std::min(entry.sincePulse + seconds, kMostPulses * aura.interval);
  int pulses = 0;
  for (; IsDue(aura.interval - entry.sincePulse); ++pulses)
    entry.sincePulse = std::max(entry.sincePulse - aura.interval, 0.0);
  return pulses;
}

void PulseAura(World& world, EntityID entity, const DueAura& due) {
  const AuraEntry* entry = FindBorneAura(world, entity, due.name);
  if (entry != nullptr && due.starts) {
    RunActions(world, due.aura->onStart, {entity, entry->source});
    entry = FindBorneAura(world, entity, due.name);
  }
  const int runs = entry != nullptr ? due.pulses * std::min(entry->stacks, due.aura->maxStacks) : 0;
  for (int i = 0; i < runs && entry != nullptr; ++i) {
    if (IsDead(world.TryGetComponent<HealthComponent>(entity))) break;
    RunActions(world, due.aura->effects, {entity, entry->source});
    entry = FindBorneAura(world, entity, due.name);
  }
  // A pulse may have applied it again.
  if (entry != nullptr && HasAuraEnded(world, entity, *due.aura, *entry)) RemoveAura(world, entity, due.name);
}

}  // namespace

std::shared_ptr<const Aura> GetUsableAura(const World& world, std::string_view name) {
  auto aura = GetDefinition<Aura>(world, name);
  try {
    CheckAura(*aura);
  } catch (const Error& error) {
    Fail({"aura \"", name, "\": ", error.what()});
  }
  return aura;
}

AuraEntry* FindBorneAura(World& world, EntityID entity, std::string_view name) {
  return FindAuraEntry(world.TryGetComponent<AurasComponent>(entity), name);
}

void UpdateAuras(World& world, EntityID entity, float deltaTime) {
  std::vector<DueAura> due;
  for (std::size_t i = 0;; ++i) {
    auto* borne = world.TryGetComponent<AurasComponent>(entity);  // An error handler may remove it.
    if (borne == nullptr || i >= borne->auras.size()) break;
    TryGameplay(world, {}, entity, [&] {
      AuraEntry& entry = borne->auras[i];
      auto aura = GetUsableAura(world, entry.aura);
      const int pulses = AgeAura(*aura, entry, deltaTime);
      const bool starts = !std::exchange(entry.isStarted, true);
      if (starts || (pulses > 0 && !aura->effects.empty()) || HasAuraEnded(world, entity, *aura, entry))
        due.push_back({entry.aura, std::move(aura), pulses, starts});
    });
  }
  for (const DueAura& one : due) PulseAura(world, entity, one);
}

void DescribeAuras(Schema& schema) {
  schema.AddEnum<Proc::On>("ProcEvent", {{"DamageDealt", Proc::On::DamageDealt},
                                         {"DamageTaken", Proc::On::DamageTaken},
                                         {"Kill", Proc::On::Kill},
                                         {"Death", Proc::On::Death},
                                         {"Cast", Proc::On::Cast}});
  WithName(schema.AddStruct<Proc>("Proc").Describe(
               "Has the bearer cast an ability, at once and for free, at the other party of an event."),
           "ability", &Proc::ability, "ability")
      .Field("on", &Proc::on)
      .Field("chance", &Proc::chance)
      .Range(0, 1)
      .Field("cooldown", &Proc::cooldown)
      .Range(0, kLongest)
      .OnRead([](Proc& proc, const std::string& origin) { proc.origin = origin; });
  AddDefinitions<Aura>(schema, "Aura", "auras")
      .Describe("A lasting effect, whose actions are about the bearer, with its source as the other party.")
      .Field("duration", &Aura::duration)
      .Range(0, kLongest)
      .Describe("Seconds from when it was last applied; with 0, until it is removed.")
      .Field("interval", &Aura::interval)
      .Range(Aura::kMinInterval, kLongest)
      .Describe("Seconds to the first pulse, and between pulses.")
      .Field("maxStacks", &Aura::maxStacks)
      .Range(1, Aura::kMaxStacks)
      .Field("effects", &Aura::effects)
      .Describe("Run at each pulse, once for each stack.")
      .Field("onStart", &Aura::onStart)
      .Describe("Run when it is first borne.")
      .Field("onEnd", &Aura::onEnd)
      .Describe("Run when it runs out or is removed.")
      .Field("procs", &Aura::procs);
  WithName(schema.AddStruct<AuraEntry>("BorneAura").Shorthand(), "aura", &AuraEntry::aura, "aura")
      .Field("stacks", &AuraEntry::stacks)
      .Range(1, Aura::kMaxStacks)
      .Field("source", &AuraEntry::source)
      .Field("age", &AuraEntry::age)
      .Range(0, kLongest)
      .Describe("Set by AbilitySystem, like the fields after it.")
      .Field("sincePulse", &AuraEntry::sincePulse)
      .Range(0, kLongest)
      .Field("procCooldowns", &AuraEntry::procCooldowns)
      .Field("isStarted", &AuraEntry::isStarted);
  schema.AddComponent<AurasComponent>("AurasComponent")
      .Field("auras", &AurasComponent::auras)
      .Describe("Those that it bears; a name alone will do.")
      .Validate([](const AurasComponent& borne) -> std::string {
        for (const AuraEntry& entry : borne.auras) {
          if (FindAuraEntry(&borne, entry.aura) != &entry)
            return std::string("it has \"").append(entry.aura).append(R"(" twice; give "stacks" instead)");
        }
        return {};
      });

  WithName(AddCondition<conditions::HasAura>(schema, "HasAura")
               .Describe("It bears at least this many stacks of an aura."),
           "aura", &conditions::HasAura::aura, "aura")
      .Field("stacks", &conditions::HasAura::stacks)
      .Range(1, Aura::kMaxStacks);
  WithName(AddAction<actions::ApplyAura>(schema, "ApplyAura")
               .Describe("Adds stacks of an aura from the other party, and starts its duration again."),
           "aura", &actions::ApplyAura::aura, "aura")
      .Field("stacks", &actions::ApplyAura::stacks)
      .Range(1, Aura::kMaxStacks);
  WithName(AddAction<actions::RemoveAura>(schema, "RemoveAura").Describe("Takes all stacks of an aura."),
           "aura", &actions::RemoveAura::aura, "aura");
}

}  // namespace detail::gameplay

void ApplyAura(World& world, EntityID entity, std::string_view aura, EntityID source, int stacks) {
  using namespace detail::gameplay;
  const std::shared_ptr<const Aura> definition = GetUsableAura(world, aura);
  detail::RequireRange(stacks, 1, kMostCount, "the stacks of an aura");
  stacks = std::min(stacks, definition->maxStacks);
  if (AuraEntry* entry = FindBorneAura(world, entity, aura)) {
    entry->stacks = std::clamp(entry->stacks, 0, definition->maxStacks - stacks) + stacks;
    entry->source = source;
    entry->age = 0.0;
    return;
  }
  if (!world.IsAlive(entity)) return;
  AuraEntry entry{.aura = std::string(aura), .stacks = stacks, .source = source, .isStarted = true};
  if (auto* borne = world.TryGetComponent<AurasComponent>(entity)) {
    borne->auras.push_back(std::move(entry));
  } else {
    world.AddComponent(entity, AurasComponent{{std::move(entry)}});
  }
  RunActions(world, definition->onStart, {entity, source});
}

bool RemoveAura(World& world, EntityID entity, std::string_view aura) {
  const AurasComponent::Entry* entry = detail::gameplay::FindBorneAura(world, entity, aura);
  if (entry == nullptr) return false;
  const std::shared_ptr<const Aura> definition = FindDefinition<Aura>(world, aura);
  const EntityID source = entry->source;
  auto& auras = world.GetComponent<AurasComponent>(entity).auras;
  auras.erase(auras.begin() + (entry - auras.data()));
  if (definition != nullptr) RunActions(world, definition->onEnd, {entity, source});
  return true;
}

int GetAuraStacks(const World& world, EntityID entity, std::string_view aura) {
  const auto* entry = detail::gameplay::FindAuraEntry(world.TryGetComponent<AurasComponent>(entity), aura);
  return entry != nullptr ? entry->stacks : 0;
}

bool conditions::HasAura::Test(const World& world, const Scope& scope) const {
  return GetAuraStacks(world, scope.subject, aura) >= stacks;
}

void actions::ApplyAura::Run(ActionContext& context) const {
  tumbler::ApplyAura(context.world, detail::gameplay::RequireSubject(context), aura, context.scope.other,
                     stacks);
}

void actions::RemoveAura::Run(ActionContext& context) const {
  static_cast<void>(GetDefinition<Aura>(context.world, aura));  // A script's misspelling must not pass.
  tumbler::RemoveAura(context.world, detail::gameplay::RequireSubject(context), aura);
}

}  // namespace tumbler
