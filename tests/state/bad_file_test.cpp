#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

/// A small save with something in every section, and a simulation that bad ones must leave as it is.
class BadSaves : public testing::Test {
 public:
  BadSaves() {
    source.world.AddPrefab("Sack", Prefab::Of(MakeFullBag({})));
    source.Step(1);
    source.world.Clear();
    source.world.Spawn(MakeFullBag({}), Life{}, Trail{});
    source.world.Spawn(Place{}, Marked{});
    source.world.Send(Hit{1});
    good = source.state.SaveToBytes({{"level", "one"}});
    target.Step(2);
    hash = target.Hash();
  }
  void TearDown() override { EXPECT_EQ(target.Hash(), hash); }

  auto Loading(std::string bytes) {
    return [this, bytes = std::move(bytes)] { target.state.LoadFromBytes(bytes); };
  }

  BusySimulation source;
  BusySimulation target;
  std::string good;
  std::uint64_t hash = 0;
};

TEST_F(BadSaves, EveryTruncationIsRefused) {
  EXPECT_THAT(Loading(""), ThrowsError("empty"));
  for (std::size_t size = 1; size < good.size(); ++size)
    ASSERT_THAT(Loading(good.substr(0, size)), ThrowsError("cut short")) << size;
  EXPECT_THAT(Loading(good + "x"), ThrowsError("past its end"));
}

TEST_F(BadSaves, EveryFlippedBitIsRefused) {
  for (std::size_t bit = 0; bit < good.size() * 8; ++bit) {
    std::string bytes = good;
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1 << bit % 8));
    ASSERT_THAT(Loading(bytes), testing::AnyOf(ThrowsError("damaged"), ThrowsError("cut short"))) << bit;
  }
}

TEST_F(BadSaves, ForeignAndNewerFilesAreToldApart) {
  EXPECT_THAT(Loading(R"({"version": 1, "entities": []})"), ThrowsError("not a Tumbler save"));
  EXPECT_THAT(Loading("\x89PNG\r\n\x1a\n" + good), ThrowsError("not a Tumbler save"));
  EXPECT_THAT(Loading(PackArchive({{ArchiveKind::Replay}, ""})), ThrowsError("a replay, not a save"));
  good[8] = 2;
  EXPECT_THAT(Loading(good), ThrowsError("format 2", "newer"));
}

TEST_F(BadSaves, ErrorStartsWithThePath) {
  const TempFolder folder;
  EXPECT_THAT([&] { target.state.Load(folder.Write("a.save", good.substr(0, 50))); },
              ThrowsError("a.save: the file"));
  EXPECT_THAT([&] { target.state.Load(folder / "none.save"); }, ThrowsError("none.save: cannot read"));
}

TEST_F(BadSaves, AlteredBodyWithAGoodChecksumIsRefusedOrGivesASoundWorld) {
  const Archive archive = UnpackArchive(good, ArchiveKind::Save);
  int refused = 0;
  for (std::size_t at = 0; at < archive.body.size(); ++at) {
    for (const int change : {1, 0x80}) {
      Archive altered = archive;
      altered.body[at] = static_cast<char>(altered.body[at] + change);
      std::vector<std::string> notices;
      try {
        source.state.Adopt(source.state.Decode(altered, {}, notices));
      } catch (const Error&) {
        ++refused;
      }
      ASSERT_EQ(source.FindFault(), "") << at;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST_F(BadSaves, SizesAreCheckedBeforeAllocating) {
  Archive archive = UnpackArchive(good, ArchiveKind::Save);
  archive.body.resize(sizeof(double));
  ByteWriter(archive.body).WriteNumber(std::uint64_t{1} << 60);
  EXPECT_THAT(Loading(PackArchive(archive)), ThrowsError("larger than what follows"));

  target.state.SetSizeLimit(1 << 20);
  archive.body.assign(2 << 20, '\0');
  EXPECT_THAT(Loading(PackArchive(archive)), ThrowsError("size limit of 1048576"));

  // Each is a dozen bytes in the file and hundreds in memory.
  source.world.Spawn(Bag{.inner = std::vector<Bag>(20'000)});
  const std::string small = source.state.SaveToBytes();
  ASSERT_LT(UnpackArchive(small, ArchiveKind::Save).body.size(), 1U << 20);
  EXPECT_THAT(Loading(small), ThrowsError("size limit"));
}

TEST_F(BadSaves, ValueTooDeepToReadBackIsNotWritten) {
  Bag* bag = &source.world.GetComponent<Bag>(source.world.Spawn(Bag{}));
  for (int depth = 1; depth < 128; ++depth) bag = &bag->inner.emplace_back();
  Simulation loaded;
  source.CopyTo(loaded);
  EXPECT_EQ(loaded.Hash(), source.Hash());
  bag->inner.emplace_back();
  EXPECT_THAT([&] { return source.state.SaveToBytes(); }, ThrowsError("nested"));
}

TEST_F(BadSaves, FullDiskLeavesThePreviousSave) {
  const TempFolder folder;
  const auto path = folder.Write("game.save", good);
  source.Step(50);
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{good.size(), before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    source.state.Save(path);
  } catch (const Error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(message, testing::HasSubstr("game.save: cannot write"));
  EXPECT_EQ(folder.Read("game.save"), good);
}

TEST_F(BadSaves, KillWhileSavingLeavesAWholeSave) {
  const TempFolder folder;
  const auto path = folder.Write("game.save", good);
  for (int round = 0; round < 40; ++round) {
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      for (;;) {
        source.Step(1);
        source.state.Save(path);
      }
    }
    std::this_thread::sleep_for(std::chrono::microseconds(round * 370));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    Simulation loaded;
    loaded.state.Load(path);
    EXPECT_GE(loaded.world.GetEntityCount(), 2U);
  }
}

}  // namespace
}  // namespace tumbler::test
