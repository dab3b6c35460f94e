#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "json_document.hpp"

namespace tumbler::detail {

/// A file's place, as the user would write it and as it is opened.
struct FilePath {
  std::filesystem::path shown;
  std::filesystem::path absolute;

  explicit FilePath(const std::filesystem::path& path);
  /// A path written in this file.
  [[nodiscard]] FilePath Resolve(std::string_view written) const;
};

struct SceneFile {
  FilePath path;
  JsonDocument document;

  SceneFile(FilePath filePath, std::string bytes, const SceneLimits& limits, std::size_t valuesBefore);
};

/// What an error is about: a file and, within it, perhaps an entity or a prefab.
struct Subject {
  const SceneFile* file = nullptr;
  const JsonNode* entity = nullptr;
  const JsonNode* prefab = nullptr;  ///< The definition that `entity` is, or is inside.

  /// "file:line".
  [[nodiscard]] std::string Locate(std::size_t line) const;
  [[noreturn]] void Fail(std::size_t line, const std::string& problem) const;

  /// Fails unless `node` has the type. `what` names it; by default, its key does.
  void Expect(const JsonNode& node, JsonType type, std::string_view what = {}) const;
};

/// A scene file and all that it includes, parsed, with versions and top-level keys checked.
class SceneSource {
 public:
  SceneSource(const FilePath& path, std::string bytes, const Schema& schema, const SceneLimits& limits);

  /// Each file once, after the files that it includes.
  [[nodiscard]] const std::vector<std::unique_ptr<SceneFile>>& GetFiles() const { return m_files; }

 private:
  void Add(const FilePath& path, std::string bytes);
  void CheckKeys(const Subject& subject, const JsonNode& root) const;
  void Include(const Subject& subject, const JsonNode& entry);

  const Schema& m_schema;
  const SceneLimits& m_limits;
  std::vector<std::unique_ptr<SceneFile>> m_files;
  std::vector<FilePath> m_open;
  std::set<std::filesystem::path> m_seen;
  std::size_t m_bytes = 0;
  std::size_t m_values = 0;
};

}  // namespace tumbler::detail
