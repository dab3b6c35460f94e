#include "family.hpp"

#include <array>

namespace tumbler::detail {

bool IsListed(const World& world, EntityID child, const Parent& parent) {
  const auto* siblings = world.TryGetComponent<Children>(parent.link.entity);
  return siblings != nullptr && parent.link.index < siblings->entities.size() &&
         siblings->entities[parent.link.index] == child;
}

void EraseChildAt(World& world, EntityID owner, Children& children, std::size_t index) {
  const EntityID moved = children.entities.back();
  children.entities[index] = moved;
  children.entities.pop_back();
  auto* parent = world.TryGetComponent<Parent>(moved);
  if (parent != nullptr && parent->link.entity == owner && parent->link.index == children.entities.size()) {
    parent->link.index = static_cast<std::uint32_t>(index);
  }
}

void Unlist(World& world, EntityID child, Parent& parent) {
  if (IsListed(world, child, parent)) {
    const EntityID owner = parent.link.entity;
    EraseChildAt(world, owner, world.GetComponent<Children>(owner), parent.link.index);
  }
  parent.link.entity = {};
  parent.link.index = 0;
}

Parent::Link Enlist(World& world, EntityID child, EntityID parent, const Transform& pose) {
  std::vector<EntityID>& siblings = world.GetComponent<Children>(parent).entities;
  siblings.push_back(child);
  return {parent, static_cast<std::uint32_t>(siblings.size() - 1), pose};
}

void AddFamilyComponents(World& world, EntityID child, EntityID parent) {
  if (!world.HasComponent<Children>(parent)) world.AddComponent<Children>(parent);
  // A parent with no position of its own would hold its children back when the origin shifts.
  if (!world.HasComponent<Transform>(parent)) world.AddComponent<Transform>(parent);
  if (!world.HasComponent<Transform>(child)) world.AddComponent<Transform>(child);
}

void Relist(World& world, EntityID child) {
  AddFamilyComponents(world, child, world.GetComponent<Parent>(child).entity);
  auto& parent = world.GetComponent<Parent>(child);
  const Transform seen =
      IsListed(world, child, parent) ? parent.link.pose : world.GetComponent<Transform>(child);
  Unlist(world, child, parent);
  parent.link = Enlist(world, child, parent.entity, seen);
}

void Settle(const Frame& parentFrame, Parent& parent, Transform& pose) {
  constexpr std::array kParts{&Transform::position, &Transform::rotation, &Transform::scale};
  const Transform& seen = parent.link.pose;
  Transform settled = parentFrame.ToWorld(parent.local);
  if (pose != seen) {
    for (const auto part : kParts) {
      if (pose.*part != seen.*part) settled.*part = pose.*part;
    }
    const Transform local = parentFrame.ToLocal(settled);
    for (const auto part : kParts) {
      if (pose.*part != seen.*part) parent.local.*part = local.*part;
    }
  }
  pose = settled;
  parent.link.pose = settled;
}

void SettleFree(const Frame& parentFrame, Parent& parent, Transform& pose) {
  const Transform local = parentFrame.ToLocal(pose);
  parent.local.position = local.position;
  parent.local.rotation = local.rotation;
  // An uneven scale is not followed, since it would change the child's shape as it turned.
  const glm::vec3 stretch = parentFrame.ToWorld(Transform{}).scale;
  if (pose.scale != parent.link.pose.scale) {
    parent.local.scale = local.scale;
  } else if (stretch.x == stretch.y && stretch.y == stretch.z) {
    pose.scale = stretch * parent.local.scale;
  }
  parent.link.pose = pose;
}

}  // namespace tumbler::detail
