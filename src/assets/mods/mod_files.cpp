#include "mod_files.hpp"

#include <algorithm>

#include <tumbler/reflect/file.hpp>

#include "../mounts.hpp"
#include "manifest.hpp"

namespace tumbler::detail {
namespace {

bool HasManifestFile(const std::filesystem::path& folder) {
  std::error_code ignored;
  return std::filesystem::exists(folder / kManifestName, ignored);
}

/// Unpacking an archive that has a top folder often puts that inside another.
std::filesystem::path EnterTopFolder(const std::filesystem::path& source) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(source, ignored)) return source;
  const std::vector<std::filesystem::path> inside = ListModSources(source);
  return inside.size() == 1 && HasManifestFile(inside[0]) ? inside[0] : source;
}

/// A mount would pass over such a link in silence, and leave the mod's author wondering.
void RefuseOutwardLinks(const std::filesystem::path& folder, const std::filesystem::path& resolved) {
  namespace fs = std::filesystem;
  std::error_code error;
  for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied, error);
       !error && at != fs::recursive_directory_iterator(); at.increment(error)) {
    std::error_code ignored;
    if (at->is_symlink(ignored) && at->exists(ignored) && !FindWithin(resolved, fs::canonical(*at, ignored)))
      Fail({PathToUtf8(at->path()), ": this link leaves the mod's folder; put a copy there"});
  }
}

}  // namespace

OpenedMod OpenMod(const std::filesystem::path& source, std::uint64_t sizeLimit) {
  const std::filesystem::path place = EnterTopFolder(source);
  const std::string name = PathToUtf8(place);
  std::error_code error;
  const std::filesystem::path resolved = std::filesystem::canonical(place, error);
  if (error) Fail({name, ": there is no such folder or archive"});
  const std::unique_ptr<IMount> files = OpenMount(resolved);
  if (const std::uint64_t bytes = files->GetExpandedBytes(); bytes > sizeLimit) {
    Fail({name, ": it expands to ", std::to_string(bytes), " bytes, past the limit of ",
          std::to_string(sizeLimit)});
  }
  if (HasManifestFile(place)) RefuseOutwardLinks(place, resolved);
  if (!files->Has(kManifestName)) Fail({name, ": it is not a mod: it has no ", kManifestName});

  const SettingsFile manifest(files->Read(kManifestName, SettingsFile::kMaxBytes),
                              PathToUtf8(place / kManifestName));
  std::vector<std::string> paths;
  files->AppendPaths("", paths);
  OpenedMod opened{ReadManifest(manifest), {paths.begin(), paths.end()}};
  opened.mod.source = place;
  for (const auto& [scene, added] : opened.mod.extends) {
    for (const std::string& path : added) {
      if (!opened.files.contains(path))
        manifest.FailAt(*manifest.GetRoot().Find("extends"), "the mod has no file \"" + path + "\"");
    }
  }
  return opened;
}

std::vector<std::filesystem::path> ListModSources(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  if (HasManifestFile(folder)) return {folder};
  std::vector<fs::path> sources;
  std::error_code error;
  for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator();
       at.increment(error)) {
    const std::string name = PathToUtf8(at->path().filename());
    std::error_code ignored;
    const bool mayBeMod = at->is_directory(ignored) || name.ends_with(".zip") || name.ends_with(".ZIP");
    if (mayBeMod && !name.starts_with('.') && name != kMacFolder) sources.push_back(at->path());
  }
  if (error) Fail({PathToUtf8(folder), ": cannot look for mods here: ", error.message()});
  std::ranges::sort(sources);
  return sources;
}

}  // namespace tumbler::detail
