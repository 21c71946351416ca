#include <string>

#include "support/catch.hpp"
#include "support/program.hpp"

using support::PhoneProgram;

namespace {

/// Checks the exit code and the message, and that no file is touched or left behind.
void check_fails(const PhoneProgram& program, const std::string& line, int code,
                 const std::string& message) {
  CAPTURE(line);
  program.files.write("old.csv", "kept");
  program.files.write("old.svg", "kept");
  const auto entries = program.files.entry_count();
  const support::Finished result = program.run(line);
  CHECK(result.code == code);
  CHECK_THAT(result.err, ContainsSubstring(message));
  CHECK(result.out.empty());
  CHECK(program.files.read("old.csv") + program.files.read("old.svg") == "keptkept");
  CHECK(program.files.entry_count() == entries);
}

using Failures = std::vector<std::pair<std::string, std::string>>;

}  // namespace

TEST_CASE_METHOD(PhoneProgram, "a bad value exits with 2, by name", "[program]") {
  for (const auto& [flags, message] :
       Failures{{"--spring-k -1", "spring_k is -1 N/m, but must be from 0.001"},
                {"--gravity nan", "gravity is 'nan', but must be a finite number"},
                {"--duration=inf", "duration is 'inf'"},
                {"--stretch 4kg", "stretch is '4kg', but its unit must be m"},
                {"--stretch 4 cm", "a value and its unit together"},
                {"--stretch -1", "stretch is -1 m, which lifts the phone"},
                {"--alpha 10", "(-89° to 89°); a bare number is in rad"},
                {"--segments 4097", "from 2 to 4096"},
                {"--model elastc", "elastic, rigid, point or light"},
                {"--sprng-k 20", "did you mean --spring-k?"},
                {"--mass=1", "did you mean --phone-mass?"},
                {"--wallpaper 1", "no flag --wallpaper; see --help"},
                {"--knob spring_k", "--knob is a flag of tune, not of simulate"},
                {"--stretch 0 --dx 0", "stretch and dx contradict"},
                {"--vx 1 --vx 2", "vx is given twice"},
                {"--vx --json", "vx needs a value"},
                {"--vx", "--vx"},
                {"lab.toml", "'lab.toml' belongs to no flag; put its flag"},
                {"--rig none.toml", "none.toml cannot be read"},
                {"--rig lab.toml --link vx=1", "either rig or link"},
                {"--link springK=-1", "in the link: spring_k is -1"},
                {"--link dX0=0.1", "needs icMode=cartesian"}})
    check_fails(*this, "simulate --output old.csv --plot old.svg " + flags, 2, message);
}

TEST_CASE_METHOD(PhoneProgram, "a bad command line exits with 2", "[program]") {
  for (const auto& [line, message] : Failures{
           {"", "name a command"},
           {"mdoes", "did you mean modes?"},
           {"--json modes", "name a command before --json"},
           {"tune --output old.csv", "name a knob"},
           {"resonance --knob spring_k --from 30 --to 10 --plot old.svg", "must be above from"},
           {"tune --knob extra_mas", "did you mean extra_mass?"},
           {"tune --model rigid --knob initial_tension", "only the elastic and light"},
           {"simulate --panels energy", "panels needs --plot"},
           {"simulate --plot old.svg --panels energi", "energy, footprint or tension"},
           {"simulate --plot old.csv", "ends in .svg"},
           {"simulate --plot old.svg --output ./old.svg", "different files"},
           {"simulate --plot old.svg --output nowhere/run.csv", "nowhere/run.csv"},
           {"link --rig lab.toml --output ./lab.toml", "would replace the input file"}})
    check_fails(*this, line, 2, message);
}

TEST_CASE_METHOD(PhoneProgram, "a bad rig file exits with 2, and is named", "[program]") {
  for (const auto& [text, message] :
       Failures{{"vx = 0\nstretch = 4 cm", "rig.toml, line 2"},
                {"spring_k = [1, 2]", "spring_k must be a number or a string"},
                {"spring_k = nan", "rig.toml: spring_k is 'nan'"},
                {"spring-k = 20", "did you mean spring_k?"},
                {"vx = 1\n[start]\nvx = 2", "vx is given twice"},
                {"", "rig.toml holds no settings"},
                {std::string(2'000'000, '#'), "limit of 1 MiB"}}) {
    files.write("rig.toml", text);
    check_fails(*this, "modes --rig rig.toml --output old.csv", 2, message);
  }
}

TEST_CASE_METHOD(PhoneProgram, "valid input with no answer exits with 3, and says why",
                 "[program]") {
  for (const auto& [line, message] :
       Failures{{"tune --knob nuts_per_side", "would have to go below 0"},
                {"modes --spring-k 0.001", "raise spring_mass or spring_k"},
                {"modes --initial-tension 100", "initial_tension is 100 N, but"},
                {"tune --model rigid --knob sensor_x", "does not change the ratio"},
                {"simulate --vz 100 --plot old.svg", "at t = "}})
    check_fails(*this, line + " --output old.csv", 3, message);
}
