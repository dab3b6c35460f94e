#pragma once

// Each part of the module describes its own types, conditions, actions and triggers.

#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail::gameplay {

/// The most of anything that is counted, and the longest time in seconds.
inline constexpr int kMostCount = 1'000'000'000;
inline constexpr double kLongest = 1e9;

/// First, since the others add to it.
void DescribeVocabulary(Schema& schema);

void DescribeHealth(Schema& schema);

}  // namespace tumbler::detail::gameplay
