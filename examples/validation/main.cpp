// hooke-validate: computes every validation case, and prints it as Markdown.

#include <exception>
#include <iostream>
#include <string_view>

#include "validation/cases.hpp"
#include "validation/markdown.hpp"

namespace {

constexpr std::string_view usage =
    "Usage: hooke-validate\n"
    "Computes every validation case, and prints tables of expected and computed values.\n"
    "Exits with 1 if any value is outside its tolerance.\n";

/// Returns whether every case passes.
bool print_cases() {
  bool passed = true;
  std::string_view gap;
  for (const auto compute : validation::all_cases) {
    const validation::Case result = compute();
    std::cout << gap << markdown(result);
    gap = "\n";
    if (result.passes()) continue;
    std::cerr << "hooke-validate: failed: " << result.title << '\n';
    passed = false;
  }
  return passed;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) {
    const std::string_view argument = argv[1];
    const bool help = argument == "--help" || argument == "-h";
    (help ? std::cout : std::cerr) << usage;
    return help ? 0 : 2;
  }
  try {
    const bool passed = print_cases();
    if (std::cout.flush()) return passed ? 0 : 1;
    std::cerr << "hooke-validate: cannot write to standard output\n";
  } catch (const std::exception& error) {
    std::cerr << "hooke-validate: " << error.what() << '\n';
  }
  return 1;
}
