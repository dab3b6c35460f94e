#pragma once

#include <tumbler/assets/mod_system.hpp>

namespace tumbler::detail {

/// The enabled mods by loadOrder and then as given, except that each comes after those it depends on. Throws
/// Error for a dependency that is missing, disabled, too old or cyclic.
[[nodiscard]] std::vector<Mod> OrderMods(const std::vector<Mod>& mods);

}  // namespace tumbler::detail
