#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/definitions.hpp>

namespace tumbler {

/// A way on from a Choice or a Branch.
struct DialogueChoice {
  std::string text{};
  std::string next{};  ///< If empty, the conversation ends.
  std::vector<Condition> conditions{};
  std::vector<Action> actions{};
  std::string origin{};  ///< Its "file:line", for errors. Saves do not keep it.
};

/// Conditions and actions are about the player, with whoever is spoken to as the other party.
struct DialogueNode {
  enum class Type {
    Text,    ///< Shown until the player moves on, or for `duration`.
    Choice,  ///< Offers those of its `choices` whose conditions hold. With none to offer, it is a Text.
    Branch,  ///< Takes the first of its `choices` whose conditions hold, or else `next`.
    Event,   ///< Sends `signal` and runs its actions, as any node does, and goes on.
    End,
  };

  Type type = Type::Text;
  std::string speaker{};  ///< If empty, the other party's name.
  std::string text{};
  std::string soundFile{};
  float duration = 0.0f;  ///< Seconds, or 0 to wait for the player.
  std::string next{};     ///< If empty, the conversation ends.
  std::vector<DialogueChoice> choices{};
  std::string signal{};
  std::vector<Action> actions{};
  std::string origin{};
};

/// Scenes define them under "dialogues".
struct Dialogue {
  static constexpr const char* kKind = "dialogue";

  std::string start = "start";
  std::map<std::string, DialogueNode> nodes{};
};

/// Someone to talk to. A conversation ends if the player goes twice the radius away.
struct DialogueTriggerComponent {
  std::string treeName{};
  float interactionRadius = 3.0f;
  bool requiresInteract = true;  ///< Otherwise it starts when a player comes near.
  bool oneShot = false;
  bool facePlayer = true;  ///< It turns about Y to the player as the conversation starts.

  bool spent = false;              ///< Set when a one-shot starts.
  std::vector<EntityID> inside{};  ///< The players that have come near and not left.
};

/// On a player for as long as it is talking: all that a dialogue box shows. Only DialogueSystem should write
/// it.
struct ConversationComponent {
  struct Option {
    std::string text{};
    std::uint32_t choice = 0;  ///< Which of the node's.
  };

  std::string dialogue{};
  std::string node{};
  EntityID partner{};
  std::string speaker{};
  std::string text{};
  std::vector<Option> options{};
  double elapsed = 0.0;     ///< In this node.
  std::uint64_t visit = 0;  ///< Another for each node that anyone enters.
  float reach = 0.0f;       ///< It ends if they are further apart than this, unless that is 0.
  bool isNew = true;        ///< DialogueSystem has not updated it yet.
};

/// A resource that DialogueSystem keeps.
struct DialogueVisits {
  std::uint64_t count = 0;
};

/// A command by which a dialogue box answers: LocalInput::SendCommand(player, DialogueReply{1}).
struct DialogueReply {
  int option = -1;  ///< Of those on offer, from 0; -1 moves past a Text.
};

struct DialogueEvent {
  enum class Type { Started, Ended };

  Type type = Type::Started;
  EntityID player{};
  EntityID partner{};
  std::string dialogue{};

  friend bool operator==(const DialogueEvent&, const DialogueEvent&) = default;
};

/// Starts conversations, and moves them on by the players' actions and replies. Those that start by use need
/// InteractionSystem to run before it.
class DialogueSystem final : public ISystem {
 public:
  /// Ends any conversation that the player is in. Throws Error for an unknown dialogue.
  static void Start(World& world, EntityID player, const std::string& dialogue, EntityID partner = {});
  /// Moves past a Text. False if there is none, or there is a choice to make.
  static bool Advance(World& world, EntityID player);
  /// Picks one of the ConversationComponent's options. False if there is no such, or its conditions now fail.
  static bool Choose(World& world, EntityID player, std::size_t option);
  /// False if it was not talking.
  static bool End(World& world, EntityID player);

  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "DialogueSystem"; }

 private:
  ReaderID m_reader{"DialogueSystem"};
};

namespace conditions {

struct IsTalking {
  [[nodiscard]] static bool Test(const World& world, const Scope& scope);
};

}  // namespace conditions

namespace actions {

/// Between the subject and the other party.
struct StartDialogue {
  std::string dialogue{};
  void Run(ActionContext& context) const;
};

struct EndDialogue {
  static void Run(ActionContext& context);
};

}  // namespace actions

namespace triggers {

/// About a player whose conversation has ended: this one or, if that is empty, any.
struct Talked {
  using Event = DialogueEvent;
  std::string dialogue{};

  [[nodiscard]] std::string_view GetKey() const { return dialogue; }
  [[nodiscard]] static std::string_view GetKey(const DialogueEvent& event) { return event.dialogue; }
  [[nodiscard]] static std::optional<Scope> Match(const DialogueEvent& event) {
    if (event.type != DialogueEvent::Type::Ended) return std::nullopt;
    return Scope{event.player, event.partner};
  }
};

}  // namespace triggers

}  // namespace tumbler
