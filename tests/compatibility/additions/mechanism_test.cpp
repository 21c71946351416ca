// The keys of joints, forces and records keep their meaning. Do not edit this: see README.md.

#include "support/program.hpp"

namespace version_1 {

// It follows formats_test.cpp in its batch, and uses that file's helpers.
TEST_CASE("a file of joints, forces and records keeps its meaning", "[compatibility]") {
  auto run =
      support::Program{"hooke-assembly"}.table("simulate " + additions::path_of("mechanism.toml"));
  constexpr double pi = std::numbers::pi;
  for (const auto& [column, value] : {std::pair("block.x", 0.025),
                                      {"rail.position", 0.004},
                                      {"rail.fz", 0.0},
                                      {"disc.turn.z", pi / 6},
                                      {"rider.x", 0.1 * std::cos(pi / 6)},
                                      {"bob.y", 1.5},
                                      {"machine.z", 1.0},
                                      {"machine.turn.z", 1.0},
                                      {"machine.x", 0.002}}) {
    CAPTURE(column);
    CHECK_THAT(run[column].back(), WithinAbs(value, 1e-6));
  }
}

}  // namespace version_1
