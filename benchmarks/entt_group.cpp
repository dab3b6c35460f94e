#include "entt_trials.hpp"

namespace bench {

void EnterEnttGroup(Suite& suite) { peer::Enter<true>(suite, "entt-group"); }

}  // namespace bench
