#include <algorithm>

#include <tumbler/reflect.hpp>

#include "commands.hpp"
#include "draft_folder.hpp"
#include "game_files.hpp"
#include "output.hpp"
#include "process.hpp"

namespace tumbler::detail {
namespace {

using Path = std::filesystem::path;

bool IsWithin(const Path& path, const Path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// What drivers and the desktop use too. A player's drivers need the player's own copies.
bool IsPartOfEverySystem(const Path& library) {
  const std::string name = PathToUtf8(library.filename());
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"ld-", "libc.", "libm.", "libdl.", "librt.", "libpthread.",
                                              "libresolv.", "libnss_", "libstdc++.", "libgcc_s.",
                                              "libasound.", "libX11", "libxcb", "libwayland-", "libvulkan",
                                              "libGL", "libdrm", "libz.", "libzstd."},
      [&name](std::string_view start) { return name.starts_with(start); });
}

/// Returns the scene's place in the copy. The folder keeps its name, by which players' saves go.
Path CopyGame(const Path& scene, const Path& folder, const std::set<Path>& named, const DraftFolder& pack) {
  std::vector<Path> files = ListShippedFiles(folder);
  std::set<Path> others = named;
  for (const Path& file : files) others.erase(canonical(file));
  Path root = folder.parent_path();
  for (const Path& file : others) {
    while (!IsWithin(file, root)) root = root.parent_path();
    files.push_back(file);
  }
  for (const Path& file : files) pack.Copy(file, "data" / file.lexically_relative(root));
  return "data" / scene.lexically_relative(root);
}

void CheckCopy(const Path& scene, const Program& program, const DraftFolder& pack) {
  std::set<Path> named;
  try {
    named = ListNamedFiles(pack.GetPath() / scene, program);
  } catch (const Error& error) {
    Fail({"the packed game would not open; give --game a folder that holds all its files\n", error.what()});
  }
  for (const Path& file : named) {
    if (!IsWithin(file, pack.GetPath()))
      Fail({PathToUtf8(file), ": players would not have this; name it by a path relative to the scene"});
  }
}

/// Returns how many libraries it copied.
std::size_t CopyProgram(const Path& name, const DraftFolder& pack) {
  pack.Copy(GetProgramPath(), "bin" / name);
  std::string notice =
      "The program in bin/ is made with Tumbler, which is under the MIT licence, and uses the libraries in "
      "lib/.\n"
      "Each has a licence of its own, and you may put another build of any in its place.\n\n";
  std::size_t count = 0;
  for (const Path& library : ListLoadedLibraries()) {
    if (IsPartOfEverySystem(library)) continue;
    pack.Copy(library, "lib" / library.filename());
    notice.append(PathToUtf8(library.filename())).append("\n");
    ++count;
  }
  pack.Write(kPackNotice, notice);
  return count;
}

void WriteLauncher(const Path& name, const Path& scene, const DraftFolder& pack) {
  const auto inPack = [](const Path& path) { return "\"$here\"/" + QuoteForShell(PathToUtf8(path)); };
  const std::string program = inPack("bin" / name);
  pack.Write(kLauncher,
             "#!/bin/sh\n"
             "here=$(dirname -- \"$(readlink -f -- \"$0\")\")\n"
             "export LD_LIBRARY_PATH=\"$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"\n"
             "case ${1-} in\n"
             "  join | replay) exec " +
                 program + " \"$@\" --game " + inPack(scene.parent_path()) +
                 " ;;\n"
                 "  serve) shift && exec " +
                 program + " serve " + inPack(scene) +
                 " \"$@\" ;;\n"
                 "  *) exec " +
                 program + " run " + inPack(scene) +
                 " \"$@\" ;;\n"
                 "esac\n");
  using std::filesystem::perms;
  permissions(pack.GetPath() / kLauncher, perms::owner_exec | perms::group_exec | perms::others_exec,
              std::filesystem::perm_options::add);
}

}  // namespace

int Execute(const PackOptions& options, const Program& program) {
  if (GetProgramPath().empty() || ListLoadedLibraries().empty()) Fail({"packing works only on Linux"});
  std::error_code ignored;
  const Path given = is_directory(options.file, ignored) ? options.file / kUsualScene : options.file;
  if (DetectArchive(given) || IsModelPath(PathToUtf8(given)))
    Fail({PathToUtf8(given), ": this is not a scene"});
  const std::set<Path> named = ListNamedFiles(given, program);

  const Path scene = canonical(absolute(given).parent_path()) / given.filename();
  const Path folder = options.gameFolder ? canonical(*options.gameFolder, ignored) : scene.parent_path();
  if (folder.empty() || !IsWithin(scene, folder))
    Fail({PathToUtf8(options.gameFolder.value_or("")), ": the scene is not in this folder"});
  const Path out = options.out.value_or(options.gameFolder.value_or(given.parent_path()) / "packed");
  DraftFolder pack(out);
  const Path& target = pack.GetTarget();
  if (IsWithin(folder, target) ||
      (exists(target, ignored) && !is_empty(target, ignored) && !IsPackedGame(target)))
    Fail({PathToUtf8(out), ": this is already there and is not a packed game; choose another with --out"});

  const Path packedScene = CopyGame(scene, folder, named, pack);
  CheckCopy(packedScene, program, pack);
  const Path name = folder.has_filename() ? folder.filename() : "game";
  const std::size_t libraries = CopyProgram(name, pack);
  WriteLauncher(name, packedScene, pack);
  pack.Finish(DraftFolder::Mode::Replace);
  Print(stdout, "Packed the game and " + Counted(libraries, "library", "libraries") + ". Run " +
                    PathToUtf8((out / kLauncher).lexically_normal()) +
                    " to play it.\nBefore you pass it on, add the licences of " + "those in " + kPackNotice +
                    ".\n");
  return kExitSuccess;
}

}  // namespace tumbler::detail
