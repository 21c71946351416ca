#include "common/output.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <iostream>

#include "support/catch.hpp"
#include "support/redirect.hpp"
#include "support/scratch_directory.hpp"

namespace {

void write_output(const std::filesystem::path& path, const std::string& text) {
  common::Output output(path);
  output.stream() << text;
  output.commit();
}

constexpr int output_refused = 7;

/// Runs `work` in a child process and returns its wait status. An OutputError that mentions
/// `cause` becomes the exit code `output_refused`.
template <class Work>
int status_of_child(Work work, const std::string& cause = "") {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    try {
      work();
    } catch (const common::OutputError& error) {
      _exit(std::string(error.what()).find(cause) == std::string::npos ? 1 : output_refused);
    }
    _exit(0);
  }
  REQUIRE(child > 0);
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return status;
}

}  // namespace

TEST_CASE("Each output replaces its file on commit and not otherwise", "[output]") {
  const support::ScratchDirectory directory;
  directory.write("kept", "old");
  directory.write("replaced", "old");
  {
    common::Output kept(directory / "kept");
    common::Output replaced(directory / "replaced");
    common::Output absent(directory / "absent");
    kept.stream() << "new" << std::flush;
    replaced.stream() << "new " << 1.5 << std::flush;
    CHECK(directory.read("replaced") == "old");
    replaced.commit();
  }
  CHECK(directory.read("kept") == "old");
  CHECK(directory.read("replaced") == "new 1.5");
  CHECK(directory.entry_count() == 2);
}

TEST_CASE("A signal leaves the old file and no temporary", "[output]") {
  const int number = GENERATE(SIGINT, SIGTERM, SIGHUP, SIGPIPE);
  const support::ScratchDirectory directory;
  directory.write("a", "old");
  const int status = status_of_child([&] {
    std::signal(number, SIG_DFL);
    common::Output first(directory / "a");
    const common::Output second(directory / "b");
    first.stream() << "new" << std::flush;
    std::raise(number);
  });
  REQUIRE(WIFSIGNALED(status));
  CHECK(WTERMSIG(status) == number);
  CHECK(directory.read("a") == "old");
  CHECK(directory.entry_count() == 1);
}

TEST_CASE("An output leaves an ignored signal ignored", "[output]") {
  const support::ScratchDirectory directory;
  CHECK(status_of_child([&] {
          std::signal(SIGHUP, SIG_IGN);
          common::Output output(directory / "a");
          std::raise(SIGHUP);
          output.commit();
        }) == 0);
}

TEST_CASE("An output keeps permissions and follows links", "[output]") {
  namespace fs = std::filesystem;
  const support::ScratchDirectory directory;
  directory.write("file", "old");
  const auto mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(directory / "file", mode);
  fs::create_symlink("file", directory / "link");
  fs::create_symlink("later", directory / "dangling");

  write_output(directory / "link", "one");
  write_output(directory / "dangling", "two");
  CHECK(fs::is_symlink(directory / "link"));
  CHECK(directory.read("file") == "one");
  CHECK(directory.read("later") == "two");
  CHECK(fs::status(directory / "file").permissions() == mode);

  directory.write("ordinary", "");
  CHECK(fs::status(directory / "later").permissions() ==
        fs::status(directory / "ordinary").permissions());
}

TEST_CASE("An output writes straight into a FIFO", "[output]") {
  const support::ScratchDirectory directory;
  const auto fifo = directory / "fifo";
  REQUIRE(mkfifo(fifo.c_str(), 0600) == 0);
  const int reader = open(fifo.c_str(), O_RDONLY | O_NONBLOCK);
  REQUIRE(reader >= 0);
  write_output(fifo, "through");
  CHECK(support::drain(reader) == "through");
  CHECK(std::filesystem::is_fifo(fifo));
}

TEST_CASE("Output to standard output keeps its order with std::cout", "[output]") {
  const std::string path = GENERATE("", "-");
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  {
    const support::Redirect redirect(STDOUT_FILENO, ends[1]);
    common::Output output(path);
    output.stream() << "a";
    std::cout << "b";
    output.stream() << "c";
    output.commit();
  }
  close(ends[1]);
  CHECK(support::drain(ends[0]) == "abc");
}

TEST_CASE("An unwritable target is refused at once, by name and cause", "[output]") {
  const support::ScratchDirectory directory;
  std::filesystem::create_directory(directory / "folder");
  std::filesystem::create_symlink("loop", directory / "loop");
  CHECK_THROWS_WITH(common::Output(directory / "no/file"), ContainsSubstring("no/file': No such"));
  CHECK_THROWS_WITH(common::Output(directory / "folder"), ContainsSubstring("Is a directory"));
  CHECK_THROWS_AS(common::Output(directory / "loop"), common::OutputError);
  CHECK(directory.entry_count() == 2);
}

TEST_CASE("A failed write makes commit throw and spares the old file", "[output]") {
  const support::ScratchDirectory directory;
  directory.write("a", "old");
  const int length = GENERATE(200, 100'000);
  const auto exceed_quota = [&] {
    std::signal(SIGXFSZ, SIG_IGN);
    const rlimit limit{100, 100};
    setrlimit(RLIMIT_FSIZE, &limit);
    write_output(directory / "a", std::string(static_cast<std::size_t>(length), 'x'));
  };
  const int status = status_of_child(exceed_quota, "File too large");
  CHECK(WEXITSTATUS(status) == output_refused);
  CHECK(directory.read("a") == "old");
  CHECK(directory.entry_count() == 1);
}

TEST_CASE("A closed standard output is an error and leaks into no other output", "[output]") {
  const support::ScratchDirectory directory;
  const auto write_both = [&] {
    close(STDOUT_FILENO);
    common::Output file(directory / "a");
    common::Output screen("-");
    screen.stream() << "table" << std::flush;
    file.stream() << "plot";
    file.commit();
    screen.commit();
  };
  const int status = status_of_child(write_both, "standard output");
  CHECK(WEXITSTATUS(status) == output_refused);
  CHECK(directory.read("a") == "plot");
}
