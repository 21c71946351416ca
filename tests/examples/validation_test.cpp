#include <fstream>
#include <limits>
#include <sstream>

#include "support/catch.hpp"
#include "validation/cases.hpp"
#include "validation/markdown.hpp"

namespace {

void check_case(const validation::Case& result) {
  INFO(markdown(result));
  CHECK(result.passes());
}

/// The lines that are not blank, with the computed value and the error cut out of each table row.
std::vector<std::string> fixed_lines(std::istream& text) {
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) {
    std::vector<std::size_t> bars;
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (line[i] == '|') bars.push_back(i);
    }
    if (bars.size() == 6) line.erase(bars[2], bars[4] - bars[2]);
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

}  // namespace

TEST_CASE("validation: the phone models") { check_case(validation::phone_models()); }
TEST_CASE("validation: the bounce's instability") { check_case(validation::bounce_instability()); }
TEST_CASE("validation: stepwise precession") { check_case(validation::stepwise_precession()); }
TEST_CASE("validation: a spring with mass") { check_case(validation::spring_with_mass()); }
TEST_CASE("validation: Mottershead's spring") { check_case(validation::mottershead_spring()); }
TEST_CASE("validation: Haringx's buckling") { check_case(validation::haringx_buckling()); }
TEST_CASE("validation: Wilberforce's pendulum") { check_case(validation::wilberforce_pendulum()); }
TEST_CASE("validation: wire stress") { check_case(validation::wire_stress()); }
TEST_CASE("validation: the spring chain") { check_case(validation::spring_chain()); }
TEST_CASE("validation: the spherical pendulum") { check_case(validation::spherical_pendulum()); }
TEST_CASE("validation: Foucault's pendulum") { check_case(validation::foucault_pendulum()); }
TEST_CASE("validation: the sprung joint") { check_case(validation::sprung_joint()); }
TEST_CASE("validation: the mobile's motion") { check_case(validation::mobile_motion()); }
TEST_CASE("validation: the mobile at rest") { check_case(validation::mobile_statics()); }
TEST_CASE("validation: coils in an assembly") { check_case(validation::assembled_coils()); }
TEST_CASE("validation: springs in an assembly") { check_case(validation::assembled_springs()); }
TEST_CASE("validation: an assembly's symmetries") { check_case(validation::assembly_symmetries()); }
TEST_CASE("validation: the modes of the wire") { check_case(validation::wire_modes()); }
TEST_CASE("validation: the rates of shaped coils") { check_case(validation::shaped_rates()); }
TEST_CASE("validation: the design report") { check_case(validation::design_figures()); }
TEST_CASE("validation: buckling for each seating") { check_case(validation::seated_buckling()); }
TEST_CASE("validation: a measured beat") { check_case(validation::measured_beat()); }
TEST_CASE("validation: a falling Slinky") { check_case(validation::falling_slinky()); }
TEST_CASE("validation: Mathieu and Kapitza") { check_case(validation::parametric_edges()); }
TEST_CASE("validation: Duffing's response") { check_case(validation::duffing_response()); }
TEST_CASE("validation: Ueda's chaos") { check_case(validation::ueda_chaos()); }
TEST_CASE("validation: the growing swing") { check_case(validation::growing_swing()); }
TEST_CASE("validation: the shaken coil") { check_case(validation::shaken_coil()); }
TEST_CASE("validation: pressed wires") { check_case(validation::pressed_wires()); }
TEST_CASE("validation: the modes of pressed wires") { check_case(validation::loaded_wire_modes()); }
TEST_CASE("validation: a wire that bows") { check_case(validation::bowing_wire()); }
TEST_CASE("validation: a plate on wires") { check_case(validation::plate_on_four_wires()); }
TEST_CASE("validation: springs at rest") { check_case(validation::springs_at_rest()); }
TEST_CASE("validation: a tuned damper") { check_case(validation::tuned_damper()); }
TEST_CASE("validation: a wire on a cam") { check_case(validation::wire_on_cam()); }

TEST_CASE("validation: a value outside its tolerance fails, and is marked") {
  using validation::percent, validation::within;
  validation::Case result{"Title", "Set-up.", "none."};
  CHECK_FALSE(result.passes());
  result.rows = {{"a", -200, -201, percent(1)}, {"b", 2, 2.25, within(0.5)}};
  CHECK(result.passes());
  CHECK_THAT(markdown(result), ContainsSubstring("| a | -200 | -201.00 | -0.5% | 1% |\n"
                                                 "| b | 2 | 2.250 | 0.25 | 0.5 |\n"));
  result.rows[0].computed = GENERATE(-203.0, -197.0, std::numeric_limits<double>::quiet_NaN());
  CHECK_FALSE(result.passes());
  CHECK_THAT(markdown(result), ContainsSubstring("**fails** | 1% |"));
}

TEST_CASE("validation: the manual ends with the program's tables") {
  std::stringstream printed;
  for (const auto compute : validation::all_cases) {
    const validation::Case result = compute();
    check_case(result);
    printed << markdown(result);
  }
  const std::vector<std::string> expected = fixed_lines(printed);

  std::ifstream file(HOOKE_SOURCE_DIR "/docs/validation.md");
  REQUIRE(file.is_open());
  std::vector<std::string> page = fixed_lines(file);
  page.erase(page.begin(), std::ranges::find(page, expected.front()));

  INFO("replace the tables of docs/validation.md with the output of hooke-validate");
  for (std::size_t i = 0; i < std::min(page.size(), expected.size()); ++i) {
    REQUIRE(page[i] == expected[i]);
  }
  CHECK(page.size() == expected.size());
}
