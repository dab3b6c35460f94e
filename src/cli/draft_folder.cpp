#include "draft_folder.hpp"

#include <random>
#include <vector>

#include <tumbler/ecs/error.hpp>
#include <tumbler/reflect/file.hpp>

namespace tumbler::detail {
namespace {

void RequireDone(const std::error_code& error, const std::filesystem::path& path, const char* doing) {
  if (error) Fail({PathToUtf8(path), ": cannot ", doing, ": ", error.message()});
}

std::filesystem::path NameHiddenNeighbour(const std::filesystem::path& path) {
  return path.parent_path() / (".tumbler-" + std::to_string(std::random_device()()) + ".tmp");
}

}  // namespace

namespace fs = std::filesystem;

DraftFolder::DraftFolder(const fs::path& target) {
  std::error_code error;
  m_target = fs::weakly_canonical(fs::absolute(target), error);
  RequireDone(error, target, "be used");
  if (!m_target.has_filename()) m_target = m_target.parent_path();
  if (fs::exists(m_target, error) && !fs::is_directory(m_target, error))
    Fail({PathToUtf8(target), ": this is a file; choose another name"});
  m_path = NameHiddenNeighbour(m_target);
}

DraftFolder::~DraftFolder() {
  std::error_code ignored;
  fs::remove_all(m_path, ignored);
}

fs::path DraftFolder::Prepare(const fs::path& name) const {
  std::error_code error;
  fs::create_directories((m_path / name).parent_path(), error);
  RequireDone(error, m_target, "be made");
  return m_path / name;
}

void DraftFolder::Write(const fs::path& name, std::string_view bytes) const {
  WriteFile(Prepare(name), bytes);
}

void DraftFolder::Copy(const fs::path& file, const fs::path& name) const {
  std::error_code error;
  fs::copy_file(file, Prepare(name), fs::copy_options::skip_existing, error);
  RequireDone(error, file, "be copied");
}

void DraftFolder::Finish(Mode mode) {
  std::error_code error;
  if (!fs::exists(m_target, error)) {
    fs::rename(m_path, m_target, error);
  } else if (mode == Mode::Fill) {
    for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(m_path), {})) {
      if (!error) fs::rename(entry, m_target / entry.filename(), error);
    }
  } else {
    const fs::path old = NameHiddenNeighbour(m_target);
    fs::rename(m_target, old, error);
    RequireDone(error, m_target, "be replaced");
    fs::rename(m_path, m_target, error);
    std::error_code ignored;
    if (error) fs::rename(old, m_target, ignored);
    if (!error) fs::remove_all(old, ignored);
  }
  RequireDone(error, m_target, "be made");
}

}  // namespace tumbler::detail
