#include "tumbler_trials.hpp"

namespace bench {

void EnterRegistry(Suite& suite) {
  ours::Enter<ours::WorldApi<ours::AllTypes>>(suite, "registry");
  suite.Time<ours::AddRemove<ours::AllTypes>>("add-remove", "registry");
}

}  // namespace bench
