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

TEST_CASE("validation: every case passes, and the manual ends with their tables") {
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
