// The commands about stability, steady motion and chaos, from the outside.

#include <complex>
#include <fstream>
#include <numbers>

#include "support/program.hpp"

TEST_CASE("hooke-phone: stability gives the growth, the band and the least stretch") {
  const support::PhoneProgram program;
  const auto found = program.json("stability --model point --count 4 --plot tongue.svg");
  CHECK_THAT(found["growth_rate"].get<double>(), WithinAbs(0.421375, 1e-6));
  CHECK_THAT(found["least_stretch"].get<double>(), WithinAbs(9.0959e-3, 1e-7));
  CHECK(found["band"][0] < 18.95);
  CHECK(found["band"][1] > 18.95);
  CHECK(found["edges"].size() == 4);
  CHECK_THAT(program.refusal("stability --stretch 0"), ContainsSubstring("no bounce"));
}

TEST_CASE("hooke-phone: response agrees with the end of a long run") {
  const support::PhoneProgram program;
  const std::string rig = " --model point --damping linear --c-radial 0.5 --drive-amplitude 1mm";
  auto steady = program.table("response --from 1.2 --to 1.3 --count 2" + rig);
  auto run =
      program.table("simulate --start bounce --duration 15 --rate 500 --drive-frequency 1.2" + rig);
  REQUIRE(steady["bounce"].size() == 2);
  CHECK(steady["stable"][0] == 1);
  CHECK_THAT(*std::max_element(run["x"].end() - 500, run["x"].end()),
             WithinRel(steady["bounce"][0], 1e-4));
  CHECK_THAT(program.refusal("response"), ContainsSubstring("drive_amplitude is 0"));
  const auto undamped = program.run("response --drive-amplitude 1mm");
  CHECK(undamped.code == 3);
  CHECK_THAT(undamped.err, ContainsSubstring("--damping linear"));
}

TEST_CASE("hooke-phone: section tells a regular motion from chaos") {
  const support::PhoneProgram program;
  const std::string command = "section --model point --duration 200 ";
  CHECK(program.json(command + "--stretch 1cm")["motion"] == "regular");
  CHECK(program.json(command + "--stretch 15cm --alpha 5deg")["motion"] == "chaotic");
  CHECK(program.run(command + "--stretch 0 --alpha 0 --beta 0").code == 3);
}

TEST_CASE("hooke-assembly: response gives an isolator's transmissibility") {
  const support::Program program{"hooke-assembly"};
  std::ofstream(program.files / "isolator.toml")
      << "[anchor.floor]\namplitude = '1 mm'\nfrequency = 1\n"
         "[body.load]\nmass = 2\nposition = [0, 0, 1]\nmount = 'slider'\n"
         "[spring.pad]\nfrom = 'floor'\nto = 'load'\nstiffness = 200\ndamping = 4\n";
  const std::string method = GENERATE(" --linear", "");
  auto table = program.table("response isolator.toml --from 1 --to 3 --count 5" + method);
  REQUIRE(table["frequency"].size() == 5);
  for (std::size_t i = 0; i < 5; ++i) {
    const double omega = 2 * std::numbers::pi * table["frequency"][i];
    const std::complex<double> pad(200, 4 * omega);
    const std::complex<double> exact = 1e-3 * pad / (pad - 2 * omega * omega);
    CHECK_THAT(table["load.z"][i], WithinRel(std::abs(exact), 1e-6));
    CHECK_THAT(table["load.z.phase"][i], WithinAbs(std::arg(exact), 1e-6));
    CHECK(table["stable"][i] == 1);
  }
  const auto at_mode = program.run(
      "response isolator.toml --set spring.pad.damping=0 --from 1.591549 --count 1" + method);
  CHECK(at_mode.code == 3);
  CHECK_THAT(at_mode.err, ContainsSubstring("add damping"));
}

TEST_CASE("hooke-assembly: response follows a pendulum's curve round its fold") {
  const support::Program program{"hooke-assembly"};
  std::ofstream(program.files / "pendulum.toml")
      << "[anchor.top]\namplitude = '5 cm'\naxis = [1, 0, 0]\nfrequency = 0.5\n"
         "[body.bob]\nmass = 1\nposition = [0, 0, -1]\nmount = 'hinge'\naxis = [0, 1, 0]\n"
         "on = 'top'\ndamping = 0.1\n";
  auto table = program.table("response pendulum.toml --from 0.4 --to 0.6 --count 11");
  for (const auto& [frequency, motions] : {std::pair(0.46, 3), {0.48, 1}, {0.6, 1}}) {
    const auto is_there = [at = frequency](double value) { return std::abs(value - at) < 1e-9; };
    CHECK(std::ranges::count_if(table["frequency"], is_there) == motions);
  }
  CHECK(std::ranges::count(table["stable"], 0) > 0);
}
