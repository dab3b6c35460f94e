#include <tumbler/appearance/sprite_animator.hpp>

#include <algorithm>
#include <cmath>

#include <tumbler/appearance/sprite.hpp>
#include <tumbler/assets/asset_library.hpp>
#include <tumbler/scene/active.hpp>

namespace tumbler {
namespace {

template <class Clips>
const SpriteAnimationClip* FindSpriteClip(const Clips& clips, const std::string& name) {
  for (const SpriteAnimationClip& clip : clips) {
    if (name.empty() || clip.name == name) return &clip;
  }
  return nullptr;
}

void AdvanceFlipBook(SpriteAnimator& animator, const SpriteAnimationClip& clip, float seconds) {
  const auto count = static_cast<int>(clip.frames.size());
  const auto getDuration = [&clip](int index) {
    return std::max(0.0f, clip.frames[static_cast<std::size_t>(index)].duration);
  };
  float length = 0.0f;
  for (int i = 0; i < count; ++i) length += getDuration(i);
  animator.frameIndex = std::clamp(animator.frameIndex, 0, count - 1);
  const float time = animator.frameTime + seconds;
  if (!(length > 0.0f && seconds > 0.0f && std::isfinite(time))) return;

  animator.frameTime = clip.loop ? std::fmod(time, length) : time;
  animator.isFinished = false;
  // A frame that is a whole number of ticks long is not to gain one by rounding.
  constexpr float kSlack = 1e-5f;
  for (int left = 2 * count; left > 0 && animator.frameTime + kSlack >= getDuration(animator.frameIndex);
       --left) {
    if (!clip.loop && animator.frameIndex == count - 1) {
      animator.frameTime = getDuration(animator.frameIndex);
      animator.isFinished = true;
      return;
    }
    animator.frameTime = std::max(0.0f, animator.frameTime - getDuration(animator.frameIndex));
    animator.frameIndex = (animator.frameIndex + 1) % count;
  }
}

}  // namespace

const SpriteAnimationClip& GetSpriteClip(const World& world, const SpriteAnimator& animator) {
  const SpriteAnimationClip* clip = FindSpriteClip(animator.clips, animator.clip);
  if (clip == nullptr && !animator.sheet.empty()) {
    const auto* library = world.TryGetResource<AssetLibrary>();
    if (library == nullptr)
      throw Error("it needs a sprite sheet, but the world has no AssetLibrary resource");
    clip = FindSpriteClip(library->GetSpriteSheet(animator.sheet).clips, animator.clip);
  }
  if (clip == nullptr) detail::Fail({"its SpriteAnimator has no clip \"", animator.clip, "\""});
  if (clip->frames.empty()) detail::Fail({"its clip \"", clip->name, "\" has no frames"});
  return *clip;
}

void SpriteAnimatorSystem::Update(World& world, float deltaTime) {
  world.GetEntitiesWith<SpriteAnimator>().each([&](EntityID entity, SpriteAnimator& animator) {
    if (!IsActive(world, entity) || (animator.clips.empty() && animator.sheet.empty())) return;
    const SpriteAnimationClip* clip = nullptr;
    try {
      clip = &GetSpriteClip(world, animator);
    } catch (const Error&) {
      return;  // The renderer reports it.
    }
    if (animator.startedClip != animator.clip) {
      animator.startedClip = animator.clip;
      animator.frameIndex = 0;
      animator.frameTime = 0.0f;
      animator.isFinished = false;
    }
    AdvanceFlipBook(animator, *clip, animator.playing ? deltaTime * animator.speed : 0.0f);

    auto* sprite = world.TryGetComponent<SpriteRenderer>(entity);
    if (sprite == nullptr) sprite = &world.AddComponent<SpriteRenderer>(entity);
    const SpriteAnimationFrame& frame = clip->frames[static_cast<std::size_t>(animator.frameIndex)];
    sprite->sourceRect = frame.rect;
    sprite->trim = frame.trim;
    if (!frame.texturePath.empty()) sprite->texturePath = frame.texturePath;
  });
}

}  // namespace tumbler
