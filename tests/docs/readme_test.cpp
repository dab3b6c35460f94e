#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tumbler/reflect/file.hpp>

namespace tumbler::test {
namespace {

TEST(Manual, ReadmeShowsTheHelloExampleAsItIs) {
  const auto read = [](const char* name) {
    return ReadFile(std::filesystem::path(TUMBLER_SOURCE_DIR) / name, 1 << 20);
  };
  EXPECT_THAT(read("README.md"), testing::HasSubstr("```cpp\n" + read("examples/hello.cpp") + "```"));
}

}  // namespace
}  // namespace tumbler::test
