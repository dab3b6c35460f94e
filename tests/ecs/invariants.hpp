#pragma once

#include <string>
#include <tumbler/ecs.hpp>

namespace tumbler::test {

/// Checks the storage's indexes against what they index. Returns the first fault, or an empty string.
std::string FindFault(const detail::Store& store);

}  // namespace tumbler::test
