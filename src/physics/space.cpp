#include "space.hpp"

#include <algorithm>
#include <array>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/physics.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/labels.hpp>

#include "appearance/shared/tile_survey.hpp"
#include "checks.hpp"
#include "physics/shared/shape_mesh.hpp"
#include "terrain.hpp"
#include "tiles.hpp"

namespace tumbler::detail {
namespace {

using Scope = Watch::Scope;

template <class T>
Watch WatchOf(Scope scope, std::size_t size = sizeof(T)) {
  return {&TypeOf<T>(), size, scope};
}

/// Up to the parent that the hierarchy last saw. The pose after that changes whenever the parent moves.
Watch WatchParents() { return WatchOf<Parent>(Scope::Everywhere, offsetof(Parent, link) + sizeof(EntityID)); }

template <class... Ts>
bool HasAny(const World& world) {
  return (!world.GetEntitiesWith<Ts>().IsEmpty() || ...);
}

template <class... Ts>
void AddTransforms(World& world) {
  const auto add = [&world](EntityID entity, const auto& /*component*/) {
    world.AddComponent<Transform>(entity);
  };
  (world.GetEntitiesWith<const Ts>().template Without<Transform>().each(add), ...);
}

template <class T>
void AddSlots(const World& world, SlotSet& slots) {
  for (const EntityID entity : world.GetEntitiesWith<T>()) slots.Add(entity.GetSlot());
}

glm::vec3 Widen(const glm::vec3& value) { return value; }
glm::vec3 Widen(const glm::vec2& value) { return {value, 0.0f}; }
glm::vec3 Widen(float turn) { return {0.0f, 0.0f, turn}; }

const AssetLibrary& GetLibrary(const World& world) {
  const auto* library = world.TryGetResource<AssetLibrary>();
  if (library == nullptr) Fail({"it needs a mesh, but the world has no AssetLibrary resource"});
  return *library;
}

void AddPart(const World& world, Recipe& recipe, PartRecipe part, int mesh = -1) {
  if (mesh >= 0) part.meshHash = GetLibrary(world).GetShapeHash(mesh);
  recipe.parts.push_back(part);
  recipe.meshIndices.push_back(mesh);
}

/// `pose` is the collider's entity within the body, with all the scale above it.
void AddCollider(const World& world, EntityID entity, const ColliderComponent& collider,
                 const Transform& pose, Recipe& recipe) {
  using ShapeType = ColliderComponent::ShapeType;
  RequireRange(static_cast<int>(collider.shapeType), 0, static_cast<int>(ShapeType::ConvexHull), "shapeType");
  const bool isFromMesh =
      collider.shapeType == ShapeType::Mesh || collider.shapeType == ShapeType::ConvexHull;
  const int mesh = isFromMesh ? FindShapeMesh(world, entity, collider.meshIndex) : -1;
  if (isFromMesh && mesh < 0)
    Fail({"its collider has no mesh; give it one, or give the entity a MeshRenderer"});
  if (isFromMesh && glm::any(glm::lessThan(collider.dimensions, glm::vec3(0.0f))))
    Fail({"the collider's size is negative"});

  constexpr PartShape kShapes[] = {PartShape::Box, PartShape::Sphere, PartShape::Capsule, PartShape::Mesh,
                                   PartShape::ConvexHull};
  PartRecipe part{.shape = kShapes[static_cast<int>(collider.shapeType)],
                  .reportsContacts = collider.reportsContacts,
                  .size = collider.dimensions * (isFromMesh ? pose.scale : glm::abs(pose.scale)),
                  .position = pose.position};
  if (pose.rotation != glm::vec3(0.0f)) part.rotation = pose.GetQuaternion();
  if (collider.offset != glm::vec3(0.0f)) part.position = pose.TransformPoint(collider.offset);
  AddPart(world, recipe, part, mesh);
}

void AddCollider(const World& world, EntityID /*entity*/, const Collider2D& collider, const Transform& pose,
                 Recipe& recipe) {
  RequireRange(static_cast<int>(collider.shapeType), 0, static_cast<int>(Collider2D::ShapeType::Edge),
               "shapeType");
  constexpr PartShape kShapes[] = {PartShape::Box, PartShape::Sphere, PartShape::Capsule, PartShape::Polygon,
                                   PartShape::Edge};
  const Transform flat{{pose.position.x, pose.position.y, 0.0f}, {0.0f, 0.0f, pose.rotation.z}, pose.scale};
  PartRecipe part{.shape = kShapes[static_cast<int>(collider.shapeType)],
                  .reportsContacts = collider.reportsContacts,
                  .size = {collider.dimensions * glm::abs(glm::vec2(pose.scale)), 1.0f},
                  .position = flat.TransformPoint(Widen(collider.offset)),
                  .rotation = flat.GetQuaternion()};
  if (part.shape >= PartShape::Polygon) {
    for (int axis = 0; axis < 2; ++axis)
      RequireRange(part.size[axis], kSmallestSize, kLargestSize, "the collider's size");
    part.pointCount = static_cast<std::uint32_t>(collider.points.size());
    for (const glm::vec2& point : collider.points)
      recipe.points.push_back(point * collider.dimensions * glm::vec2(pose.scale));
  }
  AddPart(world, recipe, part);
}

/// All that the two spaces do alike.
template <class RigidBody, class Collider>
class Space : public ISpace {
 public:
  [[nodiscard]] bool IsRoot(const World& world, EntityID entity) const override {
    return world.HasComponent<RigidBody>(entity) || IsSpecial(world, entity);
  }

  [[nodiscard]] EntityID FindOwner(const World& world, EntityID entity) const override {
    if (IsRoot(world, entity)) return entity;
    const auto* collider = world.TryGetComponent<Collider>(entity);
    if (collider == nullptr) return {};
    if (collider->isTrigger) return entity;
    const EntityID root = FindAncestor(world, entity, [&](EntityID other) { return IsRoot(world, other); });
    return !root.IsNull() && TakesParts(world, root) ? root : entity;
  }

  void Describe(const World& world, EntityID owner, Recipe& recipe,
                std::vector<EntityID>& colliders) const override {
    if (const auto* body = world.TryGetComponent<RigidBody>(owner)) DescribeBody(*body, recipe.body);
    if (!world.HasComponent<RigidBody>(owner)) DescribeLoose(world, owner, recipe.body);
    if (TakesParts(world, owner)) FindParts(world, owner, colliders);
    if (world.HasComponent<Collider>(owner)) colliders.insert(colliders.begin(), owner);
    recipe.body.Set(BodyTrait::Planar, IsPlanar());

    for (const EntityID entity : colliders) {
      const auto& collider = world.GetComponent<Collider>(entity);
      if (entity == colliders[0]) {
        recipe.body.Set(BodyTrait::Trigger, collider.isTrigger);
        recipe.body.layer = collider.layer;
        recipe.body.layerMask = collider.layerMask;
      }
      try {
        AddCollider(world, entity, collider, GetPoseWithin(world, owner, entity), recipe);
      } catch (const Error& error) {
        if (entity == owner) throw;
        Fail({"its part, ", NameForError(world, entity), ": ", error.what()});
      }
    }
  }

  [[nodiscard]] Motion ReadMotion(const World& world, EntityID entity) const override {
    const auto* body = world.TryGetComponent<RigidBody>(entity);
    if (body == nullptr || IsSpecial(world, entity)) return {};
    return {Widen(body->linearVelocity), Widen(body->angularVelocity), Widen(body->force),
            Widen(body->torque),         Widen(body->impulse),         Widen(body->angularImpulse)};
  }

  void WriteHandle(World& world, EntityID entity, PhysicsBodyHandle handle,
                   ChangeFinder& finder) const override {
    auto* body = world.TryGetComponent<RigidBody>(entity);
    if (body == nullptr) return;
    body->physicsBodyHandle = handle;
    if (handle != PhysicsBodyHandle::None) {
      body->force = body->impulse = decltype(body->force)(0.0f);
      body->torque = body->angularImpulse = decltype(body->torque)(0.0f);
    }
    finder.Accept(kRigidBodyWatch, entity.GetSlot() / kWordSlots, Bit(entity.GetSlot()));
  }

 protected:
  /// Whether it has something that takes the place of a rigid body and its colliders.
  [[nodiscard]] virtual bool IsSpecial(const World& /*world*/, EntityID /*entity*/) const { return false; }

 private:
  [[nodiscard]] bool TakesParts(const World& world, EntityID entity) const {
    const auto* collider = world.TryGetComponent<Collider>(entity);
    return world.HasComponent<RigidBody>(entity) && !IsSpecial(world, entity) &&
           (collider == nullptr || !collider->isTrigger);
  }

  /// For a collider that is a body by itself, perhaps below another.
  void DescribeLoose(const World& world, EntityID entity, BodyRecipe& recipe) const {
    const EntityID root = FindAncestor(world, entity, [&](EntityID other) { return IsRoot(world, other); });
    if (root.IsNull()) return;
    // A kinematic trigger notices sleepers without waking them, which a static one that moved would have to.
    if (world.GetComponent<Collider>(entity).isTrigger) {
      recipe.type = BodyType::Kinematic;
    } else if (!IsSpecial(world, root) && world.GetComponent<RigidBody>(root).type == BodyType::Dynamic) {
      Fail({"it cannot join the body of ", NameForError(world, root),
            ", whose own collider is a trigger; put that trigger on a child"});
    }
  }

  static void DescribeBody(const RigidBody& body, BodyRecipe& recipe) {
    recipe = {body.type,           0,
              body.mass,           body.friction,
              body.restitution,    body.linearDamping,
              body.angularDamping, body.gravityScale};
    recipe.Set(BodyTrait::FixedRotation, body.fixedRotation);
    recipe.Set(BodyTrait::Sleepless, !body.canSleep);
    if constexpr (std::is_same_v<RigidBody, RigidBody2D>) {
      recipe.Set(BodyTrait::Continuous, body.isBullet);
    } else {
      recipe.Set(BodyTrait::Continuous, body.continuousCollision);
    }
  }

  /// In order of id, since lists of children are reordered with nothing else changing.
  void FindParts(const World& world, EntityID owner, std::vector<EntityID>& found) const {
    if (!world.HasComponent<Children>(owner)) return;
    found.push_back(owner);
    for (std::size_t i = 0; i < found.size() && found.size() <= world.GetEntityCount(); ++i) {
      const EntityID parent = found[i];
      const auto* children = world.TryGetComponent<Children>(parent);
      if (children == nullptr) continue;
      for (const EntityID child : children->entities) {
        if (GetParent(world, child) == parent && !IsRoot(world, child)) found.push_back(child);
      }
    }
    std::erase_if(found, [&](EntityID entity) {
      const auto* collider = world.TryGetComponent<Collider>(entity);
      return entity == owner || collider == nullptr || collider->isTrigger || !IsActive(world, entity);
    });
    std::ranges::sort(found);
  }

  /// From the local poses alone, so that it stays the same to the bit however the body moves.
  static Transform GetPoseWithin(const World& world, EntityID owner, EntityID entity, int depth = 0) {
    constexpr int kMaxDepth = 256;
    if (entity == owner) return {.scale = world.GetComponent<Transform>(owner).scale};
    if (depth == kMaxDepth) Fail({"it lies more than ", std::to_string(kMaxDepth), " levels below its body"});
    const auto& parent = world.GetComponent<Parent>(entity);
    return Compose(GetPoseWithin(world, owner, parent.link.entity, depth + 1), parent.local);
  }
};

class SolidSpace final : public Space<RigidBodyComponent, ColliderComponent> {
 public:
  [[nodiscard]] bool IsPlanar() const override { return false; }

  [[nodiscard]] bool IsUsed(const World& world) const override {
    return HasAny<RigidBodyComponent, ColliderComponent, CharacterControllerComponent, SoftBodyComponent,
                  VehicleComponent, PhysicsJointComponent, SpringArmComponent, TerrainComponent>(world);
  }

  [[nodiscard]] std::span<const Watch> GetWatches() const override { return m_watches; }
  [[nodiscard]] std::size_t GetTransformWatch() const override { return 5; }

  void Complete(World& world) const override {
    // Little damping, or the vehicle would drive as if through treacle.
    for (const EntityID entity : world.GetEntitiesWith<VehicleComponent>().Without<RigidBodyComponent>())
      world.AddComponent(entity, RigidBodyComponent{.linearDamping = 0.02f});
    AddTransforms<RigidBodyComponent, ColliderComponent, CharacterControllerComponent, SoftBodyComponent,
                  SpringArmComponent, TerrainComponent>(world);
  }

  void AddUnwatchable(const World& world, SlotSet& slots, SlotSet& owners) const override {
    world.GetEntitiesWith<TerrainComponent>().each(
        [&owners](EntityID entity, const TerrainComponent& terrain) {
          if (terrain.generateCollider) owners.Add(entity.GetSlot());
        });
    AddSlots<SoftBodyComponent>(world, slots);
    AddSlots<CharacterControllerComponent>(world, slots);
    AddSlots<VehicleComponent>(world, slots);
  }

  void Describe(const World& world, EntityID owner, Recipe& recipe,
                std::vector<EntityID>& colliders) const override {
    if (const auto* character = world.TryGetComponent<CharacterControllerComponent>(owner))
      return DescribeCharacter(world, *character, recipe);
    if (const auto* cloth = world.TryGetComponent<SoftBodyComponent>(owner))
      return DescribeCloth(world, owner, *cloth, recipe);
    if (IsSolidTerrain(world, owner))
      return DescribeTerrain(world, world.GetComponent<TerrainComponent>(owner), recipe);
    Space::Describe(world, owner, recipe, colliders);
    if (const auto* vehicle = world.TryGetComponent<VehicleComponent>(owner))
      DescribeChassis(world, *vehicle, recipe);
  }

 protected:
  [[nodiscard]] bool IsSpecial(const World& world, EntityID entity) const override {
    return world.HasComponent<CharacterControllerComponent>(entity) ||
           world.HasComponent<SoftBodyComponent>(entity) || IsSolidTerrain(world, entity);
  }

 private:
  static bool IsSolidTerrain(const World& world, EntityID entity) {
    const auto* terrain = world.TryGetComponent<TerrainComponent>(entity);
    return terrain != nullptr && terrain->generateCollider;
  }

  /// What others meet. The walking itself is done by sweeping the same shape.
  static void DescribeCharacter(const World& world, const CharacterControllerComponent& character,
                                Recipe& recipe) {
    RequireRange(character.radius, 0.01f, 100.0f, "radius");
    RequireRange(character.height, 2.0f * character.radius, 1000.0f, "height");
    recipe.body = {.type = BodyType::Kinematic, .layer = character.layer, .layerMask = character.layerMask};
    recipe.body.Set(BodyTrait::Character);
    AddPart(world, recipe,
            {.shape = PartShape::Capsule,
             .size = {2.0f * character.radius, character.height, 1.0f},
             .position = {0.0f, 0.5f * character.height, 0.0f}});
  }

  static void DescribeCloth(const World& world, EntityID owner, const SoftBodyComponent& cloth,
                            Recipe& recipe) {
    RequireRange(cloth.damping, 0.0f, 1.0f, "damping");
    RequireRange(cloth.windInfluence, 0.0f, 1000.0f, "windInfluence");
    recipe.body = {.type = BodyType::Dynamic,
                   .mass = cloth.mass,
                   .friction = cloth.friction,
                   .linearDamping = 60.0f * cloth.damping};
    recipe.body.Set(BodyTrait::Cloth);
    recipe.cloth = {cloth.stiffness, cloth.thickness, cloth.iterations};
    recipe.pins = cloth.pinnedVertices;
    const int mesh = FindShapeMesh(world, owner, cloth.meshIndex);
    AddPart(world, recipe, {.shape = PartShape::Mesh, .size = world.GetComponent<Transform>(owner).scale},
            mesh >= 0 ? mesh : GetLibrary(world).GetMeshNames()->GetIndex("plane"));
  }

  static void DescribeChassis(const World& world, const VehicleComponent& vehicle, Recipe& recipe) {
    recipe.body.mass = vehicle.mass;
    recipe.body.centerOffset = vehicle.centerOfMassOffset;
    if (!recipe.parts.empty()) return;
    const float width =
        vehicle.type == VehicleComponent::Type::Motorcycle ? 0.4f : vehicle.trackWidth + vehicle.wheelWidth;
    AddPart(world, recipe, {.size = {width, 0.6f, vehicle.wheelbase + 2.0f * vehicle.wheelRadius}});
  }

  std::array<Watch, 11> m_watches = {WatchOf<RigidBodyComponent>(Scope::Defining),
                                     WatchOf<ColliderComponent>(Scope::Defining),
                                     WatchOf<CharacterControllerComponent>(Scope::Defining, 0),
                                     WatchOf<SoftBodyComponent>(Scope::Defining, 0),
                                     WatchOf<TerrainComponent>(Scope::Defining),
                                     WatchOf<Transform>(Scope::OfInterest),
                                     WatchOf<VehicleComponent>(Scope::OfInterest, 0),
                                     WatchOf<ActiveComponent>(Scope::OfInterest),
                                     WatchOf<MeshRenderer>(Scope::OfInterest),
                                     WatchOf<ModelComponent>(Scope::OfInterest),
                                     WatchParents()};
};

class PlanarSpace final : public Space<RigidBody2D, Collider2D> {
 public:
  [[nodiscard]] bool IsPlanar() const override { return true; }
  [[nodiscard]] bool IsUsed(const World& world) const override {
    return HasAny<RigidBody2D, Collider2D, TilemapComponent>(world);
  }
  [[nodiscard]] std::span<const Watch> GetWatches() const override { return m_watches; }
  [[nodiscard]] std::size_t GetTransformWatch() const override { return 3; }
  void Complete(World& world) const override {
    AddTransforms<RigidBody2D, Collider2D, TilemapComponent>(world);
  }

  void AddUnwatchable(const World& world, SlotSet& slots, SlotSet& owners) const override {
    AddSlots<TilemapComponent>(world, owners);
    world.GetEntitiesWith<Collider2D>().each([&slots](EntityID entity, const Collider2D& collider) {
      if (collider.shapeType >= Collider2D::ShapeType::Polygon) slots.Add(entity.GetSlot());
    });
  }

  void Describe(const World& world, EntityID owner, Recipe& recipe,
                std::vector<EntityID>& colliders) const override {
    if (!IsSpecial(world, owner)) return Space::Describe(world, owner, recipe, colliders);
    DescribeTiles(world.GetComponent<TilemapComponent>(owner), world.GetComponent<Transform>(owner).scale,
                  recipe);
  }

 protected:
  [[nodiscard]] bool IsSpecial(const World& world, EntityID entity) const override {
    const auto* map = world.TryGetComponent<TilemapComponent>(entity);
    return map != nullptr && MayBeSolid(*map);
  }

 private:
  std::array<Watch, 6> m_watches = {
      WatchOf<RigidBody2D>(Scope::Defining),         WatchOf<Collider2D>(Scope::Defining),
      WatchOf<TilemapComponent>(Scope::Defining, 0), WatchOf<Transform>(Scope::OfInterest),
      WatchOf<ActiveComponent>(Scope::OfInterest),   WatchParents()};
};

}  // namespace

const ISpace& GetSpace(PhysicsSpace space) {
  static const SolidSpace solid;
  static const PlanarSpace planar;
  if (space == PhysicsSpace::TwoD) return planar;
  return solid;
}

EntityID GetParent(const World& world, EntityID entity) {
  const auto* parent = world.TryGetComponent<Parent>(entity);
  return parent != nullptr && world.IsAlive(parent->link.entity) ? parent->link.entity : EntityID{};
}

bool MovesByItself(const World& world, EntityID entity) {
  const auto* solid = world.TryGetComponent<RigidBodyComponent>(entity);
  const auto* planar = world.TryGetComponent<RigidBody2D>(entity);
  return ((solid != nullptr && solid->type == BodyType::Dynamic) ||
          (planar != nullptr && planar->type == BodyType::Dynamic) ||
          world.HasComponent<CharacterControllerComponent>(entity)) &&
         IsActive(world, entity);
}

}  // namespace tumbler::detail
