// A tween's only moving part is `elapsed`. Each tick sweeps a stretch of its timeline, and every step that
// the stretch touches writes the value it has at the stretch's end, so no tick is too long to finish a step.

#include <tumbler/scene/tween.hpp>

#include <algorithm>
#include <cmath>

#include <tumbler/scene/active.hpp>
#include <tumbler/scene/labels.hpp>

#include "describe.hpp"
#include "tween_field.hpp"

namespace tumbler {
namespace {

/// A time in seconds; a negative one, or one that is not finite, counts as none.
double Seconds(double value) { return std::isfinite(value) && value > 0.0 ? value : 0.0; }

/// Calls `visit(step, start)` for each step, and returns the time at which the last one ends.
template <class Steps, class Visitor>
double LayOut(Steps& steps, Visitor visit) {
  double groupStart = 0.0;
  double end = 0.0;
  for (auto& step : steps) {
    if (!step.together) groupStart = end;
    const double start = groupStart + Seconds(step.delay);
    visit(step, start);
    end = std::max(end, start + Seconds(step.duration));
  }
  return end;
}

void Apply(World& world, const Schema& schema, EntityID owner, Tween& step, double progress) {
  detail::TweenField field;
  if (const std::string problem = detail::ResolveTweenField(schema, step, field); !problem.empty()) {
    throw Error("TweenSystem: " + NameForError(world, owner) + ": " + problem);
  }
  const EntityID target = step.target.IsNull() ? owner : step.target;
  void* component = IsActive(world, target) ? world.TryGetComponent(target, *field.component) : nullptr;
  if (component == nullptr) return;

  if (step.from.empty()) {
    for (std::size_t i = 0; i < field.count; ++i) step.from.push_back(field.Read(component, i));
  }
  const double share = ApplyEase(step.ease, static_cast<float>(progress));
  for (std::size_t i = 0; i < field.count; ++i) {
    field.Write(component, i, step.from[i] * (1.0 - share) + step.to[i] * share);
  }
}

}  // namespace

double TweenComponent::GetDuration() const {
  return LayOut(steps, [](const Tween& /*step*/, double /*start*/) {});
}

bool CancelTween(World& world, EntityID entity) {
  auto* tween = world.TryGetComponent<TweenComponent>(entity);
  if (tween == nullptr || tween->finished) return false;
  tween->finished = true;
  world.Send(TweenEnded{entity, tween->onEndEvent, true});
  return true;
}

TweenSystem::TweenSystem() : m_ownSchema(detail::MakeSceneSchema()), m_schema(m_ownSchema.get()) {}

void TweenSystem::Update(World& world, float deltaTime) {
  world.GetEntitiesWith<TweenComponent, Optional<const ActiveComponent>>().each(
      [&](EntityID entity, TweenComponent& tween, const ActiveComponent* active) {
        const double seconds = Seconds(static_cast<double>(deltaTime) * tween.rate);
        if (seconds > 0.0 && !tween.paused && !tween.finished && IsActive(active)) {
          Advance(world, entity, tween, seconds);
        }
      });
}

void TweenSystem::Advance(World& world, EntityID entity, TweenComponent& tween, double seconds) {
  m_timeline.clear();
  const double duration =
      LayOut(tween.steps, [&](Tween& step, double start) { m_timeline.push_back({&step, start}); });
  const bool turns = tween.loopMode == LoopMode::PingPong;
  const double pass = turns ? 2.0 * duration : duration;
  const auto play = [&](double from, double to) {
    if (from <= duration) Sweep(world, entity, from, std::min(to, duration));
    if (to > duration) Sweep(world, entity, pass - std::max(from, duration), pass - to);
  };

  const double from = std::min(Seconds(tween.elapsed), pass);
  double to = from + seconds;
  play(from, std::min(to, pass));
  if (to >= pass) {
    const bool repeats = tween.loopMode != LoopMode::Once;
    to = repeats && pass > 0.0 ? std::fmod(to, pass) : pass;
    if (repeats) {
      play(0.0, to);
    } else {
      tween.finished = true;
      world.Send(TweenEnded{entity, tween.onEndEvent, false});
    }
  }
  tween.elapsed = to;
}

void TweenSystem::Sweep(World& world, EntityID entity, double from, double to) const {
  // Where steps share a field, the one reached last must write last.
  const bool backwards = to < from;
  for (std::size_t i = 0; i < m_timeline.size(); ++i) {
    const auto [step, start] = m_timeline[backwards ? m_timeline.size() - 1 - i : i];
    const double end = start + Seconds(step->duration);
    if (end < std::min(from, to) || start > std::max(from, to)) continue;
    double progress = to >= end ? 1.0 : 0.0;
    if (to > start && to < end) progress = (to - start) / (end - start);
    Apply(world, *m_schema, entity, *step, progress);
  }
}

}  // namespace tumbler
