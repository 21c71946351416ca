// An assembly's statics and its linear model keep their keys and columns. Do not edit this: see
// README.md.

#include "support/program.hpp"

namespace version_1 {

// It follows formats_test.cpp in its batch, and uses that file's helpers.
TEST_CASE("an assembly's statics and linear model of format 1 keep their meaning",
          "[compatibility]") {
  const support::Program program{"hooke-assembly"};
  const std::string rig = additions::path_of("isolator.toml");
  const auto kept = [](const std::string& name) {
    return nlohmann::json::parse(additions::kept(name));
  };
  check_json(program.json("statics --stiffness load " + rig), kept("assembly_statics.json"));
  check_csv("hooke-assembly", "statics --vary anchor.floor.travel=0:2cm:3 " + rig,
            "additions/assembly_statics.csv");
  check_json(program.json("linearise --from floor --to load.z --matrices --cut-off 20 " + rig),
             kept("assembly_linear.json"));
}

}  // namespace version_1
