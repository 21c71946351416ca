// What every program does when its output fails, its input is too deep, or its work is long.

#include <csignal>

#include "support/program.hpp"

namespace {

/// Runs a line of the shell, in which the programs are on the path.
support::Finished in_shell(const std::string& line, const support::ScratchDirectory& files) {
  return support::run_process({"/bin/sh", "-c", "PATH='" HOOKE_PROGRAMS "'; " + line}, files);
}

constexpr const char* one_piece = "[piece.'=1+1']\nobject = 'marble'\ncord = 'floss'\n";

}  // namespace

TEST_CASE("a summary that cannot be written is an error", "[program]") {
  if (!std::filesystem::exists("/dev/full")) return;
  const support::ScratchDirectory files;
  files.write("one.toml", one_piece);
  const std::string command = GENERATE("hooke-phone simulate", "hooke-mobile simulate one.toml",
                                       "hooke-chain", "hooke-joint", "hooke-spherical");
  const support::Finished result = in_shell(command + " --duration 0.1 --json >/dev/full", files);
  CHECK(result.code == 2);
  CHECK_THAT(result.err, ContainsSubstring("cannot write standard output"));
}

TEST_CASE("no output replaces an input, under any name", "[program]") {
  const support::PhoneProgram phone;
  const std::string rig = phone.files.read("lab.toml");
  std::filesystem::create_symlink("lab.toml", phone.files / "soft.svg");
  std::filesystem::create_hard_link(phone.files / "lab.toml", phone.files / "hard.partial");
  for (const std::string line :
       {"simulate --plot soft.svg", "modes --output hard.partial",
        "sweep --vary vx=0:1:2 --output hard", "sweep --vary vx=0:1:2 --plot soft.svg"}) {
    CHECK_THAT(phone.refusal(line + " --rig lab.toml"),
               ContainsSubstring("would replace the input"));
    CHECK(phone.files.read("lab.toml") == rig);
  }
}

TEST_CASE("TOML that nests past the limit is refused, and dots in text are not nesting",
          "[program]") {
  const auto [name, command] = GENERATE(table<std::string, std::string>(
      {{"hooke-phone", "modes --rig"}, {"hooke-mobile", "report"}}));
  const support::Program program{name};
  std::string key = "a";
  for (int i = 1; i < 40'000; ++i) key += ".a";
  for (const std::string& line : {key + " = 1", "[" + key + "]", "a = {" + key + " = 1}",
                                  "a = " + std::string(40'000, '[')}) {
    program.files.write("deep.toml", "x = \"\"\"it's\"\"\"\" # \"\n" + line);
    CHECK_THAT(program.refusal(command + " deep.toml"),
               ContainsSubstring("line 2: keys and brackets may nest at most 64"));
  }
  program.files.write(
      "dots.toml",
      "# " + key + "\n" +
          (name == "hooke-phone" ? "vx = 0.5" : "title = '" + key + "'\n" + one_piece));
  CHECK(program.run(command + " dots.toml").code == 0);
}

TEST_CASE("a part's name reaches the CSV as text, not as a formula", "[program]") {
  const support::Program mobile{"hooke-mobile"};
  mobile.files.write("one.toml", one_piece);
  CHECK_THAT(mobile.output("simulate one.toml --poses --duration 0"),
             ContainsSubstring(",'=1+1.x,"));
}

TEST_CASE("a chain that is too long says so, with every digit", "[program]") {
  CHECK_THAT(support::Program{"hooke-chain"}.refusal("--masses 100000001"),
             ContainsSubstring("is 100000001, but must be a whole number from 1 to 100000000"));
  const support::ScratchDirectory files;
  // A sanitizer cannot start within such a limit.
  if (in_shell("ulimit -v 1000000 && hooke-chain --version", files).code != 0) return;
  const support::Finished result = in_shell("ulimit -v 1000000 && hooke-chain --masses 1e8", files);
  CHECK(result.code == 1);
  CHECK_THAT(result.err, ContainsSubstring("out of memory: masses is 100000000"));
}

TEST_CASE("weeks of work are announced before the first sample, with the cause", "[program]") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDERR_FILENO);
    alarm(60);  // ends a program that stays silent
    execl(HOOKE_PROGRAMS "/hooke-joint", "hooke-joint", "--stiffness", "1e12", "--inertia", "1e-12",
          "--json", nullptr);
    _exit(127);
  }
  REQUIRE(child > 0);
  close(ends[1]);
  std::string note;
  for (char c = 0; read(ends[0], &c, 1) == 1 && c != '\n';) note += c;
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  close(ends[0]);
  CHECK_THAT(note, ContainsSubstring("may take about") && ContainsSubstring("a lower stiffness"));
}
