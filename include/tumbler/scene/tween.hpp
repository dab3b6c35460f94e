#pragma once

#include <memory>
#include <string>
#include <vector>

#include <tumbler/ecs.hpp>
#include <tumbler/scene/ease.hpp>
#include <tumbler/scene/loop_mode.hpp>

namespace tumbler {

class Schema;

/// Eases one field of one component from a value to another.
struct Tween {
  EntityID target{};                    ///< Null for the entity that has the TweenComponent.
  std::string component = "Transform";  ///< As the Schema names it.
  /// A float, a double or an array of them. Dots reach inside: "position", "rotation.y", "local.scale".
  std::string field{};
  /// A number for each in the field. If empty, it is filled from the field when the step first starts.
  std::vector<float> from{};
  std::vector<float> to{};
  float duration = 1.0f;  ///< Seconds.
  float delay = 0.0f;     ///< Seconds to wait first.
  Ease ease = Ease::Linear;
  bool together = false;  ///< Begins with the step before it, instead of after all the steps before it.
};

/// Plays a list of steps. A step writes its field only while it is playing, and not while its target is
/// dead, parked or without the component. To play several lists on one entity, put each on its own entity.
struct TweenComponent {
  std::vector<Tween> steps{};
  float rate = 1.0f;  ///< Seconds of the tween to a second of the game. At zero or less it holds still.
  LoopMode loopMode = LoopMode::Once;
  bool paused = false;
  std::string onEndEvent{};  ///< The name that its TweenEnded carries.

  double elapsed = 0.0;   ///< Seconds into this pass. A PingPong pass is there and back.
  bool finished = false;  ///< To play again, clear this and `elapsed`.

  /// Seconds from the start to the end of the last step to finish.
  [[nodiscard]] double GetDuration() const;
};

/// Sent once when a tween that plays Once reaches its end, or any tween is cancelled.
struct TweenEnded {
  EntityID entity{};
  std::string name{};  ///< The tween's onEndEvent.
  bool cancelled = false;

  friend bool operator==(const TweenEnded&, const TweenEnded&) = default;
};

/// Stops an entity's tween where it is and sends TweenEnded. False if it had none still to finish.
bool CancelTween(World& world, EntityID entity);

/// Advances TweenComponents. Throws Error when it reaches a step that does not fit the field it names.
class TweenSystem final : public ISystem {
 public:
  /// Knows the scene module's components only.
  TweenSystem();
  /// Knows whatever `schema` holds at each update. The schema must outlive the system.
  explicit TweenSystem(const Schema& schema) : m_schema(&schema) {}

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "TweenSystem"; }

 private:
  struct TimedStep {
    Tween* step;
    double start;
  };

  void Advance(World& world, EntityID entity, TweenComponent& tween, double seconds);
  void Sweep(World& world, EntityID entity, double from, double to) const;

  std::shared_ptr<const Schema> m_ownSchema;
  const Schema* m_schema;
  std::vector<TimedStep> m_timeline;  ///< Scratch: the steps of the tween being advanced.
};

}  // namespace tumbler
