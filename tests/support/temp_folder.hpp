#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>

namespace tumbler::test {

/// A new, empty folder that is removed with its contents at the end of the scope.
class TempFolder {
 public:
  TempFolder() {
    const std::filesystem::path parent = std::filesystem::canonical(std::filesystem::temp_directory_path());
    std::random_device random;
    do {
      m_path = parent / ("tumbler-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(m_path));
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
  }

  [[nodiscard]] const std::filesystem::path& GetPath() const { return m_path; }
  [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
    return m_path / name;
  }

  /// Writes a file, making any folders that `name` needs, and returns its path.
  std::filesystem::path Write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path path = m_path / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
  }

  [[nodiscard]] std::string Read(const std::filesystem::path& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(m_path / name, std::ios::binary).rdbuf();
    return bytes.str();
  }

 private:
  std::filesystem::path m_path;
};

}  // namespace tumbler::test
