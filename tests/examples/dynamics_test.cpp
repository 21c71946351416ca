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

namespace {

/// 1 kg on a slider, over a floor that is shaken by 1 mm.
const std::string shaken_load =
    "[anchor.floor]\namplitude = '1 mm'\nfrequency = 15\n"
    "[body.load]\nmass = 1\nposition = [0, 0, 0.06]\nmount = 'slider'\n";

/// The frequency and the value of a column's largest row.
std::pair<double, double> top_of(std::map<std::string, std::vector<double>> table,
                                 const std::string& column) {
  const auto top = std::ranges::max_element(table.at(column));
  return {table["frequency"].at(static_cast<std::size_t>(top - table[column].begin())), *top};
}

}  // namespace

TEST_CASE("hooke-assembly: response finds the peak, wherever the anchor's frequency is") {
  const support::Program program{"hooke-assembly"};
  program.files.write("rig.toml", shaken_load +
                                      "[spring.pad]\nfrom = 'floor'\nto = 'load'\n"
                                      "stiffness = 1000\ndamping = 1.265\n");
  const double zeta = 1.265 / (2 * std::sqrt(1000.0));
  const double ratio = std::sqrt(std::sqrt(1 + 8 * zeta * zeta) - 1) / (2 * zeta);
  const std::string flags = GENERATE("", " --linear", " --linear --set anchor.floor.frequency=90");
  const auto [frequency, height] = top_of(program.table("response rig.toml" + flags), "load.z");
  CHECK_THAT(frequency, WithinRel(ratio * std::sqrt(1000.0) / (2 * std::numbers::pi), 1e-4));
  CHECK_THAT(height, WithinRel(1e-3 / std::sqrt(1 - std::pow(ratio, 4)), 1e-5));
  CHECK_THAT(program.run("response rig.toml" + flags).err, ContainsSubstring("reaches 25.02 mm"));
}

TEST_CASE("hooke-assembly: a linear response says where the rig cannot follow it") {
  const support::Program program{"hooke-assembly"};
  const std::string ends = "from = 'floor'\nto = 'load'\n";
  const std::string pad = "[spring.pad]\n" + ends + "stiffness = 1000\ndamping = 0.5\n";
  const std::string cord =
      "[spring.cord]\n" + ends + "stiffness = 100\nfree_length = 0.03\nacts = 'pull'\n";
  const std::string stop =
      "[spring.stop]\n" + ends + "stiffness = 1e5\nfree_length = 0.04\nacts = 'push'\n";
  // The coil has 44 mm of travel, of which the load takes 13.4; the weight is 9.81 N.
  for (const auto& [parts, words] : std::vector<std::pair<std::string, std::string>>{
           {"[coil.c]\n" + ends +
                "wire_diameter = '2 mm'\ncoil_diameter = '30 mm'\nturns = 8\n"
                "free_length = '60 mm'\ndamping = 0.5\nsegments = 4\n",
            "coil 'c' is solid at an amplitude of 30.5 mm"},
           {pad + "acts = 'push'\n", "spring 'pad' lifts off at an amplitude of 9.81 N"},
           {cord + pad, "spring 'cord' goes slack"},
           {stop + pad, "spring 'stop' is met at an amplitude of 10.2 mm"},
           {pad + "yield_displacement = 0.02\n",
            "spring 'pad' yields at an amplitude of 10.2 mm"}}) {
    program.files.write("rig.toml", shaken_load + parts);
    CHECK_THAT(program.run("response rig.toml --linear").err, ContainsSubstring(words));
    auto table = program.table("response rig.toml --linear");
    CHECK(std::ranges::max(table["of_limit"]) > 1);
    for (std::size_t i = 0; i < table["stable"].size(); ++i)
      REQUIRE((table["stable"][i] == 1) == (table["of_limit"][i] <= 1));
    CHECK_THAT(program.run("response rig.toml --linear --set anchor.floor.amplitude=0.02mm").err,
               !ContainsSubstring("warning"));
  }
}

TEST_CASE("hooke-phone: response finds a peak that is far narrower than its grid") {
  const support::PhoneProgram program;
  // The rigid phone can turn freely about the vertical, which must not lead a faint orbit astray.
  const std::string line =
      "response --spring-mass 0 --damping linear --c-transverse 0.1 --drive-amplitude 0.001mm";
  const double omega = std::sqrt(18.95 / 0.177);
  const auto [frequency, height] = top_of(program.table(line), "bounce");
  CHECK_THAT(frequency, WithinRel(omega / (2 * std::numbers::pi), 1e-5));
  CHECK_THAT(height, WithinRel(1e-6 * 0.177 * omega / 3.2e-3, 1e-4));
}

TEST_CASE("hooke-phone: a command about orbits takes a model that has the keys that were given") {
  const support::PhoneProgram program;
  const auto model_for = [&](const std::string& flags) {
    const auto found = program.json("section --duration 3 " + flags);
    CHECK(found["warnings"].empty());
    return found["assumed"]["model"];
  };
  CHECK(model_for("--spring-k 20") == "rigid");
  CHECK(model_for("--initial-tension 0.5") == "light");
  CHECK(model_for("--segments 3") == "elastic");
  CHECK(model_for("--wire-diameter 0.8mm --turns 20") == "light");
  CHECK(model_for("--wire-diameter 1mm --turns 30") == "elastic");  // This spring is too heavy.

  const std::string line = "stability --stretch 4cm --wire-diameter 1mm --turns 30";
  const auto found = program.json(line + " --model light");
  CHECK_THAT(program.output(line + " --model light"), ContainsSubstring("of a small rocking"));
  CHECK(found["knob"] == "turns");
  const double tuned = program.json("tune --wire-diameter 1mm --turns 30 --knob turns")["value"];
  CHECK((30 < found["band"][0] && found["band"][0] < tuned && tuned < found["band"][1]));
  CHECK_THAT(program.json(line + " --model rigid")["band"][0].get<double>(),
             WithinRel(found["band"][0].get<double>(), 1e-3));
}

TEST_CASE("hooke-phone: the elastic model's stability is the light one's, also with a cord") {
  const support::PhoneProgram program;
  const std::string line = "stability --cord-length 5cm --model ";
  const auto elastic = program.json(line + "elastic --segments 4");
  const auto light = program.json(line + "light");
  for (const char* key : {"/growth_rate", "/least_stretch", "/band/0", "/band/1"}) {
    const nlohmann::json::json_pointer at(key);
    CHECK_THAT(elastic[at].get<double>(), WithinRel(light[at].get<double>(), 0.005));
  }
}

TEST_CASE("hooke-phone: a modulus that is off by a thousand is questioned") {
  const support::PhoneProgram program;
  const std::string line = "modes --wire-diameter 3mm --turns 10 --shear-modulus ";
  CHECK(program.json(line + "79MPa")["warnings"].at(0)["code"] == "odd_material");
  CHECK_THAT(program.run(line + "79GPa").err, !ContainsSubstring("is its unit right?"));
  CHECK_THAT(program.run("modes --young-modulus 200MPa").err,
             ContainsSubstring("is its unit right?"));
}
