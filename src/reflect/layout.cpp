#include "layout.hpp"

#include <tumbler/reflect/file.hpp>

#include "reflect/shared/value_json.hpp"
#include "stand_in.hpp"

namespace tumbler::detail {
namespace {

using Match = Layout::Match;

void Record(Match& match, std::size_t index) {
  if (match.first == kNoEntity) {
    match.first = index;
  } else if (match.second == kNoEntity) {
    match.second = index;
  }
}

/// An id, or failing that a name, given by the layout's own text.
Match FindWritten(const Layout& layout, std::string_view label) {
  const Match id = layout.ids.Get(label);
  return id.first != kNoEntity ? id : layout.FindName(label, false);
}

Match FindAny(const Layout& layout, std::string_view label) {
  const Match match = FindWritten(layout, label);
  return match.first != kNoEntity ? match : layout.FindName(label, true);
}

/// Nearest first: what is written here, what this instance brought, what any instance brought.
Match FindLocal(const NameScope& scope, std::string_view label) {
  Match match = FindWritten(scope.own, label);
  if (match.first != kNoEntity) return match;
  if (scope.instance.prefab != nullptr) {
    match = FindAny(*scope.instance.prefab, label);
    if (match.second != kNoEntity) match.second += scope.instance.first;
    if (match.first != kNoEntity) return {match.first + scope.instance.first, match.second};
  }
  return scope.own.FindName(label, true);
}

std::string Where(const Layout& layout, std::size_t index) {
  const Subject& subject = layout.entries[index].subject;
  return PathToUtf8(subject.file->path.shown) + ":" + std::to_string(subject.entity->line);
}

void ConsiderLabels(Suggestion& suggestion, const Layout& layout) {
  for (const Layout::Entry& entry : layout.entries) {
    if (entry.name) suggestion.Consider(*entry.name);
  }
  for (const Layout::Step& step : layout.steps) {
    if (const JsonNode* id = step.subject.entity->Find("id")) suggestion.Consider(id->GetText());
  }
}

EntityID FindRunning(const World& world, const Subject& subject, const JsonNode& node,
                     const ValuePath& path) {
  // What is edited may already refer to a dead entity, so any id is taken.
  if (const EntityID entity = ParseEntityID(node.GetText())) return entity;
  std::vector<EntityID> named;
  world.GetEntitiesWith<NameComponent>().each([&](EntityID entity, const NameComponent& label) {
    if (label.name == node.GetText()) named.push_back(entity);
  });
  if (named.size() == 1) return named[0];
  subject.Fail(node.line, path.ToString() + " refers to " + Quote(node.GetText()) +
                              (named.empty() ? ", but no entity has that name or id"
                                             : ", which several entities are named; use an id"));
}

}  // namespace

Match Layout::FindName(std::string_view name, bool inherited) const {
  auto& names = m_names[inherited ? 1 : 0];
  if (!names) {
    names.emplace();
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (entries[i].name && entries[i].inheritsName == inherited) Record((*names)[*entries[i].name], i);
    }
  }
  return names->Get(name);
}

Match Layout::FindChild(std::size_t parent, std::string_view name) const {
  if (!m_children) {
    m_children.emplace();
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (entries[i].name) Record((*m_children)[{entries[i].parent, *entries[i].name}], i);
    }
  }
  const auto found = m_children->find({parent, name});
  return found == m_children->end() ? Match{} : found->second;
}

EntityID NameScope::Resolve(const Subject& subject, const JsonNode& node, const ValuePath& path) const {
  if (node.type == JsonType::Null) return {};
  if (node.type != JsonType::String && node.type != JsonType::Number) {
    subject.Fail(node.line, path.ToString() + " must be an entity's name or id, not " + node.Describe());
  }
  const std::string_view label = node.GetText();
  if (running != nullptr) return FindRunning(*running, subject, node, path);
  const Layout* layout = &own;
  Match match = FindLocal(*this, label);
  if (match.first == kNoEntity && subject.prefab != nullptr) {
    if (label == subject.prefab->GetKey()) return LocalStandIn(0);
    layout = &scene;
    match = FindAny(scene, label);
  }

  if (match.first == kNoEntity) {
    Suggestion suggestion(label);
    ConsiderLabels(suggestion, own);
    if (&scene != &own) ConsiderLabels(suggestion, scene);
    subject.Fail(node.line, path.ToString() + " refers to " + Quote(label) +
                                ", but no entity has that name or id" + suggestion.GetHint());
  }
  if (match.second != kNoEntity) {
    subject.Fail(node.line, path.ToString() + " is ambiguous: the entities at " +
                                Where(*layout, match.first) + " and " + Where(*layout, match.second) +
                                " are both named " + Quote(label) + "; give one an \"id\" and refer to that");
  }
  return layout == &own ? LocalStandIn(match.first) : OuterStandIn(match.first);
}

}  // namespace tumbler::detail
