#include <hooke/phone/phyphox.hpp>
#include <hooke/recording/read.hpp>
#include <sstream>

#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/warnings.hpp"

namespace {

using hooke::recording::Channel;
using hooke::recording::ReadOptions;
using hooke::recording::Recording;
using hooke::recording::Sensor;

Recording read_text(const std::string& text, const ReadOptions& options = {}) {
  std::istringstream in(text);
  return hooke::recording::read_recording(in, options);
}

void check_refused(const std::string& text, const std::string& start, const std::string& advice,
                   const ReadOptions& options = {}) {
  const std::string message = support::refusal([&] { return read_text(text, options); });
  CAPTURE(text.substr(0, 200), message);
  CHECK(message.starts_with(start));
  CHECK(message.find(advice) != std::string::npos);
}

hooke::Vec3<> bounce(double time) {
  return {0.2 * std::cos(6 * time), 3 * std::sin(6 * time), -0.1 * std::sin(3 * time)};
}

/// Four seconds at 50 Hz.
std::string exported(Sensor sensor) {
  std::ostringstream out;
  hooke::phone::PhyphoxExport write(out, sensor);
  for (int i = 0; i < 200; ++i) {
    hooke::phone::Sample sample;
    sample.time = i / 50.0;
    sample.gyroscope = sample.linear_acceleration = bounce(sample.time);
    sample.accelerometer = sample.linear_acceleration + hooke::Vec3<>{0, 9.81, 0};
    write(sample);
  }
  return out.str();
}

using Swaps = std::vector<std::pair<std::string, std::string>>;

std::string swapped(std::string text, const Swaps& swaps) {
  for (const auto& [from, to] : swaps) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
      text.replace(at, from.size(), to);
    }
  }
  return text;
}

void check_is_bounce(const Recording& recording, Sensor sensor) {
  REQUIRE(recording.channels.size() == 1);
  const Channel& channel = recording.channels[0];
  CHECK(channel.sensor == sensor);
  REQUIRE(channel.times.size() == 200);
  CHECK(channel.times[199] == 3.98);
  const hooke::Vec3<> rest{0, sensor == Sensor::accelerometer ? 9.81 : 0, 0};
  double worst = 0;
  for (std::size_t i = 0; i < 200; ++i) {
    worst = std::max(worst, norm(channel.values[i] - rest - bounce(channel.times[i])));
  }
  CHECK(worst < 1e-8);
}

}  // namespace

TEST_CASE("the phyphox export has the app's layout, and reads back", "[recording]") {
  CHECK(exported(Sensor::gyroscope)
            .starts_with("\"Time (s)\",\"Gyroscope x (rad/s)\",\"Gyroscope y (rad/s)\","
                         "\"Gyroscope z (rad/s)\",\"Absolute (rad/s)\"\n0.000000000E0,"
                         "2.000000000E-1,0.000000000E0,0.000000000E0,2.000000000E-1\n"));
  for (const Sensor sensor :
       {Sensor::accelerometer, Sensor::linear_acceleration, Sensor::gyroscope}) {
    const Recording recording = read_text(exported(sensor));
    check_is_bounce(recording, sensor);
    CHECK(recording.warnings.empty());
  }
}

TEST_CASE("a recording reads the same however it was saved again", "[recording]") {
  const std::string original = exported(Sensor::accelerometer);
  for (const Swaps& swaps : std::vector<Swaps>{
           {{",", "\t"}},
           {{",", ";"}},
           {{",", "\t"}, {".", ","}},
           {{",", ";"}, {".", ","}, {"\n", ";\r\n;;;\r\n"}},
           {{",", " | "}, {"\n", "\r"}},
           {{",", "   "}},
           {{"\"", ""}, {",", "\",\""}, {"\n", "\"\n\""}, {".", ","}, {"Time", "\"Time"}},
           {{"\"", "\"\""}, {"\n", "\"\n\""}, {"\"\"Time", R"("""Time)"}},
           {{",-", ",−"}, {"^2", "²"}},
           {{"\"Time", "\xEF\xBB\xBFRun 3, 25 May\nmass,177\n\n\"Time"}},
           {{"\"Time", "Run,3,2024\n\"Time"}},
           {{"Time", "Zeit"}, {"Acceleration", "Beschleunigung"}},
           {{"Time", "时间"}, {"Acceleration ", "加速度"}},
           {{"Time (s)", "TIME [S]"}, {"Acceleration ", "ACC_"}, {"m/s", "M/S"}},
           {{"Time (s)", "t"}, {"Acceleration ", "a"}, {" (m/s^2)", ""}},
           {{"Time (s)", "t in s"}, {"Acceleration ", "a_"}, {"(m/s^2)", "/ m/s^2"}},
           {{" (s)", ""}, {" (m/s^2)", ""}, {"n\"\n", "n\"\ns,m/s2,m/s2,m/s2,m/s2\n"}}}) {
    const std::string text = swapped(original, swaps);
    CAPTURE(text.substr(0, 300));
    check_is_bounce(read_text(text), Sensor::accelerometer);
  }
}

TEST_CASE("a stream that is not UTF-8 is refused, and not misread", "[recording]") {
  const std::string original = exported(Sensor::accelerometer);
  std::string utf16;
  for (const char c : original) utf16 += {c, '\0'};
  for (const std::string& text :
       {utf16, "\xFF\xFE" + utf16, '\0' + utf16, swapped(original, {{"^2", "\xB2"}})})
    check_refused(text, "[file]", "not text in UTF-8");
}

TEST_CASE("gravity is told from the readings, not the header", "[recording]") {
  check_is_bounce(read_text(swapped(exported(Sensor::linear_acceleration), {{"Linear ", ""}})),
                  Sensor::linear_acceleration);
  const Recording mislabelled =
      read_text(swapped(exported(Sensor::accelerometer), {{"\"Acc", "\"Linear Acc"}}));
  check_is_bounce(mislabelled, Sensor::accelerometer);
  CHECK(support::has(mislabelled.warnings, "gravity"));

  const std::string one_axis = "Time (s),Acceleration x (m/s^2)\n0,1\n0.1,-1\n";
  check_refused(one_axis, "[sensor] line 1", "`sensor` accelerometer");
  CHECK(read_text(one_axis, {.sensor = Sensor::accelerometer}).channels[0].axes ==
        std::array{true, false, false});
  check_refused(exported(Sensor::gyroscope), "[sensor]", "are of gyroscope",
                {.sensor = Sensor::accelerometer});
}

TEST_CASE("each of Physics Toolbox's sensors keeps the times of its own readings", "[recording]") {
  const Recording recording = read_text(
      "\ntime;gfx;G Fy;gFz;wx;wy;wz;Bx;By;Bz;\n"
      "23:59:59:900;0;1,00;0;0;0;0;5;5;5;\n"
      "23:59:59:950;0;1,00;0;0;−0,5;0;5;5;5;\n"
      "00:00:00:150;0;1,02;0;0;−0,5;0;5;5;5;\n"
      "00:00:00:150;0;1,04;0;0;0,25;0;5;5;5;\n");
  REQUIRE(recording.channels.size() == 2);
  const Channel& force = recording.channels[0];
  REQUIRE(force.times.size() == 2);
  CHECK(std::abs(force.times[1] - 0.25) < 1e-9);
  CHECK(std::abs(force.values[1].y - 1.03 * 9.80665) < 1e-9);
  const Channel& rotation = recording.channels[1];
  REQUIRE(rotation.times.size() == 2);
  CHECK(std::abs(rotation.times[0] - 0.05) < 1e-9);
  CHECK(rotation.values[0].y == -0.5);
}

TEST_CASE("sensors side by side keep their own times and units", "[recording]") {
  const Recording recording = read_text(
      "t (ms),gyroZ (deg/s),t (s),accY (g)\n10,180,0.5,1\n20,90,0.6,1\n\"\",\"\",0.7,1\n");
  REQUIRE(recording.channels.size() == 2);
  CHECK(recording.channels[0].times == std::vector{0.5, 0.6, 0.7});
  CHECK(recording.channels[1].times == std::vector{0.01, 0.02});
  CHECK(std::abs(recording.channels[1].values[0].z - hooke::pi) < 1e-12);
  CHECK(support::has(recording.warnings, "missing_axis"));
  CHECK_FALSE(support::has(recording.warnings, "missing_values"));
}

TEST_CASE("skipped rows are reported", "[recording]") {
  const std::string head = "t (s),wx (rad/s),wy (rad/s)\n0,1,2\n0.1,2,3\n";
  for (const auto& [rows, code] : Swaps{{"0.2,NaN,1\n", "missing_values"},
                                        {",1,1\n", "missing_values"},
                                        {"Mean,1.5,2.5\n", "text_rows"},
                                        {"0.2,1.", "cut_short"}}) {
    const Recording recording = read_text(head + rows);
    CAPTURE(rows);
    CHECK(recording.channels[0].times.size() == 2);
    CHECK(support::has(recording.warnings, code));
  }
}

TEST_CASE("a doubt is refused with its line, and an option settles it", "[recording]") {
  const auto second = [](const std::string& text, const ReadOptions& options) {
    const Channel channel = read_text(text, options).channels.at(0);
    return std::pair(channel.times.at(1), channel.values.at(1).y);
  };
  const std::string slow = "t,wy\n0,1\n20,2\n";
  check_refused(slow, "[time_unit] line 2", "`time_unit`");
  CHECK(second(slow, {.time_unit = ReadOptions::TimeUnit::ms}) == std::pair(0.02, 2.0));

  const std::string in_g = "t,ay\n0,1\n0.1,1\n";
  check_refused(in_g, "[reading_unit] line 1", "`reading_unit` g");
  CHECK(second(in_g, {.reading_unit = ReadOptions::ReadingUnit::g}).second == 9.80665);

  const std::string commas = "t,wy\n0,0,1,5\n0,1,-2,5\n";
  check_refused(commas, "[separator] line 2", "`decimal` comma");
  CHECK(second(commas, {.decimal = ReadOptions::Decimal::comma}) == std::pair(0.1, -2.5));
  CHECK(second(commas + "'\n,,\n", {.decimal = ReadOptions::Decimal::comma}).second == -2.5);

  const std::string unnamed = "t,x,y,z\n0,1,2,3\n0.1,4,5,6\n";
  check_refused(unnamed, "[sensor] line 1", "`sensor`");
  CHECK(second(unnamed, {.name = "Gyroscope.csv"}).second == 5);

  const std::string bare = "1,0\n2,0.1\n";
  check_refused(bare, "[x_column] line 1", "no header");
  CHECK(second(bare, {.sensor = Sensor::gyroscope, .time_column = 2, .y_column = 1}) ==
        std::pair(0.1, 2.0));
}

TEST_CASE("what would be misread is refused", "[recording]") {
  const std::string head = "t (s);wy (rad/s)\n0;1.5\n0.5;2\n";
  check_refused(head + "1;1,234\n", "[decimal] line 4", "'1,234'");
  check_refused(head + "1;1.234.567\n", "[file] line 4", "thousands mark");
  check_refused(head + "1;1234567890\n", "[file] line 4", "beyond any phone");
  check_refused(head + "1;oops\n", "[file] line 4", "'oops'");
  check_refused(head + "1O;1\n2;1\n", "[time_column] line 4", "'1O'");
  check_refused(head + "0;1\n", "[file] line 4", "goes back");
  check_refused("Time (s),Gravity x (m/s^2),Bx (µT)\n0,9.8,1\n1,9.8,2\n", "[x_column]",
                "not sensor data");
  check_refused("Time shift (s),Autocorrelation\n0,1\n1,2\n", "[x_column]", "'Autocorrelation'");
  check_refused("", "[separator]", "no rows of numbers");
  check_refused(head + std::string(hooke::detail::most_rows + 2000, '\n'), "[file]",
                "10 million rows");
}
