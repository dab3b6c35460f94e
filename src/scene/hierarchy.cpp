// What happens at once: attaching, detaching, and the observers. Every walk is a loop, never a recursion,
// so a chain may be as deep as memory allows.

#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/labels.hpp>

#include <span>

#include "family.hpp"

namespace tumbler {
namespace {

/// Whether `entity` is `ancestor` or lies below it.
///
/// The climb takes a step for each descendant counted, since it cannot be longer than there are descendants.
/// Stopping with the shorter of the two keeps a deep chain cheap to build from either end.
bool IsWithin(const World& world, EntityID entity, EntityID ancestor) {
  std::vector<std::span<const EntityID>> uncounted;
  EntityID counted = ancestor;
  for (std::size_t steps = 0; steps <= world.GetEntityCount(); ++steps) {
    if (entity == ancestor) return true;
    const auto* parent = world.TryGetComponent<Parent>(entity);
    if (parent == nullptr) return false;
    entity = parent->entity;

    const auto* children = world.TryGetComponent<Children>(counted);
    if (children != nullptr && !children->entities.empty()) uncounted.emplace_back(children->entities);
    if (uncounted.empty()) return entity == ancestor;
    counted = uncounted.back().front();
    uncounted.back() = uncounted.back().subspan(1);
    if (uncounted.back().empty()) uncounted.pop_back();
  }
  return false;
}

void CheckAttachable(const World& world, EntityID child, EntityID parent) {
  const auto refuse = [&](const char* reason) {
    throw Error("Attach: cannot attach " + NameForError(world, child) + " to " + NameForError(world, parent) +
                ": " + reason);
  };
  if (!world.IsAlive(child)) refuse("the child is dead");
  if (!world.IsAlive(parent)) refuse("the parent is dead");
  if (IsWithin(world, parent, child)) refuse("that would make a cycle");
}

void Join(World& world, EntityID child, EntityID parent, const Transform& local, const Transform& pose) {
  EnableHierarchy(world);
  detail::AddFamilyComponents(world, child, parent);
  world.GetComponent<Transform>(child) = pose;

  auto* existing = world.TryGetComponent<Parent>(child);
  if (existing != nullptr) detail::Unlist(world, child, *existing);
  const Parent joined{parent, local, detail::Enlist(world, child, parent, pose)};
  if (existing != nullptr) {
    *existing = joined;
  } else {
    world.AddComponent<Parent>(child, joined);
  }
}

bool IsNewChild(const World& world, EntityID entity) {
  const auto* parent = world.TryGetComponent<Parent>(entity);
  return parent != nullptr && world.IsAlive(parent->entity) && !detail::IsListed(world, entity, *parent);
}

/// Lists and places a new child. A scene or a prefab may add it before ancestors that are new as well, so
/// those go first. A cycle or a dead parent is left for HierarchySystem.
void Adopt(World& world, EntityID child) {
  std::vector<EntityID> line;
  for (EntityID at = child; IsNewChild(world, at); at = world.GetComponent<Parent>(at).entity) {
    if (line.size() == world.GetEntityCount()) return;
    line.push_back(at);
  }
  for (; !line.empty(); line.pop_back()) {
    const EntityID entity = line.back();
    if (!IsNewChild(world, entity)) continue;
    auto& parent = world.GetComponent<Parent>(entity);
    if (IsWithin(world, parent.entity, entity)) return;
    detail::Relist(world, entity);
    detail::Settle(detail::Frame(detail::GetPoseOrOrigin(world, parent.entity)), parent,
                   world.GetComponent<Transform>(entity));
  }
}

/// Empties an entity's list, adding to `doomed` those in it that are still its children.
void TakeChildren(World& world, EntityID entity, std::vector<EntityID>& doomed) {
  auto* children = world.TryGetComponent<Children>(entity);
  if (children == nullptr) return;
  for (const EntityID child : children->entities) {
    auto* parent = world.TryGetComponent<Parent>(child);
    if (parent == nullptr) continue;
    if (parent->link.entity == entity) parent->link.entity = {};
    if (parent->entity == entity) doomed.push_back(child);
  }
  children->entities.clear();
}

/// The deepest go first, so that an observer of a dying child still finds its parent alive. Their lists are
/// already empty by then, so this does not call itself for each generation.
void DestroyDescendants(World& world, EntityID root) {
  std::vector<EntityID> doomed;
  TakeChildren(world, root, doomed);
  for (std::size_t i = 0; i < doomed.size(); ++i) TakeChildren(world, doomed[i], doomed);
  for (; !doomed.empty(); doomed.pop_back()) {
    if (doomed.back() != root) world.DestroyEntity(doomed.back());
  }
}

}  // namespace

void EnableHierarchy(World& world) {
  if (world.TryGetResource<detail::HierarchyEnabled>() != nullptr) return;
  // Each does nothing the second time, so it is harmless if the resource is lost and they are added again.
  world.OnAdd<Parent>(Adopt);
  world.OnRemove<Parent>([](World& from, EntityID child) {
    if (auto* parent = from.TryGetComponent<Parent>(child)) detail::Unlist(from, child, *parent);
  });
  world.OnRemove<Children>(DestroyDescendants);
  world.SetResource<detail::HierarchyEnabled>();
}

void Attach(World& world, EntityID child, EntityID parent) {
  CheckAttachable(world, child, parent);
  const Transform pose = detail::GetPoseOrOrigin(world, child);
  Join(world, child, parent, RelativeTo(detail::GetPoseOrOrigin(world, parent), pose), pose);
}

void Attach(World& world, EntityID child, EntityID parent, const Transform& local) {
  CheckAttachable(world, child, parent);
  // Copied, as `local` may be the very Transform that is about to be overwritten.
  Join(world, child, parent, Transform(local), Compose(detail::GetPoseOrOrigin(world, parent), local));
}

bool Detach(World& world, EntityID child) {
  EnableHierarchy(world);
  return world.RemoveComponent<Parent>(child);
}

}  // namespace tumbler
