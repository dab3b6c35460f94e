#include <tumbler/state/simulation_state.hpp>

#include <tumbler/reflect/file.hpp>
#include <tumbler/state/input_tape.hpp>

#include "capture.hpp"
#include "comparison.hpp"
#include "difference_list.hpp"
#include "restore.hpp"
#include "save_body.hpp"
#include "state_hash.hpp"

namespace tumbler {
namespace {

namespace fs = std::filesystem;
using detail::Depth;
using detail::Fail;

/// Raise it with any change that makes the same input give another hash: to a built-in system, to the
/// description of a built-in type, or to the hash itself.
constexpr std::string_view kSimulationNumber = "8";

void RefuseUndescribed(const std::vector<std::string>& types) {
  if (types.empty()) return;
  std::string list;
  for (const std::string& type : types) list.append(list.empty() ? "" : ", ").append(type);
  Fail({"cannot save: ", list, " would be lost; describe ", types.size() == 1 ? "it" : "each",
        " in the Schema, or call Schema::MarkTransient"});
}

}  // namespace

struct SimulationState::Scratch {
  explicit Scratch(const Schema& schema) : plans(schema) {}

  detail::ValuePlans plans;
  detail::Capturer capturer;
  detail::Restorer restorer;
  detail::StateHasher hasher;
  detail::SnapshotData outline;
  Snapshot present;
};

SimulationState::SimulationState(World& world, const Schema& schema)
    : m_world(&world), m_schema(&schema), m_scratch(std::make_unique<Scratch>(schema)) {}

SimulationState::SimulationState(Level& level, const Schema& schema)
    : SimulationState(level.GetWorld(), schema) {
  m_level = &level;
}

SimulationState::~SimulationState() = default;

std::string SimulationState::GetSimulationVersion() const {
  std::string version(kSimulationNumber);
  return m_gameVersion.empty() ? version : version + "/" + m_gameVersion;
}

void SimulationState::SetAssetRoot(const fs::path& folder) { m_assetRoot = detail::ResolveFolder(folder); }

Snapshot SimulationState::TakeSnapshot() const {
  Snapshot snapshot;
  TakeSnapshot(snapshot);
  return snapshot;
}

void SimulationState::TakeSnapshot(Snapshot& snapshot) const {
  RequireNoTick("take a snapshot");
  if (snapshot.m_data.use_count() != 1) snapshot.m_data = std::make_shared<detail::SnapshotData>();
  m_scratch->capturer.Capture(*this, Depth::Whole, *snapshot.m_data);
}

void SimulationState::Restore(const Snapshot& snapshot) {
  RequireRestorable("restore", snapshot);
  // Held, since the snapshot may itself lie in something that is about to be overwritten.
  const Snapshot held = snapshot;  // NOLINT(performance-unnecessary-copy-initialization)
  m_scratch->restorer.Restore(held.GetData(), *this, detail::Overwrite::Everything);
}

std::uint64_t SimulationState::GetHash() const {
  m_scratch->capturer.Capture(*this, Depth::Outline, m_scratch->outline);
  return m_scratch->hasher.Hash(*m_world, m_scratch->outline, *m_schema, m_scratch->plans);
}

std::optional<Difference> SimulationState::FindDifference(const Snapshot& expected) const {
  m_schema->Verify();
  TakeSnapshot(m_scratch->present);
  return detail::FindDifference(expected.GetData(), m_scratch->present.GetData(), *m_schema);
}

std::vector<Difference> SimulationState::ListDifferences(const Snapshot& expected, const Snapshot& actual,
                                                         std::size_t most) const {
  m_schema->Verify();
  return detail::ListDifferences(expected.GetData(), actual.GetData(), *m_schema, most);
}

std::vector<std::string> SimulationState::FindUndescribedTypes() const {
  m_scratch->capturer.Capture(*this, Depth::Outline, m_scratch->outline);
  return detail::FindUndescribedTypes(m_scratch->outline, *m_schema);
}

void SimulationState::Save(const fs::path& path, const Metadata& metadata) const {
  WriteFile(path, SaveToBytes(metadata, detail::GetFolderOf(path)));
}

LoadReport SimulationState::Load(const fs::path& path) {
  const std::string bytes = ReadFile(path, detail::ToSize(m_sizeLimit));
  return detail::InContext(PathToUtf8(path), [&] { return LoadFromBytes(bytes, detail::GetFolderOf(path)); });
}

std::string SimulationState::SaveToBytes(const Metadata& metadata, const fs::path& folder) const {
  const Archive save = Encode(metadata, folder);
  return detail::InContext("cannot save", [&] { return PackArchive(save, m_sizeLimit); });
}

LoadReport SimulationState::LoadFromBytes(std::string_view bytes, const fs::path& folder) {
  LoadReport report;
  Archive save = UnpackArchive(bytes, ArchiveKind::Save, m_sizeLimit);
  const Snapshot snapshot = Decode(save, folder, report.notices);
  report.header = std::move(save.header);
  std::string().swap(save.body);
  Adopt(snapshot);
  return report;
}

Archive SimulationState::Encode(const Metadata& metadata, const fs::path& folder) const {
  RequireNoTick("save");
  m_schema->Verify();
  RefuseUndescribed(FindUndescribedTypes());
  const Snapshot snapshot = TakeSnapshot();
  Metadata all = metadata;
  for (const SaveRequirement& requirement : m_requirements) {
    if (std::string needed = requirement.describe(); !needed.empty())
      all[requirement.key] = std::move(needed);
  }
  return {{.simulationVersion = GetSimulationVersion(),
           .tickCount = snapshot.GetTickCount(),
           .folder = PathToUtf8(detail::ResolveFolder(folder)),
           .assetRoot = PathToUtf8(m_assetRoot),
           .metadata = std::move(all)},
          detail::WriteSaveBody(snapshot.GetData(), *this, m_scratch->plans)};
}

Snapshot SimulationState::Decode(const Archive& save, const fs::path& folder,
                                 std::vector<std::string>& notices) const {
  m_schema->Verify();
  for (const SaveRequirement& requirement : m_requirements) {
    const auto needed = save.header.metadata.find(requirement.key);
    requirement.check(needed != save.header.metadata.end() ? needed->second : std::string(), notices);
  }
  detail::Reading reading(*m_schema, m_migrations, m_sizeLimit);
  reading.assets = detail::AssetLocator(*m_schema, save.header, folder, m_assetRoot);
  Snapshot snapshot;
  snapshot.m_data = std::make_shared<detail::SnapshotData>();
  detail::ReadSaveBody(save, *this, reading, *snapshot.m_data);

  if (save.header.simulationVersion != GetSimulationVersion()) {
    notices.push_back("It is from simulation version " + detail::QuoteName(save.header.simulationVersion) +
                      ", and this is " + detail::QuoteName(GetSimulationVersion()) + ".");
  }
  notices.insert(notices.end(), reading.notices.begin(), reading.notices.end());
  for (const std::string& path : reading.assets.GetMissing())
    notices.push_back("The asset " + detail::QuoteName(path) + " is missing.");
  return snapshot;
}

void SimulationState::Adopt(const Snapshot& snapshot) {
  JumpTo(snapshot);
  if (auto* tape = m_world->TryGetResource<InputTape>()) tape->Clear();
  if (m_level != nullptr) m_level->AnnounceLoad();
}

void SimulationState::JumpTo(const Snapshot& snapshot) {
  RequireRestorable("load", snapshot);
  const Snapshot previous = TakeSnapshot();
  try {
    Replace(snapshot);
  } catch (...) {
    Replace(previous);
    throw;
  }
}

void SimulationState::Replace(const Snapshot& snapshot) {
  detail::Store& store = StoreOf(*m_world);
  store.DestroyAll();
  Restore(snapshot);
  if (m_level != nullptr) m_level->ForgetFuture();
  if (store.AnnounceAll())
    m_scratch->restorer.Restore(snapshot.GetData(), *this, detail::Overwrite::WhatDiffers);
  detail::SkipFrameEvents(*m_world, m_level);
}

void SimulationState::RequireNoTick(std::string_view operation) const {
  if (m_level != nullptr && (m_level->IsTicking() || m_level->GetSystems().IsUpdating()))
    Fail({"cannot ", operation, " in the middle of a tick; use Level::Defer"});
}

void SimulationState::RequireRestorable(std::string_view operation, const Snapshot& snapshot) const {
  RequireNoTick(operation);
  if (m_level != nullptr && m_level->GetFrameSystems().IsUpdating())
    Fail({"cannot ", operation, " from a frame system; use Level::Defer"});
  if (StoreOf(*m_world).IsBusy())
    Fail({"cannot ", operation, " inside a loop over entities, an observer, a constructor or a destructor"});
  m_freeze.Check(snapshot.GetData().blocks);
}

std::string HashToString(std::uint64_t hash) {
  std::string text(16, '0');
  for (auto digit = text.rbegin(); hash != 0; hash /= 16) *digit++ = "0123456789abcdef"[hash % 16];
  return text;
}

}  // namespace tumbler
