#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/scene/ease.hpp>

namespace tumbler {

/// Scenes define them under "timelines". Its actions are about whoever set it off.
struct Timeline {
  static constexpr const char* kKind = "timeline";

  /// Points are given as before any origin shift. The view looks at `watch`, or else at `lookAt`, or else is
  /// turned by `rotation`. Two keys with the same time make a cut.
  struct Key {
    float time = 0.0f;
    glm::vec3 position{0.0f};
    glm::vec3 rotation{0.0f};
    std::optional<glm::vec3> lookAt{};
    EntityID watch{};
    float fov = 70.0f;
    Ease ease = Ease::Linear;  ///< Of the way here from the key before.
  };

  struct Cue {
    float time = 0.0f;
    std::vector<Action> actions{};
    bool runsIfSkipped = true;  ///< Turn it off for sounds and speech.
  };

  std::vector<Key> camera{};  ///< In order of time. With none, the view stays the player's.
  std::vector<Cue> cues{};    ///< In order of time.
  float duration = 0.0f;      ///< It lasts until its last key or cue, or for this long if that is more.
  std::vector<Action> onEnd{};
};

/// Plays a timeline when a player walks in.
struct CinematicTriggerComponent {
  std::string sequenceName{};
  float radius = 5.0f;
  bool playOnce = true;
  bool skippable = true;
  bool pauseGameplay = true;

  bool spent = false;              ///< Set when one that plays once starts.
  std::vector<EntityID> inside{};  ///< The players that have come in and not left.
};

struct CinematicOptions {
  bool skippable = true;
  bool pauseGameplay = true;
};

/// A resource for as long as a timeline is playing. Only CinematicSystem should write it.
struct CinematicPlayback {
  std::string timeline{};
  CinematicOptions options{};
  Scope scope{};
  double time = 0.0;
  std::uint32_t nextCue = 0;
  EntityID camera{};                 ///< Made for it, and destroyed after.
  std::vector<EntityID> replaced{};  ///< The cameras that were active.
  bool wasPaused = false;
};

/// Plays one timeline at a time. A player who walks in meanwhile sets the next off afterwards, if still
/// there.
class CinematicSystem final : public ISystem {
 public:
  /// False if one is playing. Throws Error for an unknown timeline.
  static bool Play(World& world, const std::string& timeline, const Scope& scope = {},
                   const CinematicOptions& options = {});
  /// Runs the cues that are left and ends it, as a player's skipAction does. False unless it is skippable.
  static bool Skip(World& world);

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "CinematicSystem"; }
};

namespace actions {

/// Does nothing if one is playing.
struct PlayTimeline {
  std::string timeline{};
  bool skippable = true;
  bool pauseGameplay = true;
  void Run(ActionContext& context) const;
};

}  // namespace actions

}  // namespace tumbler
