#include <tumbler/cli/main.hpp>

#include <exception>
#include <new>

#include "commands.hpp"
#include "output.hpp"
#include "process.hpp"

namespace tumbler {
namespace detail {

static int Execute(const Reply& reply, const Program& /*program*/) {
  Print(reply.status == kExitSuccess ? stdout : stderr, reply.text);
  return reply.status;
}

}  // namespace detail

int Main(int argc, char** argv, std::function<void(Game&)> setup,
         std::function<void(Game&, RenderSystem&)> setupRendering) {
  if (!setup) setup = [](Game&) {};
  if (!setupRendering) setupRendering = [](Game&, RenderSystem&) {};
  const detail::Program program{std::move(setup), std::move(setupRendering)};
  detail::SignalScope signals;
  try {
    signals.SurviveFailedWrites();
    return std::visit([&](const auto& request) { return detail::Execute(request, program); },
                      detail::ParseArguments(argc, argv));
  } catch (const std::bad_alloc&) {
    std::fputs("out of memory\n", stderr);
  } catch (const std::exception& error) {
    // With no prefix, so that editors can follow "file:line:".
    std::fprintf(stderr, "%s\n", error.what());
  } catch (...) {
    std::fputs("stopped by an exception that is not a std::exception\n", stderr);
  }
  return detail::kExitFailure;
}

}  // namespace tumbler
