// The real command, with a disk that fills or a signal that comes while it writes. Linux only.
#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>

#include "hardening/files.hpp"

namespace wend::hardening {
namespace {

struct Writing {
  std::string arguments;
  std::vector<std::string> outputs;
};

const std::vector<Writing> writings{
    {"bake hall.obj --cell-size 0.25 -o a.wend --preview a.svg", {"a.wend", "a.svg"}},
    {"bake hall.obj --cell-size 0.25 --agent big:radius=0.5 --agent small -o a.wend", {"a.wend"}},
    {"bake hall.obj --cell-size 0.25 --tile 0,0 -o a.wendtile", {"a.wendtile"}},
    {"merge hall.wendtile -o a.wend", {"a.wend"}},
    {"bake flat.json -o a.wend --preview a.svg", {"a.wend", "a.svg"}},
    {"export hall.obj --cell-size 0.25 -o a.nav", {"a.nav"}},
    {"path hall.obj --cell-size 0.25 --from=2,0,2 --to=3,0,3 --preview a.svg", {"a.svg"}},
    {"path flat.json --from=1,1 --to=2,1 --preview a.svg", {"a.svg"}},
    {"run empty.json --seconds 0.1 --record a.html", {"a.html"}}};

class WholeWrites : public testing::Test {
 protected:
  WholeWrites() {
    folder.write("hall.obj", text_in(first_version("hall.obj")));
    folder.write("flat.json", R"({"tiles": ["####"]})");
    folder.write("empty.json", R"({"version": 1, "flyers": [{"target": [1, 0, 0]}]})");
    for (const char* name : {"a.wend", "a.wendtile", "a.nav", "a.svg", "a.html"}) folder.write(name, earlier(name));
    EXPECT_EQ(run("bake hall.obj --cell-size 0.25 --tile 0,0 -o hall.wendtile", [] {}), 0) << printed;
    names = folder.names();
  }

  /// The command replaces only what looks like its own.
  static std::string earlier(const std::string& name) {
    if (name.starts_with("a.wend")) return text_in(WEND_SOURCE_DIR "/tests/navmesh/data/version-1.wend");
    return name == "a.nav" ? text_in(first_version("hall.nav")) : "earlier";
  }

  /// Returns the status of `waitpid`. `prepare` runs in the new process. What it prints goes to `printed`.
  int run(const std::string& arguments, const std::function<void()>& prepare) {
    const std::string line = "cd '" + folder.path().string() + "' && exec '" WEND_COMMAND "' " + arguments;
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe(ends.data()), 0);
    const pid_t child = fork();
    if (child == 0) {
      for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(ends[1], stream);
      prepare();
      execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
      _exit(127);
    }
    close(ends[1]);
    printed.clear();
    for (char letter = 0; read(ends[0], &letter, 1) == 1;) printed += letter;
    close(ends[0]);
    int status = 0;
    waitpid(child, &status, 0);
    return status;
  }

  int run_with_room_for(rlim_t bytes, const std::string& arguments) {
    return run(arguments, [bytes] {
      const rlimit limit{bytes, bytes};
      setrlimit(RLIMIT_FSIZE, &limit);
    });
  }

  /// The kernel sends the signal at the first such event in the folder, so no timing is involved.
  int run_until(std::uint32_t event, int signal, const std::string& arguments) {
    return run(arguments, [&] {
      if (signal != SIGKILL) std::signal(signal, SIG_DFL);
      const int watcher = inotify_init();
      inotify_add_watch(watcher, folder.path().c_str(), event);
      fcntl(watcher, F_SETOWN, getpid());
      fcntl(watcher, F_SETSIG, signal);
      fcntl(watcher, F_SETFL, O_ASYNC);
    });
  }

  bool kernel_sends_signals() {
    const int status = run_until(IN_MODIFY, SIGKILL, "--version >probe");
    std::filesystem::remove(folder.path("probe"));
    return WIFSIGNALED(status);
  }

  void expect_untouched(const Writing& writing) const {
    for (const std::string& name : writing.outputs) EXPECT_TRUE(folder.read(name) == earlier(name)) << name;
  }

  ScratchFolder folder;
  std::set<std::string> names;
  std::string printed;
};

TEST_F(WholeWrites, AFullDiskLeavesEachEarlierOutput) {
  for (const Writing& writing : writings) {
    SCOPED_TRACE(writing.arguments);
    const int status = run_with_room_for(20, writing.arguments);
    EXPECT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) == 2) << status;
    EXPECT_THAT(printed, HasSubstr(writing.outputs.front() + ": cannot write it"));
    expect_untouched(writing);
    EXPECT_EQ(folder.names(), names);
  }
}

TEST_F(WholeWrites, OneOutputThatDoesNotFitHoldsBackTheOthers) {
  const Writing writing{"bake flat.json -o a.wend --preview a.html", {"a.wend", "a.html"}};
  EXPECT_NE(run_with_room_for(4000, writing.arguments), 0);
  EXPECT_THAT(printed, HasSubstr("a.html: cannot write it"));
  expect_untouched(writing);
  EXPECT_EQ(folder.names(), names);
}

TEST_F(WholeWrites, AKillLeavesEachEarlierOutput) {
  if (!kernel_sends_signals()) GTEST_SKIP() << "it needs signals from inotify";
  for (const Writing& writing : writings) {
    SCOPED_TRACE(writing.arguments);
    EXPECT_EQ(WTERMSIG(run_until(IN_MODIFY, SIGKILL, writing.arguments)), SIGKILL);
    expect_untouched(writing);
  }
}

TEST_F(WholeWrites, ASignalThatCanBeHeldLeavesNoTemporaryFile) {
  if (!kernel_sends_signals()) GTEST_SKIP() << "it needs signals from inotify";
  EXPECT_EQ(WTERMSIG(run_until(IN_CREATE, SIGTERM, writings.front().arguments)), SIGTERM);
  expect_untouched(writings.front());
  constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
  for (std::size_t i = 0; i < writings.size(); ++i) {
    SCOPED_TRACE(writings[i].arguments);
    const int signal = signals[i % signals.size()];
    EXPECT_EQ(WTERMSIG(run_until(IN_MODIFY, signal, writings[i].arguments)), signal);
    EXPECT_EQ(folder.names(), names);
  }
  EXPECT_TRUE(folder.read("a.svg").ends_with("</svg>\n"));
}

TEST_F(WholeWrites, AFailedWriteToStandardOutputIsAnError) {
  for (const std::string arguments :
       {"--help", "info a.wend", "info a.nav", "bake flat.json", "bake hall.obj --cell-size 0.25 --json",
        "export a.wend --format json -o -", "path flat.json --from=1,1 --to=2,1", "run empty.json --seconds 0.1"}) {
    EXPECT_EQ(WEXITSTATUS(run(arguments + " >/dev/full", [] {})), 2) << arguments;
    EXPECT_THAT(printed, HasSubstr("cannot write to standard output")) << arguments;
  }
}

}  // namespace
}  // namespace wend::hardening
