// hooke-assembly response

#include <hooke/dynamics.hpp>
#include <hooke/io/csv.hpp>

#include <iostream>

#include "assembly/commands.hpp"
#include "common/destinations.hpp"
#include "common/report.hpp"
#include "common/steady_curves.hpp"
#include "common/text.hpp"

namespace rigs {
namespace {

using Amplitudes = hooke::Vector<std::complex<double>>;

constexpr std::array response_columns{".x", ".y", ".z", ".turn.x", ".turn.y", ".turn.z"};

/// One steady motion.
struct Steady {
  double frequency = 0;
  bool stable = true;
  Amplitudes amplitudes{};  ///< `response_columns` for each body
  bool asked_for = true;    ///< Otherwise it lies between the frequencies, and is only drawn.
  hooke::Bifurcation bifurcation = hooke::Bifurcation::none;
};

bool is_shaken(const hooke::assembly::Anchor& anchor) {
  return anchor.amplitude != 0 || !anchor.table.empty();
}

/// The steady motions of a rig whose moving anchors all have one frequency.
class Shaker {
 public:
  Shaker(const AssemblyFile& file, std::vector<double> frequencies)
      : file_(&file), frequencies_(std::move(frequencies)), still_(at(frequencies_[0], 0)) {
    static_cast<void>(hooke::modes(still_, {.count = 1}));  // It refuses a rest that is unstable.
  }

  [[nodiscard]] std::vector<Steady> linear(common::ProgressBar& bar) const {
    std::vector<Steady> all;
    for (const double frequency : frequencies_) {
      all.push_back({frequency, true, linear_at(frequency).amplitudes});
      bar.update(static_cast<double>(all.size()) / static_cast<double>(frequencies_.size()));
    }
    return all;
  }

  /// If every orbit is nearly the linear one, each is found from that. Otherwise the curve may
  /// fold, so it is followed from the low end and, if that does not get there, from the high end.
  [[nodiscard]] std::vector<Steady> nonlinear(common::ProgressBar& bar) const {
    std::vector<Steady> all;
    std::string cause;
    for (const double frequency : frequencies_) {
      bar.update(static_cast<double>(all.size()) / static_cast<double>(frequencies_.size()));
      const Amplitudes small = linear_at(frequency).amplitudes;
      const std::optional<hooke::Orbit> orbit = orbit_at(frequency, cause);
      if (!orbit || (amplitudes_of(*orbit) - small).norm() > 0.05 * small.norm()) break;
      all.push_back({frequency, orbit->stable, amplitudes_of(*orbit)});
    }
    if (all.size() == frequencies_.size()) return all;

    all.clear();
    if (frequencies_.size() > 1) {
      follow(frequencies_.front(), frequencies_.back(), bar, all);
      if (!has(all, frequencies_.back()))
        follow(frequencies_.back(), frequencies_.front(), bar, all);
    }
    for (const double frequency : frequencies_) {
      if (has(all, frequency)) continue;
      if (const std::optional<hooke::Orbit> orbit = orbit_at(frequency, cause)) {
        all.push_back({frequency, orbit->stable, amplitudes_of(*orbit)});
      } else if (all.empty() && frequency == frequencies_.back()) {
        throw hooke::NoAnswer(cause);
      } else {
        common::warn({{"no_orbit", cause}});
      }
    }
    return all;
  }

 private:
  [[nodiscard]] hooke::assembly::Model at(double frequency, double strength) const {
    hooke::assembly::Assembly rig = file_->assembly;
    for (hooke::assembly::Anchor& anchor : rig.anchors) {
      if (!is_shaken(anchor)) continue;
      anchor.frequency = frequency;
      anchor.amplitude *= strength;
      // A table is scaled about its first value, where the rig has its rest.
      for (std::size_t i = 1; i < anchor.table.size(); ++i)
        anchor.table[i] = std::lerp(anchor.table[0], anchor.table[i], strength);
    }
    return file_->locating([&] { return hooke::assembly::Model(rig); });
  }

  static bool has(const std::vector<Steady>& all, double frequency) {
    return std::ranges::any_of(all, [&](const Steady& steady) {
      return steady.asked_for && std::abs(steady.frequency / frequency - 1) < 1e-12;
    });
  }

  /// Each body's position, and its turn from rest.
  [[nodiscard]] hooke::Vector<double> read(const hooke::assembly::Model& model,
                                           const hooke::Vector<double>& y) const {
    const std::size_t bodies = model.assembly().bodies.size();
    hooke::Vector<double> values(static_cast<hooke::Index>(6 * bodies));
    for (std::size_t i = 0; i < bodies; ++i) {
      const hooke::assembly::Handle<hooke::assembly::Body> body{i};
      const auto pose = model.pose(y, body);
      const auto rest = still_.pose(still_.rest_guess(), body);
      const auto first = static_cast<hooke::Index>(6 * i);
      values.segment<3>(first) = (pose.position - rest.position).eigen();
      values.segment<3>(first + 3) = turn_of(pose.attitude, rest.attitude).eigen();
    }
    return values;
  }

  [[nodiscard]] hooke::LinearResponse linear_at(double frequency) const {
    return hooke::linear_response(
        [&](double strength) { return at(frequency, strength); }, still_.rest_guess(), frequency,
        [&](const auto& model, const hooke::Vector<double>& y) { return read(model, y); });
  }

  [[nodiscard]] Amplitudes amplitudes_of(const hooke::Orbit& orbit) const {
    const hooke::assembly::Model model = at(1 / orbit.period, 1);
    hooke::Orbit readings{orbit.period};
    for (const auto& y : orbit.states) readings.states.push_back(read(model, y));
    Amplitudes amplitudes(readings.states[0].size());
    for (hooke::Index k = 0; k < amplitudes.size(); ++k)
      amplitudes[k] = readings.harmonic([k](const auto& values) { return values[k]; });
    return amplitudes;
  }

  /// The orbit near the linear response, or else the `cause` of there being none.
  [[nodiscard]] std::optional<hooke::Orbit> orbit_at(double frequency, std::string& cause) const {
    const hooke::Vector<double> guess = linear_at(frequency).start;
    try {
      return hooke::periodic_orbit(at(frequency, 1), guess, {.period = 1 / frequency});
    } catch (const hooke::Error& error) {
      cause = common::text("at ", frequency, " Hz: ", error.what(), "; or use --linear");
      return std::nullopt;
    }
  }

  /// Adds the curve that begins at one end of the range, if there is an orbit there.
  void follow(double from, double to, common::ProgressBar& bar, std::vector<Steady>& all) const {
    std::string cause;
    const std::optional<hooke::Orbit> first = orbit_at(from, cause);
    if (!first) return;
    const hooke::Branch branch =
        hooke::follow_orbit([&](double frequency) { return at(frequency, 1); }, first->states[0],
                            {.from = from,
                             .to = to,
                             .period = [](double frequency) { return 1 / frequency; },
                             .count = static_cast<int>(frequencies_.size()),
                             .progress = common::progress_of(bar)});
    for (const hooke::BranchPoint& point : branch.points) {
      all.push_back({point.parameter, point.orbit.stable, amplitudes_of(point.orbit), point.on_grid,
                     point.bifurcation});
    }
    if (branch.cut_short) common::warn({{"cut_short", *branch.cut_short}});
    all.push_back({common::no_value, true, all.back().amplitudes, false});
  }

  const AssemblyFile* file_;
  std::vector<double> frequencies_;
  hooke::assembly::Model still_;
};

std::vector<double> frequencies_of(const common::Arguments& arguments, const AssemblyFile& file) {
  const auto shaken = std::ranges::find_if(file.assembly.anchors, is_shaken);
  if (shaken == file.assembly.anchors.end()) {
    throw hooke::BadInput("amplitude",
                          "no anchor moves; give one an amplitude and a frequency, as with --set "
                          "anchor.NAME.amplitude=1mm --set anchor.NAME.frequency=2Hz");
  }
  if (file.assembly.bodies.empty())
    throw hooke::BadInput("body", "the response is that of the bodies, and this rig has none");
  const double from = arguments.quantity("from", "Hz").value_or(shaken->frequency / 5);
  const double to = arguments.quantity("to", "Hz").value_or(2 * std::max(from, shaken->frequency));
  const int count = common::read_count(arguments, arguments.has("linear") ? 400 : 25, 1);
  if (!(from > 0))
    throw hooke::BadInput("from", "from is " + common::shown(from, "Hz") + ", but must be above 0");
  if (!(to >= from)) {
    throw hooke::BadInput("to", "to is " + common::shown(to, "Hz") + ", but must be at least " +
                                    common::shown(from, "Hz") + ", where the range begins");
  }
  std::vector<double> frequencies{from};
  for (int i = 1; i < count && to > from; ++i)
    frequencies.push_back(std::lerp(from, to, static_cast<double>(i) / (count - 1)));
  return frequencies;
}

bool has_damping(const hooke::assembly::Assembly& rig) {
  const auto damps = [](const auto& part) { return part.damping > 0; };
  return std::ranges::any_of(rig.bodies, damps) || std::ranges::any_of(rig.coils, damps) ||
         std::ranges::any_of(rig.springs, damps) ||
         std::ranges::any_of(rig.bodies, [](const auto& body) { return body.spin_damping > 0; }) ||
         std::ranges::any_of(rig.coils, [](const auto& coil) {
           return coil.twist_damping + coil.damping_ratio > 0;
         });
}

/// From −3π/2 to π/2, so that the lag of an undamped rig past its mode is always −π.
double phase_of(std::complex<double> amplitude) {
  const double phase = std::arg(amplitude);
  return phase > hooke::pi / 2 ? phase - 2 * hooke::pi : phase;
}

/// The amplitude and the phase of the three columns that move the most.
common::Figure response_figure(const std::string& name, const std::vector<std::string>& columns,
                               const std::vector<Steady>& all, bool linear) {
  std::vector<std::pair<double, hooke::Index>> peaks;
  for (hooke::Index k = 0; k < std::ssize(columns); ++k) {
    const double arm = k % 6 < 3 ? 1 : 0.1;  // m, at which a turn is compared with a shift
    peaks.emplace_back(0, k);
    for (const Steady& steady : all)
      peaks.back().first = std::max(peaks.back().first, arm * std::abs(steady.amplitudes[k]));
  }
  std::ranges::sort(peaks, std::greater());
  common::Figure figure{"The response of " + name,
                        linear ? "Small oscillations" : "The first harmonic of each steady motion",
                        {},
                        2};
  for (const auto& [peak, k] : std::span(peaks).first(3)) {
    if (peak < 1e-2 * peaks[0].first) break;
    common::StabilityCurve size;
    common::StabilityCurve lag;
    double phase = phase_of(all[0].amplitudes[k]);
    for (const Steady& steady : all) {
      const bool changes = steady.bifurcation != hooke::Bifurcation::none;
      size.add({steady.frequency, 1e3 * std::abs(steady.amplitudes[k])}, steady.stable, changes);
      phase += std::remainder(std::arg(steady.amplitudes[k]) - phase, 2 * hooke::pi);
      lag.add({steady.frequency, phase / hooke::degrees(1)}, steady.stable, changes);
    }
    const std::string& column = columns[static_cast<std::size_t>(k)];
    figure.panels.push_back({.title = column,
                             .x_label = "drive frequency (Hz)",
                             .y_label = k % 6 < 3 ? "amplitude (mm)" : "amplitude (mrad)",
                             .series = size.series()});
    figure.panels.push_back({.title = column + ", against the drive",
                             .x_label = "drive frequency (Hz)",
                             .y_label = "phase (°)",
                             .series = lag.series()});
  }
  return figure;
}

}  // namespace

void response_command(const common::Arguments& arguments) {
  AssemblyFile file = file_of(arguments);
  const bool linear = arguments.has("linear");
  // An orbit of a wire would take hours. Every amplitude must have the same cut.
  if (!linear) file.assembly.max_wire_turns = 0;
  file.assembly = model_of(file).assembly();
  const Shaker shaker(file, frequencies_of(arguments, file));
  common::Destinations out(arguments);
  common::warn(file.warnings);
  common::Report cuts;
  add_cuts(cuts, file.assembly);
  if (!file.assembly.coils.empty()) cuts.write(std::cerr, false);
  for (const hooke::Setting& flag : arguments.parameters)
    common::warn({common::ignored(flag.key, "this command sets it for each orbit")});
  if (!has_damping(file.assembly)) {
    common::warn({{"undamped",
                   "nothing damps this rig, so a run never settles into these motions, and near a "
                   "mode they have no limit; give a part some damping"}});
  }
  const std::vector<Steady> all = [&] {
    common::ProgressBar bar("solving",
                            "each orbit takes twelve runs of a period for each segment; use "
                            "--linear, fewer segments or a smaller count");
    return linear ? shaker.linear(bar) : shaker.nonlinear(bar);
  }();

  std::vector<std::string> columns;
  for (const hooke::assembly::Body& body : file.assembly.bodies) {
    for (const char* column : response_columns) columns.push_back(body.name + column);
  }
  out.result() << "# hooke-assembly response, format 1\n";
  hooke::CsvWriter csv(out.result());
  csv << "frequency" << "stable";
  for (const std::string& column : columns) csv << column << column + ".phase";
  csv.end_row();
  for (const Steady& steady : all) {
    if (steady.bifurcation != hooke::Bifurcation::none) {
      common::warn(
          {{"bifurcation", "the stability changes at " + common::shown(steady.frequency, "Hz") +
                               " (" + common::name_of(steady.bifurcation) + ")"}});
    }
    if (!steady.asked_for) continue;
    csv << steady.frequency << (steady.stable ? 1.0 : 0.0);
    for (const std::complex<double> value : steady.amplitudes)
      csv << std::abs(value) << phase_of(value);
    csv.end_row();
  }
  if (out.wants_plot()) out.draw(response_figure(file.name, columns, all, linear));
  out.commit();
}

}  // namespace rigs
