#include <hooke/recording/read.hpp>
#include <sstream>

#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/warnings.hpp"

namespace {

namespace lab = hooke::recording;

lab::Dataset dataset_of(const std::string& text, const lab::ReadOptions& options = {}) {
  std::istringstream in(text);
  return lab::read_dataset(in, options);
}

/// Forty rows, each of which is `row(i)`.
template <class Row>
std::string rows_of(const Row& row) {
  std::string all;
  for (int i = 0; i < 40; ++i) all += row(i) + "\n";
  return all;
}

using hooke::detail::text;

}  // namespace

TEST_CASE("each laboratory's table gives its quantity, unit, run and times", "[recording]") {
  struct Case {
    std::string table;
    lab::Quantity quantity;
    double second;  // in SI
    std::string run;
  };
  using enum lab::Quantity;
  for (const auto& [table, quantity, second, run] : std::vector<Case>{
           {"\tbob\nt\tx\ty\n0\t0.1\t-1\n0.5\t0.2\t-1\n", position, 0.2, "bob"},
           {"mass A\nt,x,y\n0,0.1,-1\n0.25,,\n0.5,0.2,-1\n", position, 0.2, "mass A"},
           {"Time (s) Run #2;Position (cm) Run #2\n0;1\n0,5;2\n", position, 0.02, "Run #2"},
           {"Run #1,Run #1,Run #2,Run #2\nTime (s),Force (N),Time (s),Force "
            "(N)\n0,1,0,3\n0.5,2,0.5,4\n",
            force, 2, "Run #1"},
           {"\"Latest: Time (s)\",\"Latest: Angle (deg)\"\n0,10\n0.5,90\n", angle, hooke::pi / 2,
            "Latest"},
           {"Vernier Format 2\nRun 1\nTime\tVelocity\nt\tv\ns\tm/s\n\n0\t1\n0.5\t2\n", velocity, 2,
            ""},
           {"Trajectories\n4\n,,Bob,,\nFrame,Sub "
            "Frame,X,Y,Z\n,,mm,mm,mm\n1,0,1,1,1\n2,0,0,0,0\n3,0,20,1,1\n",
            position, 0.02, "Bob"},
           {"millis,theta_deg\n0,170\n500,-170\n", angle, hooke::degrees(190), ""},
           {"t (s),x (m)\n#NUM!,#NUM!\n0,1\n0.5,2\n", position, 2, ""}}) {
    CAPTURE(table);
    const lab::Trace trace = dataset_of(table).traces.at(0);
    REQUIRE(trace.times.size() == 2);
    CHECK(trace.times[1] - trace.times[0] == 0.5);
    CHECK_THAT(trace.values[1], WithinRel(second, 1e-12));
    CHECK((trace.quantity == quantity && !trace.unit.empty()));
    CHECK(trace.run == run);
  }
}

TEST_CASE("words outrank a unit, and a format's own header is read", "[recording]") {
  using enum lab::Quantity;
  const std::string labview =
      "LabVIEW Measurement\t\n***End_of_Header***\t\nChannels\t2\t\nY_Unit_Label\tNewtons\tg\t\n"
      "X0\t0\t0\t\nDelta_X\t0.5\t0.5\t\n***End_of_Header***\t\nX_Value\tA\tB\tComment\n";
  for (const auto& [table, quantity, second] :
       std::vector<std::tuple<std::string, lab::Quantity, double>>{
           {"t (s),Force (g)\n0,1\n0.5,1000\n", force, 9.80665},
           {"t (s),weight_kg\n0,1\n0.5,2\n", force, 2 * 9.80665},
           {"t (s),Load [lb]\n0,1\n0.5,1\n", force, 0.45359237 * 9.80665},
           {"t (s),G-force (g)\n0,1\n0.5,2\n", acceleration, 2 * 9.80665},
           {"bob\nt,py\n0,1\n0.5,2\n", momentum, 2},
           {labview + "0\t1\t1\n0.5\t2\t3\n", force, 2},
           {labview + "\t1\t1\n\t2\t3\n", force, 2},
           {"MIN=0\t-1\t0\nMAX=9\t1\t2\nDEC=1\t3\t3\nDEF=\"Zeit\" t / ms\t\"Weg\" s / "
            "cm\n0\t1,5\n500\t2,5\n",
            position, 0.025},
           {"t (s);x (m)\n0;1\n5,0×10^−1;\u200e−2,5·10^1\n", position, -25},
           {"MIN=0\t-1\n\"DEF=\"\"Zeit\"\" t / s\"\tWeg s / cm\n0\t1\n0,5\t2\n", position, 0.02},
           {"t（s）;x（cm）\n０;１\n０．５;－２\n", position, -0.02},
           {"t (s);x (m)\n٠;١\n٠٫٥;\u061c-۲\n", position, -2}}) {
    CAPTURE(table);
    const lab::Trace trace = dataset_of(table).traces.at(0);
    CHECK(trace.times == std::vector{0.0, 0.5});
    CHECK(trace.quantity == quantity);
    CHECK_THAT(trace.values.at(1), WithinRel(second, 1e-12));
  }
  CHECK_THAT(support::refusal([] { return dataset_of("t,x\n0 s,1\n0.5 s,2\n1 s,3\n"); }),
             ContainsSubstring("has a unit in its cell"));
}

TEST_CASE("durations in days are known by their steps, and a fast clock is left alone",
          "[recording]") {
  const auto step_of = [](double step) {
    const std::string rows =
        rows_of([&](int i) { return text(hooke::detail::Phrase(i * step, 16), ",", i); });
    return dataset_of("Time (s),x (m)\n" + rows).traces.at(0).times.at(1);
  };
  CHECK_THAT(step_of(0.02 / 86400), WithinRel(0.02, 1e-9));
  for (const double step : {1e-5, 2.5e-6, 1e-8, 1 / 96e3})
    CHECK_THAT(step_of(step), WithinRel(step, 1e-9));
}

TEST_CASE("a table with no time is read as a curve, in SI", "[recording]") {
  const auto curve_of = [](const std::string& table) {
    std::istringstream in(table);
    return lab::read_curve(in);
  };
  const lab::Curve loads = curve_of("length_cm;mass_g\n12;0\n14,5;100\n");
  CHECK((loads.kind == lab::CurveKind::load && loads.points.at(1).value == 0.145));
  CHECK_THAT(loads.points.at(1).at, WithinRel(0.980665, 1e-12));
  for (const auto& [heading, hertz] : {std::pair("f (kHz)", 2e3),
                                       {"Frequenz (mHz)", 2e-3},
                                       {"omega (rad/s)", 1 / hooke::pi},
                                       {"speed (rpm)", 2.0 / 60}}) {
    const lab::Curve curve = curve_of(text(heading, ",phase (deg),A (mm)\n1,0,3\n2,90,4\n"));
    CHECK((curve.kind == lab::CurveKind::resonance && curve.points.at(1).value == 0.004));
    CHECK_THAT(curve.points.at(1).at, WithinRel(hertz, 1e-12));
  }
  CHECK(curve_of("run,supply (V),f (Hz),x (cm)\n1,5,1,3\n2,6,2,4\n").name == "x (cm)");
  CHECK(curve_of("mass (g),original length (cm),length (cm)\n1,5,6\n2,5,7\n").name ==
        "length (cm)");
  CHECK_THAT(support::refusal([&] { return curve_of("mass (g),frequency (Hz)\n1,2\n2,1\n"); }),
             ContainsSubstring("a curve needs"));
}

TEST_CASE("a unit in doubt gives a warning, and a scale settles it", "[recording]") {
  const std::string capture =
      "NO_OF_FRAMES\t3\nFREQUENCY\t50\n\nA_X\tA_Y\tA_Z\n5\t0\t7\n0\t0\t0\n6\t1\t8\n";
  const lab::Trace marker = dataset_of(capture).traces.at(1);
  CHECK(marker.times == std::vector{0.0, 0.04});
  CHECK((marker.unit.empty() && support::has(marker.warnings, "unit_unknown") &&
         support::has(marker.warnings, "lost_marker")));
  CHECK(dataset_of(capture, {.scale = 0.5, .column = "z"}).traces.at(0).values ==
        std::vector{3.5, 4.0});

  const std::string counts = "Time,accX,accY,accZ\n" + rows_of([](int i) {
                               return text(10 * i, ",0,0,", 16384 + 900 * (i % 3));
                             });
  const lab::Recording raw = recordings_of(dataset_of(counts)).at(0);
  CHECK((raw.channels[0].assumed_scale && support::has(raw.warnings, "unit_unknown")));
  CHECK(raw.channels[0].times[1] == 0.01);
  const lab::Channel scaled =
      recordings_of(dataset_of(counts, {.scale = 9.81 / 16384})).at(0).channels[0];
  CHECK((!scaled.assumed_scale && scaled.values[0].z == 9.81));

  const lab::Recording imu =
      recordings_of(dataset_of("time,ax,ay,az,wx,wy,wz\n0,0,1.1,0,0,5,0\n0.1,0,0.9,0,0,6,0\n"))
          .at(0);
  CHECK(imu.channels.at(0).assumed_scale == 9.80665);
  CHECK(imu.channels.at(1).assumed_scale == hooke::degrees(1));
}

TEST_CASE("runs are chosen by number, side by side or one below the other", "[recording]") {
  const std::string beside =
      "Time (s) Run #3,Force (N) Run #3,Time (s) Run #5,Force (N) Run "
      "#5\n0,1,0,3\n1,2,1,4\n,,2,5\n";
  CHECK(dataset_of(beside).traces.size() == 2);
  CHECK(dataset_of(beside, {.run = 5}).traces.at(0).values == std::vector{3.0, 4.0, 5.0});
  CHECK_THAT(support::refusal([&] { return dataset_of(beside, {.run = 1}); }),
             ContainsSubstring("only 'Run #3', 'Run #5'"));

  const std::string below = rows_of([](int i) { return text(i < 12 ? i : i - 12, ",", i); });
  CHECK(dataset_of("t (s),x (m)\n" + below).traces.at(1).times.size() == 28);
  const lab::Recording longest = recordings_of(dataset_of("t (s),wx (rad/s)\n" + below)).at(0);
  CHECK(
      (longest.channels[0].times.size() == 28 && support::has(longest.warnings, "clock_restarts")));
}

TEST_CASE("a table may have no header, or titles between its runs", "[recording]") {
  CHECK(dataset_of("0,1\n0.25,2\n").traces.at(0).times == std::vector{0.0, 0.25});
  const lab::Dataset capture = dataset_of(
      "NO_OF_FRAMES\t2\nFREQUENCY\t4\nTIME_STAMP\t2019-02-12, 10:11:12\t54.3\nDATA_INCLUDED\t3D\n"
      "MARKER_NAMES\tbob\n1\t2\t3\n4\t5\t6\n");
  CHECK((capture.traces.at(2).name == "bob Z" && capture.traces.at(2).times[1] == 0.25));
  const std::string run =
      "Vernier Format 2\na.cmbl 5/3/2021 10:11:12\nTime\tForce\nt\tF\ns\tN\n\n" +
      rows_of([](int i) { return text(i, "\t1"); });
  CHECK(dataset_of(run + run).traces.at(1).run == "run 2");
}

TEST_CASE("a spreadsheet's times and a logger's sparse or held rows are read", "[recording]") {
  const auto recording = [](const std::string& rows) {
    return recordings_of(dataset_of("time;gFx;gFy\n" + rows)).at(0);
  };
  CHECK_THAT(recording("59:59.9;0;1\n00:00.1;0;1.1\n").channels[0].times[1], WithinAbs(0.2, 1e-9));
  CHECK_THAT(recording("46000.5;0;1\n46000.500001;0;1.1\n").channels[0].times[1],
             WithinAbs(0.0864, 1e-6));
  CHECK(support::has(
      recording(rows_of([](int i) { return text(0.1 * i, ";", i / 6, ";1"); })).warnings, "alias"));
  const lab::Channel sparse =
      recording(rows_of([](int i) {
        return i % 2 == 0 ? text(0.1 * i, ";", 0.01 * i, ";") : text(0.1 * i, ";;1");
      })).channels[0];
  CHECK_THAT(sparse.values.at(0).x, WithinRel(0.01 * 9.80665, 1e-9));
}

TEST_CASE("a table that can show no oscillation is refused, with the reason", "[recording]") {
  const auto refusal = [](const std::string& table) {
    return support::refusal([&] { return dataset_of(table); });
  };
  CHECK_THAT(refusal("load (N),extension (m)\n1,0.1\n2,0.2\n"), ContainsSubstring("no time"));
  CHECK(dataset_of("1\n2\n4\n", {.sample_rate = 4}).traces.at(0).times ==
        std::vector{0.0, 0.25, 0.5});
  const auto turning = [](int i) {
    return text(0.1 * i, ",", 9.81 * std::sin(0.01 * i), ",", 9.81 * std::cos(0.01 * i), ",0");
  };
  CHECK_THAT(refusal("t (s),x (m/s^2),y (m/s^2),z (m/s^2)\n" + rows_of(turning)),
             ContainsSubstring("cannot show a bounce"));
}

TEST_CASE("a sensor's axes are columns of the table, and a recording is a view of them",
          "[recording]") {
  lab::Dataset dataset =
      dataset_of("t (s),ay (m/s^2),wx (deg/s),wz (deg/s)\n0,9,0,180\n1,10,90,0\n");
  REQUIRE(dataset.traces.size() == 3);
  const lab::Trace& last = dataset.traces[2];
  CHECK((last.name == "gyroscope z" && last.unit == "rad/s" && last.source.value().axis == 2));
  CHECK_THAT(last.values.at(0), WithinRel(hooke::pi, 1e-15));

  const lab::Channel turning = recordings_of(dataset).at(0).channels.at(1);
  CHECK(turning.axes == std::array{true, false, true});
  CHECK(turning.values.at(0).z == last.values[0]);
  CHECK(recordings_of(dataset_of("t (s),x (m)\n0,1\n1,2\n")).empty());

  dataset.traces[2].times[1] = 2;
  CHECK_THAT(support::refusal([&] { return recordings_of(dataset); }),
             ContainsSubstring("same times"));
}

TEST_CASE("one header serves sensors and other columns alike", "[recording]") {
  const std::string notes = "# one\n# two\n# three\n# four\n# five\n";
  CHECK(dataset_of("t (ms),x (cm)\n" + notes + "0,1\n500,2\n").traces.at(0).values[1] == 0.02);
  CHECK(dataset_of("t (s),wx (rad/s)\n" + notes + "0,1\n0.5,2\n").traces.at(0).source);

  const lab::Dataset mixed =
      dataset_of("t,X,Y,Z,wx,spare\n(s),(µT),(µT),(µT),(rad/s),(g)\n0,0,9.8,0,1,0\n1,0,9.7,0,2,0\n",
                 {.sensor = lab::Sensor::gyroscope});
  CHECK((mixed.traces.size() == 1 && mixed.traces[0].values == std::vector{1.0, 2.0}));
}
