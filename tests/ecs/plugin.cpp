#include "plugin.hpp"

namespace tumbler::test {
namespace {
struct Secret {
  int value = 0;
};
}  // namespace

EntityID RunPlugin(World& world) {
  world.GetEntitiesWith<Shared>().each([](Shared& shared) { ++shared.value; });
  const EntityID entity = world.Spawn(Shared{10});
  world.AddComponent<Secret>(entity);
  ++world.GetResource<Shared>().value;
  world.Send(Shared{});
  return entity;
}

}  // namespace tumbler::test
