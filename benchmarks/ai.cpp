#include "harness.hpp"

namespace bench {

void EnterAI(Suite&) {}

}  // namespace bench
