#include "key_list.hpp"

#include <algorithm>

namespace tumbler::detail {
namespace {

struct BindingPart {
  Control Binding::* member;
  const char* suffix;
};

constexpr BindingPart kBindingParts[] = {{&Binding::control, ""},   {&Binding::negative, " back"},
                                         {&Binding::up, " up"},     {&Binding::down, " down"},
                                         {&Binding::left, " left"}, {&Binding::right, " right"}};

/// "Left Shift" for LeftShift, and "1" for Digit1.
std::string NameControl(Control control) {
#define TUMBLER_QUOTED(name) #name,
  constexpr std::string_view kNames[] = {TUMBLER_CONTROLS(TUMBLER_QUOTED)};
#undef TUMBLER_QUOTED
  const std::string_view name = kNames[static_cast<std::size_t>(control)];
  if (name.starts_with("Digit")) return {name.back()};
  const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  std::string spaced;
  for (const char letter : name) {
    if (!spaced.empty() && isLower(spaced.back()) && !isLower(letter)) spaced += ' ';
    spaced += letter;
  }
  return spaced;
}

/// Every action, with the player's own bindings where there are any.
std::vector<Rebinding> ListBindings(const World& world, int player) {
  const auto* map = world.TryGetResource<InputMap>();
  if (map == nullptr) return {};
  std::vector<Rebinding> all;
  all.reserve(map->actions.size());
  for (const InputAction& action : map->actions) all.push_back({player, "", action.name, action.bindings});
  for (const InputContext& context : map->contexts) {
    for (const InputAction& action : context.actions)
      all.push_back({player, context.name, action.name, action.bindings});
  }
  if (const auto* local = world.TryGetResource<LocalInput>()) {
    for (const Rebinding& own : local->GetRebindings()) {
      for (Rebinding& entry : all) {
        if (own.player == player && own.context == entry.context && own.action == entry.action) entry = own;
      }
    }
  }
  return all;
}

}  // namespace

Schema MakeStatusSchema() {
  Schema schema;
  schema.AddStruct<UIKey>("UIKey").Field("name", &UIKey::name).Field("control", &UIKey::control);
  schema.AddStruct<UIStatus>("UI")
      .Field("language", &UIStatus::language)
      .Field("message", &UIStatus::message)
      .Field("keys", &UIStatus::keys);
  return schema;
}

std::vector<UIKey> ListKeys(const World& world, int player, bool isOnGamepad) {
  std::vector<UIKey> keys;
  for (const Rebinding& entry : ListBindings(world, player)) {
    const std::size_t earlier = keys.size();
    bool hasAxis = false;
    for (std::size_t i = 0; i < entry.bindings.size() && keys.size() == earlier; ++i) {
      for (const auto& [member, suffix] : kBindingParts) {
        const Control control = entry.bindings[i].*member;
        if (control == Control::None) continue;
        const bool isAnalogue = IsMovement(control) || IsStickAxis(control);
        hasAxis = hasAxis || isAnalogue || member != &Binding::control;
        if (isAnalogue || IsOnGamepad(control) != isOnGamepad) continue;
        keys.push_back({entry.action + suffix, NameControl(control), entry.context, entry.action, i, member,
                        isOnGamepad});
      }
    }
    // One key could not stand for an axis.
    if (keys.size() == earlier && !hasAxis)
      keys.push_back({entry.action, "", entry.context, entry.action, entry.bindings.size(), &Binding::control,
                      isOnGamepad});
  }
  return keys;
}

void RebindKey(World& world, int player, const UIKey& key, Control control) {
  std::vector<Rebinding> all = ListBindings(world, player);
  std::erase_if(all, [&](const Rebinding& entry) { return entry.context != key.context; });
  const auto own = std::ranges::find(all, key.action, &Rebinding::action);
  if (own == all.end() || key.binding > own->bindings.size()) return;
  if (key.binding == own->bindings.size()) own->bindings.emplace_back();
  const Binding old = own->bindings[key.binding];

  const auto isEmpty = [](const Binding& binding) {
    return std::ranges::all_of(
        kBindingParts, [&](const BindingPart& part) { return binding.*part.member == Control::None; });
  };
  for (Rebinding& entry : all) {
    bool hasChanged = &entry == &*own;
    for (Binding& binding : entry.bindings) {
      for (const BindingPart& part : kBindingParts) {
        if (binding.*part.member != control || binding.modifiers != old.modifiers) continue;
        binding.*part.member = old.*key.part;
        hasChanged = true;
      }
    }
    if (&entry == &*own) entry.bindings[key.binding].*key.part = control;
    std::erase_if(entry.bindings, isEmpty);
    if (hasChanged) world.GetResource<LocalInput>().Rebind(entry);
  }
}

}  // namespace tumbler::detail
