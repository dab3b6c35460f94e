#pragma once

#include <gmock/gmock.h>
#include <tumbler/ecs/error.hpp>

#include <string>

namespace tumbler::test {

/// Matches a function that throws Error with each of `parts` in its message:
/// `EXPECT_THAT([&] { Load(); }, ThrowsError("level.json:3:", "postion"))`.
template <class... Parts>
auto ThrowsError(const Parts&... parts) {
  return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(std::string(parts))...));
}

}  // namespace tumbler::test
