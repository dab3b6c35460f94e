#pragma once

#include <tumbler/reflect/schema.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tumbler {

/// The newest scene format that this build reads, and the one it writes.
inline constexpr int kSceneVersion = 1;

/// A scene past any of these is refused before its entities are built.
struct SceneLimits {
  std::size_t fileBytes = std::size_t{1} << 30;  ///< A scene and its includes together. At most 2 GiB.
  std::size_t values = 64'000'000;               ///< JSON values in a scene and its includes.
  std::size_t nesting = 128;                     ///< Arrays and objects inside one another.
  std::size_t includeDepth = 32;
  std::size_t prefabDepth = 64;                      ///< Prefabs that use prefabs.
  std::size_t prefabEntities = 500'000;              ///< In all prefab definitions together, once expanded.
  std::size_t entities = 4'000'000;                  ///< In the scene, once prefabs are expanded.
  std::size_t expandedBytes = std::size_t{1} << 31;  ///< Estimated component data, once expanded.
};

/// Adds a scene's entities, prefabs and resources to a world, and returns the entities in file order, each
/// followed by its children. The scene may use the world's prefabs, and replaces those it defines again.
/// Bad input throws Error with "file:line: what is wrong" and leaves the world unchanged.
std::vector<EntityID> LoadScene(World& world, const Schema& schema, const std::filesystem::path& path,
                                const SceneLimits& limits = {});

/// As LoadScene. Errors name `path`, and includes and assets are relative to its folder; it need not exist.
std::vector<EntityID> LoadSceneText(World& world, const Schema& schema, std::string_view text,
                                    const std::filesystem::path& path = "<text>",
                                    const SceneLimits& limits = {});

struct SceneSummary {
  std::size_t entities = 0;
  std::size_t prefabs = 0;
  std::size_t linkedScenes = 0;  ///< Files reached through fields marked Asset("scene").
};

/// The scene's file and all that it includes, as absolute paths. Throws Error if one is not valid JSON.
[[nodiscard]] std::vector<std::filesystem::path> ListSceneFiles(const Schema& schema,
                                                                const std::filesystem::path& path,
                                                                const SceneLimits& limits = {});

/// Throws what LoadScene into `world` would throw, for the scene and for every scene that it links to. It
/// also refuses the missing and broken assets for which LoadScene would count on a placeholder.
SceneSummary CheckScene(const World& world, const Schema& schema, const std::filesystem::path& path,
                        const SceneLimits& limits = {});

/// The world as a scene, with every field that is not transient. Asset paths are relative to `folder`, or
/// absolute if that is empty. References to dead entities become null, and unregistered resources, being
/// services, are left out. Throws Error rather than write what would not load back: an unregistered component
/// that is not marked transient, or a value that is not finite or breaks its description.
[[nodiscard]] std::string DumpSceneText(const World& world, const Schema& schema,
                                        const std::filesystem::path& folder = {});

/// Writes DumpSceneText through WriteFile.
void DumpScene(const World& world, const Schema& schema, const std::filesystem::path& path);

/// A JSON Schema (draft 7) of the scene format, for completion and checking in editors.
[[nodiscard]] std::string MakeJsonSchema(const Schema& schema);

}  // namespace tumbler
