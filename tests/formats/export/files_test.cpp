#include "wend/formats/files.hpp"

#include <gtest/gtest.h>

#include "formats/export/output_support.hpp"

namespace wend::output_test {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

const std::vector<std::byte> fresh{std::byte{'n'}, std::byte{'e'}, std::byte{'w'}};

TEST(Files, ReplacesAFileWithANonAsciiNameAndLeavesNothingElse) {
  const ScratchFolder folder;
  const std::string name = "d\xC3\xA9j\xC3\xA0 \xE5\x9F\x8E.wend";
  ASSERT_TRUE(write_file(folder.write(name, "a longer, older text"), fresh));
  EXPECT_EQ(read_file(folder.path(name)).value(), fresh);
  EXPECT_EQ(folder.names(), Names{name});
}

TEST(Files, OneFailureLeavesEveryEarlierFileUntouched) {
  const ScratchFolder folder;
  const std::vector<OutputFile> files{{folder.write("a", "old"), fresh}, {folder.path("missing/b"), fresh}};
  EXPECT_PRED2(mentions, fault_of(write_files(files)), "make its folder");
  EXPECT_EQ(folder.read("a"), "old");
  EXPECT_EQ(folder.names(), Names{"a"});

  fs::create_directory(folder.path("missing"));
  EXPECT_TRUE(write_files(files));
  EXPECT_EQ(folder.read("a") + folder.read("missing/b"), "newnew");
}

TEST(Files, CheckWritableForeseesFailuresAndChangesNothing) {
  const ScratchFolder folder;
  EXPECT_TRUE(check_writable(folder.write("old", "text")));
  EXPECT_TRUE(check_writable(folder.path("new")));
  EXPECT_FALSE(check_writable(folder.path("missing/new")));
  EXPECT_FALSE(check_writable(folder.path("missing/")));
  EXPECT_FALSE(check_writable(folder.path("old/new")));
  EXPECT_FALSE(check_writable(folder.path(std::string(300, 'n'))));
  EXPECT_PRED2(mentions, fault_of(check_writable(folder.path())), "give a file's name");
  EXPECT_EQ(folder.read("old"), "text");
  EXPECT_EQ(folder.names(), Names{"old"});
}

TEST(Files, ALinkKeepsPointingAtTheNewContent) {
  const ScratchFolder folder;
  std::error_code unsupported;
  fs::create_symlink(folder.write("target", "old"), folder.path("link"), unsupported);
  if (unsupported) GTEST_SKIP() << "no symbolic links here";
  ASSERT_TRUE(write_file(folder.path("link"), fresh));
  EXPECT_EQ(folder.read("target"), "new");
}

TEST(Files, ReadErrorsNameTheFile) {
  const ScratchFolder folder;
  EXPECT_PRED2(mentions, fault_of(read_file(folder.path("absent.obj"))), "absent.obj: cannot read it");
  EXPECT_FALSE(read_file(folder.path()));
}

}  // namespace
}  // namespace wend::output_test
