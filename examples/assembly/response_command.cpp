// hooke-assembly response

#include <hooke/io/csv.hpp>

#include <iomanip>
#include <iostream>

#include "assembly/commands.hpp"
#include "assembly/shaker.hpp"
#include "common/destinations.hpp"
#include "common/report.hpp"
#include "common/steady_curves.hpp"
#include "common/text.hpp"

namespace rigs {
namespace {

/// Hz, of the first anchor that moves.
double drive_frequency(const AssemblyFile& file) {
  const auto shaken = std::ranges::find_if(file.assembly.anchors, is_shaken);
  const auto force = std::ranges::find_if(file.assembly.forces, shakes);
  if (shaken == file.assembly.anchors.end() && force == file.assembly.forces.end()) {
    throw hooke::BadInput("amplitude",
                          "no anchor moves; give one an amplitude and a frequency, as with --set "
                          "anchor.NAME.amplitude=1mm --set anchor.NAME.frequency=2Hz");
  }
  if (file.assembly.bodies.empty())
    throw hooke::BadInput("body", "the response is that of the bodies, and this rig has none");
  if (shaken != file.assembly.anchors.end()) return shaken->frequency;
  return force->frequency > 0 ? force->frequency : std::abs(force->ramp) * file.run.duration / 2;
}

/// The range of the flags, or else one about the drive that also holds the first resonance.
Band band_of(const common::Arguments& arguments, double drive, const Shaker& shaker) {
  Band band{arguments.quantity("from", "Hz").value_or(drive / 5)};
  band.to = arguments.quantity("to", "Hz").value_or(2 * std::max(band.from, drive));
  if (arguments.has("count")) {
    band.count = common::read_count(arguments, 1, 1);
  } else if (!arguments.has("from") && !arguments.has("to")) {
    const double first = shaker.first_resonance().value_or(drive);
    band = {std::min(band.from, 0.7 * first), std::max(band.to, 1.3 * first)};
  }
  if (!(band.from > 0)) {
    throw hooke::BadInput("from",
                          "from is " + common::shown(band.from, "Hz") + ", but must be above 0");
  }
  if (!(band.to >= band.from)) {
    throw hooke::BadInput("to", "to is " + common::shown(band.to, "Hz") +
                                    ", but must be at least " + common::shown(band.from, "Hz") +
                                    ", where the range begins");
  }
  return band;
}

bool has_damping(const hooke::assembly::Assembly& rig) {
  const auto damps = [](const auto& part) { return part.damping > 0; };
  return std::ranges::any_of(rig.bodies, damps) || std::ranges::any_of(rig.coils, damps) ||
         std::ranges::any_of(rig.springs, damps) ||
         std::ranges::any_of(
             rig.joints, [](const auto& joint) { return joint.damping + joint.friction > 0; }) ||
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
                               const std::vector<Steady>& all, const hooke::Vector<double>& weights,
                               bool linear) {
  std::vector<std::pair<double, hooke::Index>> peaks;
  for (hooke::Index k = 0; k < std::ssize(columns); ++k) {
    peaks.emplace_back(0, k);
    for (const Steady& steady : all)
      peaks.back().first =
          std::max(peaks.back().first, weights[k] * std::abs(steady.amplitudes[k]));
  }
  std::ranges::sort(peaks, std::greater());
  common::Figure figure{"The response of " + name,
                        linear ? "Small oscillations" : "The first harmonic of each steady motion",
                        {},
                        2};
  for (const auto& [peak, k] : std::span(peaks).first(3)) {
    if (peak < 1e-2 * peaks[0].first) break;
    common::StabilityCurve size(linear ? "past the rig's limit" : "unstable");
    common::StabilityCurve lag = size;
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

/// Lists each peak of the column in which a body moves the most there.
void write_peaks(const std::vector<std::string>& columns, const std::vector<Steady>& all,
                 const hooke::Vector<double>& weights) {
  common::Report report;
  for (const Steady& steady : all) {
    const hooke::Vector<double> sizes = steady.amplitudes.cwiseAbs().cwiseProduct(weights);
    for (const hooke::Index k : steady.peaks) {
      if (sizes[k] < sizes.segment<6>(k - k % 6).maxCoeff()) continue;
      report.add_row(
          "peak", common::text(std::setprecision(5), steady.frequency, " Hz"),
          common::text(columns[static_cast<std::size_t>(k)], " reaches ", std::setprecision(4),
                       1e3 * std::abs(steady.amplitudes[k]), k % 6 < 3 ? " mm" : " mrad",
                       steady.stable ? "" : ", in a motion that the rig does not keep"));
    }
  }
  report.write(std::cerr, false);
}

}  // namespace

void response_command(const common::Arguments& arguments) {
  AssemblyFile file = file_of(arguments);
  const bool linear = arguments.has("linear");
  // An orbit of a wire would take hours. Every amplitude must have the same cut.
  if (!linear) file.assembly.max_wire_turns = 0;
  file.assembly = model_of(file).assembly();
  const double drive = drive_frequency(file);
  const Shaker shaker(file, drive);
  const Band band = band_of(arguments, drive, shaker);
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
    return linear ? shaker.linear(band, bar) : shaker.nonlinear(band, bar);
  }();

  std::vector<std::string> columns;
  for (const hooke::assembly::Body& body : file.assembly.bodies) {
    for (const char* column : response_columns) columns.push_back(body.name + column);
  }
  out.result() << "# hooke-assembly response, format 1\n";
  hooke::CsvWriter csv(out.result());
  csv << "frequency" << "stable";
  for (const std::string& column : columns) csv << column << column + ".phase";
  if (linear) csv << "of_limit";
  csv.end_row();
  for (const Steady& steady : all) {
    if (steady.bifurcation != hooke::Bifurcation::none) {
      common::warn(
          {{"bifurcation", "the stability changes at " + common::shown(steady.frequency, "Hz") +
                               " (" + common::name_of(steady.bifurcation) + ")"}});
    }
    if (!steady.is_row) continue;
    csv << steady.frequency << (steady.stable ? 1.0 : 0.0);
    for (const std::complex<double> value : steady.amplitudes)
      csv << std::abs(value) << phase_of(value);
    if (linear) csv << steady.of_limit;
    csv.end_row();
  }
  if (out.wants_plot())
    out.draw(response_figure(file.name, columns, all, shaker.weights(), linear));
  out.commit();
  write_peaks(columns, all, shaker.weights());
}

}  // namespace rigs
