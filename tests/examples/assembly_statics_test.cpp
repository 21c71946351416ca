// hooke-assembly's statics, modes, linearise and response, against closed forms.

#include <complex>
#include <numbers>

#include "support/program.hpp"

namespace assembly_statics_test {
namespace {

using Complex = std::complex<double>;

/// 2 kg on a pad of 200 N/m and 4 kg/s, which a motor pushes.
struct Machine : support::Program {
  explicit Machine(const std::string& drive = "force = [0, 0, 3]\n") : Program{"hooke-assembly"} {
    files.write("rig.toml",
                "gravity = 10\n[anchor.floor]\n"
                "[body.load]\nmass = 2\nposition = [0, 0, 1]\nmount = 'slider'\n"
                "[spring.pad]\nfrom = 'floor'\nto = 'load'\nstiffness = 200\ndamping = 4\n"
                "[force.motor]\non = 'load'\nfrequency = 1\n" +
                    drive);
  }
};

Complex transmissibility(double frequency) {
  const double omega = 2 * std::numbers::pi * frequency;
  return Complex(200, 4 * omega) / Complex(200 - 2 * omega * omega, 4 * omega);
}

TEST_CASE("hooke-assembly: statics gives the loads, the stiffness and a path") {
  const Machine program;
  const nlohmann::json rest = program.json("statics rig.toml --stiffness load");
  CHECK_THAT(rest["rest"]["load"][2].get<double>(), WithinRel(0.9, 1e-12));
  CHECK_THAT(rest["loads"]["floor"]["force"][2].get<double>(), WithinRel(-20.0, 1e-12));
  CHECK_THAT(rest["springs"]["pad"]["tension"].get<double>(), WithinRel(-20.0, 1e-12));
  CHECK_THAT(rest["stiffness"][2][2].get<double>(), WithinRel(200.0, 1e-9));
  CHECK(rest["stiffness"][0][0].is_null());

  auto path = program.table("statics rig.toml --vary body.load.mass=1:5kg:5 --plot path.svg");
  REQUIRE(path["body.load.mass"] == std::vector<double>{1, 2, 3, 4, 5});
  for (std::size_t i = 0; i < 5; ++i) {
    CHECK_THAT(path["floor.fz"][i], WithinRel(-10 * path["body.load.mass"][i], 1e-9));
    CHECK_THAT(path["load.z"][i], WithinRel(1 - path["body.load.mass"][i] / 20, 1e-9));
    CHECK(path["stable"][i] == 1);
  }
  CHECK_THAT(program.run("statics rig.toml --vary body.load.mass=1:30:30").err,
             ContainsSubstring("the ends of spring 'pad' meet"));
  CHECK_THAT(program.refusal("statics rig.toml --stiffness lead"), ContainsSubstring("load"));
  CHECK_THAT(program.refusal("statics rig.toml --vary run.duration=1:2:3"),
             ContainsSubstring("sweep"));
  CHECK_THAT(program.refusal("statics rig.toml --vary gravity=1:1:1"), ContainsSubstring("count"));
}

TEST_CASE("hooke-assembly: modes gives the damped frequency and the damping ratio") {
  const nlohmann::json found = Machine().json("modes rig.toml");
  CHECK_THAT(found["frequencies"][0].get<double>(), WithinRel(5 / std::numbers::pi, 1e-12));
  CHECK_THAT(found["damped_frequencies"][0].get<double>(),
             WithinRel(std::sqrt(0.99) * 5 / std::numbers::pi, 1e-12));
  CHECK_THAT(found["damping_ratios"][0].get<double>(), WithinRel(0.1, 1e-12));
}

TEST_CASE("hooke-assembly: linearise gives the force transmissibility, and names what it lacks") {
  const Machine program;
  const nlohmann::json model =
      program.json("linearise rig.toml --from motor --to floor.fz --matrices --plot gain.svg");
  REQUIRE(model["states"].size() == 2);
  const auto at = [&](const char* key, std::size_t i, std::size_t j) {
    return model[key][i][j].get<double>();
  };
  const Complex s(0, 2 * std::numbers::pi * 2.5);
  const Complex first = (s - at("A", 1, 1)) * at("B", 0, 0) + at("A", 0, 1) * at("B", 1, 0);
  const Complex second = at("A", 1, 0) * at("B", 0, 0) + (s - at("A", 0, 0)) * at("B", 1, 0);
  const Complex determinant =
      (s - at("A", 0, 0)) * (s - at("A", 1, 1)) - at("A", 0, 1) * at("A", 1, 0);
  const Complex gain =
      (at("C", 0, 0) * first + at("C", 0, 1) * second) / determinant + at("D", 0, 0);
  CHECK(std::abs(gain - transmissibility(2.5)) < 1e-8);
  CHECK(model["coordinates"][0] == "load.position");
  CHECK(at("damping", 0, 0) == 4);
  CHECK_THAT(program.refusal("linearise rig.toml --from load --to load.z"),
             ContainsSubstring("floor, motor"));
  CHECK_THAT(program.refusal("linearise rig.toml --from motor --to load.w"),
             ContainsSubstring("load.z"));
  CHECK_THAT(program.refusal("linearise rig.toml --from motor"), ContainsSubstring("--to"));
}

TEST_CASE("hooke-assembly: response gives what a force or a rotor passes to the floor") {
  const bool is_rotor = GENERATE(false, true);
  const Machine program(is_rotor ? "unbalance = 0.01\naxis = [1, 0, 0]\n" : "force = [0, 0, 3]\n");
  auto table = program.table(std::string("response rig.toml --from 1 --to 3 --count 3") +
                             GENERATE("", " --linear"));
  REQUIRE(table["frequency"].size() == 3);
  for (std::size_t i = 0; i < 3; ++i) {
    const double frequency = table["frequency"][i];
    const double force = is_rotor ? 0.01 * std::pow(2 * std::numbers::pi * frequency, 2) : 3;
    CHECK_THAT(table["floor.fz"][i],
               WithinRel(force * std::abs(transmissibility(frequency)), 1e-6));
    CHECK_THAT(table["pad.tension"][i], WithinRel(table["floor.fz"][i], 1e-9));
  }
}

}  // namespace
}  // namespace assembly_statics_test
