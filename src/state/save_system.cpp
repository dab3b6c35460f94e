#include <tumbler/state/save_system.hpp>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <optional>

#include <tumbler/reflect/file.hpp>

#include "errors.hpp"

namespace tumbler {
namespace {

namespace fs = std::filesystem;
using detail::Fail;

constexpr std::size_t kMaxNameBytes = 64;
// The prefix keeps names such as "con" from meaning a device on Windows.
constexpr std::string_view kPrefix = "slot-";
constexpr std::string_view kSuffix = ".save";

/// Capitals are escaped too, since some file systems ignore case.
std::string ToFileName(std::string_view slot) {
  std::string name(kPrefix);
  for (const char c : slot) {
    const auto byte = static_cast<unsigned char>(c);
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_') {
      name += c;
    } else {
      name += {'%', "0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    }
  }
  return name.append(kSuffix);
}

std::optional<std::string> ToSlotName(std::string_view fileName) {
  if (!fileName.starts_with(kPrefix) || !fileName.substr(kPrefix.size()).ends_with(kSuffix))
    return std::nullopt;
  const std::string_view text =
      fileName.substr(kPrefix.size(), fileName.size() - kPrefix.size() - kSuffix.size());
  std::string slot;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '%' && i + 2 < text.size()) {
      std::from_chars(text.data() + i + 1, text.data() + i + 3, byte, 16);
      i += 2;
    }
    slot += static_cast<char>(byte);
  }
  if (slot.empty() || slot.size() > kMaxNameBytes || ToFileName(slot) != fileName) return std::nullopt;
  return slot;
}

void SortNewestFirst(std::vector<SaveSlot>& slots) {
  std::ranges::sort(slots, [](const SaveSlot& a, const SaveSlot& b) {
    if (a.problem.empty() != b.problem.empty()) return a.problem.empty();
    return a.header.sequence != b.header.sequence ? a.header.sequence > b.header.sequence : a.name < b.name;
  });
}

}  // namespace

SaveSystem::SaveSystem(SimulationState& state, const fs::path& folder, std::size_t autosaves)
    : m_state(&state), m_folder(fs::absolute(folder.empty() ? "." : folder)), m_autosaves(autosaves) {
  if (autosaves == 0) Fail({"SaveSystem: there must be 1 autosave or more"});
}

fs::path SaveSystem::GetPath(std::string_view slot) const {
  if (slot.empty()) Fail({"the name of a save is empty"});
  if (slot.size() > kMaxNameBytes)
    Fail({"the name ", detail::QuoteName(slot), " is longer than ", std::to_string(kMaxNameBytes), " bytes"});
  return m_folder / ToFileName(slot);
}

void SaveSystem::Save(std::string_view slot, const Metadata& metadata) {
  const fs::path path = GetPath(slot);
  Archive save = m_state->Encode(metadata, m_folder);
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  save.header.savedAt =
      static_cast<std::uint64_t>(std::chrono::duration_cast<std::chrono::seconds>(now).count());
  const std::vector<SaveSlot> others = List();
  save.header.sequence = others.empty() ? 1 : others.front().header.sequence + 1;

  std::error_code error;
  fs::create_directories(m_folder, error);
  if (error) Fail({PathToUtf8(m_folder), ": cannot make the folder: ", error.message()});
  WriteFile(path,
            detail::InContext("cannot save", [&] { return PackArchive(save, m_state->GetSizeLimit()); }));
}

LoadReport SaveSystem::Load(std::string_view slot) {
  if (!Exists(slot)) Fail({"there is no save ", detail::QuoteName(slot), " in ", PathToUtf8(m_folder)});
  return m_state->Load(GetPath(slot));
}

std::string SaveSystem::AutoSave(const Metadata& metadata) {
  const std::vector<SaveSlot> slots = InspectAutoSaves();
  const auto unusable =
      std::ranges::find_if(slots, [](const SaveSlot& slot) { return !slot.problem.empty(); });
  std::string name = (unusable != slots.end() ? *unusable : slots.back()).name;
  Save(name, metadata);
  return name;
}

LoadReport SaveSystem::LoadAutoSave() {
  std::vector<std::string> failures;
  for (const SaveSlot& slot : InspectAutoSaves()) {
    if (!Exists(slot.name)) continue;
    try {
      LoadReport report = Load(slot.name);
      for (const std::string& failure : failures) report.notices.push_back("Passed over " + failure + ".");
      return report;
    } catch (const Error& error) {
      failures.emplace_back(error.what());
    }
  }
  if (failures.empty()) Fail({"there is no autosave in ", PathToUtf8(m_folder)});
  Fail({"no autosave can be loaded; ", failures.front()});
}

std::vector<SaveSlot> SaveSystem::List() const {
  std::vector<SaveSlot> slots;
  std::error_code error;
  for (fs::directory_iterator entry(m_folder, error), end; !error && entry != end; entry.increment(error)) {
    if (auto name = ToSlotName(PathToUtf8(entry->path().filename())))
      slots.push_back(Inspect(std::move(*name)));
  }
  if (error && error != std::errc::no_such_file_or_directory)
    Fail({PathToUtf8(m_folder), ": cannot list the saves: ", error.message()});
  SortNewestFirst(slots);
  return slots;
}

bool SaveSystem::Exists(std::string_view slot) const {
  std::error_code ignored;
  return fs::exists(GetPath(slot), ignored);
}

bool SaveSystem::Delete(std::string_view slot) {
  std::error_code error;
  const bool wasThere = fs::remove(GetPath(slot), error);
  if (error) Fail({PathToUtf8(GetPath(slot)), ": cannot delete: ", error.message()});
  return wasThere;
}

SaveSlot SaveSystem::Inspect(std::string name) const {
  SaveSlot slot;
  slot.path = GetPath(name);
  slot.name = std::move(name);
  try {
    slot.header = ReadArchiveHeader(slot.path, ArchiveKind::Save);
  } catch (const Error& error) {
    slot.problem = error.what();
  }
  return slot;
}

std::vector<SaveSlot> SaveSystem::InspectAutoSaves() const {
  std::vector<SaveSlot> slots;
  for (std::size_t number = 1; number <= m_autosaves; ++number)
    slots.push_back(Inspect("autosave-" + std::to_string(number)));
  SortNewestFirst(slots);
  return slots;
}

}  // namespace tumbler
