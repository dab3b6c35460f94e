#include "manifest.hpp"

#include <algorithm>
#include <charconv>

#include <tumbler/reflect/file.hpp>

#include "../mounts.hpp"

namespace tumbler::detail {
namespace {

constexpr std::size_t kLongestModId = 100;

std::string ReadModId(const SettingsFile& file, const JsonNode& node, std::string id) {
  if (!IsModId(id))
    file.FailAt(node, "\"" + id + R"(" is not a mod's id: use letters, digits, "-", "_" and ".")");
  return id;
}

std::string ReadVersion(const SettingsFile& file, const JsonNode& node, std::string_view mayLead) {
  std::string_view text = node.GetText();
  if (text.starts_with(mayLead)) text.remove_prefix(mayLead.size());
  text.remove_prefix(std::min(text.find_first_not_of(" v"), text.size()));
  std::string plain(text);
  std::erase(plain, '+');
  if (!IsModId(plain) || text[0] < '0' || text[0] > '9') file.FailWanting(node, R"(a version like "1.2.0")");
  return std::string(text);
}

std::vector<Mod::Dependency> ReadDependencies(const SettingsFile& file, const JsonNode& node) {
  if (node.type != JsonType::Array && node.type != JsonType::Object)
    file.FailWanting(node, "an array of ids, or an object of ids and their least versions");
  std::vector<Mod::Dependency> dependencies;
  for (const JsonNode& entry : node) {
    if (node.type == JsonType::Array) {
      dependencies.push_back({ReadModId(file, entry, file.ReadText(entry))});
    } else {
      dependencies.push_back({ReadModId(file, entry, std::string(entry.GetKey())),
                              entry.GetText() == "*" ? "" : ReadVersion(file, entry, ">=")});
    }
  }
  return dependencies;
}

std::string ReadTreePath(const SettingsFile& file, const JsonNode& node, const std::string& written) {
  std::optional<std::string> path = NormalisePath(written);
  if (!path || written.starts_with('/') || written.find(':') != std::string::npos)
    file.FailAt(node, "\"" + written + "\" leaves the mod; give a path within it");
  return std::move(*path);
}

void ReadExtensions(const SettingsFile& file, const JsonNode& node, Mod& mod) {
  if (node.type != JsonType::Object)
    file.FailWanting(node, R"(an object like {"level.json": ["mine.json"]})");
  for (const JsonNode& entry : node) {
    std::vector<std::string>& added = mod.extends[ReadTreePath(file, entry, std::string(entry.GetKey()))];
    const auto add = [&](const JsonNode& path) {
      added.push_back(ReadTreePath(file, path, file.ReadText(path)));
    };
    if (entry.type != JsonType::Array) {
      add(entry);
      continue;
    }
    for (const JsonNode& path : entry) add(path);
  }
}

/// Gives zero once the numbers have run out.
std::uint64_t TakeVersionNumber(std::string_view& version) {
  std::uint64_t number = 0;
  const char* end = std::from_chars(version.data(), version.data() + version.size(), number).ptr;
  version.remove_prefix(static_cast<std::size_t>(end - version.data()));
  version.remove_prefix(version.starts_with('.') ? 1 : version.size());
  return number;
}

}  // namespace

Mod ReadManifest(const SettingsFile& file) {
  const JsonNode& root = file.GetRoot();
  file.CheckKeys(root, {"id", "version", "name", "description", "author", "dependencies", "extends",
                        "enabled", "loadOrder"});
  const JsonNode* id = root.Find("id");
  const JsonNode* version = root.Find("version");
  if (id == nullptr || version == nullptr) file.FailAt(root, R"(a mod needs an "id" and a "version")");

  Mod mod{.id = ReadModId(file, *id, file.ReadText(*id)), .version = ReadVersion(file, *version, "")};
  mod.name = mod.id;
  if (const JsonNode* node = root.Find("name")) mod.name = file.ReadText(*node);
  if (const JsonNode* node = root.Find("description")) mod.description = file.ReadText(*node);
  if (const JsonNode* node = root.Find("author")) mod.author = file.ReadText(*node);
  if (const JsonNode* node = root.Find("dependencies")) mod.dependencies = ReadDependencies(file, *node);
  if (const JsonNode* node = root.Find("extends")) ReadExtensions(file, *node, mod);
  if (const JsonNode* node = root.Find("enabled")) mod.enabled = file.ReadBool(*node);
  if (const JsonNode* node = root.Find("loadOrder")) mod.loadOrder = file.ReadInt(*node);
  return mod;
}

std::string LocateManifest(const Mod& mod) { return PathToUtf8(mod.source / kManifestName); }

bool IsModId(std::string_view text) {
  const auto isAllowed = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
           c == '_' || c == '.';
  };
  return !text.empty() && text.size() <= kLongestModId && std::ranges::all_of(text, isAllowed);
}

bool IsOlderVersion(std::string_view version, std::string_view than) {
  while (!version.empty() || !than.empty()) {
    const std::uint64_t own = TakeVersionNumber(version);
    const std::uint64_t other = TakeVersionNumber(than);
    if (own != other) return own < other;
  }
  return false;
}

}  // namespace tumbler::detail
