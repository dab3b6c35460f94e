#include <tumbler/appearance/camera_2d.hpp>
#include <tumbler/appearance/parallax.hpp>
#include <tumbler/appearance/sprite_animator.hpp>
#include <tumbler/render/sprite_systems.hpp>

#include "flat_poses.hpp"
#include "sprite_shape.hpp"

namespace tumbler {
namespace {

using SpritePoses = detail::FlatPoses<SpriteRenderer, ParallaxBackground>;

/// Adds parts of one picture, each into a box of the entity's own metres.
class SpritePainter {
 public:
  SpritePainter(SpriteList& list, const SpriteList::Order& order, const SpriteList::Picture& picture,
                const SpriteList::Quad& style, const SpriteList::Frame& frame)
      : m_list(list), m_order(order), m_picture(picture), m_quad(style), m_frame(frame) {}

  std::size_t Add(glm::dvec2 topLeft, glm::dvec2 size, const glm::vec4& source) {
    m_quad.corner = m_frame.Apply(topLeft);
    m_quad.right = m_frame.x * size.x;
    m_quad.down = m_frame.y * -size.y;
    m_quad.source = source;
    return m_list.Add(m_order, m_picture, m_quad) ? 1 : 0;
  }

  std::size_t AddSlices(const NineSliceSprite& slices, const SpriteRenderer& sprite,
                        const glm::vec4& source) {
    const glm::vec2 size = glm::max(slices.size, 0.0f);
    const glm::vec2 whole(source.z, source.w);
    const glm::vec2 before = glm::clamp({slices.borderLeft, slices.borderTop}, glm::vec2(0.0f), whole);
    const glm::vec2 after =
        glm::clamp({slices.borderRight, slices.borderBottom}, glm::vec2(0.0f), whole - before);
    const glm::vec2 scale = glm::min(size / glm::max(before + after, 1e-6f), 1.0f / sprite.pixelsPerUnit);
    const glm::vec2 from[] = {{0.0f, 0.0f}, before, whole - after, whole};
    const glm::vec2 to[] = {{0.0f, 0.0f}, before * scale, size - after * scale, size};
    std::size_t count = 0;
    for (int y = 0; y < 3; ++y) {
      for (int x = 0; x < 3; ++x) {
        const glm::vec2 extent(to[x + 1].x - to[x].x, to[y + 1].y - to[y].y);
        if (extent.x <= 0.0f || extent.y <= 0.0f || (x == 1 && y == 1 && !slices.fillCenter)) continue;
        count += Add(glm::vec2(to[x].x, size.y - to[y].y) - sprite.pivot * size, extent,
                     {source.x + from[x].x, source.y + from[y].y, from[x + 1].x - from[x].x,
                      from[y + 1].y - from[y].y});
      }
    }
    return count;
  }

 private:
  SpriteList& m_list;
  SpriteList::Order m_order;
  const SpriteList::Picture& m_picture;
  SpriteList::Quad m_quad;
  SpriteList::Frame m_frame;
};

std::size_t AddParallaxLayer(SpriteList& list, const ParallaxBackground& background,
                             const ParallaxLayer& layer, const SpritePoses::Pose& pose) {
  using Paint = SpriteList::Paint;
  const SpriteList::Picture picture = list.GetHost().findPicture(layer.texturePath);
  SpriteList::Frame frame = list.Place(pose.position, pose.axes, layer.scrollSpeed);
  const glm::dvec2 pixels = picture.size.x > 0.0f ? picture.size : glm::vec2(background.pixelsPerUnit);
  const glm::dvec2 size = pixels / static_cast<double>(background.pixelsPerUnit);
  frame.origin = frame.Apply(glm::dvec2(layer.offset) - background.scrolled * glm::dvec2(layer.scrollSpeed) -
                             0.5 * size);

  // Whole copies, counted from the one at the frame's origin.
  glm::dvec2 least;
  glm::dvec2 most;
  if (!list.FindSeen(frame, least, most)) return 0;
  const glm::bvec2 repeats(layer.tileX, layer.tileY);
  const glm::dvec2 first = glm::mix(glm::dvec2(0.0), glm::floor(least / size), repeats);
  const glm::dvec2 count = glm::mix(glm::dvec2(1.0), glm::floor(most / size) + 1.0, repeats) - first;
  SpriteList::Quad style = SpriteList::Style(picture, background.filter, layer.transparentColor, layer.tint);
  if (style.paint >= Paint::Nearest && glm::any(repeats))
    style.paint = style.paint == Paint::Linear ? Paint::RepeatedLinear : Paint::RepeatedNearest;
  return SpritePainter(list, {background.sortingLayer, layer.sortOrder, pose.position.z}, picture, style,
                       frame)
      .Add((first + glm::dvec2(0.0, count.y)) * size, count * size, {0.0f, 0.0f, count * pixels});
}

void ReportLostClips(const World& world, const SpriteList::Host& host) {
  world.GetEntitiesWith<SpriteAnimator>().each([&](EntityID entity, const SpriteAnimator& animator) {
    // The system notes each name that it finds.
    if (animator.startedClip == animator.clip &&
        animator.frameTime + static_cast<float>(animator.frameIndex) > 0.0f)
      return;
    try {
      if (!animator.clips.empty() || !animator.sheet.empty())
        static_cast<void>(GetSpriteClip(world, animator));
    } catch (const Error& error) {
      host.report(entity, error.what());
    }
  });
}

}  // namespace

struct Sprite2DRenderSystem::State {
  SpritePoses poses;
};

Sprite2DRenderSystem::Sprite2DRenderSystem() : m_state(std::make_unique<State>()) {}

Sprite2DRenderSystem::~Sprite2DRenderSystem() = default;

void Sprite2DRenderSystem::SetMoment(const FrameMoment& moment) { m_state->poses.moment = moment; }

void Sprite2DRenderSystem::Update(World& world, float /*deltaTime*/) { m_state->poses.Update(world); }

std::size_t Sprite2DRenderSystem::Collect(const World& world, SpriteList& list) {
  const SpriteList::Host& host = list.GetHost();
  ReportLostClips(world, host);
  std::size_t count = 0;
  m_state->poses.ForEach<ParallaxBackground>(
      world, list.GetView(),
      [&](EntityID, const ParallaxBackground& background, const SpritePoses::Pose& pose) {
        for (const ParallaxLayer& layer : background.layers)
          count += AddParallaxLayer(list, background, layer, pose);
      });

  const auto* canvas = world.TryGetResource<Canvas2D>();
  const bool sortsByY = canvas != nullptr && canvas->sortByY;
  const bool hasSlices = !world.GetEntitiesWith<NineSliceSprite>().IsEmpty();
  const std::string* lastPath = nullptr;
  SpriteList::Picture picture;
  m_state->poses.ForEach<SpriteRenderer>(
      world, list.GetView(), [&](EntityID entity, const SpriteRenderer& sprite, SpritePoses::Pose pose) {
        if (lastPath == nullptr || *lastPath != sprite.texturePath)
          picture = host.findPicture(sprite.texturePath);
        lastPath = &sprite.texturePath;
        if (!(sprite.pixelsPerUnit > 0.0f))
          return host.report(entity, "its sprite's pixelsPerUnit must be above 0");
        if (sprite.flipX) pose.axes[0] = -pose.axes[0];
        if (sprite.flipY) pose.axes[1] = -pose.axes[1];
        SpritePainter painter(
            list, {sprite.sortingLayer, sprite.orderInLayer, sortsByY ? -pose.position.y : pose.position.z},
            picture, SpriteList::Style(picture, sprite.filter, sprite.transparentColor, sprite.color),
            list.Place(pose.position, pose.axes, sprite.scrollSpeed));
        const detail::SpriteShape shape(sprite, picture.size);
        const auto* slices = hasSlices ? world.TryGetComponent<NineSliceSprite>(entity) : nullptr;
        count += slices != nullptr ? painter.AddSlices(*slices, sprite, shape.source)
                                   : painter.Add(shape.topLeft, shape.size, shape.source);
      });
  return count;
}

}  // namespace tumbler
