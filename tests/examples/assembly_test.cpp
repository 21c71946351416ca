// hooke-assembly, from the outside.

#include <fstream>

#include "support/program.hpp"

namespace {

struct AssemblyProgram : support::Program {
  AssemblyProgram() : Program{"hooke-assembly"} {
    for (const auto& entry :
         std::filesystem::directory_iterator(HOOKE_SOURCE_DIR "/examples/assembly")) {
      if (entry.path().extension() == ".toml" || entry.path().extension() == ".csv")
        std::filesystem::copy_file(entry, files / entry.path().filename().string());
    }
    std::ofstream(files / "bob.toml")
        << "[anchor.top]\n"
           "[body.bob]\nmass = '2 kg'\nposition = [0, 0, -1]\noffset = [0, 0, '-1 cm']\n"
           "[spring.line]\nfrom = 'top'\nto = 'bob'\nstiffness = 200\n";
  }
};

}  // namespace

TEST_CASE("hooke-assembly: modes gives the rest and the frequencies, and --set changes them") {
  const AssemblyProgram program;
  const auto found = program.json("modes bob.toml --set body.bob.mass=500g --set gravity=10");
  CHECK_THAT(found["rest"]["bob"][2].get<double>(), WithinAbs(-1.025, 1e-12));
  REQUIRE(found["frequencies"].size() == 3);
  CHECK_THAT(found["frequencies"][0].get<double>() * 2 * std::numbers::pi,
             WithinRel(std::sqrt(10 / 1.025), 1e-10));
  CHECK_THAT(found["frequencies"][2].get<double>() * 2 * std::numbers::pi, WithinRel(20, 1e-10));
  CHECK_THAT(program.output("modes bob.toml"), ContainsSubstring("bob along z 100%"));
}

TEST_CASE("hooke-assembly: simulate writes each part's motion") {
  const AssemblyProgram program;
  CHECK(program.output("simulate bob.toml --duration 0")
            .starts_with("# hooke-assembly run, format 1\nt,energy,dissipated,supplied,bob.x,"));
  auto run =
      program.table("simulate bob.toml --duration 1 --rate 2 --set body.bob.offset=[0,0,-2cm]");
  CHECK_THAT(run["bob.z"].back(), WithinAbs(-1.0980665 - 0.02 * std::cos(10), 1e-9));
  CHECK_THAT(run["line.tension"].front(), WithinRel(2 * 9.80665 + 4, 1e-12));
  CHECK(program.json("simulate bob.toml")["audited"] == true);
}

TEST_CASE("hooke-assembly: simulate gives each part's peak load, and says what is past its limit") {
  const AssemblyProgram program;
  const auto bob =
      program.json("simulate bob.toml --duration 1 --rate 1 --set body.bob.offset=[0,0,2cm]");
  CHECK_THAT(bob["springs"]["line"]["peak_load"]["value"].get<double>(),
             WithinRel(2 * 9.80665 + 4, 1e-6));

  const std::string valve = "simulate valve_spring.toml --set coil.valve.segments=12";
  const auto sound = program.json(valve);
  CHECK(sound["coils"]["valve"]["peak_load"]["value"] > 400);
  CHECK(sound["segment_error"] > 0);  // since its turns clash
  CHECK_THAT(sound["warnings"].dump(), !ContainsSubstring("overstressed"));
  CHECK_THAT(
      program
          .json(valve +
                " --set coil.valve.material=steel --set coil.valve.free_length=48mm")["warnings"]
          .dump(),
      ContainsSubstring("takes a permanent set above 623 MPa"));
}

TEST_CASE("hooke-assembly: in a short run a long coil is its wire, and touches inside a bend") {
  const AssemblyProgram program;
  std::ofstream(program.files / "flick.toml")
      << "gravity = 0\n[anchor.wall]\n"
         "[body.tip]\nmass = '8 g'\nshape = 'sphere'\ndiameter = '1 cm'\n"
         "position = [0, 0, '36 mm']\nvelocity = [2, 0, 0]\n"
         "[coil.c]\nfrom = 'wall'\nto = 'tip'\nwire_diameter = '1.3 mm'\n"
         "coil_diameter = '16 mm'\nturns = 25\nfree_length = '36 mm'\n";
  const auto coil = program.json("simulate flick.toml --duration 3ms")["coils"]["c"];
  CHECK(coil["model"] == "wire");
  CHECK_THAT(coil["least_gap"]["value"].get<double>(), WithinAbs(-2.5e-5, 2.5e-5));
}

TEST_CASE("hooke-assembly: the shipped mechanisms do what they say") {
  const AssemblyProgram program;
  auto lamp = program.table("simulate lamp.toml --plot lamp.svg");
  CHECK(lamp["shoulder.position"].back() > 0.2);
  CHECK(lamp["shoulder.position"].back() == lamp["shoulder.position"][80]);
  CHECK_THAT(lamp["head.turn.y"].back(), WithinAbs(0, 1e-5));

  auto car = program.table("simulate quarter_car.toml --set coil.spring.segments=6 --duration 6");
  CHECK_THAT(car["car.z"].back() - car["car.z"].front(), WithinAbs(0.02, 1e-5));

  const auto is_off_cam = [&](const std::string& flags) {
    auto run = program.table("simulate valve_train.toml --set coil.spring.segments=12" + flags);
    const auto top = std::ranges::max_element(run["cam.z"]) - run["cam.z"].begin();
    CHECK_THAT(run["guide.position"].back(), WithinAbs(0, 1e-12));
    return run["follower.tension"][static_cast<std::size_t>(top)] == 0;
  };
  CHECK(is_off_cam(""));
  CHECK(!is_off_cam(" --set anchor.cam.frequency=2000rpm"));
}

TEST_CASE("hooke-assembly: a joint's keys have its units, and what is wrong with one is named") {
  const AssemblyProgram program;
  const std::string lamp = "modes lamp.toml --set joint.shoulder.";
  CHECK_THAT(program.refusal(lamp + "friction=3N"), ContainsSubstring("N m"));
  CHECK_THAT(program.refusal(lamp + "limits=[1]"), ContainsSubstring("two numbers"));
  CHECK_THAT(program.refusal("modes lamp.toml --set joint.stay.length=2m"),
             ContainsSubstring("in joint 'stay', the loop cannot be closed"));
  std::ofstream(program.files / "bare.csv") << "1,0\n2,0.01\n3,0.03\n";
  auto bare =
      program.table("simulate bob.toml --set anchor.top.file=bare.csv --duration 4 --rate 1");
  for (std::size_t i = 0; const double z : {0.0, 0.0, 0.01, 0.03, 0.03})
    CHECK_THAT(bare["top.z"].at(i++), WithinAbs(z, 1e-12));
  const std::string car = "modes quarter_car.toml --set anchor.road.";
  CHECK_THAT(program.refusal(car + "file=none.csv"), ContainsSubstring("none.csv"));
  CHECK_THAT(program.refusal(car + "moves=about"), ContainsSubstring("is in m, and not in rad"));
  CHECK_THAT(program.refusal("simulate quarter_car.toml --output road.csv"),
             ContainsSubstring("input"));
}

TEST_CASE("hooke-assembly: the shipped rigs do what they say") {
  const AssemblyProgram program;
  const auto swing = [](const std::vector<double>& values, double from, double to) {
    const auto at = [&](double share) {
      return values.begin() + static_cast<long>(share * static_cast<double>(values.size()));
    };
    const auto [low, high] = std::minmax_element(at(from), at(to));
    return (*high - *low) / 2;
  };
  auto wilberforce = program.table("simulate wilberforce.toml --duration 16 --plot run.svg");
  CHECK(swing(wilberforce["bob.z"], 0.75, 1) < 0.4 * swing(wilberforce["bob.z"], 0, 0.25));
  auto pendulums = program.table("simulate coupled_pendulums.toml --duration 10");
  CHECK(swing(pendulums["right.x"], 0, 1) > 0.04);
  std::string averaged;  // Its wires take twenty times as long.
  for (const char* coil : {"front_left", "front_right", "back_left", "back_right"})
    averaged += std::string(" --set coil.") + coil + ".segments=6";
  auto plate = program.table("simulate plate.toml" + averaged);
  CHECK(swing(plate["plate.z"], 0.8, 1) < 0.2 * swing(plate["floor.z"], 0.8, 1));
  const auto phone = program.json("modes phone.toml --plot modes.svg")["frequencies"];
  const double bounce = support::PhoneProgram().json("modes")["f_bounce"];
  CHECK(std::ranges::any_of(phone, [&](double f) { return std::abs(f / bounce - 1) < 1e-5; }));
}

TEST_CASE("hooke-assembly: each result says what stands for a coil, and a file can choose") {
  const AssemblyProgram program;
  const auto wires = program.json(
      "modes plate.toml --set coil.back_left.clocking=180deg --set "
      "coil.back_right.clocking=180deg --plot modes.svg");
  CHECK(wires["coils"]["back_left"]["model"] == "wire");
  CHECK_THAT(wires["frequencies"][0].get<double>(), WithinRel(4.1993, 0.005));
  const auto run = program.json(
      "simulate plate.toml --duration 0.01 --set coil.back_left.model=averaged --set "
      "coil.front_left.damping_ratio=0.005")["coils"];
  CHECK((run["back_left"]["model"] == "averaged" && run["front_left"]["model"] == "wire"));
  CHECK(run["front_left"]["segments"] >= 18);
  const auto bowed = program.json(
      "modes valve_spring.toml --set coil.valve.free_length=230mm --set "
      "anchor.retainer.position=[0,0,195mm]");
  CHECK(bowed["warnings"].at(0)["code"] == "bowed");
}

TEST_CASE("hooke-assembly: bad input is refused by part and line") {
  const AssemblyProgram program;
  std::ofstream(program.files / "bob.toml", std::ios::app)
      << "[spring.loop]\nfrom = 'bob'\nto = 'bob'\nstiffness = 1\n";
  CHECK_THAT(program.refusal("modes bob.toml"),
             ContainsSubstring("bob.toml, line 12: in spring 'loop', both ends"));
  CHECK_THAT(program.refusal("modes phone.toml --set coil.spring.to=fone"),
             ContainsSubstring("did you mean phone?"));
  CHECK_THAT(program.refusal("modes phone.toml --set body.fone.mass=1"),
             ContainsSubstring("has no [body.fone]"));
  CHECK_THAT(program.refusal("modes phone.toml --set coil.spring.turn=1"),
             ContainsSubstring("did you mean turns?"));
  CHECK_THAT(program.refusal("modes plate.toml --set anchor.floor.axis=[0,0,0]"),
             ContainsSubstring("zero length"));
  CHECK_THAT(program.refusal("modes plate.toml --set coil.back_left.segments=1e6"),
             ContainsSubstring("4096"));
  CHECK_THAT(program.refusal("simulate plate.toml --output plate.toml"),
             ContainsSubstring("plate.toml"));
}

TEST_CASE("hooke-assembly: what no body or wire can be is questioned, and a large number is not") {
  const AssemblyProgram program;
  const auto said = [&](const std::string& line) { return program.run("modes " + line).err; };
  CHECK_THAT(said("bob.toml --set body.bob.moments=[1,1,5]"),
             ContainsSubstring("sum of the other two"));
  CHECK(said("bob.toml --set body.bob.moments=[1,1,2.01] --set spring.line.stiffness=5e7").empty());
  for (const std::string slip : {"density=7.85", "young_modulus=200MPa", "shear_modulus=79MPa"})
    CHECK_THAT(said("plate.toml --set coil.back_left." + slip),
               ContainsSubstring("is its unit right?"));
}

TEST_CASE("hooke-assembly: a rig that nothing holds up has no modes, but runs") {
  const AssemblyProgram program;
  std::ofstream(program.files / "stone.toml") << "[body.stone]\nmass = 1\n";
  const support::Finished modes = program.run("modes stone.toml");
  CHECK(modes.code == 3);
  CHECK_THAT(modes.err, ContainsSubstring("nothing holds up body 'stone'"));
  CHECK_THAT(program.table("simulate stone.toml --duration 2")["stone.z"].back(),
             WithinRel(-2 * 9.80665, 1e-12));
}
