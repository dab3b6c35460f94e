#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/definitions.hpp>

namespace tumbler {

/// Scenes define them under "achievements".
struct Achievement {
  static constexpr const char* kKind = "achievement";

  enum class Type {
    Binary,       ///< Any progress unlocks it.
    Progressive,  ///< Progress adds up, as far as `target`.
    Tiered,       ///< Unlocks once for each of its `tiers`.
    Hidden,       ///< Progressive, and not listed until it is unlocked.
    Cumulative,   ///< Progressive, and goes on counting afterwards.
  };

  struct Tier {
    double target = 1.0;
    int points = 10;
    std::vector<Action> reward{};
  };

  Type type = Type::Progressive;
  std::string title{};  ///< If empty, the name that it is defined under.
  double target = 1.0;
  int points = 10;
  std::vector<Action> reward{};  ///< About whoever made the last progress.
  std::vector<Tier> tiers{};     ///< In rising order. They take the place of the three fields above.
};

/// A resource that AchievementSystem keeps. It is the whole game's, not one entity's.
struct AchievementRecords {
  struct Record {
    double progress = 0.0;
    int unlocked = 0;  ///< How many tiers, or 1.
  };

  std::map<std::string, Record> byName{};
};

/// A frame system that reads this, to tell the player or a platform, gets it once its tick is confirmed.
struct AchievementUnlocked {
  std::string achievement{};
  int tier = 0;
  int points = 0;
  EntityID entity{};

  friend bool operator==(const AchievementUnlocked&, const AchievementUnlocked&) = default;
};

struct AchievementStatus {
  std::string title{};
  double progress = 0.0;
  double target = 1.0;  ///< Of the next tier, or the last.
  int unlocked = 0;
  int points = 0;  ///< Earned so far.
};

/// An unknown achievement throws Error.
class AchievementSystem {
 public:
  AchievementSystem() = delete;

  /// Throws Error unless `amount` is finite, and 0 or more.
  static void AddProgress(World& world, const std::string& achievement, double amount = 1.0,
                          EntityID entity = {});
  [[nodiscard]] static AchievementStatus GetStatus(const World& world, const std::string& achievement);
  /// In order of name.
  [[nodiscard]] static std::vector<AchievementStatus> List(const World& world);

  // Progress is in every save. A profile is a small file that carries it from one game to the next.

  static void SaveProfile(const World& world, const std::filesystem::path& path);
  /// Keeps the further of the world's and the file's progress, and pays no rewards. It changes the
  /// simulation, so call it before recording starts. A bad file throws Error and changes nothing.
  static void LoadProfile(World& world, const std::filesystem::path& path);
};

namespace conditions {

struct Unlocked {
  std::string achievement{};
  int tiers = 1;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

}  // namespace conditions

namespace actions {

struct Progress {
  std::string achievement{};
  double amount = 1.0;
  void Run(ActionContext& context) const;
};

}  // namespace actions

namespace triggers {

/// About whoever unlocked the achievement or, if that is empty, any.
struct Achieved {
  using Event = AchievementUnlocked;
  std::string achievement{};

  [[nodiscard]] std::string_view GetKey() const { return achievement; }
  [[nodiscard]] static std::string_view GetKey(const Event& event) { return event.achievement; }
  [[nodiscard]] static std::optional<Scope> Match(const Event& event) { return Scope{event.entity}; }
};

}  // namespace triggers

}  // namespace tumbler
