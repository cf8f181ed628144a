#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "formats/export/output_support.hpp"
#include "wend/navmesh/navmesh.hpp"

namespace wend::output_test {

struct Ran {
  int status = -1;
  std::string out;
  std::string err;
};

/// Runs the real command in a folder of its own.
class CommandTest : public testing::Test {
 protected:
  /// `arguments` is shell text, and may redirect.
  Ran wend(const std::string& arguments) const {
    const ScratchFolder streams;
    const std::string line = "cd '" + folder.path().string() + "' && '" WEND_COMMAND "' >'" +
                             streams.path("out").string() + "' 2>'" + streams.path("err").string() + "' " + arguments;
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err")};
  }

  /// The run must succeed.
  std::string output_of(const std::string& arguments) const {
    const Ran ran = wend(arguments);
    EXPECT_EQ(ran.status, 0) << arguments << "\n" << ran.err;
    return ran.out;
  }

  /// The run must end with status 2 and an error that has `cause` in it, and print no result.
  void expect_refused(const std::string& arguments, const std::string& cause) const {
    const Ran ran = wend(arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_EQ(ran.out, "") << arguments;
    EXPECT_PRED2(mentions, ran.err, "wend: error: ") << arguments;
    EXPECT_PRED2(mentions, ran.err, cause) << arguments;
  }

  Navmesh navmesh_in(const std::string& name) const {
    return Navmesh::load(read_file(folder.path(name)).value()).value();
  }

  ScratchFolder folder;
};

}  // namespace wend::output_test
