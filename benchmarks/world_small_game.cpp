#include <tumbler/ecs.hpp>

#include "small_game.hpp"

namespace bench {
namespace {

struct Game {
  template <class... Ts>
  void Make(std::size_t index) {
    world.Spawn(ValueFor<Ts>(index)...);
  }

  template <class... Ts, class Fn>
  void Each(Fn fn) {
    world.GetEntitiesWith<Ts...>().each(fn);
  }

  tumbler::World world;
};

}  // namespace

void EnterWorldSmallGame(Suite& suite) { EnterSmallGame<Game>(suite, "world"); }

}  // namespace bench
