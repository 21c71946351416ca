// hooke-assembly's sweep and fit, from the outside.

#include "support/program.hpp"

namespace {

struct StudyProgram : support::Program {
  StudyProgram() : Program{"hooke-assembly"} {
    files.write("bob.toml",
                "# The bench — as built\n[anchor.top]\n"
                "[body.bob]\nmass = '2 kg'  # weighed\nposition = [0, 0, -1]\nmount = "
                "'slider'\noffset = [0, 0, '-1 cm']\n"
                "[spring.line]\nfrom = 'top'\nto = 'bob'\nstiffness = '150 N/m'\n"
                "[run]\nduration = 1\nstep = 0.01\n");
    // 200 N/m and 0.8 kg/s, as a sensor below the bob sees it.
    std::string rows = "Time (s);Distance (cm)\n";
    const double omega = std::sqrt(100 - 0.04);
    for (int i = 0; i < 80; ++i) {
      const double t = 0.03 * i;
      const double drop =
          std::exp(-0.2 * t) * (std::cos(omega * t) + 0.2 / omega * std::sin(omega * t));
      rows.append(std::to_string(7 + t))
          .append(";")
          .append(std::to_string(40 + drop + 0.01 * std::sin(i * i)))
          .append("\n");
    }
    files.write("data.csv", rows);
  }

  /// The cells of a sweep's rows, by column.
  static std::map<std::string, std::vector<std::string>> cells_of(const std::string& csv) {
    std::map<std::string, std::vector<std::string>> columns;
    std::vector<std::string> names;
    std::istringstream lines(csv);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with('#')) continue;
      std::istringstream cells(line.append(","));
      const bool is_header = names.empty();
      std::size_t i = 0;
      for (std::string cell; std::getline(cells, cell, ',');)
        is_header ? names.push_back(cell) : columns[names.at(i++)].push_back(cell);
    }
    return columns;
  }
};

const std::string bob_sweep =
    "sweep bob.toml --vary body.bob.mass=0:2kg:5 --vary body.bob.offset.z=-1cm:-2cm:2";
const std::string bob_fit =
    "fit bob.toml data.csv --from 7 --match bob.z=-distance --free bob.z.zero --free "
    "spring.line.stiffness --free spring.line.damping";

}  // namespace

TEST_CASE_METHOD(StudyProgram, "an assembly's sweep has the extremes of each column of its runs") {
  const support::Finished result = run(bob_sweep + " --plot map.svg");
  CHECK(result.code == 0);
  CHECK_THAT(result.err, ContainsSubstring("10 points: 8 ok, 2 refused") &&
                             ContainsSubstring("mass is missing"));
  CHECK_THAT(files.read("map.svg"),
             ContainsSubstring("range of bob.z (m)") && ContainsSubstring(">failed<"));
  auto rows = cells_of(result.out);
  CHECK(rows["bob.z.least"].front().empty());
  auto last = table("simulate bob.toml --set body.bob.offset=[0,0,-2cm]");
  last.erase("t");
  CHECK(rows.size() == 3 + 2 * last.size());
  for (const auto& [name, values] : last) {
    CAPTURE(name);
    CHECK_THAT(std::stod(rows[name + ".least"].back()), WithinAbs(std::ranges::min(values), 1e-9));
    CHECK_THAT(std::stod(rows[name + ".most"].back()), WithinAbs(std::ranges::max(values), 1e-9));
  }
  CHECK_THAT(
      run("sweep bob.toml --vary gravity=0:9:2 --rate 5 --plot map.svg --panels line.length").err,
      ContainsSubstring("2 coarse"));
  CHECK_THAT(files.read("map.svg"), ContainsSubstring("line.length (m)"));
}

TEST_CASE_METHOD(StudyProgram, "an assembly's sweep resumes, but not with another rig") {
  const std::string whole = output(bob_sweep + " --threads 1");
  const std::string resume = bob_sweep + " --threads 3 --output out.csv --resume";
  files.write("out.csv.partial", whole.substr(0, whole.find("\n1.5,") + 30));
  CHECK_THAT(refusal(resume + " --set gravity=1"), ContainsSubstring("a different sweep"));
  CHECK_THAT(refusal(resume + " --after 0.5"), ContainsSubstring("after=0.5"));
  CHECK_THAT(run(resume).err, ContainsSubstring("6 of 10 rows kept"));
  CHECK(files.read("out.csv") == whole);
}

TEST_CASE_METHOD(StudyProgram, "a part's name stays text in an assembly's sweep") {
  files.write("odd.toml", "gravity = 0\n[body.'=1,=2']\nmass = 1\n");
  const std::string csv = output("sweep odd.toml --duration 0.1 --vary body.=1,=2.mass=1:2:2");
  CHECK_THAT(csv, ContainsSubstring(",\"'=1,=2.x.least\",") &&
                      ContainsSubstring("# vary body.=1_=2.mass"));
}

TEST_CASE_METHOD(StudyProgram, "an assembly's fit gives its values, a plot and the rig with them") {
  const auto found = json(bob_fit + " --set gravity=9.8 --output fitted.toml --plot fit.svg");
  CHECK(found["warnings"].empty());
  for (const auto& [key, truth] : {std::pair("spring.line.stiffness", 200.0),
                                   {"spring.line.damping", 0.8},
                                   {"bob.z.zero", 0.698}}) {
    const double sigma = found["fitted"][key]["sigma"];
    CHECK_THAT(found["fitted"][key]["value"].get<double>(), WithinAbs(truth, 3 * sigma));
    CHECK(sigma < 0.02 * truth);
  }
  CHECK_THAT(files.read("fit.svg"), ContainsSubstring("Distance (cm)"));
  CHECK_THAT(files.read("fitted.toml"), ContainsSubstring("mass = '2 kg'  # weighed\n") &&
                                            ContainsSubstring("\ndamping = 0."));
  const double stiffness = found["fitted"]["spring.line.stiffness"]["value"];
  CHECK_THAT(json("modes fitted.toml")["rest"]["bob"][2].get<double>(),
             WithinAbs(-1 - 19.6 / stiffness, 1e-12));

  // Tables may also be written in braces, or by dotted keys.
  files.write("bob.toml",
              "anchor.top = {}\nspring.line.from = 'top'\nspring.line.to = "
              "'bob'\nspring.line.stiffness = 150\n"
              "[body]\nbob = { mass = 2, position = [0, 0, -1], mount = 'slider' }\n");
  output(bob_fit +
         " --step 0.01 --set body.bob.offset=[0,0,-1cm] --set anchor.top.travel=0 --output "
         "fitted.toml");
  CHECK(table("simulate fitted.toml --duration 1")["dissipated"].back() > 1e-3);
}

TEST_CASE_METHOD(StudyProgram,
                 "a fit that the data do not determine has no answer, and writes no rig") {
  const support::Finished result = run(bob_fit + " --free body.bob.mass --output fitted.toml");
  CHECK(result.code == 3);
  CHECK_THAT(result.err,
             ContainsSubstring("cannot determine body.bob.mass: a change of it is undone by"));
  CHECK_FALSE(exists(files / "fitted.toml"));
  // A mass that is known to 1% carries that into the stiffness.
  const auto weighed =
      json(bob_fit + " --sigma body.bob.mass=20g")["fitted"]["spring.line.stiffness"];
  CHECK_THAT(weighed["sigma"].get<double>(), WithinRel(2, 0.05));
}

TEST_CASE_METHOD(StudyProgram, "an assembly's sweep and fit say what to change in bad input") {
  const std::string sweep = "sweep bob.toml --vary ";
  const std::string fit = "fit bob.toml data.csv --from 7 --free spring.line.stiffness ";
  for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
           {sweep + "body.bb.mass=1:2:2", "did you mean body.bob?"},
           {sweep + "body.bob.mas=1:2:2", "did you mean mass?"},
           {sweep + "body.bob.position=1:2:2", "as in body.bob.position.z"},
           {sweep + "body.bob.mount=1:2:2", "not a number"},
           {sweep + "body.bob.mass=1cm:2:2", "must be kg"},
           {sweep + "spring.line.damping=1:-1:3", "with spring.line.damping=-1"},
           {sweep + "gravity=1:2:2 --after 5", "after is 5 s"},
           {sweep + "gravity=1:2:2 --output bob.toml", "would replace the input"},
           {fit, "as in --match"},
           {fit + "--match bob.h=distance", "use bob.x, bob.y"},
           {fit + "--match bob.z=height", "'Distance (cm)'"},
           {fit + "--match line.tension=distance", "is in m, but line.tension is in N"},
           {fit + "--match bob.z=2 --free bob.x.zero", "no --match has the column bob.x"},
           {fit + "--match bob.z=2 --free spring.line.free_length", "no value to begin from"},
           {fit + "--match bob.z=2 --free spring.line.stiffness", "named twice"},
           {fit + "--match bob.z=2 --to 3", "runs from 7 to 9.37 s"},
           {fit + "--match bob.z=2 --output data.csv", "would replace the input"},
           {"fit bob.toml data.csv --free gravity --match bob.z=2", "give --from"}}) {
    CHECK_THAT(refusal(line), ContainsSubstring(message));
  }
}
