#include <entt/entity/registry.hpp>

#include "small_game.hpp"

namespace bench {
namespace {

struct Game {
  template <class... Ts>
  void Make(std::size_t index) {
    const entt::entity entity = registry.create();
    (registry.emplace<Ts>(entity, ValueFor<Ts>(index)), ...);
  }

  template <class... Ts, class Fn>
  [[gnu::flatten]] void Each(Fn fn) {
    registry.view<Ts...>().each(fn);
  }

  entt::registry registry;
};

}  // namespace

void EnterEnttSmallGame(Suite& suite) { EnterSmallGame<Game>(suite, "entt-view"); }

}  // namespace bench
