#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tumbler/gameplay/action.hpp>

namespace tumbler {

/// Has an aura's bearer cast an ability at the other party of a combat event. The cast is instant and free,
/// and neither waits for nor starts the ability's cooldowns; its range, conditions and flag still hold.
struct Proc {
  /// Procs that are still setting each other off after this many rounds are stopped and reported.
  static constexpr int kMaxRounds = 8;
  /// And so is one that goes off more often than this in a tick.
  static constexpr int kMaxPerTick = 64;

  enum class On { DamageDealt, DamageTaken, Kill, Death, Cast };

  std::string ability{};
  On on = On::DamageDealt;
  float chance = 1.0f;
  float cooldown = 0.0f;
  std::string origin{};  ///< Its "file:line", for errors. Saves do not keep it.
};

/// A lasting effect. Scenes define these under "auras", and C++ with Define. In its actions the bearer is the
/// subject, and whoever last applied it the other party.
struct Aura {
  static constexpr const char* kKind = "aura";
  static constexpr float kMinInterval = 0.01f;
  static constexpr int kMaxStacks = 1000;

  /// Seconds from when it was last applied, or until the bearer dies. With 0 it lasts until it is removed.
  float duration = 5.0f;
  float interval = 1.0f;  ///< Seconds to the first pulse, and between pulses.
  int maxStacks = 1;
  std::vector<Action> effects{};  ///< At each pulse, once for each stack, while the bearer lives.
  std::vector<Action> onStart{};  ///< With the first stack, or at the first update of one that a scene gave.
  std::vector<Action> onEnd{};    ///< When it runs out or is removed.
  std::vector<Proc> procs{};
};

/// The auras that an entity bears. A scene can start it with some: `{"auras": ["Thorns"]}`.
struct AurasComponent {
  struct Entry {
    std::string aura{};
    int stacks = 1;
    EntityID source{};
    double age = 0.0;  ///< Seconds since it was last applied.
    double sincePulse = 0.0;
    std::vector<double> procCooldowns{};  ///< Seconds left, in the order of the procs.
    bool isStarted = false;
  };

  std::vector<Entry> auras{};
};

/// Adds stacks, up to maxStacks, and starts the duration again; the pulses keep their beat. Does nothing if
/// the entity is gone. Throws Error if the aura is unknown or unusable, or `stacks` is below 1.
void ApplyAura(World& world, EntityID entity, std::string_view aura, EntityID source = {}, int stacks = 1);

/// Takes all its stacks. False if the entity had none.
bool RemoveAura(World& world, EntityID entity, std::string_view aura);

[[nodiscard]] int GetAuraStacks(const World& world, EntityID entity, std::string_view aura);

namespace conditions {

struct HasAura {
  std::string aura{};
  int stacks = 1;  ///< At least.
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

}  // namespace conditions

namespace actions {

/// The other party is its source.
struct ApplyAura {
  std::string aura{};
  int stacks = 1;
  void Run(ActionContext& context) const;
};

struct RemoveAura {
  std::string aura{};
  void Run(ActionContext& context) const;
};

}  // namespace actions

}  // namespace tumbler
