#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/gameplay/action.hpp>

namespace tumbler {

/// A mesh and a material, by the names that a scene would use.
struct DamageLook {
  std::string material{};
  std::string mesh{};
};

/// An object that ApplyDamage wears down. When `health` reaches 0, by that or by a plain write, it bursts
/// into debris and is destroyed.
struct DestructibleComponent {
  static constexpr int kMaxStages = 100;

  float health = 100.0f;
  int damageStages = 3;             ///< Equal shares of its health, of which stage 0 is the first.
  float minDamageThreshold = 5.0f;  ///< A weaker blow does nothing.
  std::string fracturePattern{};    ///< If empty, six pieces.
  float debrisLifetime = 10.0f;     ///< With 0 it leaves none.
  bool chainReaction = false;       ///< Its breaking deals `chainDamage` to the destructibles nearby.
  float chainRadius = 3.0f;
  float chainDamage = 100.0f;
  /// For the MeshRenderer at stages 1, 2 and so on; the last serves for the rest, and an empty name keeps the
  /// intact one. With none, each stage darkens the material, unless that is a model's.
  std::vector<DamageLook> stageLooks{};
  /// Run while it still exists, with it as the subject and `source` as the other party.
  std::vector<Action> onBreak{};

  // Set by the system and ApplyDamage.
  float maxHealth = 0.0f;  ///< The most that it has had.
  int stage = 0;
  EntityID source{};  ///< Of the last damage.
  DamageLook intactLook{};
};

/// How an object's box comes apart. Scenes define these under "fracturePatterns", and C++ with Define.
struct FracturePattern {
  static constexpr const char* kKind = "fracture pattern";
  static constexpr int kMaxCells = 10;

  struct Piece {
    glm::vec3 position{0.0f};  ///< From the box's centre, in shares of its size.
    glm::vec3 size{0.5f};      ///< In shares of its size.
    std::string mesh{};        ///< A metre across. If empty, a cube.
    std::string material{};    ///< If empty, the object's.
  };

  glm::ivec3 cells{2};  ///< With no `pieces`, it is cut into this many along each axis.
  std::vector<Piece> pieces{};
  float speed = 3.0f;  ///< At which the pieces fly from the centre, on average.
};

/// On each piece. DestructionSystem destroys whatever has one, when it is due.
struct DebrisComponent {
  float lifetime = 10.0f;
  double age = 0.0;
};

/// A resource. Without it, the default holds.
struct DebrisSettings {
  int maxDebris = 500;  ///< Past this, the oldest go.
};

/// Sent as an object breaks, so it is gone by the time this is read.
struct Broken {
  EntityID entity{};
  EntityID source{};
  std::string tag{};
  glm::vec3 position{0.0f};

  friend bool operator==(const Broken&, const Broken&) = default;
};

/// An object that is still whole has gone to another stage, by damage or repair.
struct DamageStageChanged {
  EntityID entity{};
  EntityID source{};
  int stage = 0;

  friend bool operator==(const DamageStageChanged&, const DamageStageChanged&) = default;
};

/// Shows damage, breaks objects and clears debris. A chain reaction spreads by one link an update.
class DestructionSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "DestructionSystem"; }

 private:
  std::vector<EntityID> m_breaking;
};

namespace triggers {

/// About what broke, which is gone, with the source as the other party.
struct Broken {
  using Event = tumbler::Broken;
  std::string tag{};  ///< If empty, anything.

  [[nodiscard]] std::string_view GetKey() const { return tag; }
  [[nodiscard]] static std::string_view GetKey(const Event& broken) { return broken.tag; }
  [[nodiscard]] static std::optional<Scope> Match(const Event& broken) {
    return Scope{broken.entity, broken.source};
  }
};

/// About an object that has gone to this stage or a later one, with the source as the other party.
struct Cracked {
  using Event = DamageStageChanged;
  int stage = 1;

  [[nodiscard]] std::optional<Scope> Match(const Event& change) const {
    return change.stage >= stage ? std::optional(Scope{change.entity, change.source}) : std::nullopt;
  }
};

}  // namespace triggers

}  // namespace tumbler
