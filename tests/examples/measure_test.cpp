#include <cmath>
#include <filesystem>
#include <numbers>

#include "common/text.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace {

/// hooke-measure, with a folder of a class's files.
struct MeasureProgram : support::Program {
  MeasureProgram() : support::Program{"hooke-measure"} {
    std::filesystem::create_directories(files / "class/meta-analysis");
    files.write("class/a.csv", bounce("Position (cm)", 1.25));
    files.write("class/b.csv", "load (N),extension (m)\n1,0.1\n2,0.2\n");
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
