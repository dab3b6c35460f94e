#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <tumbler/ecs.hpp>
#include <tumbler/scene/transform.hpp>

namespace tumbler {

/// Makes an entity follow another and die with it.
///
/// `entity`, `local` and the child's Transform may all be written directly; HierarchySystem brings the rest
/// into line. Position, rotation and scale are settled separately, and where both `local` and the Transform
/// were written, the Transform wins. A new `entity` keeps `local`, and a null one detaches.
struct Parent {
  /// What the hierarchy last saw, by which it notices writes. Leave it as it is, or at its default.
  struct Link {
    EntityID entity{};        ///< The entity whose Children lists this one.
    std::uint32_t index = 0;  ///< Where in that list.
    Transform pose{};         ///< The child's Transform.
  };

  EntityID entity{};
  Transform local{};  ///< The child's pose within the parent.
  Link link{};
};

/// The entities attached to this one, in no set order. The hierarchy adds it and keeps it up to date, so
/// only read it. Removing it, as destroying its entity does, destroys the children.
struct Children {
  std::vector<EntityID> entities{};
};

/// A resource by which physics says which children move by themselves. They keep their position and rotation
/// when the parent moves, and their `local` is derived from that.
struct FreeChildRule {
  bool (*mayApply)(const World& world) = nullptr;  ///< False saves asking about each child.
  bool (*isFree)(const World& world, EntityID child) = nullptr;
};

/// Attaches `child` where it stands. If either has no Transform, it is given one at the origin.
/// Throws Error, and changes nothing, if either is dead or the link would make a cycle.
void Attach(World& world, EntityID child, EntityID parent);

/// Attaches `child` and moves it to `local` at once. Its own children follow when HierarchySystem next runs.
void Attach(World& world, EntityID child, EntityID parent, const Transform& local);

/// Frees `child` where it stands. False if it had no parent.
bool Detach(World& world, EntityID child);

/// Makes a world act on Parent components as they are added, and destroy children with their parent. Attach,
/// HierarchySystem and Game all call it; on a bare World, call it before loading a scene or a prefab.
void EnableHierarchy(World& world);

/// Derives each child's Transform from its parent's, parents first.
///
/// If plain writes have made a cycle, it undoes them, finishes its work and then throws Error.
class HierarchySystem final : public ISystem {
 public:
  HierarchySystem();
  ~HierarchySystem() override;

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "HierarchySystem"; }

 private:
  struct Scratch;

  std::unique_ptr<Scratch> m_scratch;
};

}  // namespace tumbler
