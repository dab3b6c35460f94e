#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "reflect/shared/json_document.hpp"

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

  /// The file that `node` names by `written`. Fails if that takes a mod out of the mounted files.
  [[nodiscard]] FilePath FindNamedFile(const Schema& schema, const JsonNode& node,
                                       std::string_view written) const;

  /// Fails unless `node` has the type. `what` names it; by default, its key does.
  void Expect(const JsonNode& node, JsonType type, std::string_view what = {}) const;
};

/// The bytes of a scene or an include, from the Schema's source of files or else from `onDisk`.
[[nodiscard]] std::string ReadSceneFile(const Schema& schema, const std::filesystem::path& onDisk,
                                        const SceneLimits& limits);

/// A scene file and all that it includes, parsed, with versions and top-level keys checked.
class SceneSource {
 public:
  /// Files of other formats may use the prefabs of `worlds`.
  SceneSource(const FilePath& path, std::string bytes, const Schema& schema, const SceneLimits& limits,
              std::span<const World* const> worlds = {});

  /// Each file once, after the files that it includes.
  [[nodiscard]] const std::vector<std::unique_ptr<SceneFile>>& GetFiles() const { return m_files; }

  /// What files of other formats needed besides themselves.
  [[nodiscard]] const std::vector<std::string>& GetOtherFiles() const { return m_otherFiles; }

 private:
  /// A file of another format. It is converted last, when every prefab is known.
  struct Foreign {
    const SceneFormat* format;
    FilePath path;
    std::string bytes;
    std::size_t place;  ///< In m_files.
  };

  void Add(const FilePath& path, std::string bytes);
  void Convert(const Foreign& foreign, std::span<const World* const> worlds);
  void CheckKeys(const Subject& subject, const JsonNode& root) const;
  void Include(const Subject& subject, const JsonNode& entry);

  const Schema& m_schema;
  const SceneLimits& m_limits;
  std::vector<std::unique_ptr<SceneFile>> m_files;
  std::vector<Foreign> m_foreign;
  std::vector<std::string> m_otherFiles;
  std::vector<FilePath> m_open;
  std::set<std::filesystem::path> m_seen;
  std::size_t m_bytes = 0;
  std::size_t m_values = 0;
};

}  // namespace tumbler::detail
