#include <gtest/gtest.h>
#include <tumbler/reflect/file.hpp>

#include <csignal>
#include <cstdio>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace tumbler::test {
namespace {

namespace fs = std::filesystem;

class FileTest : public testing::Test {
 public:
  [[nodiscard]] std::ptrdiff_t CountFiles() const {
    return std::distance(fs::directory_iterator(folder.GetPath()), fs::directory_iterator());
  }

  TempFolder folder;
};

TEST_F(FileTest, WriteReplacesTheFileAndLeavesNoTemporary) {
  const fs::path path = folder.Write("a", "a longer old text");
  const std::string bytes("new\0\r\n", 6);
  CheckWritable(path);
  WriteFile(path, bytes);
  EXPECT_EQ(ReadFile(path, bytes.size()), bytes);
  EXPECT_EQ(CountFiles(), 1);
}

TEST_F(FileTest, FailureNamesThePath) {
  EXPECT_THAT([&] { WriteFile(folder / "none/a", ""); }, ThrowsError("none/a: cannot write"));
  EXPECT_THAT([&] { CheckWritable(folder / "none/a"); }, ThrowsError("none/a: cannot write"));
  EXPECT_THAT([&] { WriteFile(folder.GetPath(), ""); }, ThrowsError("cannot write", "directory"));
  EXPECT_THAT([&] { return ReadFile(folder.GetPath(), 100); }, ThrowsError("cannot read"));
}

#ifdef __linux__

TEST_F(FileTest, LinkIsFollowedAndPermissionsAreKept) {
  const fs::path target = folder.Write("target", "old");
  fs::permissions(target, fs::perms::owner_all);
  fs::create_symlink("target", folder / "link");
  WriteFile(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(folder.Read("target"), "new");
  EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_all);
}

TEST_F(FileTest, WriteThatRunsOutOfRoomLeavesThePreviousFile) {
  const fs::path path = folder.Write("a", "old");
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit small{16, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  EXPECT_THAT([&] { WriteFile(path, std::string(100, 'x')); }, ThrowsError("cannot write"));
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(folder.Read("a"), "old");
  EXPECT_EQ(CountFiles(), 1);
}

TEST_F(FileTest, PipeIsWrittenAndNotReplaced) {
  const fs::path path = folder / "pipe";
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  WriteFile(path, "abc");
  std::string received(3, ' ');
  EXPECT_EQ(read(reader, received.data(), received.size()), 3);
  close(reader);
  EXPECT_EQ(received, "abc");
  EXPECT_TRUE(fs::is_fifo(path));
}

TEST_F(FileTest, FileBehindAnOpenDescriptorIsAddedToAndNotReplaced) {
  const int descriptor = open(folder.Write("log", "first ").c_str(), O_WRONLY);
  WriteFile("/dev/fd/" + std::to_string(descriptor), "second");
  close(descriptor);
  EXPECT_EQ(folder.Read("log"), "first second");
}

#endif

}  // namespace
}  // namespace tumbler::test
