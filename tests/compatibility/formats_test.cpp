// The files of format version 1 keep their meaning. Do not edit this: see README.md.

#include <fstream>

#include "support/program.hpp"

namespace version_1 {

using Row = std::vector<std::string>;
using Values = std::map<std::string, std::string>;

const std::string folder = HOOKE_SOURCE_DIR "/tests/compatibility/";

std::string quoted(const std::string& name) { return "'" + folder + name + "'"; }

std::string contents(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(folder + name).rdbuf();
  return text.str();
}

Row split(const std::string& text, char separator) {
  Row parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/// Numbers agree within a tolerance, and names exactly.
void check_cell(const std::string& found, const std::string& kept, double relative, double floor) {
  if (kept.at(0) >= 'a') {
    CHECK(found == kept);
  } else {
    CHECK_THAT(std::stod(found),
               WithinAbs(std::stod(kept), floor + relative * std::abs(std::stod(kept))));
  }
}

Values values_in(std::string link) {
  for (std::size_t at = 0; (at = link.find("%2B")) != std::string::npos;) link.replace(at, 3, "+");
  Values values;
  for (const std::string& pair : split(split(link, '\n').at(0), '&'))
    values[split(pair, '=').at(0)] = split(pair, '=').at(1);
  return values;
}

void check_setup(const std::string& flags, const Values& kept) {
  Values found = values_in(support::Program{"hooke-phone"}.output("link " + flags));
  for (const auto& [key, value] : kept) {
    CAPTURE(key);
    check_cell(found[key], value, 1e-10, 0);
  }
}

/// Every kept key is there with its value. There may be more.
void check_json(const nlohmann::json& found, const nlohmann::json& kept) {
  const nlohmann::json leaves = kept.flatten();
  const nlohmann::json all = found.flatten();
  for (const auto& leaf : leaves.items()) {
    CAPTURE(leaf.key());
    REQUIRE(all.contains(leaf.key()));
    if (leaf.value().is_number()) {
      check_cell(all[leaf.key()].dump(), leaf.value().dump(), 1e-6, 1e-12);
    } else {
      CHECK(all[leaf.key()] == leaf.value());
    }
  }
}

/// Version 0.1 started an assembly with only its offset bodies moved, as the changelog says. Those
/// must still start where they did, and the parts that they do not reach must move as they did.
bool follows_from_old_start(const std::string& name, std::size_t line, const std::string& column) {
  if (name != "additions/assembly_run.csv") return false;
  const std::string part = column.substr(0, column.find('.'));
  if (line == 2 && (part == "block" || part == "arm")) return false;
  if (column.starts_with("cone.from.f") || column == "cone.stress") return true;  // Its cam jerks.
  const Row kept{"t", "piston", "cone", "loose", "stop", "shaker", "cam"};
  return std::ranges::count(kept, part) == 0;
}

/// The kept columns are in their places, with their values. More may follow them.
void check_csv(const std::string& program, const std::string& command, const std::string& name) {
  const Row found = split(support::Program{program}.output(command), '\n');
  const Row kept = split(contents(name), '\n');
  CAPTURE(name);
  REQUIRE(found.size() == kept.size());
  Row header;
  for (std::size_t line = 0; line < kept.size(); ++line) {
    if (kept[line].starts_with("# params=")) {
      check_json(nlohmann::json::parse(found[line].substr(9)),
                 nlohmann::json::parse(kept[line].substr(9)));
    } else if (kept[line].starts_with('#')) {
      CHECK(split(found[line], '=').at(0) == split(kept[line], '=').at(0));
    } else if (header.empty()) {
      header = split(kept[line], ',');
      CHECK((found[line] + ',').starts_with(kept[line] + ','));
    } else {
      const Row cells = split(found[line], ',');
      const Row kept_cells = split(kept[line], ',');
      for (std::size_t i = 0; i < header.size(); ++i) {
        CAPTURE(line, header[i]);
        if (follows_from_old_start(name, line, header[i])) continue;
        if (header[i].ends_with(".gap")) {
          // Version 0.1 left out a coil's bending, as the changelog says. It may only have fallen.
          const double was = std::stod(kept_cells.at(i));
          CHECK_THAT(std::stod(cells.at(i)), WithinAbs(was - 0.01 * was, 0.012 * was));
          continue;
        }
        check_cell(cells.at(i), kept_cells.at(i), 2e-3, 1e-7);
      }
    }
  }
}

TEST_CASE("a rig file of version 1 keeps its meaning", "[compatibility]") {
  Values meanings;
  for (const std::string& line : split(contents("rig.toml"), '\n')) {
    if (const std::size_t comment = line.find("  # "); comment != std::string::npos)
      meanings[split(line, ' ').at(0)] = line.substr(comment + 4);
  }
  REQUIRE(meanings.size() == 67);
  check_setup("--rig " + quoted("rig.toml"), meanings);
}

TEST_CASE("a share link of version 1 keeps its meaning", "[compatibility]") {
  const std::string link = split(contents("link.txt"), '\n').at(0);
  Values meanings = values_in(link);
  meanings.erase("version");
  REQUIRE(meanings.size() == 66);
  check_setup("--link " + link, meanings);
}

TEST_CASE("a mobile file of version 1 keeps its meaning", "[compatibility]") {
  check_json(support::Program{"hooke-mobile"}.json("report " + quoted("mobile.toml")),
             nlohmann::json::parse(contents("mobile.json")));
}

TEST_CASE("each CSV of version 1 keeps its columns", "[compatibility]") {
  check_csv("hooke-phone", "simulate --rig " + quoted("rig.toml"), "phone.csv");
  check_csv("hooke-phone", "sweep --model point --vary spring_k=18:19:2", "sweep.csv");
  const std::string briefly = " --duration 0.2 --rate 10";
  check_csv("hooke-mobile", "simulate " + quoted("mobile.toml") + " --push 0.05 --poses" + briefly,
            "mobile.csv");
  check_csv("hooke-chain", "--pluck 1 --damping 0.3 --all --step 1e-4" + briefly, "chain.csv");
  check_csv("hooke-spherical", "--angle 50deg --speed 1" + briefly, "spherical.csv");
  check_csv("hooke-joint", "--yield-displacement 5cm --damping 1" + briefly, "joint.csv");
}

}  // namespace version_1
