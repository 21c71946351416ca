// What hooke-phone says beside its answers: the setting to build, the rig, and the ignored keys.

#include "support/program.hpp"

using support::PhoneProgram;

TEST_CASE_METHOD(PhoneProgram, "resonance leads with the middle of the plateau, and states its rig",
                 "[program]") {
  const std::string line = "resonance --model point --spring-k 25 --knob extra_mass";
  const auto found = json(line);
  const double low = found["plateau"][0], high = found["plateau"][1];
  CHECK_THAT(found["build_knob"].get<double>(), WithinRel((low + high) / 2, 1e-14));
  CHECK_THAT(found["build_error"].get<double>(), WithinRel((high - low) / 2, 1e-12));
  CHECK_THAT(found["peak_transfer"].get<double>(),
             WithinAbs(found["peak_eta"].get<double>(), 0.02));
  CHECK(found["assumed"]["gravity"] == 9.767);
  CHECK(found["in_tune"] == false);
  const std::string table = output(line + " --plot scan.svg");
  CHECK(table.starts_with("build_knob"));
  for (const std::string& text : {table, files.read("scan.svg")})
    CHECK_THAT(text, ContainsSubstring(" ± ") && ContainsSubstring("9.767"));
  CHECK_THAT(table, ContainsSubstring("spring_length 19 cm"));
  CHECK(json(line + " --extra-mass " + found["build_knob"].dump())["in_tune"] == true);
}

TEST_CASE_METHOD(PhoneProgram, "a damped search goes by the transfer", "[program]") {
  const auto found = json(
      "resonance --model point --knob spring_k --from 8 --to 40 --start bounce_nudge "
      "--damping linear --c-radial 0.05");
  CHECK_THAT(found["build_knob"].get<double>(),
             WithinRel(found["linear_knob"].get<double>(), 0.05));
  for (const auto& run : found["scan"]) CHECK(run["transfer"] <= found["peak_transfer"]);
  CHECK(found["scan"].back()["eta"] > 0.9);
  CHECK(found["scan"].back()["died"] == true);
}

TEST_CASE_METHOD(PhoneProgram, "tune knows a rig that is in tune, and where its nuts fit",
                 "[program]") {
  // With no spring mass, a point is at 2:1 when it stretches the spring by a third of its reach.
  const std::string point =
      "tune --model point --spring-mass 0 --gravity 10 --spring-k 20 "
      "--spring-length 25cm --phone-length 10cm --knob ";
  CHECK_THAT(json(point + "extra_mass --phone-mass 150g")["value"].get<double>(),
             WithinRel(0.05, 1e-9));
  CHECK_THAT(output(point + "extra_mass --phone-mass 200.5g"),
             ContainsSubstring("already in tune"));

  const std::string nuts = "tune --model rigid --spring-k 25 --knob nuts_per_side";
  const support::Finished crowded = run(nuts);
  CHECK_THAT(crowded.out, ContainsSubstring("the nearest whole number"));
  const std::string lead = "with an attachment_offset of ";
  REQUIRE_THAT(crowded.err, ContainsSubstring(lead));
  const double offset = std::stod(crowded.err.substr(crowded.err.find(lead) + lead.size()));
  const auto roomy = json(nuts + " --attachment-offset " + std::to_string(offset));
  CHECK(roomy["warnings"].empty());
  CHECK_THAT(crowded.err,
             ContainsSubstring(std::to_string(roomy["value"].get<int>()) + " nuts give"));
}

TEST_CASE_METHOD(PhoneProgram, "modes gives the rate of a given wire", "[program]") {
  const auto given = json("modes --wire-diameter 1mm --turns 50 --spring-length 6cm");
  const double textbook = 79.3e9 * 1e-12 / (8 * 0.022 * 0.022 * 0.022 * 50);
  CHECK_THAT(given["spring_k_unloaded"].get<double>(), WithinRel(textbook, 1e-3));
  CHECK_THAT(json("modes --preset lab")["spring_k"].get<double>(), WithinRel(18.95, 1e-9));
}

TEST_CASE_METHOD(PhoneProgram, "simulate draws the chosen panels, and names the rig", "[program]") {
  output(
      "simulate --model rigid --phone-mass 204g --duration 1 --plot run.svg --panels "
      "energy,tension");
  CHECK_THAT(files.read("run.svg"),
             ContainsSubstring("Energy exchange") && ContainsSubstring("tension (N)") &&
                 ContainsSubstring("204 g") && !ContainsSubstring("gyroscope"));
}

TEST_CASE_METHOD(PhoneProgram, "every command warns of a key that it ignores", "[program]") {
  const auto warns = [&](const std::string& line, const std::string& key) {
    const support::Finished result = run(line);
    CAPTURE(line);
    CHECK(result.code == 0);
    CHECK_THAT(result.err, ContainsSubstring("warning: " + key + " is ignored, because"));
  };
  for (const std::string command :
       {"modes", "simulate --duration 0", "tune --knob spring_k", "frequencies", "link",
        "resonance --knob spring_k --duration 1", "sweep --vary spring_k=18:19:2 --duration 1"}) {
    warns(command + " --model rigid --c-radial 0.1", "c_radial");
    warns(command + " --model rigid --initial-tension 1", "initial_tension");
  }
  warns("sweep --model point --vary spin=0:1:2 --duration 1", "spin");
  warns("modes --duration 5", "duration");
  files.write("rig.toml", "d_radial = 0.1\ndamping = 'linear'");
  warns("modes --rig rig.toml", "d_radial");
  CHECK(json("modes --rig lab.toml")["warnings"].empty());
  std::string link = output("link --model point");
  link.pop_back();
  CHECK(json("modes --link " + link)["warnings"].empty());
}

TEST_CASE_METHOD(PhoneProgram, "simulate states the error of its path, and of its segments",
                 "[program]") {
  const auto exact =
      json("simulate --model light --duration 3 --integrator gauss --accuracy 1e-9 --check");
  CHECK(exact.at("path_error") < 1e-9);
  CHECK(exact.at("warnings").empty());

  // The error of the segments falls at an order between the first and the second.
  const std::string coil = "simulate --duration 2 --check --segments ";
  const double coarse = json(coil + "6").at("segment_error");
  const double fine = json(coil + "12").at("segment_error");
  CHECK(coarse > 2 * fine);
  CHECK(coarse < 4 * fine);

  CHECK_THAT(run("simulate --model light --duration 1 --spring-mass 40g --json").out,
             ContainsSubstring("light_model"));
}
