#include "options.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <limits>

#include <tumbler/inspect/remote_debug_system.hpp>
#include <tumbler/net/transport.hpp>
#include <tumbler/reflect/file.hpp>

#include "output.hpp"

namespace tumbler::detail {
namespace {

constexpr std::size_t kMaxThreads = 256;
constexpr std::uint32_t kMaxSide = 8192;
constexpr double kMaxFps = 10'000;
constexpr const char* kDefaultTrace = "tumbler-trace.json";

/// Reads decimal only: CLI11's own conversion takes "010" as octal and lets "-1" wrap round.
template <class Number, class Accept>
void AddNumber(CLI::App& command, const std::string& flag, std::optional<Number>& target,
               const std::string& help, const std::string& wanted, Accept accept) {
  const auto read = [&target, flag, wanted, accept](const std::string& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !accept(number)) {
      throw CLI::ValidationError(flag + " must be " + wanted + ", not \"" + text + "\"");
    }
    target = number;
  };
  command.add_option_function<std::string>(flag, read, help)->type_name("N");
}

enum class Content { Text, Binary };

void AddOutput(CLI::App& command, const std::string& flag, std::optional<std::filesystem::path>& target,
               const std::string& help, Content content = Content::Text) {
  const auto read = [&target, flag, content](const std::string& text) {
    if (text.empty() || text.starts_with("--") || (text == "-" && content == Content::Binary))
      throw CLI::ValidationError(flag + " needs a file name");
    target = text;
  };
  command.add_option_function<std::string>(flag, read, help)->type_name("OUT");
}

void AddFile(CLI::App& command, std::filesystem::path& target, const std::string& help) {
  const auto read = [&target](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError("the file name is empty");
    target = text;
  };
  command.add_option_function<std::string>("FILE", read, help)->type_name("")->required();
}

void AddSize(CLI::App& command, RunOptions& options) {
  const auto read = [&options](const std::string& text) {
    const auto readSide = [](std::string_view digits, std::uint32_t& side) {
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), side);
      return error == std::errc() && end == digits.data() + digits.size() && side >= 1 && side <= kMaxSide;
    };
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string::npos || !readSide(text.substr(0, cross), options.width) ||
        !readSide(text.substr(cross + 1), options.height)) {
      throw CLI::ValidationError("--size must be like 1280x720, with each side from 1 to " +
                                 std::to_string(kMaxSide) + ", not \"" + text + "\"");
    }
  };
  command
      .add_option_function<std::string>("--size", read,
                                        "The window's or screenshot's size (default: 1280x720)")
      ->type_name("WxH");
}

/// Each takes one value, so that it may stand before the file.
CLI::Option* AddName(CLI::App& command, const std::string& flag, const std::string& type,
                     const std::string& help, const std::function<void(const std::string&)>& take) {
  const auto read = [flag, take](const std::string& text) {
    if (text.empty() || text.starts_with("--")) throw CLI::ValidationError(flag + " needs a name");
    take(text);
  };
  return command.add_option_function<std::string>(flag, read, help)->type_name(type);
}

void AddModOptions(CLI::App& command, ModOptions& mods) {
  using Text = const std::string&;
  AddName(command, "--mod", "PATH", "Load a mod's folder or zip archive; may be repeated",
          [&mods](Text path) { mods.sources.emplace_back(path); })
      ->trigger_on_parse();
  CLI::Option* folder = AddName(command, "--mods", "FOLDER", "Load the enabled mods in a folder",
                                [&mods](Text path) { mods.folder = path; });
  AddName(command, "--enable-mod", "ID", "Turn on one of those, and remember it there",
          [&mods](Text id) { mods.enabled.push_back(id); })
      ->trigger_on_parse()
      ->needs(folder);
  AddName(command, "--disable-mod", "ID", "Turn off one of those, and remember it there",
          [&mods](Text id) { mods.disabled.push_back(id); })
      ->trigger_on_parse()
      ->needs(folder);
  AddName(command, "--game", "FOLDER", "The game's folder, if it is not the scene's or has moved",
          [&mods](Text path) { mods.gameFolder = path; });
}

std::uint16_t ReadPort(const std::string& text, const std::string& what) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  if (error != std::errc() || end != text.data() + text.size())
    throw CLI::ValidationError(what + " must be a number from 0 to 65535, not \"" + text + "\"");
  return port;
}

void AddInspect(CLI::App& command, std::optional<std::uint16_t>& port) {
  const auto read = [&port](const std::string& text) {
    port = text.empty() ? InspectorOptions::kDefaultPort : ReadPort(text, "the port of --inspect");
  };
  command
      .add_option_function<std::string>("--inspect", read,
                                        "Serve the inspector's page (default port: 9090; 0: any)")
      ->expected(0, 1)
      ->type_name("[PORT]");
}

void AddSharedOptions(CLI::App& command, RunOptions& options) {
  command.add_flag("--headless", options.headless, "Run with no window");
  AddNumber(command, "--ticks", options.ticks, "Stop after N more ticks, which run flat out if headless",
            "a whole number, 0 or more", [](std::uint64_t) { return true; });
  AddNumber(command, "--threads", options.threads, "Threads in all (default, or 0: one a core)",
            "a whole number from 0 to " + std::to_string(kMaxThreads),
            [](std::size_t threads) { return threads <= kMaxThreads; });
  AddNumber(command, "--fps", options.fps, "Frame rate, emulated when flat out; 0 is uncapped",
            "0, or a number from 1 to " + std::to_string(static_cast<int>(kMaxFps)),
            [](double fps) { return fps == 0 || (fps >= 1 && fps <= kMaxFps); });
  AddOutput(command, "--dump", options.dump, "Write the final world as a scene; - is stdout");
  AddOutput(command, "--save", options.save, "Write a save of the final state", Content::Binary);
  AddOutput(command, "--screenshot", options.screenshot, "Write the last frame as a PNG", Content::Binary);
  AddOutput(command, "--audio-out", options.audioOut, "Write the mixed sound as a WAV", Content::Binary);
  AddSize(command, options);
  AddModOptions(command, options.mods);
  AddInspect(command, options.inspect);
  command.add_flag("--hash", options.hash, "Print the final state's hash as the last line of stdout");
  const std::string profileHelp =
      std::string("Print the time per system and write a trace to ") + kDefaultTrace;
  const CLI::Option* profile = command.add_flag("--profile", profileHelp);
  AddOutput(command, "--trace", options.trace, "As --profile, with the trace written to OUT");
  command.callback([&options, profile] {
    if (profile->count() != 0 && !options.trace) options.trace = kDefaultTrace;
  });
}

void AddRunOptions(CLI::App& command, RunOptions& options) {
  AddFile(command, options.file, "A scene, a glTF model, a Tiled map or a save");
  AddSharedOptions(command, options);
  AddOutput(command, "--record", options.record, "Write a replay of the run", Content::Binary);
  command.add_flag("--check-rollback", options.checkRollback,
                   "After each tick, rewind up to 8 and check that they repeat");
}

void AddServeOptions(CLI::App& command, RunOptions& options) {
  ServeOptions& serve = options.serve.emplace();
  AddRunOptions(command, options);
  AddName(command, "--address", "IP", "Listen there; 0.0.0.0 is everywhere (default: only this machine)",
          [&serve](const std::string& address) { serve.address = address; });
  AddName(command, "--port", "N", "Listen on that UDP port (default: 7777; 0: any)",
          [&serve](const std::string& port) { serve.port = ReadPort(port, "--port"); });
  command.add_flag("--rollback", serve.rollback, "Send only input, and have every peer simulate everything");
}

void AddJoinOptions(CLI::App& command, RunOptions& options) {
  JoinOptions& join = options.join.emplace();
  const auto read = [&options, &join](const std::string& text) {
    const std::size_t colon = text.find(':');
    if (colon == 0 || text.empty() || colon != text.rfind(':') || text.find('/') != std::string::npos)
      throw CLI::ValidationError("the server must be like 192.168.1.5:7777 or a name, by IPv4, not \"" +
                                 text + "\"");
    options.file = text;
    join.host = text.substr(0, colon);
    join.port = colon == std::string::npos ? UdpTransport::kDefaultPort
                                           : ReadPort(text.substr(colon + 1), "the port");
  };
  command.add_option_function<std::string>("HOST:PORT", read, "The server (default port: 7777)")
      ->type_name("")
      ->required();
  AddSharedOptions(command, options);
  AddName(command, "--key", "TEXT", "A secret by which to get the same seat back after a crash",
          [&join](const std::string& key) { join.key = key; });
}

void AddReplayOptions(CLI::App& command, RunOptions& options) {
  ReplayOptions& replay = options.replay.emplace();
  AddFile(command, options.file, "A replay");
  AddSharedOptions(command, options);
  AddNumber(command, "--seek", replay.seek, "Start N seconds in", "a number of seconds, 0 or more",
            [](double seconds) { return seconds >= 0; });
  AddNumber(command, "--speed", replay.speed, "Play at N times the speed", "a number from 0.001 to 1000",
            [](double speed) { return speed >= 0.001 && speed <= 1000; });
  CLI::Option* verify =
      command.add_flag("--verify", replay.verify, "Check every tick's hash, headless and flat out");
  for (const char* other : {"--ticks", "--fps", "--seek", "--speed", "--audio-out", "--inspect"})
    verify->excludes(other);
}

void AddNewOptions(CLI::App& command, NewOptions& options, const std::filesystem::path& called) {
  AddName(command, "NAME", "", "The folder to make", [&options](const std::string& name) {
    options.folder = name;
  })->required();
  command.add_flag("--cpp", options.hasCpp, "Add a CMake project, with a component and a system in C++");
  std::error_code ignored;
  options.program = QuoteForShell(PathToUtf8(
      called.has_parent_path() ? std::filesystem::absolute(called, ignored).lexically_normal() : called));
}

void AddPackOptions(CLI::App& command, PackOptions& options) {
  using Text = const std::string&;
  AddName(command, "FILE", "", "A scene, or a project's folder (default: game.json)",
          [&options](Text file) { options.file = file; });
  AddName(command, "--out", "FOLDER", "Where to put it (default: packed, in the game's folder)",
          [&options](Text folder) { options.out = folder; });
  AddName(command, "--game", "FOLDER", "The folder that holds the game's files (default: the scene's)",
          [&options](Text folder) { options.gameFolder = folder; });
}

/// CLI11 reports what is missing before what it did not understand, though the second is usually the cause.
std::string ExplainMistake(const CLI::App& app, const CLI::ParseError& error) {
  const std::vector<std::string> unknown = app.remaining(true);
  const bool hasCommand = !app.get_subcommands().empty();
  if (!unknown.empty() && unknown.front().starts_with('-')) return "unknown option " + unknown.front();
  if (hasCommand) return unknown.empty() ? error.what() : "unexpected argument \"" + unknown.front() + "\"";
  std::string problem = unknown.empty() ? "no command given" : "unknown command \"" + unknown.front() + "\"";
  const char* separator = "; the commands are ";
  for (const CLI::App* command : app.get_subcommands({})) {
    problem.append(std::exchange(separator, ", ")).append(command->get_name());
  }
  return problem;
}

}  // namespace

Request ParseArguments(int argc, const char* const* argv) {
  const std::string program = argc > 0 ? std::filesystem::path(argv[0]).stem().string() : "tumbler";
  CLI::App app("Makes, runs, serves, checks and packs Tumbler games.", program);
  app.set_version_flag("--version", "tumbler " TUMBLER_VERSION, "Print the version and exit");
  app.require_subcommand(1);

  RunOptions run;
  CLI::App* runCommand = app.add_subcommand("run", "Play a scene, view a model, or carry on from a save");
  AddRunOptions(*runCommand, run);
  RunOptions replay;
  CLI::App* replayCommand = app.add_subcommand("replay", "Play or verify a replay");
  AddReplayOptions(*replayCommand, replay);
  RunOptions serve;
  CLI::App* serveCommand = app.add_subcommand("serve", "Run a scene or a save for players who join");
  AddServeOptions(*serveCommand, serve);
  RunOptions join;
  CLI::App* joinCommand = app.add_subcommand("join", "Play on a server");
  AddJoinOptions(*joinCommand, join);
  CheckOptions check;
  CLI::App* checkCommand = app.add_subcommand("check", "Validate a file without simulating it");
  AddFile(*checkCommand, check.file, "A scene, with those that it links to; a save; or a replay");
  AddModOptions(*checkCommand, check.mods);
  app.add_subcommand("schema", "Print a JSON Schema of the scene format, for editors");
  NewOptions project;
  CLI::App* newCommand = app.add_subcommand("new", "Make a project that runs at once");
  AddNewOptions(*newCommand, project, argc > 0 ? argv[0] : "tumbler");
  PackOptions pack;
  CLI::App* packCommand = app.add_subcommand("pack", "Make a folder that plays on another machine");
  AddPackOptions(*packCommand, pack);

  try {
    app.parse(std::max(argc, 1), argv);
  } catch (const CLI::CallForHelp&) {
    return Reply{app.help("", CLI::AppFormatMode::All)};
  } catch (const CLI::CallForVersion& version) {
    return Reply{std::string(version.what()) + "\n"};
  } catch (const CLI::ParseError& error) {
    return Reply{
        program + ": " + ExplainMistake(app, error) + "\nRun \"" + program + " --help\" for usage.\n",
        kExitWrongCall};
  }
  if (runCommand->parsed()) return run;
  if (replayCommand->parsed()) return replay;
  if (serveCommand->parsed()) return serve;
  if (joinCommand->parsed()) return join;
  if (checkCommand->parsed()) return check;
  if (newCommand->parsed()) return project;
  if (packCommand->parsed()) return pack;
  return SchemaOptions{};
}

}  // namespace tumbler::detail
