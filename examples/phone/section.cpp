// The `section` command.

#include <hooke/dynamics.hpp>
#include <iomanip>
#include <iostream>

#include "common/destinations.hpp"
#include "common/steady_curves.hpp"
#include "phone/advice.hpp"

namespace app {
namespace {

/// What the command needs of any of the four models.
struct Shaken {
  using State = hooke::Vector<double>;
  State rest, start;
  std::function<phone::Motion<>(const State&)> motion;
  std::function<std::vector<hooke::SectionPoint>(const State&, const hooke::SectionOptions&)>
      section;
  std::function<hooke::LyapunovSpectrum(const State&, const hooke::LyapunovOptions&)> exponents;
};

template <class Model>
Shaken shaken(const phone::Experiment<Model>& lab, const phone::Start& start) {
  const phone::ShakenModel model(lab);
  return {
      model.rest(), model.state_at(start), [model](const auto& y) { return model.motion(y); },
      [model](const auto& y, const auto& options) { return poincare_section(model, y, options); },
      [model](const auto& y, const auto& options) { return lyapunov(model, y, options); }};
}

/// The angle from the vertical towards an axis, and its rate.
common::Point angle_towards(const phone::Motion<>& motion, int axis) {
  const hooke::Vec3<>& x = motion.position;
  const hooke::Vec3<>& v = motion.velocity;
  return {std::atan2(x[axis], -x.z),
          (x[axis] * v.z - x.z * v[axis]) / (x[axis] * x[axis] + x.z * x.z)};
}

/// 0 if the swing is mostly in X, and 1 if in Y.
int swing_axis(const phone::Motion<>& start, const phone::Rig& rig) {
  if (rig.drive_amplitude > 0 && rig.drive_axis != phone::DriveAxis::z)
    return static_cast<int>(rig.drive_axis);
  const double omega = std::sqrt(rig.gravity / norm(start.position));
  const auto size = [&](int i) { return std::hypot(omega * start.position[i], start.velocity[i]); };
  return size(1) > size(0) ? 1 : 0;
}

common::Panel cloud(std::string title, std::string x_label, std::string y_label) {
  return {.title = std::move(title),
          .x_label = std::move(x_label),
          .y_label = std::move(y_label),
          .series = {{.style = common::Style::dots}}};
}

/// Adds the exponent and its verdict, and returns both in a line.
std::string add_exponent(common::Report& summary, const hooke::LyapunovSpectrum& found) {
  constexpr std::array verdicts{"regular", "chaotic", "undecided"};
  constexpr std::array reasons{"nearby motions did not part exponentially in this time",
                               "the exponent is positive by more than three uncertainties",
                               "use a longer duration"};
  const auto verdict = static_cast<std::size_t>(found.regularity);
  const auto [value, sigma] = found.exponents[0];
  const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(sigma))));
  const std::string exponent =
      common::text(std::fixed, std::setprecision(decimals), value, " ± ", sigma, " 1/s");
  summary.add_json("motion", verdicts.at(verdict), verdicts.at(verdict), reasons.at(verdict));
  summary.add_json("exponent", value, exponent, "the largest Lyapunov exponent");
  summary.add_json("exponent_sigma", sigma);
  return common::text(verdicts.at(verdict), ", with a largest exponent of ", exponent);
}

}  // namespace

void section(const common::Arguments& arguments) {
  const phone::Setup setup = read_setup_for_orbits(arguments);
  const bool json = arguments.has("json");
  const bool driven = setup.rig.drive_amplitude > 0;
  const double duration =
      hooke::find_setting(arguments.parameters, "duration") != nullptr ? setup.run.duration : 1000;
  common::Destinations out(arguments);
  common::Report summary;
  summary.add_warnings(key_warnings(arguments, setup, Work::section));
  Shaken model;
  with_experiment(setup, [&](const auto& lab) {
    summary.add_warnings(rig_warnings(lab, setup.start));
    model = shaken(lab, setup.start);
  });
  const hooke::Vector<double>& start = model.start;
  const double rest_reach = model.motion(model.rest).reach;
  const int main_axis = swing_axis(model.motion(start), setup.rig);
  const int shown_axis = driven ? main_axis : 1 - main_axis;
  const phone::Start& given = setup.start;
  const common::Point swing = angle_towards(model.motion(start), main_axis);
  if (!driven && swing == common::Point{} && given.tilt_x == 0 && given.rock == 0) {
    throw hooke::NoAnswer(
        "the start has no swing, so it never crosses the section, which is where the swing passes "
        "the vertical; give one, as with --alpha 10deg");
  }

  std::optional<common::ProgressBar> bar(std::in_place, "running", cure_for_long_work(setup.model));
  hooke::SectionOptions options{
      .duration = duration,
      .settle = arguments.quantity("settle", "s").value_or(driven ? duration / 5 : 0),
      .step = setup.run.step,
      .progress = common::progress_of(*bar, 0, 0.35)};
  if (driven) {
    options.period = 1 / setup.rig.drive_frequency;
  } else {
    options.surface = [&](const auto& y) { return model.motion(y).position[main_axis]; };
  }
  const std::vector<hooke::SectionPoint> points = model.section(start, options);
  // A driven motion is judged once it has settled. Its first point is at the drive's phase of t =
  // 0.
  const hooke::LyapunovSpectrum found = model.exponents(
      driven ? points[0].state : start, {.duration = duration,
                                         .step = setup.run.step,
                                         .progress = common::progress_of(*bar, 0.35, 1)});
  bar.reset();

  const std::string when =
      driven ? "at each period of the drive" : "as the swing passes the vertical";
  common::Figure figure{"Poincaré section: " + add_exponent(summary, found),
                        "Taken " + when + "; " + describe(setup, true),
                        {cloud("The bounce", "stretch (mm)", "its rate (mm/s)"),
                         cloud(driven ? "The swing" : "The swing across it",
                               shown_axis == 0 ? "alpha (°)" : "beta (°)", "its rate (°/s)")},
                        2};
  const bool writes = !json || common::writes_to_file(arguments);
  if (writes) {
    out.result() << "# hooke-phone section, format 1\n"
                    "t,alpha,alpha_rate,beta,beta_rate,stretch,stretch_rate\n";
  }
  hooke::CsvWriter csv(out.result());
  for (const auto& [time, y] : points) {
    const phone::Motion<> motion = model.motion(y);
    const common::Point alpha = angle_towards(motion, 0);
    const common::Point beta = angle_towards(motion, 1);
    const double stretch = motion.reach - rest_reach;
    constexpr double degree = hooke::degrees(1);
    const common::Point angle = shown_axis == 0 ? alpha : beta;
    figure.panels[0].series[0].points.push_back({1e3 * stretch, 1e3 * motion.reach_rate});
    figure.panels[1].series[0].points.push_back({angle.x / degree, angle.y / degree});
    if (!writes) continue;
    csv << time << alpha.x << alpha.y << beta.x << beta.y << stretch << motion.reach_rate;
    csv.end_row();
  }
  const auto is_origin = [](common::Point point) { return point == common::Point{}; };
  if (std::ranges::all_of(figure.panels[1].series[0].points, is_origin)) {
    figure.panels.pop_back();
    figure.columns = 1;
  }
  summary.add_json("points", points.size(), std::to_string(points.size()), "taken " + when);
  add_assumed(summary, setup, true);
  if (out.wants_plot()) out.draw(figure);
  out.commit();
  summary.write(json ? std::cout : std::cerr, json);
}

}  // namespace app
