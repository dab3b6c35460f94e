#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tumbler::detail {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitWrongCall = 2;

struct ReplayOptions {
  bool verify = false;
  std::optional<double> seek;  ///< Seconds.
  std::optional<double> speed;
};

struct ModOptions {
  std::vector<std::filesystem::path> sources;
  std::optional<std::filesystem::path> folder;
  std::vector<std::string> enabled;  ///< Ids, as are the next.
  std::vector<std::string> disabled;
  std::optional<std::filesystem::path> gameFolder;
};

struct ServeOptions {
  std::string address = "127.0.0.1";
  std::optional<std::uint16_t> port;
  bool rollback = false;
};

struct JoinOptions {
  std::string host;
  std::uint16_t port = 0;
  std::string key;
};

struct RunOptions {
  [[nodiscard]] bool IsNetworked() const { return serve || join; }

  std::filesystem::path file;  ///< For the join command, the address as it was given.
  ModOptions mods;
  std::optional<ReplayOptions> replay;  ///< Set by the replay command.
  std::optional<ServeOptions> serve;
  std::optional<JoinOptions> join;
  std::optional<std::uint16_t> inspect;  ///< Its port.
  bool headless = false;
  std::optional<std::uint64_t> ticks;  ///< Unset: real time until stopped.
  std::optional<std::size_t> threads;
  std::optional<double> fps;                   ///< Unset: a frame a tick. 0: uncapped.
  std::optional<std::filesystem::path> dump;   ///< "-" is stdout.
  std::optional<std::filesystem::path> trace;  ///< Set whenever the run is profiled.
  std::optional<std::filesystem::path> save;
  std::optional<std::filesystem::path> record;
  std::optional<std::filesystem::path> screenshot;
  std::optional<std::filesystem::path> audioOut;
  std::uint32_t width = 1280;
  std::uint32_t height = 720;
  bool hash = false;
  bool checkRollback = false;
};

struct CheckOptions {
  std::filesystem::path file;
  ModOptions mods;
};

struct SchemaOptions {};

/// The scene of a new project.
inline constexpr const char* kUsualScene = "game.json";

struct NewOptions {
  std::filesystem::path folder;
  bool hasCpp = false;
  std::string program;  ///< How to call this program from any folder.
};

struct PackOptions {
  std::filesystem::path file = kUsualScene;  ///< A scene, or a folder that has the usual one.
  std::optional<std::filesystem::path> out;
  std::optional<std::filesystem::path> gameFolder;
};

/// A call that needs no Game: help, the version, or a mistake.
struct Reply {
  std::string text;
  int status = kExitSuccess;
};

using Request = std::variant<Reply, RunOptions, CheckOptions, SchemaOptions, NewOptions, PackOptions>;

[[nodiscard]] Request ParseArguments(int argc, const char* const* argv);

}  // namespace tumbler::detail
