#include <zip.h>

#include <map>

#include <tumbler/assets.hpp>
#include <tumbler/reflect/file.hpp>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"
#include "support/triangle_model.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;

class FileSystem : public testing::Test {
 public:
  FileSystem() {
    folder.Write("game/maps/town.txt", "game's town");
    folder.Write("game/música.txt", "tune");
    folder.Write("secret.txt", "secret");
    files.Mount(folder / "game");
  }

  std::filesystem::path Zip(const std::string& name,
                            const std::map<std::string, std::string>& entries) const {
    zip_t* archive = zip_open((folder / name).c_str(), ZIP_CREATE, nullptr);
    for (const auto& [path, bytes] : entries)
      zip_file_add(archive, path.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0),
                   ZIP_FL_ENC_UTF_8);
    zip_close(archive);
    return folder / name;
  }

  TempFolder folder;
  VirtualFileSystem files;
};

TEST_F(FileSystem, ModsFileReplacesTheGamesUntilUnmounted) {
  const auto mod =
      Zip("mod.zip", {{"maps/town.txt", "mod's town"}, {"maps\\cave.txt", "cave"}, {"maps/", ""}});
  files.Mount(mod, MountPriority::Mod);
  files.Mount(Zip("dlc.zip", {{"maps/town.txt", "expansion's town"}}), MountPriority::Dlc);
  EXPECT_EQ(files.Read("maps/town.txt"), "mod's town");
  EXPECT_EQ(files.Read("/maps\\.\\x/../cave.txt"), "cave");
  EXPECT_THAT(files.List(), ElementsAre("maps/cave.txt", "maps/town.txt", "música.txt"));
  EXPECT_THAT(files.List("maps"), ElementsAre("maps/cave.txt", "maps/town.txt"));

  EXPECT_TRUE(files.Unmount(mod));
  EXPECT_FALSE(files.Unmount(mod));
  EXPECT_EQ(files.Read("maps/town.txt"), "expansion's town");
  EXPECT_FALSE(files.Exists("maps/cave.txt"));
  files.Mount(folder / "game/", MountPriority::Dlc);
  EXPECT_EQ(files.Read("maps/town.txt"), "game's town") << "the latest of equals wins";
}

TEST_F(FileSystem, NoPathLeavesTheRoot) {
  EXPECT_THAT([&] { (void)files.Read("../secret.txt"); }, ThrowsError("../secret.txt", "leaves the root"));
  EXPECT_THAT([&] { (void)files.Exists("maps\\..\\..\\secret.txt"); }, ThrowsError("leaves the root"));
  EXPECT_FALSE(files.Exists(PathToUtf8(folder / "secret.txt")));
  std::filesystem::create_symlink(folder / "secret.txt", folder / "game/link.txt");
  EXPECT_FALSE(files.Exists("link.txt"));
  EXPECT_EQ(files.List().size(), 2U);
  EXPECT_THAT([&] { files.Mount(Zip("bad.zip", {{"../up.txt", "x"}})); },
              ThrowsError("bad.zip", "../up.txt"));
}

TEST_F(FileSystem, BadArchivesAndFilesAreRefusedByName) {
  EXPECT_THAT([&] { files.Mount(folder / "secret.txt"); }, ThrowsError("secret.txt", "Not a zip"));
  EXPECT_THAT([&] { files.Mount(folder / "absent"); }, ThrowsError("absent", "No such file"));
  EXPECT_THAT([&] { (void)files.Read("maps"); }, ThrowsError("maps", "no mounted"));
  files.Mount(Zip("big.zip", {{"zeros", std::string(1 << 20, '0')}}));
  EXPECT_THAT([&] { (void)files.Read("zeros", 1000); }, ThrowsError("zeros", "limit of 1000"));

  Zip("good.zip", {{"a", "qzj"}});
  std::string bytes = folder.Read("good.zip");
  bytes[bytes.find("qzj")] = 'x';
  files.Mount(folder.Write("flipped.zip", bytes));
  EXPECT_THAT([&] { (void)files.Read("a"); }, ThrowsError("flipped.zip", "CRC"));
}

TEST_F(FileSystem, LibraryReadsModelsThroughTheTree) {
  const auto model = folder.Write("game/hand.gltf", MakeTriangleModel());
  AssetLibrary library;
  library.GetFileSystem().Mount(folder / "game");
  library.GetFileSystem().Mount(Zip("mod.zip", {{"hand.gltf", MakeTriangleModel("[1, 0, 0]", "[7, 0, 0]")}}),
                                MountPriority::Mod);
  EXPECT_EQ(library.GetMesh(library.LoadMesh("hand.gltf")).positions[0].x, 7);
  EXPECT_EQ(library.GetMesh(library.LoadMesh(PathToUtf8(model))).positions[0].x, 7);
}

}  // namespace
}  // namespace tumbler::test
