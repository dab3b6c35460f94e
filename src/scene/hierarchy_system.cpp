#include <utility>

#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/labels.hpp>

#include "family.hpp"

namespace tumbler {

struct HierarchySystem::Scratch {
  void FindRewritten(World& world);
  EntityID RefuseCycles(World& world);
  EntityID FindCycleFrom(const World& world, EntityID start);
  void ApplyRewritten(World& world) const;
  void PlaceDescendants(World& world, EntityID root, Children& rootChildren);

  std::vector<EntityID> rewritten;  ///< Children whose Parent::entity is not where they are listed.
  std::vector<std::pair<EntityID, Children*>> pending;
  std::vector<std::uint64_t> climbBySlot;   ///< The last climb that passed each entity.
  const FreeChildRule* freeRule = nullptr;  ///< Null if no child is free.
  std::uint64_t climb = 0;
  std::uint64_t firstClimb = 0;  ///< Of the current search; older marks mean nothing.
};

namespace {

/// Puts back the parent that each member of a cycle had before it was rewritten.
void UndoCycle(World& world, EntityID member) {
  bool undone = false;
  EntityID at = member;
  do {
    auto& parent = world.GetComponent<Parent>(at);
    const EntityID before = detail::IsListed(world, at, parent) ? parent.link.entity : EntityID{};
    undone = undone || before != parent.entity;
    at = std::exchange(parent.entity, before);
  } while (at != member);
  // The lists can agree with a cycle only if they were written too, and then there is no earlier parent.
  if (!undone) world.GetComponent<Parent>(member).entity = {};
}

}  // namespace

void HierarchySystem::Scratch::FindRewritten(World& world) {
  rewritten.clear();
  world.GetEntitiesWith<const Parent>().each([&](EntityID child, const Parent& parent) {
    if (parent.entity != parent.link.entity || !detail::IsListed(world, child, parent))
      rewritten.push_back(child);
  });
}

/// Climbs until it meets its own track, which is a cycle, or a root or an earlier climb's track.
EntityID HierarchySystem::Scratch::FindCycleFrom(const World& world, EntityID start) {
  ++climb;
  EntityID at = start;
  while (const auto* parent = world.TryGetComponent<Parent>(at)) {
    const std::size_t slot = at.GetSlot();
    if (slot >= climbBySlot.size()) climbBySlot.resize(slot + 1);
    const std::uint64_t last = std::exchange(climbBySlot[slot], climb);
    if (last == climb) return at;
    if (last >= firstClimb) break;
    at = parent->entity;
  }
  return {};
}

/// Returns an entity that was in a cycle, or null.
EntityID HierarchySystem::Scratch::RefuseCycles(World& world) {
  EntityID culprit;
  // Undoing one write can close a cycle with another, so look again until there is none.
  for (bool found = true; found;) {
    found = false;
    firstClimb = climb + 1;
    for (const EntityID child : rewritten) {
      const EntityID member = FindCycleFrom(world, child);
      if (member.IsNull()) continue;
      UndoCycle(world, member);
      culprit = member;
      found = true;
    }
  }
  return culprit;
}

void HierarchySystem::Scratch::ApplyRewritten(World& world) const {
  for (const EntityID child : rewritten) {
    const auto* parent = world.TryGetComponent<Parent>(child);
    if (parent == nullptr) continue;
    if (parent->entity.IsNull()) {
      world.RemoveComponent<Parent>(child);
    } else if (!world.IsAlive(parent->entity)) {
      world.DestroyEntity(child);
    } else {
      detail::Relist(world, child);
    }
  }
}

void HierarchySystem::Scratch::PlaceDescendants(World& world, EntityID root, Children& rootChildren) {
  pending.assign(1, {root, &rootChildren});
  while (!pending.empty()) {
    const auto [owner, children] = pending.back();
    pending.pop_back();
    const detail::Frame frame(detail::GetPoseOrOrigin(world, owner));
    for (std::size_t i = 0; i < children->entities.size();) {
      const EntityID child = children->entities[i];
      auto* parent = world.TryGetComponent<Parent>(child);
      if (parent == nullptr || parent->link.entity != owner || parent->link.index != i) {
        detail::EraseChildAt(world, owner, *children, i);
        continue;
      }
      if (auto* pose = world.TryGetComponent<Transform>(child)) {
        if (freeRule != nullptr && freeRule->isFree(world, child)) {
          detail::SettleFree(frame, *parent, *pose);
        } else {
          detail::Settle(frame, *parent, *pose);
        }
      }
      if (auto* grandchildren = world.TryGetComponent<Children>(child))
        pending.emplace_back(child, grandchildren);
      ++i;
    }
  }
}

HierarchySystem::HierarchySystem() : m_scratch(std::make_unique<Scratch>()) {}

HierarchySystem::~HierarchySystem() = default;

void HierarchySystem::Update(World& world, float /*deltaTime*/) {
  EnableHierarchy(world);
  Scratch& scratch = *m_scratch;
  scratch.FindRewritten(world);
  const EntityID culprit = scratch.RefuseCycles(world);
  scratch.ApplyRewritten(world);
  const auto* rule = world.TryGetResource<FreeChildRule>();
  scratch.freeRule = rule != nullptr && rule->mayApply(world) ? rule : nullptr;

  world.GetEntitiesWith<Children>().Without<Parent>().each(
      [&](EntityID root, Children& children) { scratch.PlaceDescendants(world, root, children); });

  if (!culprit.IsNull()) {
    throw Error("HierarchySystem: a write to Parent::entity made a cycle through " +
                NameForError(world, culprit) + ", and has been undone");
  }
}

}  // namespace tumbler
