#include "register.hpp"

namespace tumbler::detail {

void RegisterTiledFormats(Schema& /*schema*/, const AssetLibrary& /*library*/) {}

}  // namespace tumbler::detail
