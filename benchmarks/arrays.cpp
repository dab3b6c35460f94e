// The floor: plain arrays, laid out for each workload in advance, with no handles to check.

#include "components.hpp"
#include "harness.hpp"

namespace bench {
namespace {

template <class T>
std::uint64_t Sum(const std::vector<T>& values) {
  std::uint64_t sum = 0;
  for (const T& value : values) sum += Digest(value);
  return sum;
}

struct Movers {
  void Fill(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      ids.push_back(static_cast<std::uint32_t>(i));
      positions.push_back(ValueFor<Position>(i));
      velocities.push_back(ValueFor<Velocity>(i));
    }
  }

  std::vector<std::uint32_t> ids;
  std::vector<Position> positions;
  std::vector<Velocity> velocities;
};

struct MoversTrial : Trial {
  explicit MoversTrial(const Population& given) : population(given) { movers.Fill(population.size); }
  std::uint64_t Checksum() override { return Sum(movers.positions); }

  const Population& population;
  Movers movers;
};

struct Spawn : MoversTrial {
  using MoversTrial::MoversTrial;
  void Reset() override { movers = {}; }
  std::size_t Run() override {
    movers.Fill(population.size);
    return population.size;
  }
};

struct SpawnMany : Spawn {
  using Spawn::Spawn;
  std::size_t Run() override {
    movers.ids.resize(population.size);
    for (std::uint32_t i = 0; i < population.size; ++i) movers.ids[i] = i;
    movers.positions.assign(population.size, ValueFor<Position>(1));
    movers.velocities.assign(population.size, ValueFor<Velocity>(1));
    return population.size;
  }
};

struct Get : MoversTrial {
  using MoversTrial::MoversTrial;
  std::size_t Run() override {
    std::uint64_t total = 0;
    for (const std::uint32_t index : population.shuffled) total += Digest(movers.positions[index]);
    sum += total;
    return population.size;
  }
  std::uint64_t Checksum() override { return sum; }

  std::uint64_t sum = 0;
};

template <class A, class B>
void IntegrateAll(std::vector<A>& values, const std::vector<B>& rates) {
  for (std::size_t i = 0, count = rates.size(); i < count; ++i) Integrate(values[i], rates[i]);
}

template <class T>
void DecayAll(std::vector<T>& values) {
  for (T& value : values) Decay(value);
}

struct Loop : MoversTrial {
  using MoversTrial::MoversTrial;
  std::size_t Run() override {
    IntegrateAll(movers.positions, movers.velocities);
    return population.size;
  }
};

/// A table of the entities that share one set; the columns it lacks are empty.
struct Table {
  template <class T>
  void Push(std::vector<T>& column, std::size_t entity) {
    column.push_back(ValueFor<T>(entity));
  }

  std::vector<Position> positions;
  std::vector<Velocity> velocities;
  std::vector<Thrust> thrusts;
  std::vector<Health> healths;
  std::vector<Damage> damages;
  std::vector<Life> lives;
  std::vector<Sprite> sprites;
};

struct Sets : Trial {
  explicit Sets(const Population& population) {
    for (std::size_t i = 0; i < population.size; ++i) {
      if (population.dice[i] % 4 != 3) continue;
      matches.Push(matches.positions, i);
      matches.Push(matches.velocities, i);
      matches.Push(matches.thrusts, i);
    }
  }
  std::size_t Run() override {
    const std::size_t count = matches.positions.size();
    for (std::size_t i = 0; i < count; ++i)
      Propel(matches.positions[i], matches.velocities[i], matches.thrusts[i]);
    return count;
  }
  std::uint64_t Checksum() override { return Sum(matches.positions); }

  Table matches;
};

struct SevenSystems : Trial {
  explicit SevenSystems(const Population& population) : size(population.size) {
    for (std::size_t i = 0; i < size; ++i) {
      const unsigned kind = population.dice[i] % kKindCount;
      Table& table = tables[kind];
      table.Push(table.positions, i);
      if (kind != 0) table.Push(table.velocities, i);
      if (kind != 2) table.Push(table.sprites, i);
      if (kind % 2 == 1) table.Push(table.healths, i);
      if (kind >= 2) table.Push(table.thrusts, i);
      if (kind == 2) table.Push(table.lives, i);
      if (kind == 3) table.Push(table.damages, i);
    }
  }
  std::size_t Run() override {
    for (Table& table : tables) IntegrateAll(table.velocities, table.thrusts);
    for (Table& table : tables) DecayAll(table.velocities);
    for (Table& table : tables) IntegrateAll(table.positions, table.velocities);
    for (Table& table : tables) IntegrateAll(table.healths, table.damages);
    for (Table& table : tables) DecayAll(table.healths);
    for (Table& table : tables) DecayAll(table.lives);
    for (Table& table : tables) {
      if (!table.sprites.empty()) IntegrateAll(table.sprites, table.positions);
    }
    return size;
  }
  std::uint64_t Checksum() override {
    std::uint64_t sum = 0;
    for (const Table& table : tables) sum += Sum(table.sprites) + Sum(table.healths) + Sum(table.lives);
    return sum;
  }

  std::size_t size;
  Table tables[kKindCount];
};

}  // namespace

void EnterArrays(Suite& suite) {
  const std::string name = "arrays";
  suite.Time<Spawn>("spawn", name);
  suite.Time<SpawnMany>("spawn-many", name);
  suite.Time<Get>("get", name);
  suite.Time<Loop>("loop", name);
  suite.Time<Loop>("loop-range-for", name);
  suite.Time<Sets>("sets-spawned", name);
  suite.Time<Sets>("sets-piecemeal", name);
  suite.Time<SevenSystems>("seven-systems", name);
  suite.Weigh("bytes", name, [](const Population& population) {
    auto movers = std::make_shared<Movers>();
    movers->ids.resize(population.size);
    movers->positions.resize(population.size);
    movers->velocities.resize(population.size);
    return movers;
  });
}

}  // namespace bench
