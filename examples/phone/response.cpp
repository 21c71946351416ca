// The `response` command.

#include <hooke/dynamics.hpp>
#include <iomanip>
#include <iostream>

#include "common/destinations.hpp"
#include "common/steady_curves.hpp"
#include "phone/advice.hpp"

namespace app {
namespace {

using hooke::Bifurcation;

/// A shaken rig, with its frequency or its amplitude left open.
struct Drives {
  phone::Rig rig;
  bool of_frequency = true;
  std::function<phone::Motion<>(const hooke::Vector<double>&)> motion{};

  [[nodiscard]] const char* key() const {
    return of_frequency ? "drive_frequency" : "drive_amplitude";
  }
  [[nodiscard]] const char* unit() const { return of_frequency ? "Hz" : "m"; }
  [[nodiscard]] double frequency(double value) const {
    return of_frequency ? value : rig.drive_frequency;
  }
  [[nodiscard]] double amplitude(double value) const {
    return of_frequency ? rig.drive_amplitude : value;
  }

  /// Half the range of the distance from hook to eyebolt, m.
  [[nodiscard]] double bounce(const hooke::Orbit& orbit) const {
    return (orbit.peak([&](const auto& y) { return motion(y).reach; }) +
            orbit.peak([&](const auto& y) { return -motion(y).reach; })) /
           2;
  }
  /// The largest angle from the vertical, rad.
  [[nodiscard]] double swing(const hooke::Orbit& orbit) const {
    return orbit.peak([&](const auto& y) {
      const hooke::Vec3<> at = motion(y).position;
      return std::atan2(std::hypot(at.x, at.y), -at.z);
    });
  }
};

/// The motion with the drive's period, from one end of the range and, if that does not get there,
/// from the other. Then those of twice the period that are born on it.
template <class Shaken>
std::vector<hooke::Branch> branches_of(const Shaken& model, const Drives& drives,
                                       hooke::BranchOptions options) {
  const auto model_at = [&](double value) {
    return model.with_drive(drives.amplitude(value), drives.frequency(value));
  };
  common::ProgressBar bar("following",
                          "it runs a period for each way in which the rig can move; "
                          "use the light or the rigid model, or a narrower range");
  options.period = [&](double value) { return 1 / drives.frequency(value); };
  options.progress = common::progress_of(bar, 0, 0.6);
  options.heights = [&, depth = -model.motion(model.rest()).position.z](const hooke::Orbit& orbit) {
    return Eigen::Vector2d(drives.bounce(orbit), depth * drives.swing(orbit));
  };
  const auto follow = [&](const hooke::BranchOptions& way) {
    const double frequency = drives.frequency(way.from);
    const hooke::LinearResponse small = hooke::linear_response(
        [&](double strength) {
          return model.with_drive(strength * drives.amplitude(way.from), frequency);
        },
        model.rest(), frequency, [](const auto& /*model*/, const auto& y) { return y[0]; });
    return hooke::follow_orbit(model_at, small.start, way);
  };
  std::vector<hooke::Branch> all{follow(options)};
  if (all[0].points.back().parameter != options.to && drives.of_frequency) {
    hooke::BranchOptions back = options;
    std::swap(back.from, back.to);
    try {
      all.push_back(follow(back));
    } catch (const hooke::NoAnswer& error) {
      common::warn({{"no_orbit", std::string("at the high end of the range: ") + error.what()}});
    }
  }
  std::vector<hooke::BranchPoint> doublings;
  for (const hooke::Branch& branch : all) {
    std::ranges::copy_if(branch.points, std::back_inserter(doublings), [](const auto& point) {
      return point.bifurcation == Bifurcation::period_doubling;
    });
  }
  options.progress = common::progress_of(bar, 0.6, 1);
  while (!doublings.empty()) {
    all.push_back(hooke::follow_doubled_orbit(model_at, doublings.front(), options));
    doublings.erase(doublings.begin());
    const double end = all.back().points.back().parameter;
    std::erase_if(doublings, [&](const hooke::BranchPoint& point) {
      return std::abs(point.parameter - end) < 2e-3 * (options.to - options.from);
    });
  }
  return all;
}

/// s. It follows the drive and the phone's rocking closely, and keeps a spring's waves stable.
double orbit_step(const hooke::Pace& pace, double frequency) {
  const double fastest = std::max(pace.at_rest, pace.decay);
  return std::min(1 / (127 * frequency), std::max(0.2 / fastest, std::min(1e-3, 1 / fastest)));
}

/// The range of the flags, or else one about the mode that the drive meets.
hooke::BranchOptions range_of(const common::Arguments& arguments, const Drives& drives,
                              double mode) {
  const bool by_frequency = drives.of_frequency;
  hooke::BranchOptions options{
      .from = arguments.quantity("from", drives.unit()).value_or(by_frequency ? 0.85 * mode : 0),
      .to = arguments.quantity("to", drives.unit())
                .value_or(by_frequency ? 1.15 * mode : drives.rig.drive_amplitude),
      .count = common::read_count(arguments, 61, 2)};
  if (drives.amplitude(options.to) == 0) {
    throw hooke::BadInput("drive_amplitude",
                          "drive_amplitude is 0 m, so the hook is still; give one, as with "
                          "--drive-amplitude 0.2mm");
  }
  if (!(options.from < options.to)) {
    throw hooke::BadInput("to", "to is " + common::shown(options.to, drives.unit()) +
                                    ", but must be above from, which is " +
                                    common::shown(options.from, drives.unit()));
  }
  hooke::validated(phone::Rig{.drive_amplitude = drives.amplitude(options.to),
                              .drive_frequency = drives.frequency(options.to)});
  if (drives.rig.damping == phone::Damping::none &&
      drives.frequency(options.from) <= 1.001 * mode &&
      mode <= 1.001 * drives.frequency(options.to)) {
    throw hooke::NoAnswer("the drive meets the mode at " + common::shown(mode, "Hz") +
                          ", and with no damping the motion never settles; add --damping linear, "
                          "or keep the drive away from that frequency");
  }
  return options;
}

common::Figure response_figure(const std::vector<hooke::Branch>& branches, const Drives& drives,
                               const phone::Setup& setup) {
  common::StabilityCurve bounce;
  common::StabilityCurve swing;
  for (const hooke::Branch& branch : branches) {
    for (const auto& [value, orbit, bifurcation, on_grid] : branch.points) {
      const double x = drives.of_frequency ? value : 1e3 * value;
      const bool changes = bifurcation != Bifurcation::none;
      bounce.add({x, 1e3 * drives.bounce(orbit)}, orbit.stable, changes);
      swing.add({x, drives.swing(orbit) / hooke::degrees(1)}, orbit.stable, changes);
    }
    bounce.lift_pen();
    swing.lift_pen();
  }
  const std::string x = drives.of_frequency ? "drive frequency (Hz)" : "drive amplitude (mm)";
  return {
      "The steady motion under a shaken hook",
      describe(setup, false, {drives.key()}),
      {{.title = "Bounce", .x_label = x, .y_label = "amplitude (mm)", .series = bounce.series()},
       {.title = "Swing", .x_label = x, .y_label = "largest angle (°)", .series = swing.series()}}};
}

void write_branches(std::ostream& out, const std::vector<hooke::Branch>& branches,
                    const Drives& drives, bool grid_only) {
  out << "# hooke-phone response, format 1\n"
         "frequency,drive_amplitude,stable,bounce,swing,periods,growth_rate,branch\n";
  hooke::CsvWriter csv(out);
  for (std::size_t i = 0; i < branches.size(); ++i) {
    for (const auto& [value, orbit, bifurcation, on_grid] : branches[i].points) {
      if (grid_only && !on_grid) continue;
      csv << drives.frequency(value) << drives.amplitude(value) << (orbit.stable ? 1.0 : 0.0)
          << drives.bounce(orbit) << drives.swing(orbit)
          << std::round(orbit.period * drives.frequency(value)) << orbit.growth_rate()
          << static_cast<double>(i);
      csv.end_row();
    }
  }
}

void add_changes(common::Report& summary, const std::vector<hooke::Branch>& branches,
                 const Drives& drives) {
  nlohmann::ordered_json changes = nlohmann::ordered_json::array();
  for (std::size_t i = 0; i < branches.size(); ++i) {
    if (const auto& cause = branches[i].cut_short) summary.add_warnings({{"cut_short", *cause}});
    for (const auto& [value, orbit, bifurcation, on_grid] :
         std::span(branches[i].points).subspan(1)) {
      if (bifurcation == Bifurcation::none) continue;
      summary.add_row(common::name_of(bifurcation), common::shown(value, drives.unit()),
                      common::text("branch ", i, " changes its stability, at a bounce of ",
                                   std::setprecision(3), 1e3 * drives.bounce(orbit), " mm"));
      changes.push_back({{"kind", common::name_of(bifurcation)},
                         {drives.key(), value},
                         {"bounce", drives.bounce(orbit)},
                         {"swing", drives.swing(orbit)},
                         {"branch", i}});
    }
  }
  if (changes.empty()) summary.add_note("The stability does not change in this range.");
  summary.add_json("changes", changes);
}

/// Returns the largest bounce of a stable motion, m.
double add_peaks(common::Report& summary, const std::vector<hooke::Branch>& branches,
                 const Drives& drives) {
  nlohmann::ordered_json all = nlohmann::ordered_json::array();
  double largest = 0;
  for (std::size_t i = 0; i < branches.size(); ++i) {
    for (const hooke::BranchPoint& point : branches[i].points) {
      if (point.orbit.stable) largest = std::max(largest, drives.bounce(point.orbit));
    }
    for (const auto [point, k] : branches[i].peaks) {
      const auto& [value, orbit, bifurcation, on_grid] = branches[i].points[point];
      const std::string size = k == 0 ? common::text("bounce of ", std::setprecision(4),
                                                     1e3 * drives.bounce(orbit), " mm")
                                      : common::text("swing of ", std::setprecision(4),
                                                     drives.swing(orbit) / hooke::degrees(1), "°");
      summary.add_row(
          "peak", common::shown(value, drives.unit()),
          common::text("branch ", i, " has a ", size, orbit.stable ? "" : ", unstable"));
      all.push_back({{"of", k == 0 ? "bounce" : "swing"},
                     {drives.key(), value},
                     {"bounce", drives.bounce(orbit)},
                     {"swing", drives.swing(orbit)},
                     {"stable", orbit.stable},
                     {"branch", i}});
    }
  }
  summary.add_json("peaks", all);
  return largest;
}

}  // namespace

void response(const common::Arguments& arguments) {
  constexpr std::array<std::string_view, 2> knobs{"drive_frequency", "drive_amplitude"};
  const bool of_frequency =
      !arguments.has("knob") || hooke::parse_choice("knob", arguments.text("knob"), knobs) == 0;
  const phone::Setup setup = read_setup_for_orbits(arguments);
  Drives drives{setup.rig, of_frequency};
  hooke::BranchOptions options;
  std::function<std::vector<hooke::Branch>()> follow;
  std::function<std::vector<hooke::Warning>(double bounce)> warnings_of;
  with_experiment(setup, [&](const auto& lab) {
    const phone::ShakenModel model(lab);
    const phone::Modes& modes = lab.modes();
    const std::array met{modes.f_swing, modes.f_swing_y, modes.f_bounce};
    options = range_of(arguments, drives, met.at(static_cast<std::size_t>(setup.rig.drive_axis)));
    options.step = orbit_step(model.pace(model.rest()), drives.frequency(options.to));
    drives.motion = [model](const auto& y) { return model.motion(y); };
    follow = [&, model] { return branches_of(model, drives, options); };
    warnings_of = [lab](double bounce) {
      return rig_warnings(lab, {.stretch = bounce, .alpha = 0, .beta = 0});
    };
  });
  const bool json = arguments.has("json");
  common::Destinations out(arguments);
  common::Report summary;
  phone::Setup driven = setup;
  driven.rig.drive_amplitude = drives.amplitude(options.to);
  summary.add_warnings(key_warnings(arguments, driven, Work::response));

  const std::vector<hooke::Branch> branches = follow();
  summary.add_warnings(warnings_of(add_peaks(summary, branches, drives)));
  add_changes(summary, branches, drives);
  add_assumed(summary, driven, false, {drives.key()});
  if (!json || common::writes_to_file(arguments))
    write_branches(out.result(), branches, drives, arguments.has("count"));
  if (out.wants_plot()) out.draw(response_figure(branches, drives, driven));
  out.commit();
  summary.write(json ? std::cout : std::cerr, json);
}

}  // namespace app
