#include <tumbler/state/archive.hpp>

#include <xxhash.h>
#include <zstd.h>

#include <fstream>
#include <memory>

#include <tumbler/reflect/file.hpp>
#include <tumbler/state/bytes.hpp>

#include "errors.hpp"

namespace tumbler {
namespace {

namespace fs = std::filesystem;
using detail::Fail;

// The first byte is no text, and the line end shows a transfer that has rewritten them.
constexpr std::string_view kSaveMagic = "\x89TSAVE\r\n";
constexpr std::string_view kReplayMagic = "\x89TPLAY\r\n";
constexpr std::size_t kPreambleBytes = 32;
constexpr std::size_t kChecksumBytes = 8;
constexpr std::size_t kMaxHeaderBytes = std::size_t{17} << 20;
constexpr int kCompressionLevel = 1;
/// A zstd block of four bytes or more unpacks to 128 KiB at most.
constexpr std::uint64_t kMaxExpansion = 32768;

struct Preamble {
  std::size_t headerBytes = 0;
  std::uint64_t packedBytes = 0;
  std::uint64_t bodyBytes = 0;

  [[nodiscard]] std::size_t GetBodyOffset() const { return kPreambleBytes + headerBytes + kChecksumBytes; }
};

std::string_view GetMagic(ArchiveKind kind) { return kind == ArchiveKind::Save ? kSaveMagic : kReplayMagic; }
std::string_view GetNoun(ArchiveKind kind) { return kind == ArchiveKind::Save ? "save" : "replay"; }

/// Lets one wrong byte pass, so that a damaged file is reported as that and not as foreign.
std::optional<ArchiveKind> Detect(std::string_view start) {
  start = start.substr(0, kSaveMagic.size());
  for (const ArchiveKind kind : {ArchiveKind::Save, ArchiveKind::Replay}) {
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < start.size(); ++i) wrong += start[i] != GetMagic(kind)[i] ? 1U : 0U;
    if (!start.empty() && wrong <= (start.size() == kSaveMagic.size() ? 1U : 0U)) return kind;
  }
  return std::nullopt;
}

[[noreturn]] void FailCutShort() { Fail({"the file is cut short"}); }
[[noreturn]] void FailChecksum() { Fail({"the file is damaged: its checksum is wrong"}); }

Preamble ReadPreamble(std::string_view start, ArchiveKind kind) {
  const std::optional<ArchiveKind> found = Detect(start);
  if (start.empty()) Fail({"the file is empty"});
  if (!found) Fail({"this is not a Tumbler ", GetNoun(kind)});
  if (start.size() < kPreambleBytes) FailCutShort();
  if (*found != kind) Fail({"this is a ", GetNoun(*found), ", not a ", GetNoun(kind)});

  ByteReader in(start.substr(kSaveMagic.size()));
  const auto format = in.Read<std::uint32_t>();
  if (format > kArchiveFormat) {
    Fail({"the file says that it has format ", std::to_string(format), ", but this program reads only up to ",
          std::to_string(kArchiveFormat), ": it is from a newer version, or damaged"});
  }
  const Preamble preamble{in.Read<std::uint32_t>(), in.Read<std::uint64_t>(), in.Read<std::uint64_t>()};
  if (format == 0 || preamble.headerBytes > kMaxHeaderBytes)
    Fail({"the file is damaged: its start is wrong"});
  return preamble;
}

std::uint64_t Checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

/// Returns the bytes before the checksum that ends them.
std::string_view RequireChecksum(std::string_view bytes) {
  const std::string_view covered = bytes.substr(0, bytes.size() - kChecksumBytes);
  if (ByteReader(bytes.substr(covered.size())).Read<std::uint64_t>() != Checksum(covered)) FailChecksum();
  return covered;
}

std::string EncodeHeader(const ArchiveHeader& header) {
  std::string bytes;
  ByteWriter out(bytes);
  out.WriteText(header.simulationVersion);
  out.WriteNumber(header.tickCount);
  out.WriteNumber(header.savedAt);
  out.WriteNumber(header.sequence);
  out.WriteText(header.folder);
  out.WriteText(header.assetRoot);
  out.WriteNumber(header.metadata.size());
  for (const auto& [key, value] : header.metadata) {
    out.WriteText(key);
    out.WriteText(value);
  }
  return bytes;
}

/// `start` holds the file up to its body, at least.
ArchiveHeader ReadHeader(std::string_view start, std::uint64_t fileBytes, ArchiveKind kind) {
  constexpr std::uint64_t kMaxCount = std::uint64_t{1} << 62;  // Leaves room to count on from it.
  const Preamble preamble = ReadPreamble(start, kind);
  if (start.size() < preamble.GetBodyOffset()) FailCutShort();
  ByteReader in(RequireChecksum(start.substr(0, preamble.GetBodyOffset())).substr(kPreambleBytes));

  const std::uint64_t rest = fileBytes - preamble.GetBodyOffset();
  if (rest < kChecksumBytes || rest - kChecksumBytes < preamble.packedBytes) FailCutShort();
  if (rest - kChecksumBytes > preamble.packedBytes) Fail({"the file is damaged: it goes on past its end"});

  ArchiveHeader header{kind};
  header.simulationVersion = in.ReadText();
  header.tickCount = in.ReadNumber(kMaxCount);
  header.savedAt = in.ReadNumber();
  header.sequence = in.ReadNumber(kMaxCount);
  header.folder = in.ReadText();
  header.assetRoot = in.ReadText();
  for (std::size_t count = in.ReadCount(2); count > 0; --count) {
    const std::string key(in.ReadText());
    header.metadata[key] = in.ReadText();
  }
  in.ExpectEnd();
  return header;
}

std::string ReadStart(const fs::path& path, std::size_t bytes) {
  std::string start(bytes, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(start.data(), static_cast<std::streamsize>(bytes));
  if (!file.is_open() || file.bad()) Fail({"cannot read the file"});
  start.resize(static_cast<std::size_t>(file.gcount()));
  return start;
}

}  // namespace

std::string PackArchive(const Archive& archive, std::uint64_t sizeLimit) {
  const std::string header = EncodeHeader(archive.header);
  if (header.size() > kMaxHeaderBytes) Fail({"the metadata is past the size limit of 16 MiB"});
  if (archive.body.size() > sizeLimit) detail::FailTooLarge(sizeLimit);

  const std::size_t room = ZSTD_compressBound(archive.body.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size =
      ZSTD_compress(packed.get(), room, archive.body.data(), archive.body.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) Fail({"cannot compress: ", ZSTD_getErrorName(size)});

  std::string bytes(GetMagic(archive.header.kind));
  bytes.reserve(kPreambleBytes + header.size() + size + 2 * kChecksumBytes);
  ByteWriter out(bytes);
  out.Write(kArchiveFormat);
  out.Write(static_cast<std::uint32_t>(header.size()));
  out.Write(std::uint64_t{size});
  out.Write(std::uint64_t{archive.body.size()});
  bytes += header;
  out.Write(Checksum(bytes));
  out.WriteBytes(packed.get(), size);
  out.Write(Checksum({packed.get(), size}));
  if (bytes.size() > sizeLimit) detail::FailTooLarge(sizeLimit);
  return bytes;
}

Archive UnpackArchive(std::string_view bytes, ArchiveKind kind, std::uint64_t sizeLimit) {
  Archive archive{ReadHeader(bytes, bytes.size(), kind), {}};
  const Preamble preamble = ReadPreamble(bytes, kind);
  const std::string_view packed = RequireChecksum(bytes.substr(preamble.GetBodyOffset()));
  if (preamble.bodyBytes / kMaxExpansion > packed.size()) detail::FailDamaged("its size is impossible");
  if (preamble.bodyBytes > sizeLimit) detail::FailTooLarge(sizeLimit);

  std::string& body = archive.body;
  body.resize(static_cast<std::size_t>(preamble.bodyBytes));
  if (ZSTD_decompress(body.data(), body.size(), packed.data(), packed.size()) != body.size())
    detail::FailDamaged("it cannot be unpacked");
  return archive;
}

ArchiveHeader ReadArchiveHeader(const fs::path& path, ArchiveKind kind) {
  return detail::InContext(PathToUtf8(path), [&] {
    std::error_code error;
    const std::uint64_t fileBytes = fs::file_size(path, error);
    if (error) Fail({"cannot read: ", error.message()});
    const Preamble preamble = ReadPreamble(ReadStart(path, kPreambleBytes), kind);
    if (fileBytes < preamble.GetBodyOffset()) FailCutShort();
    return ReadHeader(ReadStart(path, preamble.GetBodyOffset()), fileBytes, kind);
  });
}

std::optional<ArchiveKind> DetectArchive(const fs::path& path) {
  std::error_code ignored;
  // What is read from a pipe cannot be read again.
  if (!fs::is_regular_file(path, ignored) || !std::ifstream(path).is_open()) return std::nullopt;
  return Detect(ReadStart(path, kSaveMagic.size()));
}

}  // namespace tumbler
