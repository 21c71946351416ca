#pragma once

#include <iomanip>
#include <map>
#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/process.hpp"

namespace support {

/// A built program, in a directory of its own.
struct Program {
  std::string program;
  ScratchDirectory files{};

  /// Splits `line` at spaces, except within single quotes.
  Finished run(const std::string& line) const {
    std::vector<std::string> words{HOOKE_PROGRAMS "/" + program};
    std::istringstream stream(line);
    for (std::string word; stream >> std::quoted(word, '\'');) words.push_back(word);
    return run_process(words, files);
  }

  /// The standard output of a command that must succeed.
  std::string output(const std::string& line) const {
    const Finished result = run(line);
    CAPTURE(line, result.err);
    REQUIRE(result.code == 0);
    return result.out;
  }

  nlohmann::json json(const std::string& line) const {
    return nlohmann::json::parse(output(line + " --json"));
  }

  /// The CSV that a command prints, by column.
  std::map<std::string, std::vector<double>> table(const std::string& line) const {
    std::istringstream text(output(line));
    std::vector<std::string> names;
    std::map<std::string, std::vector<double>> columns;
    for (std::string row; std::getline(text, row);) {
      if (row.starts_with('#')) continue;
      std::istringstream cells(row);
      const bool header = names.empty();
      std::size_t i = 0;
      for (std::string cell; std::getline(cells, cell, ',');) {
        header ? names.push_back(cell) : columns[names.at(i++)].push_back(std::stod(cell));
      }
    }
    return columns;
  }

  /// The message of a command that must be refused as bad input, with no result.
  std::string refusal(const std::string& line) const {
    const Finished result = run(line);
    CAPTURE(line, result.err);
    CHECK(result.code == 2);
    CHECK(result.out.empty());
    return result.err;
  }
};

/// hooke-phone, with a copy of the example rig, lab.toml.
struct PhoneProgram : Program {
  PhoneProgram() : Program{"hooke-phone"} {
    std::filesystem::copy_file(HOOKE_SOURCE_DIR "/examples/phone/lab.toml", files / "lab.toml");
  }
};

}  // namespace support
