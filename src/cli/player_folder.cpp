#include "player_folder.hpp"

#include <cstdlib>

#include <tumbler/input/input_action_system.hpp>
#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/scene_file.hpp>

namespace tumbler::detail {
namespace {

struct UserFolderSource {
  const char* variable;
  const char* below;
};

/// The first that is set counts.
constexpr UserFolderSource kUserFolderSources[] = {
    {"TUMBLER_USER_DIR", ""},
#if defined(_WIN32)
    {"APPDATA", "Tumbler"},
#elif defined(__APPLE__)
    {"HOME", "Library/Application Support/Tumbler"},
#else
    {"XDG_DATA_HOME", "tumbler"},
    {"HOME", ".local/share/tumbler"},
#endif
};

/// The settings file is a scene with one resource, so it is read and checked as any other.
Schema MakeSettingsSchema() {
  Schema schema;
  DescribeInputModule(schema);
  schema.AddStruct<Rebinding>("Rebinding")
      .Field("player", &Rebinding::player)
      .Field("context", &Rebinding::context)
      .Field("action", &Rebinding::action)
      .Field("bindings", &Rebinding::bindings);
  schema.AddResource<PlayerSettings>("PlayerSettings")
      .Field("language", &PlayerSettings::language)
      .Field("values", &PlayerSettings::values)
      .Field("keys", &PlayerSettings::keys);
  return schema;
}

}  // namespace

std::string GetUserLanguage() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* language = std::getenv(variable);
    if (language != nullptr && *language != '\0') return language;
  }
  return "";
}

PlayerFolder::PlayerFolder(const std::filesystem::path& file)
    : m_file(std::filesystem::absolute(file).lexically_normal()) {}

std::filesystem::path PlayerFolder::GetFolder() const {
  for (const auto& [variable, below] : kUserFolderSources) {
    const char* root = std::getenv(variable);
    if (root != nullptr && *root != '\0')
      return std::filesystem::path(root) / below / m_file.parent_path().filename();
  }
  throw Error("there is no folder for settings and saves; set TUMBLER_USER_DIR");
}

std::filesystem::path PlayerFolder::GetSettingsPath() const { return GetFolder() / "settings.json"; }

std::filesystem::path PlayerFolder::GetSavesFolder() const { return GetFolder() / "saves" / m_file.stem(); }

std::optional<PlayerSettings> PlayerFolder::ReadSettings() const {
  std::error_code ignored;
  if (!std::filesystem::exists(GetSettingsPath(), ignored)) return std::nullopt;
  const Schema schema = MakeSettingsSchema();
  World world;
  world.SetResource<PlayerSettings>();
  LoadScene(world, schema, GetSettingsPath());
  return world.GetResource<PlayerSettings>();
}

void PlayerFolder::WriteSettings(PlayerSettings settings) const {
  std::error_code ignored;  // Writing the file says what is wrong.
  std::filesystem::create_directories(GetFolder(), ignored);
  World world;
  world.SetResource(std::move(settings));
  DumpScene(world, MakeSettingsSchema(), GetSettingsPath());
}

}  // namespace tumbler::detail
