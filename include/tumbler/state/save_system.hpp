#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/state/simulation_state.hpp>

namespace tumbler {

/// One entry of a list of saves.
struct SaveSlot {
  std::string name;
  std::filesystem::path path;
  std::string problem;  ///< Why its header cannot be read; empty if it can.
  ArchiveHeader header;
};

/// Saves in one folder, by the names of slots. A name is any text that a player may type, up to 64 bytes; two
/// that differ only in letter case are different slots on every file system.
class SaveSystem {
 public:
  static constexpr std::string_view kQuickSlot = "quicksave";

  /// The folder is made by the first save. Throws Error if `autosaves` is zero.
  SaveSystem(SimulationState& state, const std::filesystem::path& folder, std::size_t autosaves = 3);

  /// Replaces the slot; if that fails, the slot keeps what it had.
  void Save(std::string_view slot, const Metadata& metadata = {});
  /// Throws Error, and changes nothing, if the slot is empty or damaged.
  LoadReport Load(std::string_view slot);

  void QuickSave(const Metadata& metadata = {}) { Save(kQuickSlot, metadata); }
  LoadReport QuickLoad() { return Load(kQuickSlot); }

  /// Saves to an empty or unreadable one of the slots "autosave-1", "autosave-2" and so on, or else to the
  /// oldest. Returns its name.
  std::string AutoSave(const Metadata& metadata = {});
  /// Loads the newest autosave that can be loaded; the notices name any that cannot.
  LoadReport LoadAutoSave();

  /// Newest first, and unreadable ones last. It reads only headers, so it is quick.
  [[nodiscard]] std::vector<SaveSlot> List() const;
  [[nodiscard]] bool Exists(std::string_view slot) const;
  /// False if the slot was empty.
  bool Delete(std::string_view slot);
  [[nodiscard]] std::filesystem::path GetPath(std::string_view slot) const;

 private:
  [[nodiscard]] SaveSlot Inspect(std::string name) const;
  [[nodiscard]] std::vector<SaveSlot> InspectAutoSaves() const;

  SimulationState* m_state;
  std::filesystem::path m_folder;
  std::size_t m_autosaves;
};

}  // namespace tumbler
