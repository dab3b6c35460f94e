// EnTT's snapshot and loader, streaming through zstd at the level that saves use.

#include <zstd.h>

#include <cstring>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <optional>

#include "saved_values.hpp"

namespace bench {
namespace {

constexpr int kLevel = 1;
constexpr std::size_t kBlockBytes = std::size_t{128} << 10;

class Packer {
 public:
  Packer() { ZSTD_CCtx_setParameter(m_context.get(), ZSTD_c_compressionLevel, kLevel); }

  template <class T>
  void operator()(const T& value) {
    if (m_used + sizeof(T) > kBlockBytes) Pack(ZSTD_e_continue);
    std::memcpy(m_block.data() + m_used, &value, sizeof(T));
    m_used += sizeof(T);
  }

  std::string Finish() {
    Pack(ZSTD_e_end);
    return std::move(m_packed);
  }

 private:
  void Pack(ZSTD_EndDirective directive) {
    ZSTD_inBuffer in{m_block.data(), std::exchange(m_used, 0), 0};
    for (bool isDone = false; !isDone;) {
      ZSTD_outBuffer out{m_output.data(), m_output.size(), 0};
      const std::size_t left = ZSTD_compressStream2(m_context.get(), &out, &in, directive);
      m_packed.append(m_output.data(), out.pos);
      isDone = directive == ZSTD_e_end ? left == 0 : in.pos == in.size;
    }
  }

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> m_context{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::vector<char> m_block = std::vector<char>(kBlockBytes);
  std::vector<char> m_output = std::vector<char>(ZSTD_CStreamOutSize());
  std::size_t m_used = 0;
  std::string m_packed;
};

class Unpacker {
 public:
  explicit Unpacker(const std::string& packed) : m_in{packed.data(), packed.size(), 0} {}

  template <class T>
  void operator()(T& value) {
    while (m_end - m_next < sizeof(T)) Unpack();
    std::memcpy(&value, m_block.data() + m_next, sizeof(T));
    m_next += sizeof(T);
  }

 private:
  void Unpack() {
    std::memmove(m_block.data(), m_block.data() + m_next, m_end - m_next);
    ZSTD_outBuffer out{m_block.data(), m_block.size(), m_end - std::exchange(m_next, 0)};
    ZSTD_decompressStream(m_context.get(), &out, &m_in);
    m_end = out.pos;
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> m_context{ZSTD_createDCtx(), ZSTD_freeDCtx};
  ZSTD_inBuffer m_in;
  std::vector<char> m_block = std::vector<char>(kBlockBytes);
  std::size_t m_next = 0;
  std::size_t m_end = 0;
};

struct SavedRegistry : Trial {
  explicit SavedRegistry(const Population& population) : size(population.size) {
    for (std::size_t i = 0; i < size; ++i) {
      const entt::entity entity = source.create();
      source.emplace<Position>(entity, SavedPosition(population, i));
      source.emplace<Velocity>(entity, SavedVelocity(population, i));
    }
    Write();
  }

  void Write() {
    Packer packer;
    entt::snapshot{source}.get<entt::entity>(packer).get<Position>(packer).get<Velocity>(packer);
    bytes = packer.Finish();
  }

  void Read() {
    Unpacker unpacker(bytes);
    entt::snapshot_loader{*loaded}.get<entt::entity>(unpacker).get<Position>(unpacker).get<Velocity>(
        unpacker);
  }

  std::uint64_t Checksum() override {
    loaded.emplace();
    Read();
    std::uint64_t sum = 0;
    loaded->view<Position, Velocity>().each(
        [&](const Position& p, const Velocity& v) { sum += Digest(p) + Digest(v); });
    return sum;
  }

  std::size_t size;
  entt::registry source;
  std::optional<entt::registry> loaded;
  std::string bytes;
};

struct Save : SavedRegistry {
  using SavedRegistry::SavedRegistry;
  std::size_t Run() override {
    Write();
    return size;
  }
};

struct Load : SavedRegistry {
  using SavedRegistry::SavedRegistry;
  void Reset() override { loaded.emplace(); }
  std::size_t Run() override {
    Read();
    return size;
  }
};

}  // namespace

void EnterEnttSnapshot(Suite& suite) {
  suite.Time<Save>("state-save", "entt-snapshot");
  suite.Time<Load>("state-load", "entt-snapshot");
}

}  // namespace bench
