#include <tumbler/state/replay.hpp>

#include <algorithm>

#include <tumbler/reflect/file.hpp>

#include "reading.hpp"

namespace tumbler {
namespace {

namespace fs = std::filesystem;
using detail::FailDamaged;

template <class Moment>
void WriteMoments(ByteWriter& out, const std::vector<Moment>& moments, std::uint64_t first) {
  out.WriteNumber(moments.size());
  for (const Moment& moment : moments) {
    out.WriteNumber(moment.tick - std::exchange(first, moment.tick + 1));
    out.WriteText(moment.bytes);
  }
}

template <class Moment>
void ReadMoments(ByteReader& in, std::vector<Moment>& moments, std::uint64_t first, std::uint64_t last,
                 detail::Budget& budget) {
  const std::size_t count = in.ReadCount(2);
  budget.Spend(count, sizeof(Moment));
  while (moments.size() < count) {
    if (first > last) FailDamaged("it goes on past its last tick");
    const std::uint64_t tick = first + in.ReadNumber(last - first);
    moments.push_back({tick, std::string(in.ReadText())});
    first = tick + 1;
  }
}

}  // namespace

Replay Replay::Load(const fs::path& path, std::uint64_t sizeLimit) {
  const std::string bytes = ReadFile(path, detail::ToSize(sizeLimit));
  return detail::InContext(PathToUtf8(path),
                           [&] { return FromBytes(bytes, detail::GetFolderOf(path), sizeLimit); });
}

void Replay::Save(const fs::path& path, std::uint64_t sizeLimit) const {
  WriteFile(path, ToBytes(detail::GetFolderOf(path), sizeLimit));
}

Replay Replay::FromBytes(std::string_view bytes, const fs::path& folder, std::uint64_t sizeLimit) {
  Archive archive = UnpackArchive(bytes, ArchiveKind::Replay, sizeLimit);
  Replay replay;
  replay.m_header = std::move(archive.header);
  replay.m_folder = detail::ResolveFolder(folder);

  ByteReader in(archive.body);
  replay.m_hashes.resize(in.ReadCount(sizeof(std::uint64_t)));
  if (replay.m_hashes.empty()) FailDamaged("it has no hashes");
  for (std::uint64_t& hash : replay.m_hashes) hash = in.Read<std::uint64_t>();
  replay.m_inputLayout = in.ReadText();
  detail::Budget budget(sizeLimit);
  const std::uint64_t first = replay.GetFirstTickCount();
  ReadMoments(in, replay.m_inputs, first + 1, replay.GetLastTickCount(), budget);
  ReadMoments(in, replay.m_states, first, replay.GetLastTickCount(), budget);
  if (replay.m_states.empty() || replay.m_states.front().tick != first) FailDamaged("it has no first state");
  in.ExpectEnd();
  return replay;
}

std::string Replay::ToBytes(const fs::path& folder, std::uint64_t sizeLimit) const {
  Archive archive{m_header, {}};
  fs::path anchor = detail::ResolveFolder(folder);
  // The paths inside are those of where it was first written, so the anchor is put in the same terms.
  if (!m_header.folder.empty() && !m_folder.empty() && !anchor.empty())
    anchor = (PathFromUtf8(m_header.folder) / anchor.lexically_relative(m_folder)).lexically_normal();
  archive.header.folder = PathToUtf8(anchor);

  ByteWriter out(archive.body);
  out.WriteNumber(m_hashes.size());
  for (const std::uint64_t hash : m_hashes) out.Write(hash);
  out.WriteText(m_inputLayout);
  WriteMoments(out, m_inputs, GetFirstTickCount() + 1);
  WriteMoments(out, m_states, GetFirstTickCount());
  return detail::InContext("cannot write the replay", [&] { return PackArchive(archive, sizeLimit); });
}

std::uint64_t Replay::GetHash(std::uint64_t tickCount) const {
  if (tickCount < GetFirstTickCount() || tickCount > GetLastTickCount()) {
    throw Error("the replay runs from tick " + std::to_string(GetFirstTickCount()) + " to " +
                std::to_string(GetLastTickCount()) + ", so it has no tick " + std::to_string(tickCount));
  }
  return m_hashes[tickCount - GetFirstTickCount()];
}

const Replay::Moment* Replay::FindLatest(const std::vector<Moment>& moments, std::uint64_t tick) {
  const auto after = std::ranges::upper_bound(moments, tick, {}, &Moment::tick);
  return after == moments.begin() ? nullptr : &*std::prev(after);
}

}  // namespace tumbler
