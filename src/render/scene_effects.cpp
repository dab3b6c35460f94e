#include "scene_effects.hpp"

#include "scene/shared/checks.hpp"

namespace tumbler::detail {
namespace {

Bounds MeasureParticles(const ParticlePool& pool) {
  Bounds bounds;
  for (int axis = 0; axis < 3; ++axis) {
    const auto [min, max] = std::ranges::minmax(pool.positions[static_cast<std::size_t>(axis)]);
    bounds.min[axis] = min;
    bounds.max[axis] = max;
  }
  const ParticleEmitterComponent& emitter = pool.emitter;
  const float fastest = glm::length(emitter.velocity) + emitter.lifetime * glm::length(emitter.gravity);
  const float reach = std::max(emitter.startSize, emitter.endSize) + emitter.stretch * fastest;
  return {bounds.min - reach, bounds.max + reach};
}

}  // namespace

void SceneEffects::Update(SceneInputs& inputs) {
  m_effects.clear();
  m_points.clear();
  m_hasSoftParticles = false;
  if (const auto* particles = inputs.world.TryGetResource<ParticleSystem>()) {
    for (const auto& [entity, pool] : particles->pools) AddParticles(inputs, entity, pool);
  }
  inputs.ForEach<BillboardComponent>(
      [&](EntityID /*entity*/, const BillboardComponent& board, const Placement& placement) {
        const glm::vec2 extents = 0.5f * board.size * glm::vec2(placement.pose.scale);
        const glm::vec3& position = placement.pose.position;
        Add(inputs,
            {Effect::Billboard{&board, extents},
             {position - glm::length(extents), position + glm::length(extents)},
             placement.mask,
             board.receiveLighting ? QuadStyle::kLit : 0},
            board.texturePath, board.blend);
      });
  inputs.ForEach<LineRendererComponent>(
      [&](EntityID /*entity*/, const LineRendererComponent& line, const Placement& placement) {
        AddLine(inputs, line, placement);
      });
  inputs.ForEach<TrailRendererComponent>(
      [](EntityID /*entity*/, const TrailRendererComponent& trail, const Placement& /*placement*/) {
        RequireRange(trail.lifetime, 0.0f, kLargest, "lifetime");
      });
  if (const auto* trails = inputs.world.TryGetResource<Trails>()) {
    for (const auto& [entity, trail] : trails->byEntity) AddTrail(inputs, entity, trail);
  }
}

void SceneEffects::Add(SceneInputs& inputs, Effect effect, const std::string& texture, EffectBlend blend) {
  const Picture picture = inputs.FindPicture(texture);
  if (picture.isLoading) return;
  effect.texture = picture.texture;
  effect.style |= (picture.isBroken ? QuadStyle::kPlaceholder : 0) |
                  (blend == EffectBlend::Additive ? QuadStyle::kAdditive : 0);
  m_effects.push_back(effect);
}

void SceneEffects::AddParticles(SceneInputs& inputs, EntityID entity, const ParticlePool& pool) {
  if (pool.GetCount() == 0 || pool.isParked) return;
  const ParticleEmitterComponent& emitter = pool.emitter;
  BonePose frame;
  if (emitter.space == ParticleEmitterComponent::Space::Local) {
    const std::optional<Placement> placement = inputs.Place(entity);
    frame = placement ? placement->pose : BonePose::From(pool.pose);
    frame.scale = glm::vec3(1.0f);
  }
  m_hasSoftParticles = m_hasSoftParticles || emitter.stretch == 0.0f;
  Add(inputs,
      {Effect::Particles{&pool, frame}, MeasureParticles(pool).Place(glm::transpose(frame.GetMatrix())),
       pool.mask,
       (emitter.receiveLighting ? QuadStyle::kLit : 0) |
           (emitter.texturePath.empty() ? QuadStyle::kSpot : 0)},
      emitter.texturePath, emitter.blend);
}

void SceneEffects::AddLine(SceneInputs& inputs, const LineRendererComponent& line,
                           const Placement& placement) {
  if (line.points.empty()) return;
  const std::size_t first = m_points.size();
  const bool loops = line.loop && line.points.size() > 2;
  for (std::size_t i = 0; i < line.points.size() + (loops ? 1 : 0); ++i) {
    const glm::vec3 position = placement.pose.TransformPoint(line.points[i % line.points.size()]);
    const float step = i == 0 ? 0.0f : glm::distance(m_points.back().position, position);
    if (i == 0 || step > 0.0f) m_points.push_back({position, i == 0 ? 0.0f : m_points.back().share + step});
  }
  const float length = m_points.back().share;
  for (RibbonPoint& point : std::span(m_points).subspan(first + 1)) point.share /= length;
  AddRibbon(inputs, line, first, placement.mask, loops);
}

void SceneEffects::AddTrail(SceneInputs& inputs, EntityID entity, const Trail& trail) {
  if (trail.points.empty() || trail.isParked || !(trail.renderer.lifetime > 0.0f)) return;
  const std::size_t first = m_points.size();
  const std::optional<Placement> placement = inputs.Place(entity);
  const float lifetime = trail.renderer.lifetime;
  m_points.push_back(
      {placement ? placement->pose.position : trail.head, trail.points.front().age / lifetime});
  for (const Trail::Point& point : trail.points) {
    // The last tick's point is ahead of where the entity is drawn.
    if (&point == &trail.points.front() && point.position == trail.head) continue;
    RibbonPoint next{point.position, point.age / lifetime};
    const RibbonPoint last = m_points.back();
    if (next.share > 1.0f)
      next = {glm::mix(last.position, next.position, (1.0f - last.share) / (next.share - last.share)), 1.0f};
    if (next.position != last.position && IsFinite(next.position)) m_points.push_back(next);
  }
  AddRibbon(inputs, trail.renderer, first, trail.mask, false);
}

template <class Renderer>
void SceneEffects::AddRibbon(SceneInputs& inputs, const Renderer& renderer, std::size_t first,
                             std::uint32_t mask, bool loops) {
  const std::span points = std::span(m_points).subspan(first);
  if (points.size() < 2) return;
  Bounds bounds;
  for (RibbonPoint& point : points) {
    point.width = glm::mix(renderer.startWidth, renderer.endWidth, point.share);
    point.color = glm::mix(renderer.startColor, renderer.endColor, point.share);
    bounds.Add({point.position - point.width, point.position + point.width});
  }
  Add(inputs, {Effect::Ribbon{first, points.size(), loops}, bounds, mask}, renderer.texturePath,
      renderer.blend);
}

}  // namespace tumbler::detail
