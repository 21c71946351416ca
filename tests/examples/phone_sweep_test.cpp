#include <chrono>
#include <csignal>
#include <string>
#include <thread>

#include "support/catch.hpp"
#include "support/program.hpp"

using support::PhoneProgram;

namespace {

/// Some of its points fail, because the step is too long for a large stretch.
const std::string mixed_sweep =
    "sweep --model point --step 0.008 --vary spring-k=14:26N/m:7 --vary stretch=1cm:30cm:9";

std::vector<std::string> sweep_words(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::string with_replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

/// Starts a sweep into out.csv, and signals it once it has some rows. Returns its wait status.
int interrupt_sweep(const PhoneProgram& program, const std::string& line, int signal_number) {
  std::vector<std::string> words = sweep_words("hooke-phone " + line + " --output");
  words.push_back(program.files / "out.csv");
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  const pid_t child = fork();
  if (child == 0) {
    std::signal(SIGINT, SIG_DFL);
    execv(HOOKE_PROGRAMS "/hooke-phone", argv.data());
    _exit(127);
  }
  REQUIRE(child > 0);
  int status = 0;
  while (program.files.read("out.csv.partial").size() < 5000) {
    if (waitpid(child, &status, WNOHANG) == child) return status;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  kill(child, signal_number);
  waitpid(child, &status, 0);
  return status;
}

}  // namespace

TEST_CASE_METHOD(PhoneProgram, "sweep writes the same rows on any number of threads", "[program]") {
  const support::Finished one = run(mixed_sweep + " --threads 1");
  CHECK(one.code == 0);
  CHECK(one.out.starts_with("# hooke-phone sweep format=2\n# model=point\n"));
  CHECK_THAT(one.out, ContainsSubstring(
                          "\nspring_k,stretch,eta,exchange_time,share_bounce,"
                          "share_swing,share_rotation,share_coupling,status,transfer\n14,0.01,0."));
  CHECK(std::ranges::count(one.out, '\n') == 7 + 63);
  CHECK(one.out.ends_with("\n26,0.3,,,,,,,energy_drift,\n"));
  CHECK_THAT(one.err, ContainsSubstring("failed; the first, at spring_k=14 stretch="));
  CHECK(output(mixed_sweep + " --threads 3 --output out.csv").empty());
  CHECK(files.read("out.csv") == one.out);
  CHECK(files.entry_count() == 2);
}

TEST_CASE_METHOD(PhoneProgram, "sweep runs every model, and draws one to three keys", "[program]") {
  std::string line = " --duration 2 --start bounce --plot map.svg";
  for (const auto& [model, axis, label] :
       {std::array<std::string, 3>{"elastic", "spring_k=18:22:2", "spring_k (N/m)"},
        {"rigid", "stretch=1cm:2cm:2", "stretch (m)"},
        {"point", "extra_mass=0:5g:2", "spring_k = 22 N/m"}}) {
    line.append(" --vary ").append(axis);
    const support::Finished result = run(std::string("sweep --model ").append(model).append(line));
    CHECK(result.code == 0);
    CHECK_THAT(result.err, ContainsSubstring("nudged"));
    CHECK_THAT(files.read("map.svg"), ContainsSubstring(label));
  }
  output(mixed_sweep + " --plot map.svg");
  CHECK_THAT(files.read("map.svg"), ContainsSubstring(">failed<"));
}

TEST_CASE_METHOD(PhoneProgram, "sweep exits with 3 if every point failed", "[program]") {
  const support::Finished result =
      run("sweep --model point --vary spring_k=18:22:3 --step 1 --tolerance 1e-6");
  CHECK(result.code == 3);
  CHECK_THAT(result.err, ContainsSubstring("3 points: 3 energy_drift"));
}

TEST_CASE_METHOD(PhoneProgram, "sweep refuses bad input before it touches a file", "[program]") {
  files.write("out.csv", "kept");
  files.write("out.csv.partial", "kept");
  for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "name what to vary"},
           {"--vary spring_k", "KEY=FROM:TO:COUNT"},
           {"--vary spring_k=1:2", "KEY=FROM:TO:COUNT"},
           {"--vary sprng_k=1:2:3", "did you mean spring_k?"},
           {"--vary hand=0:1:2", "cannot be varied"},
           {"--vary spring_k=14:26:2.5", "whole number"},
           {"--vary spring_k=14:26:1", "2 or more"},
           {"--vary spring_k=14cm:26:3", "its unit must be N/m"},
           {"--vary spring_k=14:-1:3", "spring_k is -1"},
           {"--vary spring_k=14:26:3 --spring-k 20", "both varied and given"},
           {"--vary spring_k=14:26:3 --vary spring-k=1:2:3", "varied twice"},
           {"--vary stretch=0:1cm:3 --dx 1cm", "contradict"},
           {"--vary vx=0:1:2 --vary vy=0:1:2 --vary vz=0:1:2 --vary spin=0:1:2", "one to three"},
           {"--vary spring_k=14:26:3 --plot missing/map.svg", "cannot write"},
           {"--vary spring_k=14:26:3 --resume", "does not begin as a sweep"}}) {
    CAPTURE(flags);
    const support::Finished result = run("sweep --output out.csv " + flags);
    CHECK(result.code == 2);
    CHECK_THAT(result.err, ContainsSubstring(message));
    CHECK(files.read("out.csv") + files.read("out.csv.partial") == "keptkept");
    CHECK(files.entry_count() == 3);
  }
  CHECK_THAT(run(mixed_sweep + " --resume").err, ContainsSubstring("needs --output"));
}

TEST_CASE_METHOD(PhoneProgram, "sweep resumes after a signal", "[program]") {
  const std::string line = "sweep --model point --threads 1 --vary spring_k=12:14:1000";
  const std::string whole = output(line);
  for (const int signal_number : {SIGINT, SIGKILL}) {
    files.write("out.csv", "old");
    const int status = interrupt_sweep(*this, line, signal_number);
    REQUIRE((WIFSIGNALED(status) && WTERMSIG(status) == signal_number));
    CHECK(files.read("out.csv") == "old");
    CHECK(whole.starts_with(files.read("out.csv.partial")));
    output(line + " --output out.csv --resume");
    CHECK(files.read("out.csv") == whole);
    CHECK(files.entry_count() == 2);
  }
}

TEST_CASE_METHOD(PhoneProgram, "sweep resumes a file that was cut anywhere", "[program]") {
  const std::string line = mixed_sweep + " --output out.csv --plot map.svg --resume";
  const support::Finished fresh = run(line);
  const std::string whole = files.read("out.csv");
  const std::string picture = files.read("map.svg");
  for (const std::string name : {"out.csv.partial", "out.csv"}) {
    for (const std::size_t length : {std::size_t{0}, std::size_t{100}, whole.find("\n14,") + 1,
                                     whole.find("\n20,") + 20, whole.size() - 1, whole.size()}) {
      CAPTURE(name, length);
      files.write(name, whole.substr(0, length));
      CHECK(run(line).err.ends_with(fresh.err));
      CHECK(files.read("out.csv") == whole);
      CHECK(files.read("map.svg") == picture);
      CHECK(files.entry_count() == 3);
    }
  }
}

TEST_CASE_METHOD(PhoneProgram, "sweep keeps finished rows only with --resume", "[program]") {
  const std::string whole = output(mixed_sweep);
  const std::string marked = with_replaced(whole, ",ok,", ",cut_short,");
  files.write("out.csv.partial", marked.substr(0, marked.find("\n20,")));
  output(mixed_sweep + " --output out.csv --resume");
  CHECK(files.read("out.csv") == marked);
  files.write("out.csv.partial", marked);
  CHECK_THAT(run(mixed_sweep + " --output out.csv").err, ContainsSubstring("warning: starting"));
  CHECK(files.read("out.csv") == whole);
}

TEST_CASE_METHOD(PhoneProgram, "sweep names the integrator that it used", "[program]") {
  const std::string line = "sweep --vary spring_k=18:19:2 --duration 2 --model ";
  CHECK_THAT(output(line + "elastic --segments 3"), ContainsSubstring("integrator=verlet"));
  const std::string usual = output(line + "rigid");
  CHECK_THAT(usual, ContainsSubstring("integrator=rk4 tolerance=0.001 long_steps=true\n"));
  CHECK_THAT(output(line + "rigid --integrator verlet"), ContainsSubstring("integrator=verlet"));
  files.write("out.csv", usual);
  const std::string resume = line + "rigid --output out.csv --resume --integrator ";
  for (const std::string named : {"rk4", "verlet"}) CHECK(run(resume + named).code == 2);

  const std::string misnamed =
      with_replaced(with_replaced(usual, "=rk4", "=verlet"), " long_steps=true", "");
  files.write("out.csv.partial", misnamed.substr(0, misnamed.find("\n19,") + 1));
  output(line + "rigid --output out.csv --resume");
  CHECK(files.read("out.csv") == misnamed);
}

TEST_CASE_METHOD(PhoneProgram, "sweep will not resume another sweep's file", "[program]") {
  const std::string whole = output(mixed_sweep);
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {output(mixed_sweep + " --phone-mass 200g"), "'phone_mass=0.2' where"},
           {output(mixed_sweep + " --duration 5"), "'duration=5' where"},
           {with_replaced(whole, "14:26:7", "14:26:8"), "'spring_k=14:26:8' where"},
           {with_replaced(whole, "\n", "\r\n"), "other line ends"},
           {with_replaced(whole, "\n16,", "\n17,"), "line 17 is not row 10"},
           {with_replaced(whole, ",ok,", ",fine,"), "line 8 is not row 1"},
           {whole + "more\n", "past the end"}}) {
    files.write("out.csv", text);
    const support::Finished result = run(mixed_sweep + " --output out.csv --resume");
    CHECK(result.code == 2);
    CHECK_THAT(result.err, ContainsSubstring(message));
    CHECK(files.read("out.csv") == text);
    CHECK(files.entry_count() == 2);
  }
}

TEST_CASE_METHOD(PhoneProgram, "sweep finishes a file of format 1 in that format", "[program]") {
  std::filesystem::copy_file(HOOKE_SOURCE_DIR "/tests/compatibility/sweep.csv", files / "old.csv");
  const std::string old = files.read("old.csv");
  const std::string begun = old.substr(0, old.find("\n19,") + 1);
  files.write("out.csv.partial", begun + "19,0.95");
  const support::Finished result =
      run("sweep --model point --vary spring_k=18:19:2 --output out.csv --resume");
  CHECK_THAT(result.err, ContainsSubstring("1 of 2 rows kept"));
  const std::string whole = files.read("out.csv");
  CHECK(whole.starts_with(begun + "19,0.953"));
  CHECK(whole.ends_with(",ok\n"));
}

TEST_CASE_METHOD(PhoneProgram, "a damped sweep off resonance says that its motion died",
                 "[program]") {
  const support::Finished result = run(
      "sweep --phone-mass 196g --gravity 9.81 --spring-k 15 --cord-length 40cm --damping linear "
      "--c-radial 0.1 --start bounce_nudge --vary stretch=2cm:4cm:2 --plot map.svg");
  for (const std::size_t at : {result.out.find(",died,"), result.out.rfind(",died,")}) {
    REQUIRE(at != std::string::npos);
    CHECK(std::stod(result.out.substr(at + 6)) < 0.005);
  }
  CHECK_THAT(result.err, ContainsSubstring("2 points: 2 died") && !ContainsSubstring("cut_short"));
  CHECK_THAT(files.read("map.svg"), ContainsSubstring(">transfer<") && ContainsSubstring("196 g"));
}

#ifdef HOOKE_MPIEXEC

namespace {

/// Two ranks on this machine, over shared memory and loopback only. `more` goes to the second.
support::Finished run_ranks(const PhoneProgram& program, const std::string& line,
                            const std::string& more = "") {
  std::vector<std::string> words = sweep_words(
      "/usr/bin/env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
      "OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe "
      "OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader "
      "OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_oob_tcp_if_include=lo "
      "OMPI_MCA_plm=isolated MPIEXEC_TIMEOUT=60");
  words.insert(words.end(), {HOOKE_MPIEXEC, "-n", "1", HOOKE_PROGRAMS "/hooke-phone"});
  for (const std::string& word : sweep_words(line)) words.push_back(word);
  words.insert(words.end(), {":", "-n", "1", HOOKE_PROGRAMS "/hooke-phone"});
  for (const std::string& word : sweep_words(line + more)) words.push_back(word);
  return support::run_process(words, program.files);
}

}  // namespace

TEST_CASE_METHOD(PhoneProgram, "two MPI ranks write the same sweep as one process", "[mpi]") {
  const std::string line = mixed_sweep + " --vary extra_mass=0:9g:10";
  const support::Finished alone = run(line);
  const support::Finished shared = run_ranks(*this, line);
  CHECK(shared.code == 0);
  CHECK(shared.out == alone.out);
  CHECK_THAT(shared.err, ContainsSubstring(alone.err));

  files.write("out.csv.partial", alone.out.substr(0, alone.out.find("\n16,") + 20));
  CHECK(run_ranks(*this, line + " --output out.csv --resume --threads 2").code == 0);
  CHECK(files.read("out.csv") == alone.out);
}

TEST_CASE_METHOD(PhoneProgram, "two MPI ranks report an error once, and end", "[mpi]") {
  for (const auto& [flags, more, message] :
       std::vector<std::array<std::string, 3>>{{" --sprng-k 3", "", "no flag --sprng-k"},
                                               {" --spring-k 3", "", "both varied and given"},
                                               {" --output lab.toml --resume", "", "cannot resume"},
                                               {"", " --rig missing.toml", "on rank 1"},
                                               {"", " --duration 5", "different sweep"}}) {
    const support::Finished result = run_ranks(*this, mixed_sweep + flags, more);
    CAPTURE(flags, more, result.err);
    CHECK(result.code == 2);
    CHECK_THAT(result.err, ContainsSubstring(message));
    CHECK(result.err.find(message) == result.err.rfind(message));
  }
}

#endif
