// The formats that were added beside the first ones keep their meaning. Do not edit this: see
// README.md.

#include <fstream>

#include "support/program.hpp"

namespace version_1 {

// These are defined in ../formats_test.cpp.
std::string quoted(const std::string& name);
std::string contents(const std::string& name);
std::vector<std::string> split(const std::string& text, char separator);
std::map<std::string, std::string> values_in(std::string link);
void check_setup(const std::string& flags, const std::map<std::string, std::string>& kept);
void check_json(const nlohmann::json& found, const nlohmann::json& kept);
void check_csv(const std::string& program, const std::string& command, const std::string& name);

namespace additions {

std::string path_of(const std::string& name) { return version_1::quoted("additions/" + name); }
std::string kept(const std::string& name) { return contents("additions/" + name); }

/// hooke-measure's cells may be empty, or hold any text. An uncertainty is itself good to a tenth.
void check_measurement(const std::string& flags, const std::string& name) {
  const support::Program program{"hooke-measure"};
  std::ofstream(program.files / "ringdown.csv") << kept("ringdown.csv");
  const auto found = split(program.output("ringdown.csv " + flags), '\n');
  const auto lines = split(kept(name), '\n');
  REQUIRE(lines.size() > 2);
  REQUIRE(found.size() == lines.size());
  CHECK(found[0] == lines[0]);
  CHECK((found[1] + ',').starts_with(lines[1] + ','));
  const auto header = split(lines[1], ',');
  for (std::size_t line = 2; line < lines.size(); ++line) {
    const auto cells = split(found[line] + ',', ',');
    const auto kept_cells = split(lines[line] + ',', ',');
    for (std::size_t i = 0; i < header.size(); ++i) {
      CAPTURE(name, line, header[i]);
      if (kept_cells.at(i).find_first_of("-0123456789") == 0) {
        CHECK_THAT(std::stod(cells.at(i)),
                   WithinRel(std::stod(kept_cells[i]), header[i].ends_with("_sigma") ? 0.1 : 2e-3));
      } else {
        CHECK(cells.at(i) == kept_cells[i]);
      }
    }
  }
}

TEST_CASE("an assembly file of version 1 keeps its meaning", "[compatibility]") {
  const support::Program program{"hooke-assembly"};
  check_json(program.json("modes --count 40 " + path_of("assembly.toml")),
             nlohmann::json::parse(kept("assembly_modes.json")));
  check_csv("hooke-assembly", "simulate " + path_of("assembly.toml"), "additions/assembly_run.csv");
  check_csv("hooke-assembly", "response --from 2 --to 8 --count 3 " + path_of("isolator.toml"),
            "additions/assembly_response.csv");
  // 2 kg sinks by m g/k = 1 cm.
  check_json(program.json("modes " + path_of("isolator.toml")),
             nlohmann::json::parse(R"({"rest": {"load": [0, 0, 0.09]}})"));
}

TEST_CASE("a spring file of version 1 keeps its meaning", "[compatibility]") {
  const std::string name = GENERATE("spring", "shaped_spring");
  const auto found = support::Program{"hooke-spring"}.json("report " + path_of(name + ".toml"));
  nlohmann::json figures = nlohmann::json::parse(kept(name + ".json")).flatten();
  // Version 0.1 overstated the fatigue safety, as the changelog says. It may only have fallen.
  for (const char* key : {"/fatigue_safety", "/handbook/fatigue_safety"}) {
    if (!figures.contains(key)) continue;
    const double safety = found.flatten().at(key);
    CHECK((safety > 0 && safety <= figures[key].get<double>()));
    figures.erase(key);
  }
  // It also gave the average turn's stress and surge for a wire between clamps.
  if (found["model"] == "wire") {
    for (const auto& [key, low, high] :
         {std::tuple("/stress", 1.0, 1.1), {"/solid_stress", 1.0, 1.1}, {"/surge", 0.98, 1.0}}) {
      const double ratio = found.flatten().at(key).get<double>() / figures.at(key).get<double>();
      CHECK((ratio >= low && ratio <= high));
      figures.erase(key);
    }
  }
  check_json(found, figures.unflatten());
}

TEST_CASE("a shaken rig keeps its meaning in a file and in a link", "[compatibility]") {
  std::map<std::string, std::string> meanings;
  for (const std::string& line : split(kept("shaken_rig.toml"), '\n')) {
    if (const std::size_t comment = line.find("  # "); comment != std::string::npos)
      meanings[split(line, ' ').at(0)] = line.substr(comment + 4);
  }
  REQUIRE(meanings.size() == 8);
  check_setup("--rig " + path_of("shaken_rig.toml"), meanings);
  const std::string link = split(kept("shaken_link.txt"), '\n').at(0);
  check_setup("--link " + link, meanings);
  check_setup("--link " + link, values_in(link));
  check_csv("hooke-phone", "simulate --rig " + path_of("shaken_rig.toml"),
            "additions/shaken_run.csv");
}

TEST_CASE("a piece's density keeps its meaning", "[compatibility]") {
  const nlohmann::json sheet =
      support::Program{"hooke-mobile"}.json("report " + path_of("mobile.toml"));
  const double area = std::atan(1.0) * (0.0508 * 0.0508 - 0.01 * 0.01);
  CHECK_THAT(sheet["pieces"][0]["mass"].get<double>(), WithinRel(2700 * area * 0.002, 1e-12));
}

TEST_CASE("a sweep of format 2 keeps its columns, and can be resumed", "[compatibility]") {
  const std::string sweep = "sweep --model point --damping linear --vary spring_k=18:19:2";
  check_csv("hooke-phone", sweep, "additions/sweep_format_2.csv");

  const support::Program program{"hooke-phone"};
  const std::string whole = kept("sweep_format_2.csv");
  const std::string but_one_row = whole.substr(0, whole.rfind("\n19,") + 1);
  std::ofstream(program.files / "out.csv.partial") << but_one_row;
  program.output(sweep + " --output out.csv --resume");
  std::ostringstream resumed;
  resumed << std::ifstream(program.files / "out.csv").rdbuf();
  CHECK(resumed.str().starts_with(but_one_row + "19,"));
}

TEST_CASE("the CSV of a response, a section and a measurement keep their columns",
          "[compatibility]") {
  check_csv("hooke-phone",
            "response --model point --damping linear --drive-amplitude 0.1mm --from 1 --to 1.2 "
            "--count 3",
            "additions/phone_response.csv");
  check_csv("hooke-phone", "section --model point --stretch 1cm --alpha 5deg --duration 5",
            "additions/phone_section.csv");
  check_measurement("--mass 250g --csv", "traces.csv");
  check_measurement("--cycles", "cycles.csv");
}

}  // namespace additions
}  // namespace version_1
