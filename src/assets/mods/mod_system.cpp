#include <tumbler/assets/mod_system.hpp>

#include <algorithm>

#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/scene_file.hpp>

#include "../mounts.hpp"
#include "choices.hpp"
#include "load_order.hpp"
#include "manifest.hpp"
#include "mod_files.hpp"
#include "reflect/shared/streams.hpp"
#include "reflect/shared/suggest.hpp"

namespace tumbler {
namespace {

/// Added to a scene's name, it names a scene that includes that one and then what mods add to it.
constexpr const char* kWithMods = " with mods";

void AppendJsonString(std::string& json, std::string_view text) {
  json += '"';
  for (const char c : text) json.append(c == '"' || c == '\\' ? "\\" : "").append(1, c);
  json += '"';
}

bool IsSamePlace(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

/// Whether `path` stands in the message as a file's name or the end of one.
bool MentionsFile(std::string_view message, std::string_view path) {
  for (std::size_t at = 0; (at = message.find(path, at)) != std::string_view::npos; ++at) {
    const bool startsName =
        at == 0 || std::string_view("/ \"\n").find(message[at - 1]) != std::string_view::npos;
    if (startsName && message.substr(at + path.size()).starts_with(':')) return true;
  }
  return false;
}

}  // namespace

struct ModSystem::State {
  State(const Schema& givenSchema, AssetLibrary givenLibrary)
      : schema(givenSchema), library(std::move(givenLibrary)) {}

  /// Adds all or none. One that is there already stays as it is.
  std::vector<std::string> Add(const std::vector<std::filesystem::path>& sources) {
    std::vector<Mod> all = mods;
    std::vector<std::string> ids;
    for (const std::filesystem::path& source : sources) {
      Mod mod = detail::OpenMod(source, sizeLimit).mod;
      ids.push_back(mod.id);
      const auto twin = std::ranges::find(all, mod.id, &Mod::id);
      if (twin == all.end()) {
        all.push_back(std::move(mod));
      } else if (!IsSamePlace(twin->source, mod.source)) {
        detail::Fail({detail::LocateManifest(mod), ": the id \"", mod.id, "\" is also that of ",
                      PathToUtf8(twin->source), "; remove one of them"});
      }
    }
    mods = std::move(all);
    return ids;
  }

  Mod& Get(std::string_view id) {
    if (const auto found = std::ranges::find(mods, id, &Mod::id); found != mods.end()) return *found;
    std::vector<std::string_view> known(mods.size());
    std::ranges::transform(mods, known.begin(), &Mod::id);
    detail::Fail({"there is no mod \"", id, "\"", detail::SuggestName(id, known)});
  }

  /// Only bytes that the disk would not give, since it is by them that the loader knows a mod's scene.
  [[nodiscard]] std::optional<std::string> ReadScene(const std::string& path) const {
    if (const auto found = extended.find(path); found != extended.end()) return found->second;
    if (!library.IsMounted(path)) return std::nullopt;
    std::string bytes = library.ReadBytes(path);
    const std::filesystem::path file = PathFromUtf8(path);
    std::error_code ignored;
    if (std::filesystem::file_size(file, ignored) == bytes.size() && ReadFile(file, bytes.size()) == bytes)
      return std::nullopt;
    return bytes;
  }

  [[nodiscard]] std::optional<std::string> FindInGame(const std::filesystem::path& file) const {
    std::error_code ignored;
    return detail::FindWithin(
        gameFolder, std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored));
  }

  const Schema& schema;
  AssetLibrary library;
  std::uint64_t sizeLimit = kDefaultSizeLimit;
  std::vector<Mod> mods;

  std::filesystem::path gameFolder;
  std::vector<Mod> loaded;
  std::map<std::string, std::size_t> suppliers;  ///< For each file of a loaded mod, the last mod to have it.
  std::map<std::string, std::string> extended;   ///< The scenes that Extend has made up, by absolute path.
};

ModSystem::ModSystem(Schema& schema, AssetLibrary library)
    : m_state(std::make_shared<State>(schema, std::move(library))) {
  const AssetKind mounted{
      .isMounted = [files = m_state->library](const std::string& file) { return files.IsMounted(file); }};
  schema.AddAssetKind("file", mounted);
  schema.AddAssetKind("scene", mounted);
  schema.SetSceneFileSource([state = m_state](const std::string& path) { return state->ReadScene(path); });
}

ModSystem::~ModSystem() = default;

void ModSystem::SetSizeLimit(std::uint64_t bytes) { m_state->sizeLimit = bytes; }

std::string ModSystem::Add(const std::filesystem::path& source) { return m_state->Add({source}).front(); }

void ModSystem::Discover(const std::filesystem::path& folder) {
  detail::ModChoices choices = detail::ReadModChoices(folder);
  for (const std::string& id : m_state->Add(detail::ListModSources(folder))) {
    Mod& mod = m_state->Get(id);
    mod.enabled = choices[id].enabled.value_or(mod.enabled);
    mod.loadOrder = choices[id].loadOrder.value_or(mod.loadOrder);
  }
}

const std::vector<Mod>& ModSystem::GetMods() const { return m_state->mods; }

void ModSystem::SetEnabled(std::string_view id, bool isEnabled) { m_state->Get(id).enabled = isEnabled; }

void ModSystem::SetLoadOrder(std::string_view id, int loadOrder) { m_state->Get(id).loadOrder = loadOrder; }

void ModSystem::SaveChoices(const std::filesystem::path& folder) const {
  detail::ModChoices choices = detail::ReadModChoices(folder);
  for (const std::filesystem::path& source : detail::ListModSources(folder)) {
    for (const Mod& mod : m_state->mods) {
      if (IsSamePlace(source, mod.source) || IsSamePlace(source, mod.source.parent_path()))
        choices[mod.id] = {mod.enabled, mod.loadOrder};
    }
  }
  detail::WriteModChoices(folder, choices);
}

void ModSystem::Load(const std::filesystem::path& gameFolder) {
  State& state = *m_state;
  std::error_code error;
  std::filesystem::path root = std::filesystem::canonical(gameFolder.empty() ? "." : gameFolder, error);
  if (error || !std::filesystem::is_directory(root, error))
    detail::Fail({PathToUtf8(gameFolder), ": there is no such folder for mods to go over"});

  std::vector<Mod> ordered = detail::OrderMods(state.mods);
  std::map<std::string, std::size_t> suppliers;
  std::map<std::string, const Mod*> adders;
  for (std::size_t index = 0; index < ordered.size(); ++index) {
    const Mod& mod = ordered[index];
    for (const std::string& path : detail::OpenMod(mod.source, state.sizeLimit).files)
      suppliers[path] = index;
    for (const auto& [scene, added] : mod.extends) {
      if (!suppliers.contains(scene) && !std::filesystem::exists(root / PathFromUtf8(scene), error) &&
          !state.library.GetFileSystem().Exists(scene)) {
        detail::Fail({detail::LocateManifest(mod), ": it extends \"", scene, "\", but the game in ",
                      PathToUtf8(root), " has no such scene"});
      }
      for (const std::string& path : added) {
        if (const Mod* first = adders.emplace(path, &mod).first->second; first != &mod) {
          detail::Fail({detail::LocateManifest(mod), ": its scene \"", path,
                        "\" would replace that of the mod \"", first->id, "\"; give it another name"});
        }
      }
    }
  }

  VirtualFileSystem& files = state.library.GetFileSystem();
  for (const Mod& mod : state.loaded) files.Unmount(mod.source);
  if (!state.gameFolder.empty()) files.Unmount(state.gameFolder);
  files.Mount(root, MountPriority::Game);
  for (const Mod& mod : ordered) files.Mount(mod.source, MountPriority::Mod);
  state.gameFolder = std::move(root);
  state.loaded = std::move(ordered);
  state.suppliers = std::move(suppliers);
  state.extended.clear();
}

const std::vector<Mod>& ModSystem::GetLoaded() const { return m_state->loaded; }

std::filesystem::path ModSystem::Extend(const std::filesystem::path& scene) {
  State& state = *m_state;
  const bool mayExtend =
      std::ranges::any_of(state.loaded, [](const Mod& mod) { return !mod.extends.empty(); });
  if (!mayExtend || detail::IsStream(scene)) return scene;

  const std::vector<std::filesystem::path> own = ListSceneFiles(state.schema, scene);
  const std::filesystem::path folder =
      std::filesystem::canonical(std::filesystem::absolute(scene).parent_path());
  std::set<std::string> parts;
  const auto addParts = [&](const std::vector<std::filesystem::path>& files) {
    for (const std::filesystem::path& file : files) parts.insert(state.FindInGame(file).value_or(""));
  };
  addParts(own);
  std::string includes;
  for (const Mod& mod : state.loaded) {
    for (const auto& [target, added] : mod.extends) {
      if (!parts.contains(target)) continue;
      for (const std::string& path : added) {
        const std::filesystem::path file = (state.gameFolder / PathFromUtf8(path)).lexically_relative(folder);
        AppendJsonString(includes.append(", "), PathToUtf8(file));
        addParts(ListSceneFiles(state.schema, (scene.parent_path() / file).lexically_normal()));
      }
    }
  }
  if (includes.empty()) return scene;

  std::string json = R"({"include": [)";
  AppendJsonString(json, PathToUtf8(scene.filename()));
  const std::filesystem::path name = scene.filename().concat(kWithMods);
  state.extended[PathToUtf8(folder / name)] = json.append(includes).append("]}");
  return scene.parent_path() / name;
}

std::filesystem::path ModSystem::Locate(const std::filesystem::path& file) const {
  const auto supplier = m_state->suppliers.find(m_state->FindInGame(file).value_or(""));
  if (supplier == m_state->suppliers.end()) return file;
  return m_state->loaded[supplier->second].source / PathFromUtf8(supplier->first);
}

std::string ModSystem::Explain(std::string message) const {
  std::string lines;
  for (const auto& [path, index] : m_state->suppliers) {
    if (!MentionsFile(message, path)) continue;
    const Mod& mod = m_state->loaded[index];
    lines.append("\n").append(path).append(" comes from the mod \"").append(mod.id).append("\": ");
    lines.append(PathToUtf8(mod.source / PathFromUtf8(path)));
  }
  return std::move(message.append(lines));
}

}  // namespace tumbler
