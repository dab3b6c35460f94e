#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/ecs/type_info.hpp>

namespace tumbler {

/// What the fields marked with one kind of asset may hold, besides the path of a file.
struct AssetKind {
  /// Values that are not paths, such as "cube".
  std::vector<std::string> builtInNames{};
  /// Optional: further such names, which the program adds as it runs.
  std::function<bool(std::string_view name)> isAdded{};
  /// Optional: whether a file that is not on disk can be read all the same, from a mounted archive. It is
  /// asked about the absolute path, and then about the path as it was written.
  std::function<bool(const std::string& file)> isMounted{};
  /// Optional: throws Error if the file at an absolute path cannot be used. With it, a path may end in the
  /// number of a part, as SplitAssetName reads it.
  std::function<void(const std::string& asset)> check{};
  /// The simulation needs none of these files, and something is shown in place of one that is missing or
  /// broken. So LoadScene lets such a file pass, if its name has an extension; CheckScene does not.
  bool hasPlaceholder = false;

  /// For assets that scenes define by name: the top-level key that does so, and the resource whose first
  /// field keeps that map. A value is then such a name unless it has a part number.
  std::string sceneKey{};
  const TypeInfo* resource = nullptr;

  [[nodiscard]] bool IsBuiltIn(std::string_view name) const;
  /// Whether the value is to be looked for among the scene's definitions.
  [[nodiscard]] bool IsDefinedName(std::string_view name) const;
};

}  // namespace tumbler
