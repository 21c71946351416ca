#include <hooke/phone/csv.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/catch.hpp"

TEST_CASE("each CSV column holds the quantity that it names", "[phone][settings]") {
  hooke::phone::Sample s;
  std::map<std::string, double> expected;
  const auto mark = [&](const std::string& column, double& field) {
    expected[column] = field = 2 + static_cast<double>(expected.size());
  };
  for (const auto& [column, field] :
       std::map<std::string, double*>{{"t", &s.time},
                                      {"x", &s.stretch},
                                      {"alpha", &s.alpha},
                                      {"beta", &s.beta},
                                      {"Er", &s.partition.bounce},
                                      {"Es", &s.partition.swing},
                                      {"Ec", &s.coupling_energy},
                                      {"Erel", &s.energy},
                                      {"dPhi", &s.phase_difference},
                                      {"tilt", &s.tilt_x},
                                      {"tiltY", &s.tilt_y},
                                      {"Erot", &s.rotation_energy},
                                      {"qw", &s.attitude.w},
                                      {"qx", &s.attitude.x},
                                      {"qy", &s.attitude.y},
                                      {"qz", &s.attitude.z},
                                      {"yaw", &s.yaw},
                                      {"twistTotal", &s.twist},
                                      {"EspringKin", &s.spring_kinetic},
                                      {"EspringEl", &s.spring_strain},
                                      {"Edissipated", &s.dissipated},
                                      {"tension", &s.tension},
                                      {"ax", &s.acceleration.x},
                                      {"ay", &s.acceleration.y},
                                      {"az", &s.acceleration.z}})
    mark(column, *field);
  for (const auto& [name, v] :
       std::map<std::string, hooke::Vec3<>*>{{"", &s.position},
                                             {"attach", &s.eyebolt},
                                             {"acc", &s.accelerometer},
                                             {"gyro", &s.gyroscope},
                                             {"lin", &s.linear_acceleration}}) {
    mark(name + "X", v->x);
    mark(name + "Y", v->y);
    mark(name + "Z", v->z);
  }
  s.slack = true;
  expected.insert({{"slack", 1}, {"Emech", s.energy}, {"partitionR", s.partition.bounce_share()}});

  std::stringstream text;
  hooke::phone::CsvExport(text,
                          {.model = hooke::phone::ModelKind::rigid, .start = {.vx = -1e-7}})(s);
  std::array<std::string, 4> lines;
  for (std::string& line : lines) std::getline(text, line);
  CHECK(lines[0] == "# model=rigid");
  REQUIRE(lines[1].starts_with("# params="));
  const auto params = nlohmann::json::parse(lines[1].substr(9));
  CHECK(params.at("vx").get<double>() == -1e-7);
  CHECK(params.at("hand").get<std::string>() == "right");

  std::map<std::string, double> written;
  std::istringstream header(lines[2]), row(lines[3]);
  for (std::string column, cell; std::getline(header, column, ',') && std::getline(row, cell, ',');)
    written[column] = std::stod(cell);
  CHECK(written == expected);
  CHECK(row.eof());
}
