#pragma once

#include <tumbler/ecs.hpp>

namespace tumbler::test {

struct Shared {
  int value = 0;
};

/// In a shared library whose other symbols are hidden. Adds 1 to each Shared, spawns one, and gives the new
/// entity that library's own file-local `Secret`. Also counts in the Shared resource and sends a Shared
/// event.
[[gnu::visibility("default")]] EntityID RunPlugin(World& world);

/// In another file of the test program: gives the entity that file's `Secret`.
void AddOtherFilesSecret(World& world, EntityID entity);

}  // namespace tumbler::test
