#include <algorithm>

#include <tumbler/ecs/detail/get_or_add.hpp>
#include <tumbler/ecs/level.hpp>
#include <tumbler/scene/labels.hpp>

#include "focus.hpp"
#include "player_text.hpp"
#include "setting.hpp"
#include "ui_state.hpp"
#include "widget_layout.hpp"
#include "widget_painter.hpp"

namespace tumbler {

using detail::kNoNode;
using detail::WidgetNode;

UISystem::State::State(const Schema& schema, const UICanvas& givenCanvas,
                       LocalizationSystem& givenLocalization, Level* givenLevel)
    : canvas(givenCanvas),
      localization(givenLocalization),
      level(givenLevel),
      fields(schema, [this](int player) { return GetStatus(player); }),
      assets(canvas.fonts, errors) {}

const Language* UISystem::State::FindLanguage() const {
  const std::vector<Language>& languages = localization.GetLanguages();
  const auto found = std::ranges::find(languages, localization.GetLanguage(), &Language::code);
  return found != languages.end() ? &*found : nullptr;
}

detail::FoundField UISystem::State::GetStatus(int player) {
  const auto [entry, isNew] = statuses.try_emplace(player);
  detail::UIStatus& status = entry->second;
  if (isNew && builtWorld != nullptr) {
    const Language* language = FindLanguage();
    status = {language != nullptr ? language->name : localization.GetLanguage(), message,
              detail::ListKeys(*builtWorld, player, UsesGamepad(*builtWorld, player))};
    for (detail::UIKey& key : status.keys) {
      if (awaitedKey && player == menuPlayer && key.name == awaitedKey->name &&
          key.context == awaitedKey->context)
        key.control = "…";
    }
  }
  return {statusSchema.Find<detail::UIStatus>(), {&status}};
}

void UISystem::State::Open(World& world, EntityID menu, int player) {
  if (menus.empty()) {
    menuPlayer = player;
    // The game hears no more from the devices, so whatever is held would stay held.
    detail::GetOrAddResource<LocalInput>(world).ReleaseAll();
  }
  std::erase(menus, menu);
  menus.push_back(menu);
  Close(world, 0);
}

void UISystem::State::Close(World& world, std::size_t count) {
  menus.resize(menus.size() - std::min(count, menus.size()));
  message.clear();
  awaitedKey.reset();
  SyncMenus(world);
}

void UISystem::State::SyncMenus(World& world) {
  const auto isGone = [&world](EntityID menu) { return !world.HasComponent<UIMenu>(menu); };
  std::erase_if(menus, isGone);
  std::erase_if(knownMenus, isGone);
  world.GetEntitiesWith<const UIMenu>().each([&](EntityID entity, const UIMenu& menu) {
    if (knownMenus.insert(entity).second && menu.startsOpen) Open(world, entity, 0);
  });

  if (level == nullptr) return;
  const bool pauses =
      std::ranges::any_of(menus, [&](EntityID menu) { return world.GetComponent<UIMenu>(menu).pauses; });
  // A pause that something else began is left for that to end.
  if (pauses ? !level->IsPaused() : hasPaused) level->SetPaused(hasPaused = pauses);
}

void UISystem::State::Rebuild(World& world) {
  errors.Begin();
  errors.Try(world, {}, [&] { localization.Update(world, canvas.fonts); });
  SyncMenus(world);
  builtWorld = &world;
  statuses.clear();
  nodes = detail::BuildWidgetTree(
      {world, fields, localization, errors, menus.empty() ? EntityID{} : menus.back(), menuPlayer});
  if (GetFirstLiveNode() == nodes.size() && !menus.empty()) {
    // A menu that is hidden or faulty would hold the game with nothing to show for it.
    detail::ReportErrors(errors.End(world), errorHandler);
    Close(world, 1);
    return Rebuild(world);
  }
  assets.Begin(world, localization.GetRevision());
  const Language* language = FindLanguage();
  detail::LayOutWidgets(nodes, {canvas, assets, scrolls, detail::GetAccessibility(world).textScale,
                                language != nullptr && language->isRightToLeft});
  std::erase_if(scrolls,
                [this](const auto& scroll) { return detail::FindNode(nodes, scroll.first) == kNoNode; });
  FindFocusGroups();
  wantsPointer = !menus.empty() || std::ranges::any_of(groups, [&](const FocusGroup& group) {
    return detail::GetDevicesOf(world, group.player).keyboard;
  });
  detail::ReportErrors(errors.End(world), errorHandler);
}

std::size_t UISystem::State::GetFirstLiveNode() const {
  if (menus.empty()) return 0;
  return std::min(detail::FindNode(nodes, {menus.back()}), nodes.size());
}

void UISystem::State::FindFocusGroups() {
  groups.clear();
  const std::size_t first = GetFirstLiveNode();
  for (std::size_t i = nodes.size(); i-- > first;) {
    const int player = nodes[i].screen.player;
    if (menus.empty()
            ? !nodes[i].widget->takesFocus || std::ranges::count(groups, player, &FocusGroup::player) != 0
            : i != first)
      continue;
    const std::vector<std::size_t> buttons = detail::ListButtons(nodes, i);
    if (buttons.empty() && menus.empty()) continue;
    const std::size_t kept = detail::FindNode(nodes, focuses[nodes[i].key]);
    groups.push_back({i,
                      std::ranges::count(buttons, kept) != 0 ? kept
                      : buttons.empty()                      ? kNoNode
                                                             : buttons[0],
                      player});
  }
  // A menu that is covered by another keeps its place.
  std::erase_if(focuses, [this](const auto& focus) {
    return std::ranges::count(menus, focus.first.entity) == 0 &&
           detail::FindNode(nodes, focus.first) == kNoNode;
  });
}

/// The labels in a widget, apart from those of other buttons.
std::string UISystem::State::Describe(std::size_t node) const {
  std::string text;
  for (std::size_t i = node; i < nodes[node].end;) {
    const std::string& spoken = nodes[i].widget->spokenText;
    const bool isSkipped = i != node && nodes[i].button != nullptr;
    const std::string part = isSkipped        ? ""
                             : spoken.empty() ? nodes[i].text
                                              : detail::TranslateWord(localization, spoken);
    if (!part.empty()) text.append(text.empty() ? "" : ", ").append(part);
    i = isSkipped || !spoken.empty() ? nodes[i].end : i + 1;
  }
  return text;
}

void UISystem::State::Announce() {
  if (!announcer) return;
  std::vector<std::string> texts;
  for (const FocusGroup& group : groups) {
    texts.push_back(Describe(group.node));
    if (group.focused != kNoNode && group.focused != group.node) texts.push_back(Describe(group.focused));
  }
  for (const std::string& text : texts) {
    if (!text.empty() && std::ranges::count(announced, text) == 0) announcer(text);
  }
  announced = std::move(texts);
}

UISystem::UISystem(const Schema& schema, const UICanvas& canvas, LocalizationSystem& localization,
                   Level* level)
    : m_state(std::make_unique<State>(schema, canvas, localization, level)) {}

UISystem::~UISystem() = default;

/// A menu that starts open must pause the level before its first tick.
void UISystem::Prepare(World& world) {
  if (IsEnabled()) m_state->SyncMenus(world);
}

void UISystem::Update(World& world, float /*deltaTime*/) {
  State& state = *m_state;
  state.Rebuild(world);
  const bool hasMoved = std::exchange(state.hasPointerMoved, false);
  state.isHovering = state.pointer && (state.isHovering || hasMoved);
  const std::size_t hovered =
      state.isHovering ? detail::FindButtonAt(state.nodes, *state.pointer, state.GetFirstLiveNode())
                       : kNoNode;
  std::vector<std::size_t> lit{hovered};
  for (State::FocusGroup& group : state.groups) {
    if (hovered >= group.node && hovered < state.nodes[group.node].end && !state.awaitedKey) {
      if (hasMoved) state.focuses[state.nodes[group.node].key] = state.nodes[group.focused = hovered].key;
      lit[0] = kNoNode;
    }
    lit.push_back(group.focused);
  }
  detail::PaintWidgets(state.nodes, lit, detail::GetAccessibility(world).highContrast, state.canvas.list);
  state.Announce();
}

void UISystem::SetPointer(std::optional<glm::vec2> pointer) {
  if (std::exchange(m_state->pointer, pointer) != pointer) m_state->hasPointerMoved = true;
}

void UISystem::OpenMenu(World& world, EntityID menu, int player) {
  if (!world.HasComponent<UIMenu>(menu))
    detail::Fail({"OpenMenu: ", NameForError(world, menu), " has no UIMenu"});
  m_state->Open(world, menu, player);
  m_state->Rebuild(world);
}

void UISystem::CloseMenu(World& world) {
  m_state->Close(world, 1);
  m_state->Rebuild(world);
}

EntityID UISystem::GetOpenMenu() const { return m_state->menus.empty() ? EntityID{} : m_state->menus.back(); }

bool UISystem::WantsPointer() const { return m_state->wantsPointer; }

bool UISystem::IsPointerTaken() const {
  const State& state = *m_state;
  return !state.menus.empty() ||
         (state.pointer && detail::FindNodeAt(state.nodes, *state.pointer, 0) != kNoNode);
}

std::vector<ShownWidget> UISystem::GetShown() const {
  std::vector<ShownWidget> shown;
  shown.reserve(m_state->nodes.size());
  for (const WidgetNode& node : m_state->nodes) shown.push_back({node.key.entity, node.rect, node.text});
  for (const State::FocusGroup& group : m_state->groups) {
    if (group.focused != kNoNode) shown[group.focused].hasFocus = true;
  }
  return shown;
}

PlayerSettings UISystem::GetSettings(const World& world) const {
  PlayerSettings settings = m_state->chosen;
  if (const auto* input = world.TryGetResource<LocalInput>()) settings.keys = input->GetRebindings();
  return settings;
}

std::vector<std::string> UISystem::ApplySettings(World& world, const PlayerSettings& settings) {
  State& state = *m_state;
  std::vector<std::string> problems;
  const auto attempt = [&problems](FunctionRef<void()> work) {
    try {
      work();
    } catch (const Error& error) {
      problems.emplace_back(error.what());
    }
  };
  if (!settings.language.empty()) {
    attempt([&] {
      state.localization.SetLanguage(settings.language);
      state.chosen.language = settings.language;
    });
  }
  state.builtWorld = &world;
  for (const auto& setting : settings.values) {
    attempt([&] {
      detail::Setting(state.fields, world, setting.first).Write(world, setting.second);
      state.chosen.values[setting.first] = setting.second;
    });
  }
  for (const Rebinding& key : settings.keys)
    attempt([&] { detail::GetOrAddResource<LocalInput>(world).Rebind(key); });
  return problems;
}

void UISystem::SetTaskHandler(TaskHandler handler) { m_state->taskHandler = std::move(handler); }

void UISystem::SetAnnouncer(std::function<void(const std::string&)> announcer) {
  m_state->announcer = std::move(announcer);
}

void UISystem::SetErrorHandler(ErrorHandler handler) { m_state->errorHandler = std::move(handler); }

std::vector<EntityError> CheckWidgets(const World& world, const Schema& schema) {
  const Schema statusSchema = detail::MakeStatusSchema();
  detail::FieldReader fields(
      schema, [&](int /*player*/) { return detail::FoundField{statusSchema.Find<detail::UIStatus>()}; });
  detail::ErrorLog errors("UISystem", detail::ErrorLog::Repeat::Never);
  const LocalizationSystem localization;
  std::ignore = detail::BuildWidgetTree({.world = world,
                                         .fields = fields,
                                         .localization = localization,
                                         .errors = errors,
                                         .includesHidden = true});
  return errors.End(world);
}

}  // namespace tumbler
