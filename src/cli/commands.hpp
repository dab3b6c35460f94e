#pragma once

// Each command returns its exit status, or throws Error for bad input.

#include <tumbler/cli/main.hpp>

#include <functional>

#include "options.hpp"

namespace tumbler::detail {

/// What was given to Main. Neither is empty.
struct Program {
  std::function<void(Game&)> setup;
  std::function<void(Game&, RenderSystem&)> setupRendering;
};

int Execute(const RunOptions& given, const Program& program);
int Execute(const CheckOptions& options, const Program& program);
int Execute(const SchemaOptions& options, const Program& program);
int Execute(const NewOptions& options, const Program& program);
int Execute(const PackOptions& options, const Program& program);

}  // namespace tumbler::detail
