#pragma once

// No node is told that it was interrupted. Instead a running node asks anew at each tick for what it wants,
// and whatever nobody asked for lapses when the tick ends.

#include "minds.hpp"

namespace tumbler::detail::ai {

/// One tick of one agent's tree.
class Thinker {
 public:
  Thinker(World& world, const Mind& mind, const FlatTree& tree, float deltaTime, std::uint32_t& searchesLeft)
      : m_world(world),
        m_mind(mind),
        m_agent(*mind.agent),
        m_board(*mind.board),
        m_state(*mind.state),
        m_slot((*mind.walker)[MovementSlot::Motion]),
        m_tree(tree),
        m_deltaTime(deltaTime),
        m_searchesLeft(searchesLeft),
        m_feet(GetStance(world, mind.entity, *mind.pose).feet) {}

  void RunTree();

 private:
  using enum BehaviorStatus;

  struct Visit {
    std::uint32_t index;
    const BehaviorNode& node;
    BehaviorStateComponent::Node& memory;
    bool isResumed;
  };

  // The flow of control, and the conditions: thinker.cpp.
  BehaviorStatus Run(std::uint32_t index);
  BehaviorStatus Dispatch(const Visit& visit);
  [[nodiscard]] bool Test(const BehaviorNode& node) const;
  [[nodiscard]] std::uint32_t GetEnd(std::uint32_t index) const;
  BehaviorStatus RunSelector(const Visit& visit);
  BehaviorStatus RunSequence(const Visit& visit);
  BehaviorStatus RunParallel(const Visit& visit);
  BehaviorStatus CallUser(const Visit& visit,
                          const std::map<std::string, std::shared_ptr<const AIHooks::Action>>& known,
                          std::string_view kind);

  // The actions: actions.cpp.
  /// To the nearest tick.
  [[nodiscard]] bool HasLasted(const Visit& visit, float seconds) const;
  BehaviorStatus Stand(const Visit& visit, float seconds);
  BehaviorStatus Rest(const Visit& visit) const;
  [[nodiscard]] bool IsMover(const Visit& visit) const;
  /// Starts the movement, or reports on it. Of two nodes that want to walk at once, the second waits.
  BehaviorStatus Move(const Visit& visit, const Movement& movement);
  BehaviorStatus Go(const Visit& visit, AIComponent::State mood, const Movement& movement);
  BehaviorStatus Patrol(const Visit& visit);
  BehaviorStatus Investigate(const Visit& visit);
  [[nodiscard]] bool IsTargetWithin(float distance) const;
  BehaviorStatus Chase(const Visit& visit);
  BehaviorStatus Attack();
  /// Where its feet are.
  [[nodiscard]] std::optional<glm::vec3> FindThreat() const;
  BehaviorStatus Flee(const Visit& visit);
  /// Reserves the best point for a TakeCover or TakePosition node, which may be the one that it holds.
  bool ReservePost(const BehaviorNode& node, std::optional<glm::vec3> threat);
  [[nodiscard]] std::optional<glm::vec3> FindPostPlace(bool isCover) const;
  BehaviorStatus TakePost(const Visit& visit);
  BehaviorStatus MoveTo(const Visit& visit);

  World& m_world;
  const Mind m_mind;
  AIComponent& m_agent;
  BlackboardComponent& m_board;
  BehaviorStateComponent& m_state;
  std::optional<Movement>& m_slot;
  const FlatTree& m_tree;
  const float m_deltaTime;
  std::uint32_t& m_searchesLeft;
  const glm::vec3 m_feet;

  // What the nodes have asked for at this tick.
  std::optional<AIComponent::State> m_mood;
  bool m_hasMoved = false;
  bool m_holds = false;
};

}  // namespace tumbler::detail::ai
