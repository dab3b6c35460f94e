#include "scene_source.hpp"

#include <tumbler/reflect/file.hpp>

#include <algorithm>

#include "reflect/shared/location.hpp"
#include "reflect/shared/mounted_files.hpp"
#include "reflect/shared/streams.hpp"
#include "reflect/shared/text.hpp"
#include "scene_keys.hpp"

namespace tumbler::detail {
namespace {

namespace fs = std::filesystem;

/// Resolves the folders, so that one file has one name and ".." means what it does to the system.
fs::path Locate(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path folder = fs::weakly_canonical(absolute.parent_path(), error);
  return error ? absolute.lexically_normal() : (folder / absolute.filename()).lexically_normal();
}

std::string_view Article(JsonType type) {
  if (type == JsonType::Object) return "an object";
  return type == JsonType::Array ? "an array" : "a string";
}

void CheckVersion(const Subject& subject, const JsonNode& version) {
  const std::string_view text = version.GetText();
  double number = 0;
  if (version.type == JsonType::Number) std::from_chars(text.data(), text.data() + text.size(), number);
  if (number == kSceneVersion) return;
  const std::string supported = std::to_string(kSceneVersion);
  if (number > kSceneVersion) {
    subject.Fail(version.line, "scene version " + Shorten(text) +
                                   " is newer than this program, which reads " + "version " + supported +
                                   "; update the program");
  }
  subject.Fail(version.line, "\"version\" must be " + supported + ", not " + version.Describe());
}

}  // namespace

FilePath::FilePath(const fs::path& path) : shown(path), absolute(Locate(path)) {}

FilePath FilePath::Resolve(std::string_view written) const {
  std::string portable(written);
  std::ranges::replace(portable, '\\', '/');
  const fs::path relative = PathFromUtf8(portable);
  FilePath result(absolute.parent_path() / relative);
  result.shown = (shown.parent_path() / relative).lexically_normal();
  return result;
}

SceneFile::SceneFile(FilePath filePath, std::string bytes, const SceneLimits& limits,
                     std::size_t valuesBefore)
    : path(std::move(filePath)), document(std::move(bytes), PathToUtf8(path.shown), limits, valuesBefore) {}

std::string Subject::Locate(std::size_t line) const {
  return PathToUtf8(file->path.shown) + ":" + std::to_string(line);
}

void Subject::Fail(std::size_t line, const std::string& problem) const {
  std::string context;
  if (prefab != nullptr) context = "prefab " + Quote(prefab->GetKey()) + ": ";
  if (entity != nullptr && entity != prefab && entity->type == JsonType::Object) {
    const JsonNode* label = entity->Find("name");
    if (label == nullptr) label = entity->Find("id");
    if (label != nullptr && label->type == JsonType::String)
      context += "entity " + Quote(label->GetText()) + ": ";
  }
  FailAt(PathToUtf8(file->path.shown), line, context + problem);
}

FilePath Subject::FindNamedFile(const Schema& schema, const JsonNode& node, std::string_view written) const {
  FilePath named = file->path.Resolve(written);
  if (LeavesMounts(schema, PathToUtf8(file->path.absolute), PathToUtf8(named.absolute)))
    Fail(node.line,
         Quote(written) + " leaves the mounted files; a mod may name only the game's files and its own");
  return named;
}

void Subject::Expect(const JsonNode& node, JsonType type, std::string_view what) const {
  if (node.type == type) return;
  Fail(node.line, (what.empty() ? Quote(node.GetKey()) : std::string(what)) + " must be " +
                      std::string(Article(type)) + ", not " + node.Describe());
}

std::string ReadSceneFile(const Schema& schema, const fs::path& onDisk, const SceneLimits& limits) {
  if (const SceneFileSource& source = schema.GetSceneFileSource()) {
    if (std::optional<std::string> bytes = source(PathToUtf8(Locate(onDisk)))) return std::move(*bytes);
  }
  return ReadFile(onDisk, limits.fileBytes);
}

SceneSource::SceneSource(const FilePath& path, std::string bytes, const Schema& schema,
                         const SceneLimits& limits, std::span<const World* const> worlds)
    : m_schema(schema), m_limits(limits) {
  Add(path, std::move(bytes));
  for (const Foreign& foreign : m_foreign) Convert(foreign, worlds);
}

void SceneSource::Convert(const Foreign& foreign, std::span<const World* const> worlds) {
  const auto hasPrefab = [&](std::string_view name) {
    const auto isInFile = [name](const std::unique_ptr<SceneFile>& file) {
      const JsonNode* prefabs = file != nullptr ? file->document.GetRoot().Find(kPrefabsKey) : nullptr;
      return prefabs != nullptr && prefabs->type == JsonType::Object && prefabs->Find(name) != nullptr;
    };
    const auto isInWorld = [name](const World* world) { return world->FindPrefab(name) != nullptr; };
    return std::ranges::any_of(m_files, isInFile) || std::ranges::any_of(worlds, isInWorld);
  };
  ImportedScene imported =
      foreign.format->convert({PathToUtf8(foreign.path.absolute), foreign.bytes, m_schema, hasPrefab});
  auto file = std::make_unique<SceneFile>(foreign.path, std::move(imported.text), m_limits, m_values);
  file->document.Renumber(imported.lines);
  const JsonNode& root = file->document.GetRoot();
  m_values += root.span;
  Subject{file.get()}.Expect(root, JsonType::Object, "a scene");
  CheckKeys({file.get()}, root);
  m_otherFiles.insert(m_otherFiles.end(), imported.otherFiles.begin(), imported.otherFiles.end());
  m_files[foreign.place] = std::move(file);
}

void SceneSource::Add(const FilePath& path, std::string bytes) {
  m_bytes += bytes.size();
  if (m_bytes > m_limits.fileBytes) {
    FailAt(PathToUtf8(path.shown), 1,
           "the scene is past the size limit of " + std::to_string(m_limits.fileBytes) + " bytes");
  }
  m_seen.insert(path.absolute);
  for (const SceneFormat& format : m_schema.GetSceneFormats()) {
    if (!format.matches(PathToUtf8(path.absolute), bytes)) continue;
    m_foreign.push_back({&format, path, std::move(bytes), m_files.size()});
    m_files.emplace_back();
    return;
  }
  auto file = std::make_unique<SceneFile>(path, std::move(bytes), m_limits, m_values);
  const JsonNode& root = file->document.GetRoot();
  const Subject subject{file.get()};
  m_values += root.span;
  subject.Expect(root, JsonType::Object, "a scene");
  // A newer format may have keys that this one lacks, so the version comes first.
  if (const JsonNode* version = root.Find("version")) CheckVersion(subject, *version);
  CheckKeys(subject, root);

  m_open.push_back(path);
  if (const JsonNode* include = root.Find("include")) {
    if (include->type == JsonType::String) {
      Include(subject, *include);
    } else {
      subject.Expect(*include, JsonType::Array);
      for (const JsonNode& entry : *include) Include(subject, entry);
    }
  }
  m_open.pop_back();
  m_files.push_back(std::move(file));
}

void SceneSource::CheckKeys(const Subject& subject, const JsonNode& root) const {
  for (const JsonNode& member : root) {
    if (IsKnownKey(member.GetKey(), kSceneKeys, m_schema.GetSceneKeys())) continue;
    subject.Fail(member.keyLine, "a scene has no key " + Quote(member.GetKey()) +
                                     HintKey(member.GetKey(), kSceneKeys, m_schema.GetSceneKeys()));
  }
}

void SceneSource::Include(const Subject& subject, const JsonNode& entry) {
  subject.Expect(entry, JsonType::String, "an include");
  const FilePath path = subject.FindNamedFile(m_schema, entry, entry.GetText());
  if (auto open = std::ranges::find(m_open, path.absolute, &FilePath::absolute); open != m_open.end()) {
    std::string cycle;
    for (; open != m_open.end(); ++open) cycle += PathToUtf8(open->shown) + " -> ";
    subject.Fail(entry.line, "include cycle: " + cycle + PathToUtf8(path.shown));
  }
  if (m_seen.contains(path.absolute)) return;
  if (m_open.size() > m_limits.includeDepth) {
    subject.Fail(entry.line,
                 "includes are nested past the limit of " + std::to_string(m_limits.includeDepth));
  }
  const std::string action = "cannot include " + Quote(entry.GetText()) + ": ";
  if (IsStream(path.absolute)) subject.Fail(entry.line, action + "it is a device or a pipe");
  std::string bytes;
  try {
    bytes = ReadSceneFile(m_schema, path.absolute, m_limits);
  } catch (const Error& error) {
    subject.Fail(entry.line, action + error.what());
  }
  Add(path, std::move(bytes));
}

}  // namespace tumbler::detail
