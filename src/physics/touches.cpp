#include "touches.hpp"

#include <algorithm>

namespace tumbler::detail {

void Touches::BeforeStep(const Stage& stage) {
  m_bodies = &stage.bodies;
  // With a listener, Jolt builds a manifold for every contact, even those that it has cached.
  JPH::PhysicsSystem& system = stage.engine.GetSystem();
  if (system.GetContactListener() == nullptr || system.GetContactListener() == this)
    system.SetContactListener(stage.bodies.HasTouchReporters() ? this : nullptr);

  m_found.clear();
  m_asleep.clear();
  const auto isAtRest = [&](EntityID entity) {
    const BodyRecord* record = stage.bodies.Find(entity);
    return record != nullptr && !record->body->IsActive();
  };
  for (const Touch& touch : m_touching) {
    if (!isAtRest(touch.a) || !isAtRest(touch.b)) continue;
    // Two that have become static will never be looked at again.
    if (stage.bodies.Find(touch.a)->body->IsStatic() && stage.bodies.Find(touch.b)->body->IsStatic())
      continue;
    m_asleep.emplace_back(touch).speed = 0.0f;
  }
}

void Touches::OnContactAdded(const JPH::Body& first, const JPH::Body& second,
                             const JPH::ContactManifold& manifold, JPH::ContactSettings& /*settings*/) {
  const BodyRecord& one = m_bodies->Get(first.GetID());
  const BodyRecord& two = m_bodies->Get(second.GetID());
  if (!one.blueprint->reportsTouches && !two.blueprint->reportsTouches) return;
  const auto reports = [](const Blueprint& blueprint, const JPH::SubShapeID& part) {
    return blueprint.recipe.parts[blueprint.GetPart(part)].reportsContacts != 0;
  };

  Touch touch{one.entity, two.entity};
  if (first.IsSensor() || second.IsSensor()) {
    touch.isOverlap = 1;
    if (second.IsSensor()) std::swap(touch.a, touch.b);
  } else {
    if (!reports(*one.blueprint, manifold.mSubShapeID1) && !reports(*two.blueprint, manifold.mSubShapeID2))
      return;
    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (const JPH::Vec3& point : manifold.mRelativeContactPointsOn1) sum += point;
    const JPH::Vec3 point =
        manifold.mBaseOffset + sum / static_cast<float>(manifold.mRelativeContactPointsOn1.size());
    touch.colliderA = one.GetCollider(manifold.mSubShapeID1);
    touch.colliderB = two.GetCollider(manifold.mSubShapeID2);
    touch.point = ToGlm(point);
    touch.normal = ToGlm(manifold.mWorldSpaceNormal);
    touch.speed =
        (first.GetPointVelocity(point) - second.GetPointVelocity(point)).Dot(manifold.mWorldSpaceNormal);
    if (one.Is(BodyTrait::Planar)) touch.point.z = 0.0f;
    if (touch.b < touch.a) {
      std::swap(touch.a, touch.b);
      std::swap(touch.colliderA, touch.colliderB);
      touch.normal = -touch.normal;
    }
  }
  const std::lock_guard lock(m_mutex);
  m_found.push_back(touch);
}

void Touches::AfterStep(const Stage& stage) {
  if (m_found.empty() && m_touching.empty()) return;
  std::erase_if(m_found, [&](const Touch& touch) {
    return touch.isOverlap != 0 && IsAncestor(stage.world, touch.b, touch.a);
  });
  m_found.insert(m_found.end(), m_asleep.begin(), m_asleep.end());
  // Of the contacts of one pair, the hardest speaks for all.
  std::ranges::sort(m_found, [](const Touch& x, const Touch& y) {
    if (x.GetPair() != y.GetPair()) return x.GetPair() < y.GetPair();
    return x.speed != y.speed ? x.speed > y.speed : BytesOf(x) < BytesOf(y);
  });
  const auto repeats = std::ranges::unique(m_found, {}, &Touch::GetPair);
  m_found.erase(repeats.begin(), repeats.end());

  auto before = m_touching.begin();
  for (const Touch& touch : m_found) {
    for (; before != m_touching.end() && before->GetPair() < touch.GetPair(); ++before)
      Send(stage.world, *before, TouchPhase::Exit);
    const bool goesOn = before != m_touching.end() && before->GetPair() == touch.GetPair();
    Send(stage.world, touch, goesOn ? TouchPhase::Stay : TouchPhase::Enter);
    if (goesOn) ++before;
  }
  for (; before != m_touching.end(); ++before) Send(stage.world, *before, TouchPhase::Exit);
  m_touching.swap(m_found);
}

void Touches::Shift(const glm::dvec3& offset) {
  for (Touch& touch : m_touching) {
    if (touch.isOverlap == 0) touch.point = glm::dvec3(touch.point) - offset;
  }
}

void Touches::Send(World& world, const Touch& touch, TouchPhase phase) {
  if (touch.isOverlap != 0) return world.Send(OverlapEvent{phase, touch.a, touch.b});
  world.Send(ContactEvent{phase, touch.a, touch.b, touch.colliderA, touch.colliderB, touch.point,
                          touch.normal, phase == TouchPhase::Exit ? 0.0f : touch.speed});
}

}  // namespace tumbler::detail
