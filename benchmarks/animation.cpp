#include "harness.hpp"

namespace bench {

void EnterAnimation(Suite&) {}

}  // namespace bench
