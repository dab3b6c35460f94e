#include <tumbler/animation/module.hpp>

namespace tumbler {

void RegisterAnimationModule(Schema&, World&, SystemManager&) {}

}  // namespace tumbler
