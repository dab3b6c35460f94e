// Snapshots, hashes and saves of entities with two components, beside memcpy and xxHash on the same bytes.

#include <xxhash.h>

#include <cstring>
#include <optional>
#include <tumbler/state.hpp>

#include "saved_values.hpp"

namespace bench {
namespace {

using namespace tumbler;

struct Simulation {
  Simulation() {
    schema.AddComponent<Position>("Position")
        .Field("x", &Position::x)
        .Field("y", &Position::y)
        .Field("z", &Position::z);
    schema.AddComponent<Velocity>("Velocity")
        .Field("x", &Velocity::x)
        .Field("y", &Velocity::y)
        .Field("z", &Velocity::z);
  }

  explicit Simulation(const Population& population) : Simulation() {
    for (std::size_t i = 0; i < population.size; ++i)
      world.Spawn(SavedPosition(population, i), SavedVelocity(population, i));
  }

  [[nodiscard]] std::uint64_t Sum() const {
    std::uint64_t sum = 0;
    world.GetEntitiesWith<Position, Velocity>().each(
        [&](const Position& p, const Velocity& v) { sum += Digest(p) + Digest(v); });
    return sum;
  }

  Schema schema;
  World world;
  SimulationState state{world, schema};
};

struct OurTrial : Trial {
  explicit OurTrial(const Population& population) : source(population), size(population.size) {}
  std::uint64_t Checksum() override { return source.Sum(); }

  Simulation source;
  std::size_t size;
};

struct Take : OurTrial {
  using OurTrial::OurTrial;
  std::size_t Run() override {
    source.state.TakeSnapshot(snapshot);
    return size;
  }
  std::uint64_t Checksum() override {
    source.world.Clear();
    source.state.Restore(snapshot);
    return source.Sum();
  }

  Snapshot snapshot;
};

struct Restore : OurTrial {
  using OurTrial::OurTrial;
  void Reset() override {
    for (const EntityID entity : source.world.SpawnMany(100, Position{}, Velocity{}))
      source.world.DestroyEntity({entity.GetSlot() / 2, 1});
  }
  std::size_t Run() override {
    source.state.Restore(snapshot);
    return size;
  }

  Snapshot snapshot = source.state.TakeSnapshot();
};

struct Hash : OurTrial {
  using OurTrial::OurTrial;
  std::size_t Run() override { return source.state.GetHash() != 0 ? size : 0; }
};

struct Save : OurTrial {
  using OurTrial::OurTrial;
  std::size_t Run() override {
    bytes = source.state.SaveToBytes();
    return size;
  }
  std::uint64_t Checksum() override {
    Simulation loaded;
    loaded.state.LoadFromBytes(bytes);
    return loaded.Sum();
  }

  std::string bytes;
};

struct Load : OurTrial {
  using OurTrial::OurTrial;
  void Reset() override { loaded.emplace(); }
  std::size_t Run() override {
    loaded->state.LoadFromBytes(bytes);
    return size;
  }
  std::uint64_t Checksum() override { return loaded->Sum(); }

  std::string bytes = source.state.SaveToBytes();
  std::optional<Simulation> loaded;
};

struct Mover {
  Position position;
  Velocity velocity;
};

struct Bytes : Trial {
  explicit Bytes(const Population& population) {
    for (std::size_t i = 0; i < population.size; ++i)
      movers.push_back({SavedPosition(population, i), SavedVelocity(population, i)});
  }
  std::uint64_t Checksum() override {
    std::uint64_t sum = 0;
    for (const Mover& mover : movers) sum += Digest(mover.position) + Digest(mover.velocity);
    return sum;
  }

  std::vector<Mover> movers;
};

struct Memcpy : Bytes {
  using Bytes::Bytes;
  std::size_t Run() override {
    std::memcpy(movers.data(), original.data(), movers.size() * sizeof(Mover));
    return movers.size();
  }

  std::vector<Mover> original = movers;
};

struct XxHash : Bytes {
  using Bytes::Bytes;
  std::size_t Run() override {
    return XXH3_64bits(movers.data(), movers.size() * sizeof(Mover)) != 0 ? movers.size() : 0;
  }
};

}  // namespace

void EnterState(Suite& suite) {
  suite.Time<Memcpy>("state-take", "memcpy");
  suite.Time<Take>("state-take", "world");
  suite.Time<Memcpy>("state-restore", "memcpy");
  suite.Time<Restore>("state-restore", "world");
  suite.Time<XxHash>("state-hash", "xxhash");
  suite.Time<Hash>("state-hash", "world");
  suite.Time<Save>("state-save", "world");
  suite.Time<Load>("state-load", "world");
}

}  // namespace bench
