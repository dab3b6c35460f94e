#pragma once

#include <tumbler/scene/hierarchy.hpp>

#include "frame.hpp"
#include "scene/shared/pose.hpp"

// Parent::entity is the truth, and each Children list is an index of it. A child is "listed" when its link
// names a list and a place that hold it. Anyone can write either side, so nothing here trusts one without
// the other, and HierarchySystem repairs what disagrees.

namespace tumbler::detail {

/// A resource that says the world has the hierarchy's observers.
struct HierarchyEnabled {};

[[nodiscard]] bool IsListed(const World& world, EntityID child, const Parent& parent);

/// Removes one entry of `owner`'s list by moving the last entry into its place.
void EraseChildAt(World& world, EntityID owner, Children& children, std::size_t index);

/// Takes a child out of the list that holds it, if one does.
void Unlist(World& world, EntityID child, Parent& parent);

/// Gives both a Transform and the parent a Children, where they lack them.
void AddFamilyComponents(World& world, EntityID child, EntityID parent);

/// Appends a child to a parent's Children and returns the link that says so.
[[nodiscard]] Parent::Link Enlist(World& world, EntityID child, EntityID parent, const Transform& pose);

/// Lists a child under Parent::entity, which must be alive. One that was not listed before is placed by
/// `local`, whatever its Transform holds.
void Relist(World& world, EntityID child);

/// Reconciles a child's pose with `local`, keeping whichever parts of the pose were written.
void Settle(const Frame& parentFrame, Parent& parent, Transform& pose);

/// The same for a child that moves by itself, of which only the scale follows the parent.
void SettleFree(const Frame& parentFrame, Parent& parent, Transform& pose);

}  // namespace tumbler::detail
