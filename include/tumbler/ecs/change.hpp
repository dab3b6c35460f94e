#pragma once

#include "tumbler/ecs/entity_id.hpp"

namespace tumbler {

/// What has become of one entity's component since a reader last looked.
struct Change {
  enum class Kind { Added, Patched, Removed };

  EntityID entity;  ///< May be dead, if the kind is Removed.
  Kind kind = Kind::Added;

  friend bool operator==(const Change&, const Change&) = default;
};

}  // namespace tumbler
