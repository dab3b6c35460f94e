#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <tumbler/ui/ui_system.hpp>

namespace tumbler::detail {

/// As the environment spells it, such as "fr_CA.UTF-8". Empty if it names none.
[[nodiscard]] std::string GetUserLanguage();

/// Where one user's settings and saves for a game are kept. Nothing is made until something is written.
class PlayerFolder {
 public:
  /// A game goes by the name of the folder that `file` is in.
  explicit PlayerFolder(const std::filesystem::path& file);

  // These throw Error with the cause, which may be that the system names no folder for the user.

  /// Nothing if none were ever written.
  [[nodiscard]] std::optional<PlayerSettings> ReadSettings() const;
  void WriteSettings(PlayerSettings settings) const;
  [[nodiscard]] std::filesystem::path GetSettingsPath() const;
  /// Each of a game's scenes has its own.
  [[nodiscard]] std::filesystem::path GetSavesFolder() const;

 private:
  [[nodiscard]] std::filesystem::path GetFolder() const;

  std::filesystem::path m_file;
};

}  // namespace tumbler::detail
