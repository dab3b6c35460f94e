#include "tumbler_sets.hpp"

namespace bench {

void EnterWorldSets(Suite& suite) { ours::EnterSets<tumbler::World>(suite, "world"); }

}  // namespace bench
