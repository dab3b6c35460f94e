#pragma once

// Each command returns its exit status, or throws Error for bad input.

#include <tumbler/game.hpp>

#include <functional>

#include "options.hpp"

namespace tumbler::detail {

using Setup = std::function<void(Game&)>;

int Execute(const RunOptions& options, const Setup& setup);
int Execute(const CheckOptions& options, const Setup& setup);
int Execute(const SchemaOptions& options, const Setup& setup);

}  // namespace tumbler::detail
