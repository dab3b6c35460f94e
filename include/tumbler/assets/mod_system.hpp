#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/assets/asset_library.hpp>

namespace tumbler {

class Schema;

/// What a mod's "mod.json" says, and what the player has chosen for it.
struct Mod {
  struct Dependency {
    std::string id{};
    std::string minVersion{};  ///< Empty for any.
  };

  std::string id{};
  std::string version{};
  std::string name{};  ///< For a menu, as are the next two. The id, unless the manifest gives one.
  std::string description{};
  std::string author{};
  std::vector<Dependency> dependencies{};
  /// For a scene of the game, those of the mod that load with it.
  std::map<std::string, std::vector<std::string>> extends{};
  bool enabled = true;
  int loadOrder = 0;  ///< A higher one loads later, and so wins, where dependencies leave it open.
  std::filesystem::path source{};  ///< Its folder or archive.
};

/// Finds mods and lays their files over the game's. A call that throws Error, which names the file and the
/// cause, changes nothing.
class ModSystem {
 public:
  static constexpr std::uint64_t kDefaultSizeLimit = std::uint64_t{1} << 30;

  /// Has the Schema, which must outlive this, read scenes through the library's mounts.
  ModSystem(Schema& schema, AssetLibrary library);
  ModSystem(const ModSystem&) = delete;
  ModSystem& operator=(const ModSystem&) = delete;
  ~ModSystem();

  /// The most bytes that one archive may expand to.
  void SetSizeLimit(std::uint64_t bytes);

  /// Adds one mod, a folder or a zip archive, and returns its id.
  std::string Add(const std::filesystem::path& source);
  /// Adds each mod in a folder, by name, with the choices that SaveChoices left there.
  void Discover(const std::filesystem::path& folder);
  /// In the order in which they were added.
  [[nodiscard]] const std::vector<Mod>& GetMods() const;

  // These take effect at the next Load.

  void SetEnabled(std::string_view id, bool isEnabled);
  void SetLoadOrder(std::string_view id, int loadOrder);
  /// Writes the choices for the mods in that folder to its "mods.json". Those for absent mods are kept.
  void SaveChoices(const std::filesystem::path& folder) const;

  /// Mounts the game's folder and over it the enabled mods, each after those it depends on, in place of what
  /// an earlier call mounted. Files that have been read already are not read again.
  void Load(const std::filesystem::path& gameFolder);
  /// In the order in which they were loaded.
  [[nodiscard]] const std::vector<Mod>& GetLoaded() const;

  /// What to give LoadScene or CheckScene to get `scene` with all that the loaded mods add to it and to its
  /// includes. It is `scene` if they add nothing.
  [[nodiscard]] std::filesystem::path Extend(const std::filesystem::path& scene);
  /// Where one of the game's files really lies: "mods/night.zip/art/sky.png" if that mod supplies it.
  [[nodiscard]] std::filesystem::path Locate(const std::filesystem::path& file) const;
  /// An error's message, and a line for each file in it that a mod supplies.
  [[nodiscard]] std::string Explain(std::string message) const;

  // The two halves of a SaveRequirement.

  /// Such as "lanterns 1.0, night 2.1".
  [[nodiscard]] std::string DescribeLoaded() const;
  /// Throws Error unless each mod in such a text is loaded. Any other difference is a notice.
  void RequireLoaded(std::string_view needed, std::vector<std::string>& notices) const;

 private:
  struct State;

  std::shared_ptr<State> m_state;  ///< Shared with the Schema's source of files.
};

}  // namespace tumbler
