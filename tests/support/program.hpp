#pragma once

#include <iomanip>
#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/process.hpp"

namespace support {

/// The built hooke-phone, in a directory that holds only a copy of the example rig, lab.toml.
struct PhoneProgram {
  ScratchDirectory files;

  PhoneProgram() {
    std::filesystem::copy_file(HOOKE_SOURCE_DIR "/examples/phone/lab.toml", files / "lab.toml");
  }

  /// Splits `line` at spaces, except within single quotes.
  Finished run(const std::string& line) const {
    std::vector<std::string> words{HOOKE_PHONE_PROGRAM};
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
};

}  // namespace support
