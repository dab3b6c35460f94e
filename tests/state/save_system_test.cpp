#include <chrono>
#include <set>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SaveSlots : public StateTest {
 public:
  [[nodiscard]] std::vector<std::string> ListNames() const {
    std::vector<std::string> names;
    for (const SaveSlot& slot : saves.List()) names.push_back(slot.name);
    return names;
  }

  void Damage(std::string_view slot, std::size_t fromEnd) {
    std::string bytes = folder.Read(saves.GetPath(slot));
    ++bytes[bytes.size() - std::min(fromEnd, bytes.size() - 20)];
    folder.Write(saves.GetPath(slot), bytes);
  }

  TempFolder folder;
  SaveSystem saves{state, folder / "Mes parties/é"};
};

TEST_F(SaveSlots, AreListedNewestFirstWithTheirMetadata) {
  EXPECT_THAT(ListNames(), ElementsAre());
  saves.Save("b", {{"chapter", "1"}});
  Step(7);
  saves.Save("a");
  saves.Save("b", {{"chapter", "2"}});
  folder.Write("Mes parties/é/notes.txt", "not a save");
  EXPECT_THAT(ListNames(), ElementsAre("b", "a"));

  const ArchiveHeader header = saves.List()[0].header;
  EXPECT_EQ(header.metadata.at("chapter"), "2");
  EXPECT_EQ(header.tickCount, 7U);
  const std::chrono::sys_seconds savedAt{std::chrono::seconds(header.savedAt)};
  EXPECT_LT(std::chrono::abs(std::chrono::system_clock::now() - savedAt), std::chrono::hours(1));

  EXPECT_TRUE(saves.Delete("b"));
  EXPECT_FALSE(saves.Delete("b"));
  EXPECT_THAT([&] { saves.Load("b"); }, ThrowsError("no save \"b\""));
}

TEST_F(SaveSlots, AnyNameThatAPlayerTypesIsItsOwnSlotInsideTheFolder) {
  const std::vector<std::string> names = {"Boss",   "boss", "../up", "a/b\\c", "con",
                                          "100%25", "日本", " ",     ".",      std::string(64, '?')};
  std::set<std::string> files;
  for (const std::string& name : names) {
    Step(1);
    saves.Save(name);
    EXPECT_EQ(saves.GetPath(name).parent_path(), folder / "Mes parties/é");
    files.insert(saves.GetPath(name).filename().string());
  }
  EXPECT_THAT(files, testing::Each(testing::MatchesRegex("slot-[a-z0-9%]+\\.save")));
  EXPECT_THAT(ListNames(), testing::UnorderedElementsAreArray(names));
  for (std::size_t i = 0; i < names.size(); ++i) EXPECT_EQ(saves.Load(names[i]).header.tickCount, i + 1);
  EXPECT_THAT([&] { saves.Save(""); }, ThrowsError("empty"));
  EXPECT_THAT([&] { saves.Save(std::string(65, 'x')); }, ThrowsError("64 bytes"));
}

TEST_F(SaveSlots, SystemsQuickSaveAndQuickLoadThroughDefer) {
  level.GetSystems().AddSystem("Checkpoint", [&] {
    if (world.GetRunningTick() == 2) level.Defer([&] { saves.QuickSave(); });
  });
  level.GetFrameSystems().AddSystem("LoadKey", [&] { level.Defer([&] { saves.QuickLoad(); }); });
  level.Advance(5 * level.GetStep());
  EXPECT_EQ(level.GetTickCount(), 2U);
  EXPECT_FALSE(level.IsResimulating());
}

TEST_F(SaveSlots, ThreeAutosavesRotateAcrossRuns) {
  EXPECT_THAT([&] { saves.LoadAutoSave(); }, ThrowsError("no autosave"));
  std::vector<std::string> used;
  for (int i = 0; i < 5; ++i) {
    Step(1);
    used.push_back(SaveSystem(state, folder / "Mes parties/é").AutoSave());
  }
  EXPECT_THAT(used, ElementsAre("autosave-1", "autosave-2", "autosave-3", "autosave-1", "autosave-2"));
  EXPECT_EQ(saves.LoadAutoSave().header.tickCount, 5U);
}

TEST_F(SaveSlots, DamagedAutosaveIsPassedOver) {
  for (int i = 0; i < 3; ++i) {
    Step(1);
    saves.AutoSave();
  }
  Damage("autosave-3", 10);
  const LoadReport report = saves.LoadAutoSave();
  EXPECT_EQ(level.GetTickCount(), 2U);
  EXPECT_THAT(report.notices, ElementsAre(HasSubstr("autosave-3.save: the file is damaged")));

  Damage("autosave-2", 100'000);
  EXPECT_THAT(saves.List().back().problem, HasSubstr("autosave-2.save: the file is damaged"));
  EXPECT_EQ(saves.AutoSave(), "autosave-2");
}

TEST_F(SaveSlots, RefusedSaveLeavesTheSlot) {
  saves.Save("a");
  Step(1);
  world.Spawn(Undescribed{});
  EXPECT_THAT([&] { saves.Save("a"); }, ThrowsError("Undescribed"));
  EXPECT_EQ(saves.Load("a").header.tickCount, 0U);
}

}  // namespace
}  // namespace tumbler::test
