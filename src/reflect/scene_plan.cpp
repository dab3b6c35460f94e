#include "scene_plan.hpp"

#include <tumbler/reflect/file.hpp>

#include "reflect/shared/mounted_files.hpp"
#include "reflect/shared/prefab_conversion.hpp"
#include "scene_keys.hpp"
#include "stand_in.hpp"

namespace tumbler::detail {
namespace {

/// About what a number or an element of a list takes in memory.
constexpr std::size_t kBytesPerValue = 8;

/// The text of a node and its descendants lies in one piece.
std::size_t EstimateBytes(const JsonNode& node) {
  const JsonNode& last = (&node)[node.span - 1];
  return node.span * kBytesPerValue + static_cast<std::size_t>(last.chars - node.chars) + last.textSize;
}

/// From `name`, or from the component that it is short for.
std::optional<std::string_view> GetName(const Subject& subject) {
  const JsonNode* key = subject.entity->Find("name");
  const JsonNode* field = subject.entity->Find("components");
  if (field != nullptr) field = field->Find("NameComponent");
  if (field != nullptr) field = field->Find("name");
  if (field == nullptr || field->type != JsonType::String) {
    return key != nullptr ? std::optional(key->GetText()) : std::nullopt;
  }
  if (key != nullptr && key->GetText() != field->GetText()) {
    subject.Fail(field->line, "NameComponent gives a second name, " + Quote(field->GetText()));
  }
  return field->GetText();
}

ScenePlan::Extent LayOutTree(std::vector<TreeNode> nodes, const Subject& subject, Layout& layout) {
  if (nodes.empty()) nodes.emplace_back();
  ScenePlan::Extent extent{nodes.size()};
  for (TreeNode& node : nodes) {
    const std::size_t index = layout.entities.size();
    if (index != 0 && node.parent >= index) throw Error("a node comes before its parent");
    StagedEntity& entity = layout.entities.emplace_back(LocalStandIn(index));
    entity.GetValues() = std::move(node.components);
    for (const AnyValue& value : entity.GetValues()) extent.bytes += value.GetType().size;

    Layout::Entry& entry = layout.entries.emplace_back();
    entry.subject = subject;
    entry.parent = index == 0 ? kNoEntity : node.parent;
    if (const auto* name = entity.TryGet<NameComponent>()) entry.name = name->name;
  }
  return extent;
}

template <class Visit>
void ForEachEntity(const SceneSource& source, Visit visit) {
  for (const auto& file : source.GetFiles()) {
    const JsonNode* entities = file->document.GetRoot().Find("entities");
    if (entities == nullptr) continue;
    Subject{file.get()}.Expect(*entities, JsonType::Array);
    for (const JsonNode& entity : *entities) visit(Subject{file.get(), &entity});
  }
}

}  // namespace

ScenePlan::ScenePlan(const SceneSource& source, const Schema& schema, std::span<const World* const> worlds,
                     const SceneLimits& limits)
    : m_schema(schema), m_worlds(worlds), m_limits(limits) {
  for (const auto& file : source.GetFiles()) CollectPrefabs(*file);
  for (auto& [name, plan] : m_prefabs) MeasurePrefab(plan);
  Extent total;
  ForEachEntity(source, [&](const Subject& subject) { Accumulate(total, Measure(subject), subject); });

  for (PrefabPlan* plan : m_order) {
    if (plan->existing != nullptr) {
      Import(*plan);
    } else {
      Place(plan->layout, plan->subject, kNoEntity);
    }
  }
  m_scene.entries.reserve(total.entities);
  m_scene.steps.reserve(total.entities);
  ForEachEntity(source, [&](const Subject& subject) { Place(m_scene, subject, kNoEntity); });
}

void ScenePlan::CollectPrefabs(const SceneFile& file) {
  const JsonNode* prefabs = file.document.GetRoot().Find("prefabs");
  if (prefabs == nullptr) return;
  Subject{&file}.Expect(*prefabs, JsonType::Object);
  for (const JsonNode& definition : *prefabs) {
    const Subject subject{&file, &definition, &definition};
    Subject& known = m_prefabs[definition.GetKey()].subject;
    // A mod may define one again, and then every use of it follows.
    if (known.file != nullptr && !IsSuppliedByMount(m_schema, PathToUtf8(file.path.absolute))) {
      subject.Fail(definition.keyLine, "it is already defined at " + known.Locate(known.entity->keyLine));
    }
    known = subject;
  }
}

void ScenePlan::CheckKey(const Subject& subject, const JsonNode& member) const {
  const std::string_view key = member.GetKey();
  const bool isPrefab = subject.entity == subject.prefab;
  if (!IsKnownKey(key, kEntityKeys, m_schema.GetEntityKeys())) {
    const ValueType* type = m_schema.Find(key);
    subject.Fail(member.keyLine, (isPrefab ? "a prefab has no key " : "an entity has no key ") + Quote(key) +
                                     (type != nullptr && type->role == TypeRole::Component
                                          ? "; put it inside \"components\""
                                          : HintKey(key, kEntityKeys, m_schema.GetEntityKeys())));
  }
  if (key == "name" || key == "prefab" || (key == "id" && member.type != JsonType::Number)) {
    subject.Expect(member, JsonType::String);
  }
  if (key == "members" && !isPrefab) subject.Fail(member.keyLine, "only a prefab can have \"members\"");
  if (key == "parent" && isPrefab) subject.Fail(member.keyLine, "a prefab's root cannot have a \"parent\"");
}

ScenePlan::Extent ScenePlan::Measure(const Subject& subject) {
  subject.Expect(*subject.entity, JsonType::Object,
                 subject.entity == subject.prefab ? "a prefab" : "an entity");
  Extent extent{subject.entity->Find("prefab") == nullptr ? 1U : 0U};
  if (const PrefabPlan* tree = FindTree(subject)) {
    extent = {};
    Accumulate(extent, *tree->extent, subject);
  }
  for (const JsonNode& member : *subject.entity) {
    CheckKey(subject, member);
    if (member.GetKey() == "prefab") {
      Accumulate(extent, MeasureUse(subject, member), subject);
    } else if (member.GetKey() == "components") {
      extent.bytes += MeasureComponents(subject, member);
    } else if (member.GetKey() == "children" || member.GetKey() == "members") {
      subject.Expect(member, JsonType::Array);
      for (const JsonNode& child : member) {
        const Subject inner{subject.file, &child, subject.prefab};
        Accumulate(extent, Measure(inner), inner);
      }
    } else {
      extent.bytes += EstimateBytes(member);
    }
  }
  return extent;
}

/// What the entity's tree key brings, or null if it has none. Each file is read once.
const ScenePlan::PrefabPlan* ScenePlan::FindTree(const Subject& subject) {
  for (const TreeKey& key : m_schema.GetTreeKeys()) {
    const JsonNode* node = subject.entity->Find(key.name);
    if (node == nullptr) continue;
    subject.Expect(*node, JsonType::String);
    if (subject.entity->Find("prefab") != nullptr) {
      subject.Fail(node->keyLine, "an entity cannot have both \"prefab\" and " + Quote(key.name) +
                                      "; give one of them to a child");
    }
    const FilePath file = subject.FindNamedFile(m_schema, *node, node->GetText());
    PrefabPlan& plan = m_trees[{&key, file.absolute}];
    if (plan.extent) return &plan;
    try {
      plan.extent = LayOutTree(key.load(PathToUtf8(file.absolute)), subject, plan.layout);
    } catch (const Error& error) {
      subject.Fail(node->line, error.what());
    }
    return &plan;
  }
  return nullptr;
}

std::size_t ScenePlan::MeasureComponents(const Subject& subject, const JsonNode& components) const {
  subject.Expect(components, JsonType::Object);
  std::size_t bytes = 0;
  for (const JsonNode& component : components) {
    const ValueType* type = m_schema.Find(component.GetKey());
    bytes += std::max(type != nullptr ? type->size : 0, EstimateBytes(component));
  }
  return bytes;
}

ScenePlan::Extent ScenePlan::MeasureUse(const Subject& subject, const JsonNode& name) {
  if (auto open = std::ranges::find(m_measuring, name.GetText()); open != m_measuring.end()) {
    std::string cycle;
    for (; open != m_measuring.end(); ++open) cycle += Quote(*open) + " -> ";
    subject.Fail(name.line, "prefab cycle: " + cycle + Quote(name.GetText()));
  }
  PrefabPlan& plan = FindPrefab(subject, name);
  // What is still being measured counts too, so that a long chain is refused before it can fill the stack.
  if (m_measuring.size() + (plan.extent ? plan.extent->prefabDepth : 1) > m_limits.prefabDepth) {
    subject.Fail(name.line, "prefabs are nested past the limit of " + std::to_string(m_limits.prefabDepth));
  }
  return MeasurePrefab(plan);
}

ScenePlan::Extent ScenePlan::MeasurePrefab(PrefabPlan& plan) {
  if (plan.extent) return *plan.extent;
  Extent extent;
  if (plan.existing != nullptr) {
    extent.entities = plan.existing->GetEntityCount();
    extent.bytes = MeasureBytes(*plan.existing);
  } else {
    m_measuring.push_back(plan.subject.prefab->GetKey());
    extent = Measure(plan.subject);
    m_measuring.pop_back();
    Accumulate(m_prefabTotal, extent, plan.subject);
  }
  ++extent.prefabDepth;
  m_order.push_back(&plan);
  return plan.extent.emplace(extent);
}

ScenePlan::PrefabPlan& ScenePlan::FindPrefab(const Subject& subject, const JsonNode& name) {
  if (const auto found = m_prefabs.find(name.GetText()); found != m_prefabs.end()) return found->second;
  std::vector<std::string> others;
  for (const World* world : m_worlds) {
    if (const Prefab* existing = world->FindPrefab(name.GetText())) {
      PrefabPlan& plan = m_prefabs[name.GetText()];
      plan.subject = subject;
      plan.existing = existing;
      return plan;
    }
    for (std::string& other : world->GetPrefabNames()) others.push_back(std::move(other));
  }
  Suggestion suggestion(name.GetText());
  for (const auto& [known, plan] : m_prefabs) {
    if (plan.existing == nullptr) suggestion.Consider(known);
  }
  for (const std::string& other : others) suggestion.Consider(other);
  subject.Fail(name.line, "unknown prefab " + Quote(name.GetText()) + suggestion.GetHint());
}

void ScenePlan::Accumulate(Extent& total, const Extent& part, const Subject& subject) const {
  total.entities += part.entities;
  total.bytes += part.bytes;
  total.prefabDepth = std::max(total.prefabDepth, part.prefabDepth);
  const bool inPrefab = subject.prefab != nullptr;
  const std::size_t maxEntities = inPrefab ? m_limits.prefabEntities : m_limits.entities;
  if (total.entities <= maxEntities && total.bytes <= m_limits.expandedBytes) return;
  subject.Fail(subject.entity->keyLine,
               std::string(inPrefab ? "prefabs expand" : "the scene expands") + " past the limit of " +
                   (total.entities > maxEntities ? std::to_string(maxEntities) + " entities"
                                                 : std::to_string(m_limits.expandedBytes) + " bytes"));
}

void ScenePlan::Import(PrefabPlan& plan) const {
  try {
    plan.layout.entities = StagePrefab(*plan.existing, m_schema);
  } catch (const Error& error) {
    plan.subject.Fail(plan.subject.entity->Find("prefab")->line, error.what());
  }
  for (const StagedEntity& entity : plan.layout.entities) {
    Layout::Entry& entry = plan.layout.entries.emplace_back();
    entry.subject = plan.subject;
    if (const auto* name = entity.TryGet<NameComponent>()) entry.name = name->name;
  }
}

void ScenePlan::Place(Layout& layout, const Subject& subject, std::size_t parent) {
  const std::size_t index = layout.entries.size();
  Instance instance;
  const JsonNode* prefab = subject.entity->Find("prefab");
  if (const PrefabPlan* origin = prefab != nullptr ? &m_prefabs.at(prefab->GetText()) : FindTree(subject)) {
    instance = {&origin->layout, index};
    for (const Layout::Entry& entry : instance.prefab->entries) {
      layout.entries.push_back(
          {subject, entry.name, true, entry.parent == kNoEntity ? kNoEntity : index + entry.parent});
    }
  } else {
    layout.entries.emplace_back().subject = subject;
  }
  Layout::Entry& root = layout.entries[index];
  root.parent = parent;
  if (const auto name = GetName(subject)) {
    root.name = name;
    root.inheritsName = false;
  }
  AddStep(layout, {subject, index, instance});
}

void ScenePlan::AddStep(Layout& layout, const Layout::Step& step) {
  const Subject& subject = step.subject;
  layout.steps.push_back(step);
  if (const JsonNode* id = subject.entity->Find("id")) {
    const std::size_t known = std::exchange(layout.ids[id->GetText()].first, step.index);
    if (known != kNoEntity) {
      const Subject& other = layout.entries[known].subject;
      subject.Fail(id->line, "duplicate id " + Quote(id->GetText()) + "; the entity at " +
                                 other.Locate(other.entity->line) + " already has it");
    }
  }
  if (const JsonNode* children = subject.entity->Find("children")) {
    for (const JsonNode& child : *children) PlaceChild(layout, {subject.file, &child, subject.prefab}, step);
  }
  if (const JsonNode* members = subject.entity->Find("members")) {
    for (const JsonNode& member : *members) Place(layout, {subject.file, &member, subject.prefab}, kNoEntity);
  }
}

void ScenePlan::PlaceChild(Layout& layout, const Subject& subject, const Layout::Step& parent) {
  if (const JsonNode* key = subject.entity->Find("parent")) {
    subject.Fail(key->keyLine, "an entity in \"children\" cannot also have a \"parent\"");
  }
  const Instance& instance = parent.instance;
  const auto name = GetName(subject);
  if (instance.prefab != nullptr && name && subject.entity->Find("prefab") == nullptr &&
      FindTree(subject) == nullptr) {
    const Layout::Match match = instance.prefab->FindChild(parent.index - instance.first, *name);
    if (match.second != kNoEntity) {
      subject.Fail(subject.entity->line,
                   "the override is ambiguous: the prefab has two children of this name");
    }
    if (match.first != kNoEntity) return AddStep(layout, {subject, instance.first + match.first, instance});
    // Prefabs from a dump or an earlier load have only members, whose poses are no longer relative.
    const Layout::Match member = instance.prefab->FindChild(kNoEntity, *name);
    if ((member.first == 0 ? member.second : member.first) != kNoEntity) {
      subject.Fail(subject.entity->line,
                   "this cannot be overridden, since the prefab has it as a member and not as a child; "
                   "include the file that defines the prefab with \"children\"");
    }
  }
  Place(layout, subject, parent.index);
}

}  // namespace tumbler::detail
