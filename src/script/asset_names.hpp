#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <tumbler/reflect/value_type.hpp>

namespace tumbler::detail::script {

class Engine;

/// Translates between asset fields, which hold absolute paths, and scripts, for which paths are relative to
/// the script's file wherever the game is installed.
class AssetNames {
 public:
  /// What the field is to hold. Throws Error where a scene would be refused.
  [[nodiscard]] std::string Find(Engine& engine, const FieldInfo& field, const std::string& written);
  [[nodiscard]] static std::string Show(const Engine& engine, std::string_view held);

 private:
  std::set<std::pair<std::string, std::string>> m_checked;  ///< Kinds and files that were found good.
};

}  // namespace tumbler::detail::script
