// An assembly's stored sweep can still be finished. Do not edit this: see README.md.

#include "support/program.hpp"

namespace version_1 {

// It follows formats_test.cpp in its batch, and uses that file's helpers.
TEST_CASE("an assembly's sweep of format 1 is finished as it was begun", "[compatibility]") {
  const support::Program program{"hooke-assembly"};
  std::filesystem::copy_file(HOOKE_SOURCE_DIR "/tests/compatibility/additions/assembly_sweep.csv",
                             program.files / "old.csv");
  const std::string old = program.files.read("old.csv");
  const std::size_t last = old.find("\n3000,") + 1;
  program.files.write("out.csv.partial", old.substr(0, last + 20));
  program.output("sweep " + additions::path_of("isolator.toml") +
                 " --vary spring.mount.stiffness=2000:3000:2 --duration 2 --rate 200 --after 1 "
                 "--output out.csv --resume");
  const std::string finished = program.files.read("out.csv");
  REQUIRE(finished.starts_with(old.substr(0, last) + "3000,ok,"));
  std::istringstream then(old.substr(last + 8));
  std::istringstream now(finished.substr(last + 8));
  for (std::string was, is; std::getline(then, was, ',');) {
    REQUIRE(std::getline(now, is, ','));
    CHECK_THAT(std::stod(is), WithinRel(std::stod(was), 2e-3) || WithinAbs(0, 1e-9));
  }
}

}  // namespace version_1
