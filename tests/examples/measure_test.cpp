#include <cmath>
#include <complex>
#include <filesystem>
#include <numbers>

#include "common/text.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/signals.hpp"

namespace {

/// hooke-measure, with a folder of a class's files.
struct MeasureProgram : support::Program {
  MeasureProgram() : support::Program{"hooke-measure"} {
    std::filesystem::create_directories(files / "class/meta-analysis");
    files.write("class/a.csv", bounce("Position (cm)", 1.25));
    files.write("class/b.csv", "name,score\n1,0.1\n2,0.2\n");
    files.write("class/meta-analysis/c.txt", bounce("reading", 1.1));
  }

  static std::string bounce(const std::string& heading, double frequency) {
    std::string table = "Time (s)," + heading + "\n";
    for (int i = 0; i < 300; ++i) {
      const double t = i / 25.0;
      const double x = 4 * std::exp(-0.05 * t) * std::cos(2 * std::numbers::pi * frequency * t);
      table += common::text(t, ",", std::round(100 * x) / 100, "\n");
    }
    return table;
  }
};

/// The rows of two columns of a rig's run, with noise of up to 1% of the range of each.
nlohmann::json measured_run(const support::Program& program, const std::string& rig,
                            const std::array<std::string, 2>& columns) {
  auto run = support::Program{"hooke-assembly"}.table("simulate " + rig);
  support::Scatter noise(1);
  for (const std::string& column : columns) {
    const auto [low, high] = std::ranges::minmax(run.at(column));
    for (double& value : run.at(column)) value += 0.01 * (high - low) * noise();
  }
  std::string table = "t (s),A,B\n";
  for (std::size_t i = 0; i < run.at("t").size(); ++i) {
    table += common::text(std::setprecision(12), run["t"][i], ",", run[columns[0]][i], ",",
                          run[columns[1]][i], "\n");
  }
  program.files.write("run.csv", table);
  return program.json("run.csv").at("traces");
}

/// The number is within four sigmas of the truth, and its sigma is below `most`.
void check_number(const nlohmann::json& row, const std::string& key, double truth, double most) {
  const double sigma = row.at(key + "_sigma");
  CHECK_THAT(row.at(key).get<double>(), WithinAbs(truth, 4 * sigma));
  CHECK(sigma < most);
}

}  // namespace

TEST_CASE_METHOD(MeasureProgram, "a folder gives a row for each trace, and a bad file spoils none",
                 "[program]") {
  const auto found = json("class --mass 200g --plot all.svg");
  REQUIRE(found.at("traces").size() == 2);
  const auto& first = found.at("traces")[0];
  CHECK_THAT(first.at("frequency").get<double>(), WithinRel(1.25, 1e-4));
  CHECK_THAT(first.at("amplitude").get<double>(), WithinRel(0.04, 2e-3));
  CHECK_THAT(first.at("spring_k").get<double>(), WithinRel(12.337, 1e-3));
  CHECK(
      (first.at("unit") == "m" && first.at("damping_law") == "viscous" && first.at("q_sigma") > 0));
  const auto& second = found.at("traces")[1];
  CHECK((second.at("amplitude").is_null() && second.at("unit").is_null()));
  CHECK_THAT(second.at("decay").get<double>(), WithinRel(0.05, 0.01));
  CHECK_THAT(found.at("errors").at(0).at("message").get<std::string>(),
             ContainsSubstring("no time"));
  CHECK_THAT(files.read("all.svg"), ContainsSubstring("Residual"));
  CHECK(run("class/b.csv").code == 2);
  CHECK(run("class/a.csv --to 0.5").code == 3);
}

TEST_CASE_METHOD(MeasureProgram,
                 "a CSV keeps names as text, and no output replaces a file that was read",
                 "[program]") {
  files.write("=1+1.csv", bounce("x (m)", 1));
  const std::string csv = output("=1+1.csv --csv");
  CHECK(csv.starts_with("# hooke-measure traces, version 1\nfile,"));
  CHECK_THAT(csv, ContainsSubstring("\n'=1+1.csv,"));
  CHECK_THAT(output("=1+1.csv --cycles"), ContainsSubstring("\n'=1+1.csv,,x (m),position,m,"));
  CHECK(run("class --output class/a.csv").code == 2);
  CHECK(files.read("class/a.csv") == bounce("Position (cm)", 1.25));
}

TEST_CASE_METHOD(MeasureProgram, "a folder may hold its own result", "[program]") {
  for (const std::string name : {"results.csv", "results.json", "results.txt"}) {
    output("class --output class/" + name);
    output("class --output class/" + name);
    CHECK_THAT(files.read("class/" + name),
               ContainsSubstring("a.csv") && !ContainsSubstring("results."));
  }
}

TEST_CASE_METHOD(MeasureProgram, "a sweep gives a resonance, and loads give a spring",
                 "[program]") {
  std::filesystem::create_directories(files / "sweep");
  for (const double r : {0.8, 1.0, 1.15}) {
    const std::complex<double> response = 0.1 / std::complex(1 - r * r, r / 8);
    std::string table = "t (s),A (V),B (V)\n";
    for (int i = 0; i < 200; ++i) {
      const std::complex<double> drive = std::polar(1.0, 2 * std::numbers::pi * 2 * r * i / 30);
      table += common::text(i / 30.0, ",", drive.real(), ",",
                            (response * drive).real() + 1e-3 * std::sin(i * i), "\n");
    }
    files.write(common::text("sweep/", r, ".csv"), table);
  }
  files.write("sweep/loads.csv", "load (N),extension (cm)\n1,5.1\n2,9.9\n3,15\n4,20.05\n");
  const auto found = json("sweep --plot sweep.svg");
  CHECK_THAT(found.at("resonance").at("frequency").get<double>(), WithinRel(2.0, 1e-3));
  CHECK_THAT(found.at("resonance").at("q").get<double>(), WithinRel(8.0, 0.01));
  const auto& first = found.at("traces").at(0);
  CHECK((first.at("column") == "B (V)" && first.at("driven") == true && first.at("phase") < 0));
  CHECK_THAT(found.at("traces").back().at("spring_k").get<double>(), WithinRel(20.0, 0.01));
  CHECK_THAT(files.read("sweep.svg"),
             ContainsSubstring("phase (deg)") && ContainsSubstring("load (N)"));
  CHECK(json("sweep/0.8.csv --drive B").at("traces").at(0).at("column") == "A (V)");
  CHECK(run("sweep/0.8.csv --drive C").code == 2);
}

TEST_CASE_METHOD(MeasureProgram, "a rig's small run gives back its undamped modes", "[program]") {
  const auto check = [&](const std::string& example, const std::array<std::string, 2>& columns,
                         const std::array<std::size_t, 2>& modes) {
    const std::string rig = "'" HOOKE_SOURCE_DIR "/examples/assembly/" + example;
    const auto truth = support::Program{"hooke-assembly"}.json("modes " + rig).at("frequencies");
    const auto rows = measured_run(*this, rig + " --rate 10 --duration 40", columns);
    REQUIRE(rows.size() == 2);
    for (std::size_t i = 0; i < 2; ++i) {
      check_number(rows[i], "frequency", truth.at(modes.at(i)), 1e-4);
      check_number(rows[i], "decay", 0, 5e-4);
    }
  };
  check("wilberforce.toml' --set coil.main.segments=6 --set body.bob.offset=[0,0,-0.002]",
        {"bob.z", "bob.turn.z"}, {0, 3});
  check("coupled_pendulums.toml' --set coil.coupler.segments=2 --set body.left.offset=[-0.005,0,0]",
        {"left.x", "right.x"}, {0, 1});
}

TEST_CASE_METHOD(MeasureProgram, "a tuned damper's run gives back its damped modes", "[program]") {
  files.write(
      "rig.toml",
      "gravity = 0\n[anchor.ground]\n"
      "[body.main]\nmass = 100\nposition = [0, 0, 1]\nmount = 'slider'\nvelocity = [0, 0, 0.1]\n"
      "[body.damper]\nmass = 5\nposition = [0, 0, 2]\nmount = 'slider'\n"
      "[spring.a]\nfrom = 'ground'\nto = 'main'\nstiffness = 1e4\n"
      "[spring.b]\nfrom = 'main'\nto = 'damper'\nstiffness = 450\ndamping = 12\n");
  const auto rows =
      measured_run(*this, "'" + (files / "rig.toml").string() + "' --rate 50 --duration 8",
                   {"main.z", "damper.z"});
  REQUIRE(rows.size() == 2);
  for (const auto& row : rows) {
    // A mode is a root of the determinant, which Newton's method finds from either side.
    const auto determinant = [](std::complex<double> s) {
      const std::complex<double> link = 12.0 * s + 450.0;
      return (100.0 * s * s + 1e4 + link) * (5.0 * s * s + link) - link * link;
    };
    std::complex<double> s(0, row.at("frequency") < 1.55 ? 8 : 12);
    for (int i = 0; i < 30; ++i)
      s -= 1e-6 * determinant(s) / (determinant(s + 1e-6) - determinant(s));
    check_number(row, "frequency", s.imag() / (2 * std::numbers::pi), 0.005);
    check_number(row, "decay", -s.real(), 0.03);
  }
  CHECK((rows[0].at("frequency") < 1.55) != (rows[1].at("frequency") < 1.55));
}
