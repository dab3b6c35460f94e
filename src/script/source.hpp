#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tumbler/assets/asset_library.hpp>

namespace tumbler::detail::script {

class Engine;

/// Reads through the asset library, so that a mod can replace a script, or from disk if there is none.
class SourceReader {
 public:
  explicit SourceReader(const World& world) {
    if (const auto* library = world.TryGetResource<AssetLibrary>()) m_library = *library;
  }

  /// Throws Error with "path: cause".
  [[nodiscard]] std::string Read(const std::string& path) const;

 private:
  std::optional<AssetLibrary> m_library;
};

struct SourceFile {
  std::string path;
  std::optional<std::string> bytes{};  ///< None if it could not be read.
  std::string code{};                  ///< For the compiler, with the same lines.
};

/// Reads a script and what it includes, each file once, and refuses what the sandbox cannot allow. Throws
/// Error with "file:line: cause", and then `files` holds those that were tried.
void ReadSources(const Engine& engine, const SourceReader& reader, const std::string& path,
                 std::vector<SourceFile>& files);

[[nodiscard]] bool HaveChanged(const SourceReader& reader, const std::vector<SourceFile>& files);

/// Scripts are compiled inside it, so that no type or function that is registered later can clash with
/// theirs.
inline constexpr std::string_view kOwnSpace = "script_";

/// For messages, in which names should be as the script wrote them.
[[nodiscard]] std::string WithoutOwnSpace(std::string text);

}  // namespace tumbler::detail::script
