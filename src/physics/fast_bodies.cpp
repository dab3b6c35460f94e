#include "fast_bodies.hpp"

#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <optional>

#include "queries.hpp"

#include "scene/shared/parts.hpp"

namespace tumbler::detail {
namespace {

/// How deep a body is let into what it hits, so that there is a contact: at most this, in metres.
constexpr float kDeepestBite = 0.01f;

/// One body's move in the last step. Its turning is taken to have come first.
class Path {
 public:
  Path(const Stage& stage, const BodyRecord& record)
      : m_stage(stage),
        m_body(*record.body),
        m_travel(GetTravel(m_body)),
        m_safeTravel(record.blueprint->safeTravel),
        m_box(m_body.GetWorldSpaceBounds()) {
    JPH::AABox start = m_box;
    start.Translate(-m_travel);
    m_box.Encapsulate(start);
  }

  struct Stop {
    float fraction = 1.0f;
    JPH::BodyID body;
    JPH::Vec3 setback = JPH::Vec3::sZero();
  };

  /// Absent if the shape touches something from the start.
  [[nodiscard]] std::optional<Stop> FindStop(const JPH::Shape& shape, bool mayStartTouching) const {
    Stop first;
    bool startsTouching = false;
    ForEachNeighbour(false, [&](const BodyRecord& other) {
      const JPH::Vec3 relative = m_travel - GetTravel(*other.body);
      if (relative.Length() <= m_safeTravel) return;
      Cast(shape, *other.body, relative, [&](const RawHit& hit) {
        startsTouching = startsTouching || hit.fraction <= 0.0f;
        const float approach = -relative.Dot(hit.normal);
        const float bite = std::min(kDeepestBite, 0.25f * m_safeTravel);
        if (approach <= bite || hit.fraction <= 0.0f) return;
        const float fraction = hit.fraction + bite / approach;
        if (fraction >= 1.0f || std::pair(fraction, hit.body) >= std::pair(first.fraction, first.body))
          return;
        // If the other is drawn back too, they meet where they met; if not, where it is now.
        first = {fraction, hit.body,
                 (1.0f - fraction) * (FastBodies::IsFast(other, m_stage.seconds) ? m_travel : relative)};
      });
    });
    return startsTouching && !mayStartTouching ? std::nullopt : std::optional(first);
  }

  template <class Visit>
  void ForEachTriggerUpTo(float fraction, Visit visit) const {
    ForEachNeighbour(true, [&](const BodyRecord& trigger) {
      bool isCrossed = false;
      Cast(*m_body.GetShape(), *trigger.body, m_travel - GetTravel(*trigger.body),
           [&](const RawHit& hit) { isCrossed = isCrossed || hit.fraction <= fraction; });
      if (isCrossed) visit(trigger);
    });
  }

 private:
  [[nodiscard]] JPH::Vec3 GetTravel(const JPH::Body& body) const {
    return body.GetLinearVelocity() * m_stage.seconds;
  }

  void ForEachNeighbour(bool isTrigger, FunctionRef<void(const BodyRecord&)> visit) const {
    m_stage.engine.ForEachBodyIn(m_box, [&](JPH::Body& other) {
      if (&other != &m_body && other.IsRigidBody() && other.IsSensor() == isTrigger &&
          m_stage.bodies.CanCollide(m_body.GetID().GetIndex(), other.GetID().GetIndex()))
        visit(m_stage.bodies.Get(other.GetID()));
    });
  }

  void Cast(const JPH::Shape& shape, const JPH::Body& other, JPH::Vec3Arg relative,
            FunctionRef<void(const RawHit&)> visit) const {
    ForEachSweptHit(other, shape, m_body.GetCenterOfMassTransform().PostTranslated(-relative), relative,
                    visit);
  }

  const Stage& m_stage;
  const JPH::Body& m_body;
  JPH::Vec3 m_travel;
  float m_safeTravel;
  JPH::AABox m_box;
};

}  // namespace

void FastBodies::Add(const BodyRecord& record) {
  const std::lock_guard lock(m_mutex);
  m_flights.push_back({.body = record.body->GetID()});
}

JPH::Vec3 FastBodies::FindSetback(const Stage& stage, const BodyRecord& record) {
  const Path path(stage, record);
  std::optional<Path::Stop> stop = path.FindStop(*record.body->GetShape(), false);
  if (!stop) {
    // It is sliding or tumbling along something, and its whole shape would catch at every seam.
    const JPH::SphereShape core(0.5f * record.blueprint->safeTravel);
    core.SetEmbedded();
    stop = path.FindStop(core, true);
  }
  if (stage.bodies.HasTouchReporters()) {
    path.ForEachTriggerUpTo(stop->fraction, [&](const BodyRecord& trigger) {
      const std::lock_guard lock(m_mutex);
      m_crossings.emplace_back(trigger.entity, record.entity);
    });
  }
  return stop->setback;
}

void FastBodies::Sweep(const Stage& stage, FunctionRef<void(BodyRecord&)> moved) {
  m_crossings.clear();
  // All are measured before any is moved, so that their order does not matter.
  constexpr std::size_t kFlightsPerTask = 64;
  Parts(stage.executor, m_flights.size(), kFlightsPerTask).ForEach([&](std::size_t index) {
    m_flights[index].setback = FindSetback(stage, stage.bodies.Get(m_flights[index].body));
  });
  for (const Flight& flight : m_flights) {
    if (flight.setback == JPH::Vec3::sZero()) continue;
    BodyRecord& record = stage.bodies.Get(flight.body);
    const JPH::Vec3 setback = record.body->GetMotionProperties()->LockTranslation(flight.setback);
    stage.engine.GetBodies().SetPosition(flight.body, record.body->GetPosition() - setback,
                                         JPH::EActivation::DontActivate);
    moved(record);
  }
  m_flights.clear();
}

}  // namespace tumbler::detail
