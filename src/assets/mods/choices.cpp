#include "choices.hpp"

#include <tumbler/reflect/file.hpp>

#include "manifest.hpp"

namespace tumbler::detail {

constexpr const char* kChoicesName = "mods.json";

ModChoices ReadModChoices(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / kChoicesName;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return {};
  const SettingsFile file(ReadFile(path, SettingsFile::kMaxBytes), PathToUtf8(path));
  ModChoices choices;
  for (const JsonNode& entry : file.GetRoot()) {
    const std::string id(entry.GetKey());
    if (!IsModId(id)) file.FailAt(entry, "\"" + id + "\" is not a mod's id");
    file.CheckKeys(entry, {"enabled", "loadOrder"});
    if (const JsonNode* node = entry.Find("enabled")) choices[id].enabled = file.ReadBool(*node);
    if (const JsonNode* node = entry.Find("loadOrder")) choices[id].loadOrder = file.ReadInt(*node);
  }
  return choices;
}

void WriteModChoices(const std::filesystem::path& folder, const ModChoices& choices) {
  std::string text = "{";
  for (const auto& [id, choice] : choices) {
    text.append(text.size() > 1 ? "," : "").append("\n  \"").append(id).append("\": {");
    if (choice.enabled) text.append("\"enabled\": ").append(*choice.enabled ? "true" : "false");
    if (choice.enabled && choice.loadOrder) text.append(", ");
    if (choice.loadOrder) text.append("\"loadOrder\": ").append(std::to_string(*choice.loadOrder));
    text.append("}");
  }
  WriteFile(folder / kChoicesName, text.append("\n}\n"));
}

}  // namespace tumbler::detail
