#include <algorithm>
#include <cctype>

#include <tumbler/reflect.hpp>

#include "commands.hpp"
#include "draft_folder.hpp"
#include "output.hpp"
#include "process.hpp"
#include "starter_files.hpp"

namespace tumbler::detail {
namespace {

namespace fs = std::filesystem;

std::string ChooseLines(std::string_view text, bool hasCpp) {
  std::string chosen;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n') + 1);
    const bool isForCpp = line.starts_with('+');
    if (hasCpp || !isForCpp) chosen += line.substr(isForCpp ? 1 : 0);
    text.remove_prefix(line.size());
  }
  return chosen;
}

std::string FillIn(std::string text, std::string_view blank, std::string_view value) {
  for (std::size_t at = 0; (at = text.find(blank, at)) != std::string::npos; at += value.size())
    text.replace(at, blank.size(), value);
  return text;
}

/// What CMake and every file system take for a program's name.
std::string ToProgramName(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c > 127 || (std::isalnum(c) == 0 && c != '-'); }, '_');
  return std::ranges::any_of(name, [](char c) { return c != '_' && c != '-'; }) ? name : "game";
}

/// The folder of the CMake package that this program was installed or built with, or else nothing.
fs::path FindOwnPackage() {
  const fs::path prefix = GetProgramPath().parent_path().parent_path();
  std::error_code ignored;
  for (const fs::path& folder : {prefix / TUMBLER_PACKAGE_FOLDER, prefix}) {
    if (fs::exists(folder / "tumbler-config.cmake", ignored)) return folder;
  }
  return {};
}

}  // namespace

int Execute(const NewOptions& options, const Program& program) {
  DraftFolder folder(options.folder);
  std::error_code ignored;
  if (fs::exists(folder.GetTarget(), ignored) && !fs::is_empty(folder.GetTarget(), ignored))
    throw Error(PathToUtf8(options.folder) + ": this is already there and is not empty; choose another name");

  Game game;
  program.setup(game);
  const std::string name = ToProgramName(PathToUtf8(folder.GetTarget().filename()));
  folder.Write(kUsualScene, ChooseLines(starter::kScene, options.hasCpp));
  folder.Write("scene.schema.json", MakeJsonSchema(game.GetSchema()));
  folder.Write("scripts/player.as", starter::kScript);
  folder.Write(".vscode/settings.json", starter::kEditorSettings);
  folder.Write(".gitignore", "/build/\n/packed/\n");
  if (options.hasCpp) {
    folder.Write("main.cpp", starter::kSource);
    folder.Write("CMakeLists.txt", FillIn(FillIn(std::string(starter::kProject), "@NAME@", name), "@PACKAGE@",
                                          PathToUtf8(FindOwnPackage())));
  }
  folder.Finish(DraftFolder::Mode::Fill);

  const std::string runner =
      options.hasCpp ? "cmake -B build && cmake --build build\n  build/" + name : options.program;
  Print(stdout, "Made " + PathToUtf8(options.folder) + ". To play it:\n  cd " +
                    QuoteForShell(PathToUtf8(options.folder)) + "\n  " + runner + " run " + kUsualScene +
                    "\n");
  return kExitSuccess;
}

}  // namespace tumbler::detail
