// hooke-mobile, from the outside.

#include <algorithm>
#include <numbers>

#include "support/program.hpp"

namespace {

/// With copies of the example mobiles.
struct MobileProgram : support::Program {
  MobileProgram() : Program{"hooke-mobile"} {
    for (const std::string name : {"cascade.toml", "drawer.toml", "fifteen.toml"})
      std::filesystem::copy_file(HOOKE_SOURCE_DIR "/examples/mobile/" + name, files / name);
  }
};

/// Writes pair.toml, with `from` replaced. The tests count on its line numbers.
void write_pair(const support::Program& mobile, const std::string& from = "",
                const std::string& to = "") {
  std::string text = R"([defaults]
cord = "floss"
[arm.bar]
stock = "carbon_3mm"
length = "40 cm"
left = "heavy"
right = "light"
[piece.heavy]
object = "golf_ball"
[piece.light]
object = "penny"
)";
  mobile.files.write("pair.toml", text.replace(text.find(from), from.size(), to));
}

constexpr double carbon_line_density = 1550 * std::numbers::pi / 4 * 3e-3 * 3e-3;

}  // namespace

TEST_CASE("hooke-mobile: the sheet puts the loop at the centre of weight") {
  const MobileProgram mobile;
  write_pair(mobile);
  const auto sheet = mobile.json("report pair.toml --air vacuum");
  const double rod = 0.4 * carbon_line_density, mass = 45.9e-3 + 2.5e-3 + rod;
  CHECK_THAT(sheet["arms"][0]["loop"].get<double>(),
             WithinRel(0.4 * (2.5e-3 + rod / 2) / mass, 1e-12));
  CHECK_THAT(sheet["cords"][0]["safety"].get<double>(),
             WithinRel(25 * 0.6 / (mass * 9.80665), 1e-12));
  CHECK(sheet["run"].is_null());
  CHECK_THAT(mobile.output("report pair.toml"), ContainsSubstring("35.6") &&
                                                    ContainsSubstring("364.4") &&
                                                    ContainsSubstring("Not covered"));
}

TEST_CASE("hooke-mobile: fifteen.toml is the benchmark's mobile") {
  const auto sheet = MobileProgram().json("report fifteen.toml");
  std::vector<double> lengths;
  for (const auto& arm : sheet["arms"]) {
    lengths.push_back(arm["length"]);
    CHECK(arm["stock"] == "carbon_3mm");
    CHECK(arm["rise"] == 0.004);
    CHECK_THAT(arm["loop"].get<double>(), WithinRel(lengths.back() / 2, 1e-12));
  }
  CHECK(lengths == std::vector{0.64, 0.32, 0.32, 0.16, 0.16, 0.16, 0.16});
  CHECK(sheet["pieces"].size() == 8);
  for (const auto& piece : sheet["pieces"]) {
    CHECK(piece["mass"] == 0.02);
    CHECK(piece["diameter"] == 0.04);
  }
  for (const auto& cord : sheet["cords"]) {
    CHECK(cord["cord"] == "floss");
    CHECK(cord["length"] == 0.15);
  }
}

TEST_CASE("hooke-mobile: each example holds, and its drawing names every piece") {
  const MobileProgram mobile;
  const std::string name = GENERATE("cascade.toml", "drawer.toml", "fifteen.toml");
  const auto sheet = mobile.json("report " + name + " --duration 1 --plot m.svg");
  for (const auto& warning : sheet["warnings"]) {
    // The benchmark fixes the rises of its mobile.
    CHECK((name == "fifteen.toml" && warning["code"] == "touchy"));
  }
  CHECK(sheet["collisions"].empty());
  const std::string drawing = mobile.files.read("m.svg");
  for (const auto& piece : sheet["pieces"])
    CHECK_THAT(drawing, ContainsSubstring('>' + piece["name"].get<std::string>() + '<'));
}

TEST_CASE("hooke-mobile: a push in vacuum keeps its energy") {
  auto table = MobileProgram().table("simulate fifteen.toml --air vacuum --push 0.1 --duration 2");
  REQUIRE(table["t"].size() == 121);
  CHECK_THAT(table["kinetic"][0], WithinRel(0.5 * 0.02 * 0.1 * 0.1, 1e-9));
  CHECK_THAT(table["energy"][120], WithinRel(table["kinetic"][0], 1e-3));
  CHECK(table["fastest_tip"][120] > 0);
  CHECK(table["air_speed"][120] == 0);
  CHECK(!table.contains("ball1.x"));
}

TEST_CASE("hooke-mobile: the seed picks the air, and flags replace the file's room") {
  const MobileProgram mobile;
  const std::string run = "simulate drawer.toml --duration 0.2 ";
  CHECK(mobile.output(run + "--seed 3") == mobile.output(run + "--seed 3"));
  CHECK(mobile.table(run + "--seed 3")["turn_rate"] != mobile.table(run + "--seed 4")["turn_rate"]);
  CHECK(mobile.table(run)["air_speed"] != mobile.table(run + "--probe-x 40cm")["air_speed"]);
  CHECK_THAT(mobile.table(run + "--intensity 0")["air_speed"].at(5), WithinRel(0.15, 1e-12));
  CHECK_THAT(mobile.table(run + "--intensity 0 --draught 0.2")["air_speed"].at(5),
             WithinRel(0.2, 1e-12));
}

TEST_CASE("hooke-mobile: a swinging ball has its pose and its worst load") {
  const MobileProgram mobile;
  mobile.files.write("one.toml",
                     "[piece.bob]\nobject = 'marble'\ncord = 'floss'\ncord_length = '2 m'\n");
  const std::string run = " one.toml --air vacuum --swing 60deg --duration 1";
  auto table = mobile.table("simulate" + run + " --poses");
  CHECK_THAT(table["bob.z"].at(0), WithinRel(-2.008 / 2, 1e-12));
  CHECK_THAT(table["bob.qw"].at(0), WithinRel(std::sqrt(0.75), 1e-12));

  // At the bottom of a swing from 60°, the cord carries twice the weight.
  const auto summary = mobile.json("simulate" + run);
  const double worst = 2 * 5.2e-3 * 9.80665;
  CHECK_THAT(summary["cord_safety"].get<double>(), WithinRel(15 / worst, 1e-3));
  CHECK(summary["arm_safety"].is_null());
  CHECK_THAT(mobile.json("report" + run)["cords"][0]["worst_tension"].get<double>(),
             WithinRel(worst, 1e-3));
}

TEST_CASE("hooke-mobile: a cord that holds at rest can break in a run") {
  const MobileProgram mobile;
  write_pair(mobile, "[arm.bar]", "[cord.floss]\nstrength = '1 N'\n[arm.bar]\nrise = '1 cm'");
  CHECK(mobile.json("report pair.toml")["warnings"].empty());
  const auto summary = mobile.json("simulate pair.toml --swing 45deg --duration 1");
  CHECK(summary["cord_safety"] < 1);
  CHECK(summary["weakest_cord"] == "bar");
  CHECK(summary["warnings"].at(0)["code"] == "cord_breaks");
}

TEST_CASE("hooke-mobile: a file edits and extends the catalogue") {
  const MobileProgram mobile;
  mobile.files.write("own.toml", "[stock.thick]\nlike = 'brass'\ndiameter = '3 mm'\n");
  const auto stocks = mobile.json("catalogue own.toml")["stocks"];
  CHECK(stocks["thick"]["diameter"] == 0.003);
  CHECK(stocks["thick"]["density"] == stocks["brass"]["density"]);
  CHECK_THAT(mobile.output("catalogue"), ContainsSubstring("music_wire"));
}

TEST_CASE("hooke-mobile: a bad file is refused with its line and the cause") {
  struct Fault {
    std::string from, to, line, cause;
  };
  const MobileProgram mobile;
  for (const auto& [from, to, line, cause] : std::vector<Fault>{
           {"carbon_3mm", "carbon3mm", "4", "no stock 'carbon3mm'; did you mean carbon_3mm?"},
           {"\"light\"", "\"bar\"", "7", "there is a loop"},
           {"\"light\"", "\"heavy\"", "7", "makes a loop"},
           {"right = \"light\"", "", "3", "the right hook of bar is empty"},
           {"\"light\"", "\"lihgt\"", "7", "did you mean light?"},
           {"40 cm", "40 kg", "5", "its unit must be m"},
           {"\"40 cm\"", "40 cm", "5", "quotes"},
           {"length ", "length\u00a0", "5", "no-break space"},
           {"[defaults]", "```toml\n[defaults]", "1", "Remove the ```"},
           {"length", "lenght", "5", "did you mean length?"},
           {"[defaults]", "version = 2\n[defaults]", "1", "only version 1"}}) {
    write_pair(mobile, from, to);
    for (const std::string command : {"report", "simulate"}) {
      CHECK_THAT(mobile.refusal(command + " pair.toml"),
                 ContainsSubstring("pair.toml, line " + line + ":") && ContainsSubstring(cause));
    }
  }
}

TEST_CASE("hooke-mobile: the piece past the limit is refused at its line") {
  const MobileProgram mobile;
  std::string text;
  for (int i = 0; i < 10'001; ++i) text += "[piece.p" + std::to_string(i) + "]\n";
  mobile.files.write("many.toml", text);
  CHECK_THAT(mobile.refusal("report many.toml"),
             ContainsSubstring("line 10001:") && ContainsSubstring("limit of 10000"));
}

TEST_CASE("hooke-mobile: a bad command line is refused, and spares the file") {
  const MobileProgram mobile;
  const std::string before = mobile.files.read("drawer.toml");
  CHECK_THAT(mobile.refusal("report"), ContainsSubstring("name a mobile file"));
  CHECK_THAT(mobile.refusal("report none.toml"), ContainsSubstring("cannot be read"));
  CHECK_THAT(mobile.refusal("simulate drawer.toml --air wind"), ContainsSubstring("vacuum"));
  CHECK_THAT(mobile.refusal("report drawer.toml --output ./drawer.toml"),
             ContainsSubstring("would replace the input"));
  CHECK(mobile.files.read("drawer.toml") == before);
}

TEST_CASE("hooke-mobile: files as Windows saves them read the same") {
  const MobileProgram mobile;
  write_pair(mobile, "[defaults]", "title = \"Café\"\n[defaults]");
  const auto clean = mobile.json("report pair.toml");
  REQUIRE(clean["title"] == "Café");

  std::string crlf;
  for (const char c : mobile.files.read("pair.toml")) crlf += c == '\n' ? "\r\n" : std::string{c};
  std::string ansi = crlf, little = "\xFF\xFE", big = "\xFE\xFF";
  ansi.replace(ansi.find("é"), 2, "\xE9");
  for (const char c : ansi) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& saved : {crlf, "\xEF\xBB\xBF" + crlf, ansi, little, big}) {
    mobile.files.write("saved.toml", saved);
    CHECK(mobile.json("report saved.toml") == clean);
  }
}

TEST_CASE("hooke-mobile: the worst loads of a violent run do not depend on the step") {
  const support::Program program{"hooke-mobile"};
  const std::string line =
      "simulate '" HOOKE_SOURCE_DIR "/examples/mobile/drawer.toml' --push 1.5 --duration 0.8";
  const auto usual = program.json(line);
  const auto fine = program.json(line + " --step 5e-5");
  CHECK(usual["snaps"] > 0);
  for (const char* key : {"arm_safety", "cord_safety"})
    CHECK_THAT(usual[key].get<double>(), WithinRel(fine[key].get<double>(), 0.02));
}
