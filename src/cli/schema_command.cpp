#include <tumbler/reflect.hpp>

#include "commands.hpp"
#include "output.hpp"

namespace tumbler::detail {

int Execute(const SchemaOptions& /*options*/, const Program& program) {
  Game game;
  program.setup(game);
  Print(stdout, MakeJsonSchema(game.GetSchema()));
  return kExitSuccess;
}

}  // namespace tumbler::detail
