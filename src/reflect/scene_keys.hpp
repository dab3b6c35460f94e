#pragma once

#include <tumbler/reflect/schema.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "reflect/shared/text.hpp"

namespace tumbler::detail {

// The keys that the scene format has before any module adds its own.
inline constexpr std::array<std::string_view, 6> kSceneKeys = {"version",   "$schema", "include",
                                                               "resources", "prefabs", "entities"};
inline constexpr std::array<std::string_view, 7> kEntityKeys = {"name",       "id",       "prefab", "parent",
                                                                "components", "children", "members"};

inline constexpr std::string_view kPrefabsKey = "prefabs";

inline constexpr std::string_view kFileAsset = "file";
/// The asset kind whose files CheckScene follows.
inline constexpr std::string_view kSceneAsset = "scene";

template <class Key>
bool IsKnownKey(std::string_view name, std::span<const std::string_view> builtIn,
                std::span<const Key> added) {
  return std::ranges::find(builtIn, name) != builtIn.end() ||
         std::ranges::find(added, name, &Key::name) != added.end();
}

template <class Key>
std::string HintKey(std::string_view name, std::span<const std::string_view> builtIn,
                    std::span<const Key> added) {
  Suggestion suggestion(name);
  for (const std::string_view known : builtIn) suggestion.Consider(known);
  for (const Key& known : added) suggestion.Consider(known.name);
  return suggestion.GetHint();
}

}  // namespace tumbler::detail
