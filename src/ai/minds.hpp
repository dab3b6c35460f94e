#pragma once

#include <span>
#include <string>
#include <vector>

#include <tumbler/ai/ai_system.hpp>
#include <tumbler/ai/update_system.hpp>
#include <tumbler/gameplay/health.hpp>

#include "bodies.hpp"
#include "ground_grid.hpp"
#include "tree_library.hpp"
#include "turns.hpp"

namespace tumbler::detail::ai {

/// One agent's components. A user's node can remove them, so they are looked up again after each.
struct Mind {
  EntityID entity;
  AIComponent* agent = nullptr;
  BlackboardComponent* board = nullptr;
  BehaviorStateComponent* state = nullptr;
  MovementComponent* walker = nullptr;
  Transform* pose = nullptr;

  /// Null unless the entity has them all.
  [[nodiscard]] static std::optional<Mind> Find(World& world, EntityID entity);

  friend bool operator==(const Mind&, const Mind&) = default;
};

/// Sight and hearing. It keeps only scratch memory between ticks.
class Senses {
 public:
  /// Lets time pass for what the agent remembers, and keeps track of a target that is in sight.
  static void Remember(const World& world, const Mind& mind, float deltaTime);
  static void Listen(const Mind& mind, std::span<const Noise> noises);
  /// An agent knows where a blow came from, however far off.
  static void Feel(World& world, const Damage& damage);

  /// Has each of the minds whose turn it is look for a target.
  void Look(const World& world, std::span<const Mind> minds, std::span<const TurnQueue::Claim> turns,
            IExecutor* executor);

 private:
  struct Quarry {
    EntityID entity;
    Stance stance;
  };

  struct TagList {
    std::string tag;
    GroundGrid<Quarry> quarries;
  };

  struct Sighting {
    float distance;
    const Quarry* quarry;

    friend bool operator<(const Sighting& a, const Sighting& b) {
      return a.distance != b.distance ? a.distance < b.distance
                                      : a.quarry->entity.GetSlot() < b.quarry->entity.GetSlot();
    }
  };

  /// What one thread looks with.
  struct Eyes {
    void Look(const World& world, const Mind& mind, const GroundGrid<Quarry>& quarries);

    std::vector<Sighting> ranking;
    Sight sight;
  };

  [[nodiscard]] const TagList* FindList(const std::string& tag) const;
  void ListQuarries(const World& world, const std::string& tag);

  std::vector<Quarry> m_unsorted;
  std::vector<TagList> m_tags;
  std::size_t m_tagCount = 0;  ///< Those listed at this tick.
  std::vector<Eyes> m_eyes;
};

/// Runs an agent's tree for one tick. `searchesLeft` is the tick's budget for cover and tactical points.
/// Throws Error if a node does.
void Think(World& world, const Mind& mind, const FlatTree& tree, float deltaTime,
           std::uint32_t& searchesLeft);

/// Ends whatever the agent's tree was doing: its movement, its running nodes and its reservation.
void Abandon(World& world, const Mind& mind);

/// Gives up the cover or tactical point that the agent's tree has reserved.
void LeavePost(World& world, EntityID entity, BlackboardComponent& board);

/// Brings an agent's blackboard and waypoints up to the world's present origin.
void FollowOrigin(World& world, EntityID entity, BlackboardComponent& board);

/// Has every agent sense and decide. It keeps only caches and scratch memory between ticks.
class Minds {
 public:
  void Update(World& world, float deltaTime, const AISettings& settings, std::span<const Noise> noises,
              std::span<const Damage> blows, ErrorLog& errors, IExecutor* executor);

 private:
  struct Listed {
    enum class Stage { OutOfPlay, InPlay, Faulty };

    Mind mind;
    Stage stage = Stage::OutOfPlay;
    std::uint32_t ticksSinceLook = 0;
    std::uint32_t ticksAwaitingSearch = 0;
  };

  /// Also settles who lives.
  void List(World& world);
  /// Lets time pass for an agent. It writes only that one's components, so any thread may do it.
  static void Wake(World& world, Listed& listed, float deltaTime, std::span<const Noise> noises);
  /// Reports the faulty, and has the rest wait for their turns.
  void QueueUp(World& world, ErrorLog& errors);

  std::vector<Listed> m_everyone;
  std::vector<Mind> m_minds;  ///< Those that are living, active and sound.
  TurnQueue m_lookers;
  TurnQueue m_searchers;
  std::vector<std::uint32_t> m_ownSearches;  ///< For each mind: 1 if it has waited, and its turn has come.
  Senses m_senses;
  TreeLibrary m_trees;
};

}  // namespace tumbler::detail::ai
