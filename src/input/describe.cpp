#include <algorithm>

#include <tumbler/input.hpp>

#include "action_mapper.hpp"
#include "input/shared/input_router.hpp"

namespace tumbler {
namespace {

template <class Named>
std::string CheckNames(const std::vector<Named>& items, const std::string& noun) {
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (item->name.empty()) return "every " + noun + " needs a name";
    if (std::ranges::find(items.begin(), item, item->name, &Named::name) != item)
      return "there is a second " + noun + " named \"" + item->name + "\"";
  }
  return "";
}

std::string CheckAction(const InputAction& action) {
  const auto usesY = [](const Binding& binding) {
    return binding.up != Control::None || binding.down != Control::None;
  };
  if (action.type == InputAction::Type::Axis2D || std::ranges::none_of(action.bindings, usesY)) return "";
  return "\"" + action.name + "\" has a binding with up or down, so its type must be Axis2D";
}

std::string CheckMap(const InputMap& map) {
  if (map.players.size() > kMaxPlayers)
    return "there can be " + std::to_string(kMaxPlayers) + " players at most";
  for (const PlayerDevices& player : map.players) {
    for (const std::string& name : player.contexts) {
      if (std::ranges::find(map.contexts, name, &InputContext::name) == map.contexts.end())
        return "a player has the context \"" + name + "\", but there is none of that name";
    }
  }
  const std::string problem = CheckNames(map.actions, "action");
  return problem.empty() ? CheckNames(map.contexts, "context") : problem;
}

void DescribeBindings(Schema& schema) {
#define TUMBLER_NAMED(name) {#name, Control::name},
  schema.AddEnum<Control>("Control", {TUMBLER_CONTROLS(TUMBLER_NAMED)});
#undef TUMBLER_NAMED
  using Modifier = Binding::Modifier;
  schema.AddEnum<Modifier>("BindingModifier")
      .Value("Shift", Modifier::Shift)
      .Value("Ctrl", Modifier::Ctrl)
      .Value("Alt", Modifier::Alt)
      .Value("Super", Modifier::Super);
  schema.AddStruct<Binding>("Binding")
      .Describe("X is control - negative + right - left, and Y is up - down.")
      .Field("control", &Binding::control)
      .Field("negative", &Binding::negative)
      .Field("up", &Binding::up)
      .Field("down", &Binding::down)
      .Field("left", &Binding::left)
      .Field("right", &Binding::right)
      .Field("modifiers", &Binding::modifiers)
      .Field("deadZone", &Binding::deadZone)
      .Field("scale", &Binding::scale)
      .Validate(detail::CheckBinding);

  using Type = InputAction::Type;
  schema.AddEnum<Type>("InputActionType",
                       {{"Button", Type::Button}, {"Axis1D", Type::Axis1D}, {"Axis2D", Type::Axis2D}});
  schema.AddStruct<InputAction>("InputAction")
      .Field("name", &InputAction::name)
      .Field("type", &InputAction::type)
      .Field("bindings", &InputAction::bindings)
      .Validate(CheckAction);
}

void DescribeMap(Schema& schema) {
  using Blocks = InputContext::Blocks;
  schema.AddEnum<Blocks>("InputBlocks")
      .Value("Nothing", Blocks::Nothing)
      .Value("ItsControls", Blocks::ItsControls)
      .Value("Everything", Blocks::Everything);
  schema.AddStruct<InputContext>("InputContext")
      .Field("name", &InputContext::name)
      .Field("blocks", &InputContext::blocks)
      .Describe("What it hides from the contexts below it.")
      .Field("actions", &InputContext::actions)
      .Validate([](const InputContext& context) { return CheckNames(context.actions, "action"); });
  schema.AddStruct<PlayerDevices>("PlayerDevices")
      .Field("keyboard", &PlayerDevices::keyboard)
      .Field("gamepad", &PlayerDevices::gamepad)
      .Range(-1, LocalInput::kMaxGamepads - 1)
      .Describe("Counting from 0, or -1 for none.")
      .Field("contexts", &PlayerDevices::contexts);
  schema.AddResource<InputMap>("InputMap")
      .Field("actions", &InputMap::actions)
      .Field("contexts", &InputMap::contexts)
      .Field("players", &InputMap::players)
      .Validate(CheckMap);
  schema.AddSceneKey<InputMap>("input",
                               [](World& world, InputMap& map) { world.SetResource(std::move(map)); });
}

void DescribeRecord(Schema& schema) {
  schema.AddStruct<ActionState>("ActionState")
      .Field("name", &ActionState::name)
      .Field("value", &ActionState::value)
      .Field("held", &ActionState::held)
      .Field("pressed", &ActionState::pressed)
      .Field("released", &ActionState::released);
  schema.AddStruct<PointerRay>("PointerRay")
      .Field("origin", &PointerRay::origin)
      .Field("direction", &PointerRay::direction);
  schema.AddStruct<PlayerInput>("PlayerInput")
      .Field("actions", &PlayerInput::actions)
      .Field("pointer", &PlayerInput::pointer)
      .Field("commands", &PlayerInput::commands);
  schema.AddResource<Input>("Input")
      .Describe("Written by dumps. Leave it out.")
      .Field("players", &Input::players);
  schema.MarkTransient<LocalInput>();
  schema.MarkTransient<detail::InputRouter>();
}

}  // namespace

void DescribeInputModule(Schema& schema) {
  if (schema.Find<Control>() != nullptr) return;  // A module that needs these types has done it.
  DescribeBindings(schema);
  DescribeMap(schema);
  DescribeRecord(schema);
}

}  // namespace tumbler
