#include <tumbler/gameplay/dialogue.hpp>

#include <tumbler/appearance/sound.hpp>
#include <tumbler/gameplay/interaction.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/input/command.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/math.hpp>

#include "deeds.hpp"
#include "gameplay/shared/reporting.hpp"
#include "places.hpp"
#include "player_input.hpp"
#include "subject.hpp"
#include "timing.hpp"

namespace tumbler {
namespace {

using namespace detail::gameplay;
using NodeType = DialogueNode::Type;

/// One player's conversation, for as long as no action has ended it or begun another.
class Talk {
 public:
  Talk(World& world, EntityID player) : m_world(world), m_player(player) {
    const ConversationComponent* state = world.TryGetComponent<ConversationComponent>(player);
    if (state == nullptr) return;
    m_dialogue = GetDefinition<Dialogue>(world, state->dialogue);
    m_scope = {player, state->partner};
    m_visit = state->visit;
  }

  /// Null once it is over, or has moved on without this object.
  [[nodiscard]] ConversationComponent* GetState() const {
    auto* state = m_world.TryGetComponent<ConversationComponent>(m_player);
    return m_dialogue != nullptr && state != nullptr && state->visit == m_visit ? state : nullptr;
  }

  [[nodiscard]] const DialogueNode& GetNode(const std::string& name) const {
    const auto found = m_dialogue->nodes.find(name);
    if (found == m_dialogue->nodes.end()) detail::Fail({"the dialogue has no node \"", name, "\""});
    return found->second;
  }

  [[nodiscard]] bool IsOpen(const DialogueChoice& choice) const {
    return ConditionSystem::Test(m_world, choice.conditions, m_scope);
  }

  void Take(const DialogueChoice& choice) { GoTo(Follow(choice.actions, choice.next)); }

  /// Passes through nodes until one waits for the player.
  void GoTo(const std::string* name) {
    constexpr int kMostSteps = 1000;
    for (int steps = 0; GetState() != nullptr; ++steps) {
      if (name->empty()) return static_cast<void>(DialogueSystem::End(m_world, m_player));
      const DialogueNode& node = GetNode(*name);
      if (steps == kMostSteps) {
        DialogueSystem::End(m_world, m_player);
        return detail::ReportGameplayError(m_world, node.origin, {},
                                           "the dialogue goes round for ever from here");
      }
      Enter(*name, node);
      name = Follow(node.actions, node.next);
      if (GetState() == nullptr) return;
      if (node.type == NodeType::Text || node.type == NodeType::Choice) return ListOptions();
      if (name == &node.next) name = FindWayOn(node);
    }
  }

  void ListOptions() {
    ConversationComponent& state = *GetState();
    const DialogueNode& node = GetNode(state.node);
    std::size_t count = 0;
    for (std::uint32_t i = 0; node.type == NodeType::Choice && i < node.choices.size(); ++i) {
      if (!IsOpen(node.choices[i])) continue;
      if (count == state.options.size()) state.options.emplace_back();
      state.options[count].text = node.choices[i].text;
      state.options[count++].choice = i;
    }
    state.options.resize(count);
  }

 private:
  void Enter(const std::string& name, const DialogueNode& node) {
    ConversationComponent& state = *GetState();
    const auto* partner = m_world.TryGetComponent<NameComponent>(state.partner);
    state.node = name;
    state.speaker = node.speaker.empty() && partner != nullptr ? partner->name : node.speaker;
    state.text = node.text;
    state.options.clear();
    state.elapsed = 0.0;
    m_visit = state.visit = ++detail::GetOrAddResource<DialogueVisits>(m_world).count;
    if (!node.soundFile.empty())
      m_world.Send(SoundEvent{.soundFile = node.soundFile, .is3D = false, .group = SoundGroup::Dialogue});
    if (!node.signal.empty()) m_world.Send(Signal{node.signal, m_scope.subject, m_scope.other});
  }

  /// Nowhere if the actions end early, so that what follows a payment happens only if that is made.
  const std::string* Follow(const std::vector<Action>& actions, const std::string& next) {
    return RunActions(m_world, actions, m_scope) ? &next : &kNowhere;
  }

  const std::string* FindWayOn(const DialogueNode& node) {
    if (node.type == NodeType::End) return &kNowhere;
    for (const DialogueChoice& choice : node.choices) {
      if (node.type == NodeType::Branch && IsOpen(choice)) return Follow(choice.actions, choice.next);
    }
    return &node.next;
  }

  static inline const std::string kNowhere;

  World& m_world;
  EntityID m_player;
  std::shared_ptr<const Dialogue> m_dialogue;
  Scope m_scope;
  std::uint64_t m_visit = 0;
};

/// A conversation that fails is ended, or the player would be stuck in it.
template <class Work>
void TryTalking(World& world, EntityID player, const Work& work) {
  if (!detail::TryGameplay(world, {}, player, work)) DialogueSystem::End(world, player);
}

bool HasParted(const World& world, EntityID player, const ConversationComponent& state) {
  return !IsTakingPart(world, player) || (state.partner && !IsTakingPart(world, state.partner)) ||
         (state.reach > 0.0f && !AreWithin(world, player, state.partner, state.reach));
}

void CarryOnTalking(World& world, EntityID entity, ConversationComponent& state, float deltaTime) {
  if (HasParted(world, entity, state)) return static_cast<void>(DialogueSystem::End(world, entity));
  state.elapsed += deltaTime;
  // The press that began a conversation is not also meant for its first line.
  const bool isNew = std::exchange(state.isNew, false);
  const auto* player = isNew ? nullptr : world.TryGetComponent<PlayerComponent>(entity);
  if (player != nullptr) {
    const PlayerInput& input = GetInputOf(world, *player);
    for (std::size_t i = 0; i < player->choiceActions.size(); ++i) {
      if (input.Pressed(player->choiceActions[i]) && DialogueSystem::Choose(world, entity, i)) return;
    }
    if (input.Pressed(player->interactAction) && DialogueSystem::Advance(world, entity)) return;
  }
  Talk talk(world, entity);
  talk.ListOptions();
  const float duration = talk.GetNode(state.node).duration;
  if (duration > 0.0f && IsDue(duration - state.elapsed)) DialogueSystem::Advance(world, entity);
}

void StartTriggered(World& world, EntityID player, EntityID partner, DialogueTriggerComponent& talker) {
  if (talker.spent || world.HasComponent<ConversationComponent>(player)) return;
  talker.spent = talker.oneShot;
  auto* pose = world.TryGetComponent<Transform>(partner);
  const auto* listener = world.TryGetComponent<Transform>(player);
  if (talker.facePlayer && pose != nullptr && listener != nullptr) {
    const glm::vec3 way = listener->position - pose->position;
    if (way.x != 0.0f || way.z != 0.0f) pose->rotation.y = Atan2(-way.x, -way.z);
  }
  const std::string dialogue = talker.treeName;
  if (!detail::TryGameplay(world, {}, partner,
                           [&] { DialogueSystem::Start(world, player, dialogue, partner); }))
    DialogueSystem::End(world, player);
}

}  // namespace

void DialogueSystem::Start(World& world, EntityID player, const std::string& dialogue, EntityID partner) {
  const auto kind = GetDefinition<Dialogue>(world, dialogue);
  ConversationComponent state{.dialogue = dialogue, .partner = partner};
  const auto* talker = world.TryGetComponent<DialogueTriggerComponent>(partner);
  if (talker != nullptr && AreWithin(world, player, partner, 2 * talker->interactionRadius))
    state.reach = 2 * talker->interactionRadius;
  End(world, player);
  if (!world.IsAlive(player)) return;
  world.Send(DialogueEvent{DialogueEvent::Type::Started, player, partner, state.dialogue});
  CreditDeed(world, player, {QuestGoal::Type::Talk, partner, GetTag(world, partner)});
  world.SetComponent(player, std::move(state));
  Talk(world, player).GoTo(&kind->start);
}

bool DialogueSystem::Advance(World& world, EntityID player) {
  Talk talk(world, player);
  const ConversationComponent* state = talk.GetState();
  if (state == nullptr) return false;
  talk.ListOptions();
  if (!state->options.empty()) return false;
  talk.GoTo(&talk.GetNode(state->node).next);
  return true;
}

bool DialogueSystem::Choose(World& world, EntityID player, std::size_t option) {
  Talk talk(world, player);
  const ConversationComponent* state = talk.GetState();
  if (state == nullptr || option >= state->options.size()) return false;
  const std::vector<DialogueChoice>& choices = talk.GetNode(state->node).choices;
  const std::uint32_t index = state->options[option].choice;
  if (index >= choices.size() || !talk.IsOpen(choices[index])) return false;
  talk.Take(choices[index]);
  return true;
}

bool DialogueSystem::End(World& world, EntityID player) {
  const auto* state = world.TryGetComponent<ConversationComponent>(player);
  if (state == nullptr) return false;
  world.Send(DialogueEvent{DialogueEvent::Type::Ended, player, state->partner, state->dialogue});
  return world.RemoveComponent<ConversationComponent>(player);
}

void DialogueSystem::Prepare(World& world) {
  world.Subscribe<InteractionEvent>(m_reader);
  world.Subscribe<PlayerCommand<DialogueReply>>(m_reader);
}

void DialogueSystem::Update(World& world, float deltaTime) {
  for (const auto& reply : world.ReadEvents<PlayerCommand<DialogueReply>>(m_reader)) {
    world.GetEntitiesWith<const PlayerComponent>().each([&](EntityID entity, const PlayerComponent& player) {
      if (player.player != reply.player) return;
      const int option = reply.command.option;
      TryTalking(world, entity, [&] {
        option < 0 ? Advance(world, entity) : Choose(world, entity, static_cast<std::size_t>(option));
      });
    });
  }
  for (const InteractionEvent& use : world.ReadEvents<InteractionEvent>(m_reader)) {
    auto* talker = world.TryGetComponent<DialogueTriggerComponent>(use.target);
    if (talker != nullptr && talker->requiresInteract) StartTriggered(world, use.player, use.target, *talker);
  }
  world.GetEntitiesWith<DialogueTriggerComponent>().each([&](EntityID entity,
                                                             DialogueTriggerComponent& talker) {
    if (talker.requiresInteract || talker.spent || !IsTakingPart(world, entity) || IsGameplayPaused(world))
      return;
    const EntityID player = FindNewcomer(world, entity, talker.interactionRadius, talker.inside);
    if (!player || world.HasComponent<ConversationComponent>(player)) return;
    talker.inside.push_back(player);
    StartTriggered(world, player, entity, talker);
  });
  world.GetEntitiesWith<ConversationComponent>().each([&](EntityID entity, ConversationComponent& state) {
    TryTalking(world, entity, [&] { CarryOnTalking(world, entity, state, deltaTime); });
  });
}

bool conditions::IsTalking::Test(const World& world, const Scope& scope) {
  return world.HasComponent<ConversationComponent>(scope.subject);
}

void actions::StartDialogue::Run(ActionContext& context) const {
  DialogueSystem::Start(context.world, RequireSubject(context), dialogue, context.scope.other);
}

void actions::EndDialogue::Run(ActionContext& context) {
  DialogueSystem::End(context.world, context.scope.subject);
}

}  // namespace tumbler
