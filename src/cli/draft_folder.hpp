#pragma once

#include <filesystem>
#include <string_view>

namespace tumbler::detail {

/// A hidden folder that is filled beside its target, and takes the target's place only when it is whole.
/// Unfinished, it is removed. Each call throws Error with "path: cause".
class DraftFolder {
 public:
  enum class Mode {
    Fill,     ///< The target is absent or empty. It may be a shell's working folder, so it is kept.
    Replace,  ///< Whatever is there goes.
  };

  explicit DraftFolder(const std::filesystem::path& target);
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;
  ~DraftFolder();

  /// Both are absolute, with links resolved.
  [[nodiscard]] const std::filesystem::path& GetTarget() const { return m_target; }
  [[nodiscard]] const std::filesystem::path& GetPath() const { return m_path; }

  void Write(const std::filesystem::path& name, std::string_view bytes) const;
  void Copy(const std::filesystem::path& file, const std::filesystem::path& name) const;
  void Finish(Mode mode);

 private:
  [[nodiscard]] std::filesystem::path Prepare(const std::filesystem::path& name) const;

  std::filesystem::path m_target;
  std::filesystem::path m_path;
};

}  // namespace tumbler::detail
