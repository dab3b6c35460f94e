#pragma once

#include <tumbler/appearance/text.hpp>

namespace tumbler::detail {

/// How much of a line lies left of the point that it is aligned to.
constexpr float GetShareLeftOfAnchor(TextAlignment alignment) {
  return alignment == TextAlignment::Left ? 0.0f : alignment == TextAlignment::Center ? 0.5f : 1.0f;
}

}  // namespace tumbler::detail
