#pragma once

#include <string>
#include <vector>

#include <tumbler/assets/sprite_sheet.hpp>
#include <tumbler/ecs.hpp>
#include <tumbler/reflect/shared_list.hpp>

namespace tumbler {

/// Plays a flip-book on the entity's SpriteRenderer.
struct SpriteAnimator {
  SharedList<SpriteAnimationClip> clips{};
  std::string sheet{};  ///< A JSON file from Aseprite, whose clips come after `clips`.
  std::string clip{};   ///< The name of the one to play, or empty for the first. A change starts it afresh.
  float speed = 1.0f;
  bool playing = true;

  int frameIndex = 0;
  float frameTime = 0.0f;     ///< Seconds for which that frame has been shown.
  bool isFinished = false;    ///< A clip that does not loop has ended, and holds its last frame.
  std::string startedClip{};  ///< What `clip` was at the last update.
};

/// Advances each active SpriteAnimator. One whose clip cannot be found leaves its sprite alone.
class SpriteAnimatorSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "SpriteAnimatorSystem"; }
};

/// The clip that it names. Throws Error if there is none, or if its sheet cannot be read.
[[nodiscard]] const SpriteAnimationClip& GetSpriteClip(const World& world, const SpriteAnimator& animator);

}  // namespace tumbler
