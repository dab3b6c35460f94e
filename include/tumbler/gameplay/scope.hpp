#pragma once

#include <string>
#include <vector>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// Whom a list of conditions or actions is about. Either may be null or gone.
struct Scope {
  EntityID subject{};  ///< The one who entered, was hurt, or took the quest.
  EntityID other{};    ///< The other party, who is credited with what is done to the subject.

  friend bool operator==(const Scope&, const Scope&) = default;
};

/// Points one condition or action at someone other than the subject: at `entity` if that is set, or else at
/// all who have `tag`, or else at `on`. The former subject then becomes the other party.
struct Target {
  enum class Role {
    Subject,
    Other,
    Named,  ///< `entity`, and nobody if that is null.
  };

  Role on = Role::Subject;
  EntityID entity{};
  std::string tag{};

  /// In slot order.
  [[nodiscard]] std::vector<Scope> Resolve(const World& world, const Scope& scope) const;
};

}  // namespace tumbler
