#include <tumbler/physics/physics_system.hpp>

#include <cstdio>

#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/native.hpp>
#include <tumbler/scene/labels.hpp>

#include "checks.hpp"
#include "neighborhood.hpp"
#include "scene/shared/pose.hpp"
#include "simulation.hpp"

namespace tumbler {
namespace {

using detail::Fail;
using detail::Simulation;

constexpr std::array kSpaces = {PhysicsSpace::ThreeD, PhysicsSpace::TwoD};
/// Raise it with any change to what Save writes. Jolt's version is a part of the block's too.
constexpr std::uint32_t kLayoutVersion = 1;
/// Frames whose lengths add up to a step make that step, although each was rounded. In steps.
constexpr double kSlack = 1e-4;

std::size_t IndexOf(PhysicsSpace space) { return space == PhysicsSpace::TwoD ? 1 : 0; }

/// The query must have been checked.
std::optional<QueryHit> FindNearest(const Simulation* simulation, const World& world, const QueryShape* shape,
                                    const Ray& ray, const QueryFilter& filter,
                                    const detail::Neighborhood* nearby = nullptr) {
  std::optional<QueryHit> nearest;
  if (simulation == nullptr) return nearest;
  const auto keep = [&nearest](const QueryHit& hit) {
    if (!nearest || detail::IsNearer(hit, *nearest)) nearest = hit;
  };
  simulation->MakeQuery(world, filter).Cast(shape, ray, true, keep, nearby);
  return nearest;
}

/// The first of some rays that lie close together, and a box round them.
struct RayBundle {
  std::size_t count = 0;
  glm::vec3 min{FLT_MAX};
  glm::vec3 max{-FLT_MAX};
};

/// Where rays are sparse it may spread wider, to have enough of them to pay for the search.
RayBundle FindBundle(std::span<const RayQuery> queries, bool maySpread) {
  constexpr float kWidest = 9.0f;
  constexpr float kWidestSpread = 36.0f;
  constexpr std::size_t kEnough = 48;
  const QueryFilter& first = queries.front().filter;
  RayBundle bundle;
  for (const auto& [ray, filter, hit] : queries) {
    if (filter.space != first.space || filter.includeTriggers != first.includeTriggers) break;
    const glm::vec3 way(ray.direction.x, ray.direction.y,
                        filter.space == PhysicsSpace::TwoD ? 0.0f : ray.direction.z);
    const glm::vec3 end = ray.origin + way * (std::min(ray.maxDistance, kWidest) / glm::length(way));
    const glm::vec3 min = glm::min(bundle.min, glm::min(ray.origin, end));
    const glm::vec3 max = glm::max(bundle.max, glm::max(ray.origin, end));
    const glm::vec3 widest(maySpread && bundle.count < kEnough ? kWidestSpread : kWidest);
    if (ray.maxDistance > kWidest || glm::any(glm::greaterThan(max - min, widest))) break;
    bundle = {bundle.count + 1, min, max};
  }
  return bundle;
}

void FindAll(const Simulation* simulation, const World& world, const QueryShape* shape, const Ray& ray,
             const QueryFilter& filter, std::vector<QueryHit>& hits) {
  hits.clear();
  detail::CheckQuery(shape, ray, filter.space);
  if (simulation == nullptr) return;
  simulation->MakeQuery(world, filter).Cast(shape, ray, false, [&hits](const QueryHit& hit) {
    hits.push_back(hit);
  });
  std::ranges::sort(hits, [](const QueryHit& a, const QueryHit& b) {
    return a.entity != b.entity ? a.entity < b.entity : detail::IsNearer(a, b);
  });
  const auto repeats = std::ranges::unique(hits, {}, &QueryHit::entity);
  hits.erase(repeats.begin(), repeats.end());
  std::ranges::sort(hits, detail::IsNearer);
}

/// `pose` taken back through part of the body's last move.
Transform Rewind(Transform pose, const detail::BodyRecord& record, float alpha) {
  const Transform& after = record.seen.pose;
  pose.position -= (after.position - record.positionBefore) * (1.0f - alpha);
  if (pose.rotation == after.rotation && after.rotation != record.rotationBefore)
    pose.SetQuaternion(glm::slerp(Transform{.rotation = record.rotationBefore}.GetQuaternion(),
                                  after.GetQuaternion(), alpha));
  return pose;
}

void AddPush(World& world, EntityID entity, const glm::vec3& push, const glm::vec3& lever, bool isImpulse) {
  const glm::vec3 moment = glm::cross(lever, push);
  if (auto* solid = world.TryGetComponent<RigidBodyComponent>(entity)) {
    (isImpulse ? solid->impulse : solid->force) += push;
    (isImpulse ? solid->angularImpulse : solid->torque) += moment;
  } else if (auto* planar = world.TryGetComponent<RigidBody2D>(entity)) {
    (isImpulse ? planar->impulse : planar->force) += glm::vec2(push);
    (isImpulse ? planar->angularImpulse : planar->torque) += moment.z;
  } else {
    Fail({isImpulse ? "AddImpulseAt: " : "AddForceAt: ", NameForError(world, entity), " has no rigid body"});
  }
}

}  // namespace

PhysicsSystem::PhysicsSystem(const PhysicsLimits& limits) { SetLimits(limits); }

PhysicsSystem::~PhysicsSystem() = default;

void PhysicsSystem::SetLimits(const PhysicsLimits& limits) {
  constexpr std::uint32_t kHighest = 4'000'000;
  if (std::min(limits.maxBodies, limits.maxContacts) == 0 ||
      std::max(limits.maxBodies, limits.maxContacts) > kHighest)
    Fail({"PhysicsLimits: each limit must be from 1 to ", std::to_string(kHighest)});
  if (m_spaces[0].simulation != nullptr || m_spaces[1].simulation != nullptr)
    Fail({"SetLimits: call it before there are any bodies"});
  m_limits = limits;
}

const Simulation* PhysicsSystem::Find(PhysicsSpace space) const {
  return m_spaces[IndexOf(space)].simulation.get();
}

Simulation& PhysicsSystem::Start(PhysicsSpace space) {
  std::unique_ptr<Simulation>& simulation = m_spaces[IndexOf(space)].simulation;
  if (simulation == nullptr) simulation = std::make_unique<Simulation>(space, m_limits);
  return *simulation;
}

void PhysicsSystem::Run(World& world, PhysicsSpace space, int steps, float seconds, float forceScale,
                        IExecutor* executor) {
  if ((Find(space) == nullptr || Find(space)->IsIdle()) && !detail::GetSpace(space).IsUsed(world)) return;
  detail::ReportErrors(Start(space).Run(world, {steps, seconds, forceScale}, executor), m_errorHandler);
}

int PhysicsSystem::Advance(World& world, float seconds, float fixedTimestep, PhysicsSpace space,
                           IExecutor* executor) {
  detail::RequireRange(seconds, 0.0f, FLT_MAX, "the time given to physics");
  detail::RequireRange(fixedTimestep, detail::kShortestStep, kMaxBacklog, "the fixed timestep of physics");
  const double passed = static_cast<double>(std::min(seconds, kMaxBacklog)) / fixedTimestep;
  double& due = m_spaces[IndexOf(space)].stepsDue;
  const auto steps = static_cast<int>(due + passed + kSlack);
  due += passed - steps;
  // A force that is added once a call is meant to act for the length of that call.
  if (steps > 0) Run(world, space, steps, fixedTimestep, static_cast<float>(passed), executor);
  return steps;
}

float PhysicsSystem::GetAlpha(PhysicsSpace space) const {
  return static_cast<float>(std::max(m_spaces[IndexOf(space)].stepsDue, 0.0));
}

void PhysicsSystem::Sync(World& world) {
  for (const PhysicsSpace space : kSpaces) Run(world, space, 0, 0.0f, 1.0f, nullptr);
}

std::optional<QueryHit> PhysicsSystem::CastRay(const World& world, const Ray& ray,
                                               const QueryFilter& filter) const {
  detail::CheckQuery(nullptr, ray, filter.space);
  return FindNearest(Find(filter.space), world, nullptr, ray, filter);
}

void PhysicsSystem::CastRays(const World& world, std::span<RayQuery> queries) const {
  constexpr std::size_t kFewestToShare = 4;
  for (const RayQuery& query : queries) detail::CheckQuery(nullptr, query.ray, query.filter.space);
  detail::Neighborhood nearby;
  for (bool maySpread = true; !queries.empty();) {
    const QueryFilter& filter = queries.front().filter;
    const Simulation* simulation = Find(filter.space);
    const RayBundle bundle = FindBundle(queries, maySpread);
    std::optional<detail::Query> shared;
    if (simulation != nullptr && bundle.count >= kFewestToShare)
      shared.emplace(simulation->MakeQuery(world, filter));
    const bool isShared = shared && shared->Gather(bundle.min, bundle.max, nearby);
    // The bodies are too dense for that.
    if (shared && !isShared && std::exchange(maySpread, false)) continue;
    const std::size_t count = std::max<std::size_t>(bundle.count, 1);
    for (RayQuery& query : queries.first(count)) {
      query.hit.reset();
      if (!isShared || shared->MayHit(query.ray, nearby))
        query.hit =
            FindNearest(simulation, world, nullptr, query.ray, query.filter, isShared ? &nearby : nullptr);
    }
    queries = queries.subspan(count);
  }
}

void PhysicsSystem::CastRayAll(const World& world, const Ray& ray, std::vector<QueryHit>& hits,
                               const QueryFilter& filter) const {
  FindAll(Find(filter.space), world, nullptr, ray, filter, hits);
}

std::optional<QueryHit> PhysicsSystem::Sweep(const World& world, const QueryShape& shape, const Ray& ray,
                                             const QueryFilter& filter) const {
  detail::CheckQuery(&shape, ray, filter.space);
  return FindNearest(Find(filter.space), world, &shape, ray, filter);
}

void PhysicsSystem::SweepAll(const World& world, const QueryShape& shape, const Ray& ray,
                             std::vector<QueryHit>& hits, const QueryFilter& filter) const {
  FindAll(Find(filter.space), world, &shape, ray, filter, hits);
}

void PhysicsSystem::Overlap(const World& world, const QueryShape& shape, const glm::vec3& position,
                            std::vector<EntityID>& entities, const QueryFilter& filter) const {
  entities.clear();
  detail::CheckQuery(&shape, {position, {1.0f, 0.0f, 0.0f}}, filter.space);
  if (Find(filter.space) == nullptr) return;
  Find(filter.space)->MakeQuery(world, filter).Overlap(shape, position, [&entities](EntityID entity) {
    entities.push_back(entity);
  });
  std::ranges::sort(entities);
  entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
}

/// From the body's centre of mass to the point.
glm::vec3 PhysicsSystem::GetLever(const World& world, EntityID entity, const glm::vec3& point) const {
  const Transform pose = detail::GetPoseOrOrigin(world, entity);
  for (const PhysicsSpace space : kSpaces) {
    const detail::BodyRecord* record =
        Find(space) != nullptr ? Find(space)->GetBodies().Find(entity) : nullptr;
    if (record == nullptr) continue;
    const JPH::Quat rotation = detail::ToEngine(pose, record->GetRecipe()).rotation;
    return point - pose.position - detail::ToGlm(rotation * record->body->GetShape()->GetCenterOfMass());
  }
  return point - pose.position;
}

void PhysicsSystem::AddImpulseAt(World& world, EntityID entity, const glm::vec3& impulse,
                                 const glm::vec3& point) const {
  AddPush(world, entity, impulse, GetLever(world, entity, point), true);
}

void PhysicsSystem::AddForceAt(World& world, EntityID entity, const glm::vec3& force,
                               const glm::vec3& point) const {
  AddPush(world, entity, force, GetLever(world, entity, point), false);
}

bool PhysicsSystem::IsAwake(EntityID entity) const {
  return std::ranges::any_of(m_spaces, [entity](const Space& space) {
    const detail::BodyRecord* record =
        space.simulation != nullptr ? space.simulation->GetBodies().Find(entity) : nullptr;
    return record != nullptr && record->body->IsActive();
  });
}

std::size_t PhysicsSystem::GetBodyCount() const {
  std::size_t count = 0;
  for (const Space& space : m_spaces)
    count += space.simulation != nullptr ? space.simulation->GetBodies().GetCount() : 0;
  return count;
}

Transform PhysicsSystem::GetInterpolatedTransform(const World& world, EntityID entity, float alpha) const {
  // The highest body that carries it along decides, so that what is attached stays attached.
  const detail::BodyRecord* carrier = nullptr;
  const auto visit = [&](EntityID candidate) {
    for (const Space& space : m_spaces) {
      const detail::BodyRecord* moved =
          space.simulation != nullptr ? space.simulation->FindMoved(candidate) : nullptr;
      if (moved != nullptr && world.HasComponent<Transform>(candidate)) carrier = moved;
    }
    return detail::MovesByItself(world, candidate);
  };
  if (!visit(entity)) detail::FindAncestor(world, entity, visit);

  const auto& pose = world.GetComponent<Transform>(entity);
  if (carrier == nullptr) return pose;
  const auto& carrierPose = world.GetComponent<Transform>(carrier->entity);
  const Transform earlier = Rewind(carrierPose, *carrier, alpha);
  if (carrier->entity == entity) return earlier;
  Transform result = Compose({earlier.position, earlier.rotation},
                             RelativeTo({carrierPose.position, carrierPose.rotation}, pose));
  result.scale = pose.scale;
  return result;
}

std::vector<EntityError> PhysicsSystem::GetErrors() const {
  std::vector<EntityError> errors;
  for (const Space& space : m_spaces) {
    if (space.simulation != nullptr)
      std::ranges::copy(space.simulation->GetErrors().GetErrors(), std::back_inserter(errors));
  }
  return errors;
}

Subsystem PhysicsSystem::MakeSubsystem(const World& world) {
  return {
      .tag = "Physics",
      .version = kLayoutVersion << 24 | JPH_VERSION_MAJOR << 16 | JPH_VERSION_MINOR << 8 | JPH_VERSION_PATCH,
      .save = [this](ByteWriter& out) { Save(out); },
      .restore = [this, &world](ByteReader& in) { Restore(in, world); },
      .rebuild = [this] { Clear(); }};
}

void PhysicsSystem::Save(ByteWriter& out) {
  for (const Space& space : m_spaces) {
    const bool isInUse = space.simulation != nullptr && !space.simulation->IsEmpty();
    out.Write(space.stepsDue);
    out.Write(std::uint8_t{isInUse});
    if (isInUse) space.simulation->Save(out);
  }
}

void PhysicsSystem::Restore(ByteReader& in, const World& world) {
  detail::OnExit undo([this] { Clear(); });
  for (const PhysicsSpace space : kSpaces) {
    Space& state = m_spaces[IndexOf(space)];
    state.stepsDue = in.Read<double>();
    if (!(std::abs(state.stepsDue) <= 1.0)) Fail({"its clock is damaged"});
    if (in.Read<std::uint8_t>() == 0) {
      if (state.simulation != nullptr && !state.simulation->IsEmpty()) state.simulation->Clear();
    } else if (!Start(space).Restore(in, world)) {
      // A mesh has been edited since the save, so the bodies are made anew from their components.
      in.ReadBytes(in.GetBytesLeft());
      return;
    }
  }
  undo.Dismiss();
}

void PhysicsSystem::Clear() {
  for (Space& space : m_spaces) {
    space.stepsDue = 0.0;
    if (space.simulation != nullptr) space.simulation->Clear();
  }
}

JPH::PhysicsSystem& NativePhysics::GetSystem(PhysicsSystem& physics, PhysicsSpace space) {
  return physics.Start(space).ExposeEngine().GetSystem();
}

JPH::Body* NativePhysics::GetBody(PhysicsSystem& physics, EntityID entity) {
  for (const PhysicsSystem::Space& space : physics.m_spaces) {
    detail::BodyRecord* record =
        space.simulation != nullptr ? space.simulation->GetBodies().Find(entity) : nullptr;
    if (record == nullptr) continue;
    record->isFrozenStale = true;
    return record->body;
  }
  return nullptr;
}

}  // namespace tumbler
