#include "tumbler_sets.hpp"

namespace bench {

void EnterRegistrySets(Suite& suite) { ours::EnterSets<ours::AllTypes>(suite, "registry"); }

}  // namespace bench
