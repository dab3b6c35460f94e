#include "debris.hpp"

#include <algorithm>
#include <array>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/assets/asset_library.hpp>
#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/physics/body_2d.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/random.hpp>

#include "../timing.hpp"
#include "checks.hpp"
#include "gameplay/shared/reporting.hpp"
#include "targets.hpp"

namespace tumbler::detail::gameplay {
namespace {

using DebrisPiece = FracturePattern::Piece;

constexpr float kSmallestDebris = 0.01f;
constexpr float kLightestDebris = 1e-3f;
/// Kilograms a cubic metre, for an object with no mass of its own: about that of a wooden crate.
constexpr float kDebrisDensity = 100.0f;
/// Degrees a second, for each metre a second of the pattern's speed.
constexpr float kDebrisSpin = 60.0f;

/// Three along the longest axis and two along the next.
glm::ivec3 GetDefaultCells(glm::vec3 size, bool isPlanar) {
  if (isPlanar) size.z = -1.0f;
  std::array axes = {0, 1, 2};
  std::ranges::sort(axes, [&size](int a, int b) { return size[a] != size[b] ? size[a] > size[b] : a < b; });
  glm::ivec3 cells(1);
  cells[axes[0]] = 3;
  cells[axes[1]] = 2;
  return cells;
}

std::vector<DebrisPiece> CutIntoCells(const glm::ivec3& cells) {
  for (int axis = 0; axis < 3; ++axis) RequireRange(cells[axis], 1, FracturePattern::kMaxCells, "cells");
  std::vector<DebrisPiece> pieces;
  const glm::vec3 size = 1.0f / glm::vec3(cells);
  for (int i = 0; i < cells.x * cells.y * cells.z; ++i) {
    const glm::ivec3 cell(i % cells.x, i / cells.x % cells.y, i / (cells.x * cells.y));
    pieces.push_back({(glm::vec3(cell) + 0.5f) * size - 0.5f, size});
  }
  return pieces;
}

/// What the pieces take from the whole. It is read first, since spawning calls observers.
struct Wreck {
  Transform pose;
  OwnBox box;
  glm::vec3 size{0.0f};  ///< In metres.
  std::optional<MeshRenderer> renderer;
  float mass = 0.0f;
  float gravityScale = 1.0f;
  glm::vec3 velocity{0.0f};
  std::uint32_t layer = 0;
  std::uint32_t layerMask = kAllLayers;
  float lifetime = 0.0f;
};

glm::vec3 WidenForDebris(const glm::vec3& value) { return value; }
glm::vec3 WidenForDebris(const glm::vec2& value) { return {value, 0.0f}; }

template <class Body, class Collider>
void ReadWreckBody(const World& world, EntityID entity, Wreck& wreck) {
  if (const auto* collider = world.TryGetComponent<Collider>(entity)) {
    wreck.layer = collider->layer;
    wreck.layerMask = collider->layerMask;
  }
  const auto* body = world.TryGetComponent<Body>(entity);
  if (body == nullptr) return;
  wreck.velocity = WidenForDebris(body->linearVelocity);
  if (body->type != BodyType::Dynamic || !(body->mass > 0.0f)) return;
  wreck.mass = body->mass;
  wreck.gravityScale = body->gravityScale;
  wreck.velocity += WidenForDebris(body->impulse) / body->mass;  // The blow that broke it.
  constexpr float kFastestDebris = 200.0f;
  wreck.velocity = glm::clamp(wreck.velocity, -kFastestDebris, kFastestDebris);
}

Wreck ReadWreck(const World& world, EntityID entity, float lifetime) {
  Wreck wreck;
  wreck.pose = GetPoseOrOrigin(world, entity);
  wreck.box = FindOwnBox(world, entity).value_or(OwnBox{.size = glm::vec3(1.0f)});
  wreck.size = glm::abs(wreck.box.size * wreck.pose.scale);
  wreck.mass = kDebrisDensity * wreck.size.x * wreck.size.y * wreck.size.z;
  wreck.lifetime = lifetime;
  RequireFinite(wreck.pose.position, "position");
  RequireFinite(wreck.pose.rotation, "rotation");
  RequireRange(wreck.size, 0.0f, kFarthestShot, "its size");
  for (const EntityID part : ListFamily(world, entity)) {
    const auto* renderer = world.TryGetComponent<MeshRenderer>(part);
    if (renderer != nullptr && !wreck.renderer) wreck.renderer = *renderer;
  }
  if (wreck.box.isPlanar) {
    ReadWreckBody<RigidBody2D, Collider2D>(world, entity, wreck);
  } else {
    ReadWreckBody<RigidBodyComponent, ColliderComponent>(world, entity, wreck);
  }
  return wreck;
}

/// A cube has no material of its own, so it is given the one that a model's mesh starts with.
int GetWreckMaterial(const AssetLibrary& library, const MeshRenderer& renderer) {
  if (renderer.materialIndex >= 0 || renderer.meshIndex < 0) return renderer.materialIndex;
  const std::vector<Mesh::Part>& parts = library.GetMesh(renderer.meshIndex).parts;
  return parts.empty() ? -1 : library.GetMaterialIndex(parts[0].material);
}

MeshRenderer DressDebris(const World& world, const Wreck& wreck, const DebrisPiece& piece) {
  MeshRenderer renderer = wreck.renderer.value_or(MeshRenderer{.visible = !piece.mesh.empty()});
  const auto* library = world.TryGetResource<AssetLibrary>();
  if (library == nullptr) return renderer;
  if (!piece.material.empty()) {
    renderer.materialIndex = library->GetMaterialIndex(piece.material);
  } else if (piece.mesh.empty()) {
    renderer.materialIndex = GetWreckMaterial(*library, renderer);
  }
  renderer.meshIndex = AssetLibrary(*library).LoadMesh(piece.mesh.empty() ? "cube" : piece.mesh);
  return renderer;
}

void SpawnDebris(World& world, const Wreck& wreck, const DebrisPiece& piece, const MeshRenderer& renderer,
                 float speed) {
  const Transform pose{wreck.pose.TransformPoint(wreck.box.center + piece.position * wreck.box.size),
                       wreck.pose.rotation, glm::max(piece.size * wreck.size, kSmallestDebris)};
  auto& random = GetOrAddResource<Random>(world);
  const glm::vec3 outward = UnitOrZero(pose.position - wreck.pose.TransformPoint(wreck.box.center));
  const glm::vec3 velocity = wreck.velocity + speed * (outward + 0.5f * random.InsideSphere());
  const glm::vec3 spin = kDebrisSpin * speed * random.InsideSphere();
  const float mass = std::max(wreck.mass * piece.size.x * piece.size.y * piece.size.z, kLightestDebris);
  const DebrisComponent debris{wreck.lifetime};
  if (wreck.box.isPlanar) {
    world.Spawn(pose, renderer, debris, Collider2D{.layer = wreck.layer, .layerMask = wreck.layerMask},
                RigidBody2D{.mass = mass,
                            .gravityScale = wreck.gravityScale,
                            .linearVelocity = glm::vec2(velocity),
                            .angularVelocity = spin.z});
    return;
  }
  using Shape = ColliderComponent::ShapeType;
  world.Spawn(pose, renderer, debris,
              ColliderComponent{.shapeType = piece.mesh.empty() ? Shape::Box : Shape::ConvexHull,
                                .layer = wreck.layer,
                                .layerMask = wreck.layerMask},
              RigidBodyComponent{.mass = mass,
                                 .linearVelocity = velocity,
                                 .angularVelocity = spin,
                                 .gravityScale = wreck.gravityScale});
}

}  // namespace

void ScatterDebris(World& world, EntityID entity, const DestructibleComponent& object) {
  if (object.debrisLifetime == 0.0f) return;
  const Wreck wreck = ReadWreck(world, entity, object.debrisLifetime);
  FracturePattern pattern = object.fracturePattern.empty()
                                ? FracturePattern{GetDefaultCells(wreck.size, wreck.box.isPlanar)}
                                : *GetDefinition<FracturePattern>(world, object.fracturePattern);
  if (wreck.box.isPlanar) pattern.cells.z = 1;
  if (pattern.pieces.empty()) pattern.pieces = CutIntoCells(pattern.cells);
  RequireRange(pattern.speed, 0.0f, kFarthestShot, "the pattern's speed");
  std::vector<MeshRenderer> renderers;
  for (const DebrisPiece& piece : pattern.pieces) {
    RequireFinite(piece.position, "a piece's position");
    RequireRange(piece.size, 0.0f, kFarthestShot, "a piece's size");
    renderers.push_back(DressDebris(world, wreck, piece));
  }
  for (std::size_t i = 0; i < renderers.size(); ++i)
    SpawnDebris(world, wreck, pattern.pieces[i], renderers[i], pattern.speed);
}

void AgeDebris(World& world, float deltaTime) {
  world.GetEntitiesWith<DebrisComponent, Optional<const ActiveComponent>>().each(
      [&](EntityID entity, DebrisComponent& debris, const ActiveComponent* active) {
        if (!IsActive(active)) return;
        TryGameplay(world, {}, entity, [&] {
          RequireNotNegative(debris.lifetime, "lifetime");
          RequireTimer(debris.age, "age");
          debris.age += deltaTime;
          if (IsDue(debris.lifetime - debris.age)) world.DestroyEntity(entity);
        });
      });
}

void CapDebris(World& world) {
  const auto* settings = world.TryGetResource<DebrisSettings>();
  const int most = settings != nullptr ? settings->maxDebris : DebrisSettings().maxDebris;
  if (!TryGameplay(world, {}, {}, [most] { RequireRange(most, 0, kMostCount, "maxDebris"); })) return;
  const auto all = world.GetEntitiesWith<const DebrisComponent>();
  const auto kept = static_cast<std::size_t>(most);
  if (all.Count() <= kept) return;

  std::vector<std::pair<double, EntityID>> byYouth;
  all.each([&byYouth](EntityID entity, const DebrisComponent& debris) {
    byYouth.emplace_back(debris.age > 0.0 ? debris.age : 0.0, entity);  // NaN cannot be sorted.
  });
  std::ranges::sort(byYouth);
  for (std::size_t i = kept; i < byYouth.size(); ++i) world.DestroyEntity(byYouth[i].second);
}

}  // namespace tumbler::detail::gameplay
