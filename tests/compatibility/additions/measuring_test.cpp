// hooke-measure's results for a drive, a resonance and a spring's loads keep their keys, their
// columns and their meaning. Do not edit this: see README.md.

#include "support/program.hpp"

namespace version_1 {

// It follows formats_test.cpp in its batch, and uses that file's helpers.
TEST_CASE("the results of a drive, a resonance and some loads keep their meaning",
          "[compatibility]") {
  const support::Program program{"hooke-measure"};
  const std::string inputs = "driven.csv resonance.csv loads.csv";
  for (const std::string& name : split(inputs, ' '))
    program.files.write(name, contents("additions/" + name));

  const nlohmann::json found = program.json(inputs).flatten();
  const nlohmann::json kept = nlohmann::json::parse(contents("additions/measured.json")).flatten();
  for (const auto& item : kept.items()) {
    const std::string& key = item.key();
    CAPTURE(key);
    if (!item.value().is_number()) {
      CHECK(found.at(key) == item.value());
      continue;
    }
    const double was = item.value();
    const double share = key.ends_with("_sigma") ? 0.1 : 2e-3;
    const double tolerance = std::max(share * std::abs(was), kept.value(key + "_sigma", 0.0) / 2);
    CHECK_THAT(found.at(key).get<double>(), WithinAbs(was, tolerance + 1e-12));
  }

  const auto lines = split(program.output(inputs + " --csv"), '\n');
  const auto kept_lines = split(contents("additions/measured.csv"), '\n');
  REQUIRE(lines.size() == kept_lines.size());
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const auto cells = split(lines[line] + ',', ',');
    for (std::size_t i = 0; const std::string& was : split(kept_lines[line] + ',', ',')) {
      CAPTURE(line, i);
      const std::string& cell = cells.at(i++);
      if (was.find_first_of("-0123456789") == 0) {
        CHECK_THAT(std::stod(cell),
                   WithinRel(std::stod(was), 0.1) || WithinAbs(std::stod(was), 1e-3));
      } else {
        CHECK(cell == was);
      }
    }
  }
}

}  // namespace version_1
