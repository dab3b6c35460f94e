#include <tumbler/gameplay/dialogue.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/input/command.hpp>

#include "cycles.hpp"
#include "describe.hpp"
#include "reflect/shared/suggest.hpp"

namespace tumbler::detail::gameplay {
namespace {

std::string DescribeUnknownNode(const Dialogue& dialogue, const std::string& name) {
  if (dialogue.nodes.contains(name)) return {};
  std::vector<std::string_view> known;
  known.reserve(dialogue.nodes.size());
  for (const auto& entry : dialogue.nodes) known.emplace_back(entry.first);
  return std::string("there is no node \"").append(name).append("\"").append(SuggestName(name, known));
}

std::string CheckDialogueNode(const DialogueNode& node) {
  using Type = DialogueNode::Type;
  if ((node.type == Type::Choice || node.type == Type::Branch) == node.choices.empty())
    return R"(a node of the type Choice or Branch needs "choices", and no other has them)";
  return node.type == Type::End && !node.next.empty() ? R"(an End has no "next")" : "";
}

void CheckDialogueLinks(const World& definitions) {
  for (const auto& entry : GetDefinitions<Dialogue>(definitions)) {
    const Dialogue& dialogue = entry.second;
    const std::string subject = std::string("dialogue \"").append(entry.first).append("\": ");
    const auto require = [&](const std::string& origin, const std::string& next) {
      const std::string problem = next.empty() ? std::string() : DescribeUnknownNode(dialogue, next);
      if (!problem.empty()) FailAtOrigin(origin, subject + problem);
    };
    NameGraph events;
    for (const auto& [name, node] : dialogue.nodes) {
      require(node.origin, node.next);
      for (const DialogueChoice& choice : node.choices) require(choice.origin, choice.next);
      if (node.type == DialogueNode::Type::Event && node.actions.empty())
        events[name] = {node.origin, {node.next}};
    }
    RefuseCycles(events, subject + "it goes round for ever");
  }
}

void DescribeConversations(Schema& schema) {
  using Talker = DialogueTriggerComponent;
  using State = ConversationComponent;
  WithName(schema.AddComponent<Talker>("DialogueTriggerComponent"), "treeName", &Talker::treeName,
           Dialogue::kKind)
      .Field("interactionRadius", &Talker::interactionRadius)
      .AtLeast(0)
      .Field("requiresInteract", &Talker::requiresInteract)
      .Describe("Otherwise it starts when a player comes near.")
      .Field("oneShot", &Talker::oneShot)
      .Field("facePlayer", &Talker::facePlayer)
      .Field("spent", &Talker::spent)
      .Field("inside", &Talker::inside);
  schema.AddStruct<State::Option>("ConversationOption")
      .Field("text", &State::Option::text)
      .Field("choice", &State::Option::choice);
  schema.AddComponent<State>("ConversationComponent")
      .Describe("Set by DialogueSystem.")
      .Field("dialogue", &State::dialogue)
      .Field("node", &State::node)
      .Field("partner", &State::partner)
      .Field("speaker", &State::speaker)
      .Field("text", &State::text)
      .Field("options", &State::options)
      .Field("elapsed", &State::elapsed)
      .Field("visit", &State::visit)
      .Field("reach", &State::reach)
      .Field("isNew", &State::isNew);
  schema.AddResource<DialogueVisits>("DialogueVisits")
      .Describe("Kept by DialogueSystem.")
      .Field("count", &DialogueVisits::count);
  AddCommand<DialogueReply>(schema, "DialogueReply").Field("option", &DialogueReply::option);
  schema.AddEnum<DialogueEvent::Type>("DialogueEventType")
      .Value("Started", DialogueEvent::Type::Started)
      .Value("Ended", DialogueEvent::Type::Ended);
  schema.AddEvent<DialogueEvent>("DialogueEvent")
      .Field("type", &DialogueEvent::type)
      .Field("player", &DialogueEvent::player)
      .Field("partner", &DialogueEvent::partner)
      .Field("dialogue", &DialogueEvent::dialogue);

  using namespace actions;
  AddCondition<conditions::IsTalking>(schema, "IsTalking").Describe("It is in a conversation.");
  WithName(
      AddAction<StartDialogue>(schema, "StartDialogue").Describe("Has the subject talk to the other party."),
      "dialogue", &StartDialogue::dialogue, Dialogue::kKind);
  AddAction<EndDialogue>(schema, "EndDialogue").Describe("Ends the subject's conversation.");
  AddTrigger<triggers::Talked>(schema, "Talked")
      .Describe("The subject has ended this conversation, or any.")
      .Field("dialogue", &triggers::Talked::dialogue)
      .Asset(Dialogue::kKind);
}

}  // namespace

void DescribeDialogue(Schema& schema) {
  using Type = DialogueNode::Type;
  schema.AddStruct<DialogueChoice>("DialogueChoice")
      .Shorthand()
      .Field("text", &DialogueChoice::text)
      .Field("next", &DialogueChoice::next)
      .Describe("A node. If empty, the conversation ends.")
      .Field("conditions", &DialogueChoice::conditions)
      .Field("actions", &DialogueChoice::actions)
      .OnRead(NoteOrigin);
  schema.AddEnum<Type>("DialogueNodeType")
      .Value("Text", Type::Text)
      .Value("Choice", Type::Choice)
      .Value("Branch", Type::Branch)
      .Value("Event", Type::Event)
      .Value("End", Type::End);
  schema.AddStruct<DialogueNode>("DialogueNode")
      .Shorthand()
      .Field("text", &DialogueNode::text)
      .Field("type", &DialogueNode::type)
      .Field("speaker", &DialogueNode::speaker)
      .Field("soundFile", &DialogueNode::soundFile)
      .Asset("sound")
      .Field("duration", &DialogueNode::duration)
      .Range(0, kLongest)
      .Describe("Seconds, or 0 to wait for the player.")
      .Field("next", &DialogueNode::next)
      .Describe("A node. If empty, the conversation ends.")
      .Field("choices", &DialogueNode::choices)
      .Field("signal", &DialogueNode::signal)
      .Field("actions", &DialogueNode::actions)
      .OnRead(NoteOrigin)
      .Validate(CheckDialogueNode);
  AddDefinitions<Dialogue>(schema, "Dialogue", "dialogues")
      .Field("start", &Dialogue::start)
      .Field("nodes", &Dialogue::nodes)
      .Validate([](const Dialogue& dialogue) { return DescribeUnknownNode(dialogue, dialogue.start); });
  schema.AddSceneCheck({{Dialogue::kKind}, CheckDialogueLinks});
  DescribeConversations(schema);
}

}  // namespace tumbler::detail::gameplay
