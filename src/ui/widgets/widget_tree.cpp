#include "widget_tree.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <tuple>

#include <tumbler/appearance/other_player.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/labels.hpp>

#include "key_list.hpp"
#include "player_text.hpp"
#include "setting.hpp"

namespace tumbler::detail {
namespace {

constexpr int kDeepestWidget = 64;
/// Repeats inside repeats multiply.
constexpr std::size_t kMostWidgets = 20'000;

/// A widget's entity, with what sorts it among its siblings.
struct WidgetEntry {
  EntityID parent{};  ///< Null unless that is a widget too.
  bool isMenu = false;
  int order = 0;
  std::uint32_t attached = 0;
  EntityID entity{};

  friend auto operator<=>(const WidgetEntry&, const WidgetEntry&) = default;
};

template <class... Components>
std::vector<EntityID> ListEntitiesWithAny(const World& world) {
  std::vector<EntityID> entities;
  (world.GetEntitiesWith<Components>().each(
       [&](EntityID entity, const Components&) { entities.push_back(entity); }),
   ...);
  std::ranges::sort(entities);
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
  return entities;
}

std::vector<WidgetEntry> ListWidgets(const World& world) {
  const std::vector<EntityID> entities =
      ListEntitiesWithAny<UIWidget, UIScreen, UIMenu, UIPanel, UIImage, UIBar, UILabel, UIButton>(world);
  std::vector<WidgetEntry> entries;
  entries.reserve(entities.size());
  for (const EntityID entity : entities) {
    const auto* widget = world.TryGetComponent<UIWidget>(entity);
    const auto* parent = world.TryGetComponent<Parent>(entity);
    const bool isMenu = world.HasComponent<UIMenu>(entity);
    const bool isInside =
        !isMenu && parent != nullptr && std::ranges::binary_search(entities, parent->entity);
    entries.push_back({isInside ? parent->entity : EntityID{}, isMenu, widget != nullptr ? widget->order : 0,
                       isInside ? parent->link.index : 0, entity});
  }
  std::ranges::sort(entries);
  return entries;
}

std::string FormatFieldNumber(double number, int decimals) {
  std::array<char, 330> digits{};  // The largest double has 309 before the point.
  const auto written =
      std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, decimals);
  std::string text(digits.data(), written.ptr);
  if (text.find_first_not_of("-0.") == std::string::npos && text.starts_with('-')) text.erase(0, 1);
  return text;
}

void RequireFiniteLengths(const WidgetNode& node) {
  const UIWidget& widget = *node.widget;
  const glm::vec2 lengths = widget.offset + widget.size + widget.padding;
  const glm::vec4& viewport = node.screen.viewport;
  if (!std::isfinite(lengths.x + lengths.y + widget.spacing + widget.grow + node.screen.height + viewport.x +
                     viewport.y + viewport.z + viewport.w))
    Fail({"its lengths must be finite"});
  if (node.label != nullptr && !(node.label->size > 0.0f && std::isfinite(node.label->size)))
    Fail({"its label's size must be finite and above 0"});
}

class WidgetTreeBuilder {
 public:
  explicit WidgetTreeBuilder(const TreeRequest& request)
      : m_request(request), m_world(request.world), m_entries(ListWidgets(request.world)) {}

  std::vector<WidgetNode> Build() && {
    for (const WidgetEntry& entry : GetChildren({})) {
      if (entry.isMenu && entry.entity != m_request.menu && !m_request.includesHidden) continue;
      const auto* parent = m_world.TryGetComponent<Parent>(entry.entity);
      const auto* screen = m_world.TryGetComponent<UIScreen>(entry.entity);
      Outer outer{.screen = screen != nullptr ? *screen : UIScreen{}};
      if (entry.isMenu) outer.screen.player = m_request.menuPlayer;
      outer.scope = {parent != nullptr && parent->entity ? parent->entity : entry.entity,
                     outer.screen.player};
      Add(entry.entity, outer);
    }
    return std::move(m_nodes);
  }

 private:
  /// What a widget takes from those round it.
  struct Outer {
    UIScreen screen{};
    FieldScope scope{};
    std::size_t node = kNoNode;
    std::uint64_t copy = 0;
    int depth = 0;
    bool ignoresPointer = false;
  };

  [[nodiscard]] std::span<const WidgetEntry> GetChildren(EntityID parent) const {
    const auto found = std::ranges::equal_range(m_entries, parent, {}, &WidgetEntry::parent);
    return {found.begin(), found.end()};
  }

  void Add(EntityID entity, Outer outer) {
    static const UIWidget kPlain;
    const auto* found = m_world.TryGetComponent<UIWidget>(entity);
    const UIWidget& widget = found != nullptr ? *found : kPlain;
    if (!m_request.includesHidden &&
        (!widget.visible || !IsActive(m_world, entity) || m_world.HasComponent<ForOtherPlayer>(entity)))
      return;
    if (widget.source) outer.scope.source = widget.source;
    outer.ignoresPointer = outer.ignoresPointer || widget.ignoresPointer;
    m_request.errors.Try(m_world, entity, [&] {
      if (++outer.depth > kDeepestWidget)
        Fail({"widgets nest at most ", std::to_string(kDeepestWidget), " deep"});
      if (widget.repeat.empty()) return AddCopy(entity, widget, outer);
      FoundField elements = m_request.fields.FindElements(m_world, outer.scope, widget.repeat);
      if (m_request.includesHidden) elements.values = {nullptr};
      outer.scope.elementType = elements.type;
      outer.scope.number = 0;
      outer.copy *= kMostWidgets + 1;
      for (const void* element : elements.values) {
        outer.scope.element = element;
        ++outer.scope.number;
        ++outer.copy;
        AddCopy(entity, widget, outer);
      }
    });
  }

  void AddCopy(EntityID entity, const UIWidget& widget, Outer outer) {
    if (++m_tried > kMostWidgets && !m_request.includesHidden)
      Fail({"at most ", std::to_string(kMostWidgets), " widgets show at once"});
    for (const UICondition& test : widget.visibleIf) {
      if (!m_request.fields.Holds(m_world, outer.scope, test) && !m_request.includesHidden) return;
    }
    WidgetNode node{.key = {entity, outer.copy},
                    .parent = outer.node,
                    .screen = outer.screen,
                    .number = outer.scope.number,
                    .widget = &widget,
                    .panel = m_world.TryGetComponent<UIPanel>(entity),
                    .image = m_world.TryGetComponent<UIImage>(entity),
                    .bar = m_world.TryGetComponent<UIBar>(entity),
                    .label = m_world.TryGetComponent<UILabel>(entity),
                    .button = m_world.TryGetComponent<UIButton>(entity)};
    RequireFiniteLengths(node);
    if (outer.node != kNoNode && m_world.HasComponent<UIScreen>(entity))
      Fail({"only an outermost widget can have a UIScreen"});
    if (node.label != nullptr) node.text = WriteLabel(*node.label, outer.scope);
    if (node.bar != nullptr) node.fill = FillBar(*node.bar, outer.scope);
    if (node.button != nullptr) CheckButton(*node.button, outer.scope);
    node.isPressable = node.button != nullptr && node.button->isEnabled;
    node.blocksPointer = !outer.ignoresPointer && (node.panel != nullptr || node.image != nullptr ||
                                                   node.bar != nullptr || node.button != nullptr);

    outer.node = m_nodes.size();
    m_nodes.push_back(std::move(node));
    for (const WidgetEntry& child : GetChildren(entity)) Add(child.entity, outer);
    m_nodes[outer.node].end = m_nodes.size();
  }

  [[nodiscard]] std::string WriteLabel(const UILabel& label, const FieldScope& scope) const {
    using Kind = FieldValue::Kind;
    if (label.isVerbatim) return label.text;
    const LocalizationSystem& localization = m_request.localization;
    std::vector<std::string> slots;
    std::optional<double> count;
    for (const UIField& field : label.fields) {
      FieldValue value = m_request.fields.Read(m_world, scope, field.path, field.entity);
      if (value.kind == Kind::Structure)
        Fail({"\"", field.path, "\" has several parts; a label needs one of them"});
      if (value.kind == Kind::Number) {
        const int decimals = std::clamp(field.decimals, 0, 9);
        const double unit = std::pow(10.0, decimals);
        const double rounded = std::round(value.number * field.scale * unit) / unit;
        value.text = FormatFieldNumber(rounded, decimals);
        if (!count) count = rounded;
      }
      if (value.kind == Kind::Switch) value.text = value.number != 0.0 ? "On" : "Off";
      const bool isOurs = value.kind == Kind::Text ? field.isTranslated : value.kind != Kind::Number;
      slots.push_back(isOurs ? TranslateWord(localization, value.text) : std::move(value.text));
    }
    if (label.text.empty()) return slots.empty() ? "" : slots[0];
    return count ? localization.TranslateCount(label.text, *count, slots)
                 : localization.Translate(label.text, slots);
  }

  [[nodiscard]] float FillBar(const UIBar& bar, const FieldScope& scope) const {
    const auto read = [&](const UIField& field, float otherwise) -> double {
      if (field.path.empty()) return otherwise;
      const FieldValue value = m_request.fields.Read(m_world, scope, field.path, field.entity);
      if (value.kind != FieldValue::Kind::Number)
        Fail({"\"", field.path, "\" is not a number, which a bar needs"});
      return value.number * field.scale;
    };
    const double value = read(bar.valueField, bar.value);
    const double max = read(bar.maxField, bar.max);
    return max > 0.0 && value / max > 0.0 ? static_cast<float>(std::min(value / max, 1.0)) : 0.0f;
  }

  void CheckButton(const UIButton& button, const FieldScope& scope) const {
    if (m_world.IsAlive(button.opens) && !m_world.HasComponent<UIMenu>(button.opens))
      Fail({"it opens ", NameForError(m_world, button.opens), ", which has no UIMenu"});
    if (button.task == UIButton::Task::Change)
      std::ignore = Setting(m_request.fields, m_world, button.setting).GetRange(button);
    const bool isOnKey = scope.elementType != nullptr && scope.elementType->info != nullptr &&
                         *scope.elementType->info == TypeOf<UIKey>();
    if (button.task == UIButton::Task::Rebind && !isOnKey)
      Fail({"the task Rebind needs a widget with \"repeat\": \"UI.keys\""});
  }

  const TreeRequest& m_request;
  const World& m_world;
  std::vector<WidgetEntry> m_entries;
  std::vector<WidgetNode> m_nodes;
  std::size_t m_tried = 0;
};

}  // namespace

std::vector<WidgetNode> BuildWidgetTree(const TreeRequest& request) {
  return WidgetTreeBuilder(request).Build();
}

}  // namespace tumbler::detail
