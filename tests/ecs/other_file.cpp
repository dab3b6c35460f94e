#include "plugin.hpp"

namespace tumbler::test {
namespace {
struct Secret {
  int value = 0;
};
}  // namespace

void AddOtherFilesSecret(World& world, EntityID entity) { world.AddComponent<Secret>(entity); }

}  // namespace tumbler::test
