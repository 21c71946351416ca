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

/// Hz, of the first anchor that moves, or else of the first such force.
double drive_frequency(const AssemblyFile& file) {
  const auto drives = [](const auto& part) { return hooke::assembly::is_drive(part); };
  const auto shaken = std::ranges::find_if(file.assembly.anchors, drives);
  const auto force = std::ranges::find_if(file.assembly.forces, drives);
  if (shaken == file.assembly.anchors.end() && force == file.assembly.forces.end()) {
    throw hooke::BadInput("amplitude",
                          "no anchor moves, and no force has a frequency; give one, as with --set "
                          "anchor.NAME.amplitude=1mm --set anchor.NAME.frequency=2Hz");
  }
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

/// A column's unit as people read it, and how many of that make one of its own.
std::pair<std::string, double> shown_unit(const hooke::assembly::Column& column) {
  if (column.unit.starts_with('N')) return {std::string(column.unit), 1};
  return {common::text("m", column.unit), 1e3};
}

/// The amplitude and the phase of the columns that move the most, and of the largest force on an
/// anchor.
common::Figure response_figure(const std::string& name, const Shaker& shaker,
                               const std::vector<Steady>& all, bool linear) {
  const std::vector<hooke::assembly::Column>& columns = shaker.columns();
  std::array<std::vector<std::pair<double, hooke::Index>>, 2> kinds;  // motions, and loads
  for (hooke::Index k = 0; const hooke::assembly::Column& column : columns) {
    double& peak = kinds.at(column.unit.starts_with('N') ? 1 : 0).emplace_back(0, k).first;
    for (const Steady& steady : all)
      peak = std::max(peak, shaker.weights()[k] * std::abs(steady.amplitudes[k]));
    ++k;
  }
  std::vector<hooke::Index> drawn;
  for (std::size_t most = 3; auto& peaks : kinds) {
    std::ranges::sort(peaks, std::greater());
    for (const auto& [peak, k] : peaks) {
      if (drawn.size() < most && peak > 1e-2 * peaks[0].first) drawn.push_back(k);
    }
    most = drawn.size() + (drawn.empty() ? 2 : 1);
  }
  common::Figure figure{"The response of " + name,
                        linear ? "Small oscillations" : "The first harmonic of each steady motion",
                        {},
                        2};
  for (const hooke::Index k : drawn) {
    const std::string& column = columns[static_cast<std::size_t>(k)].name;
    const auto [unit, factor] = shown_unit(columns[static_cast<std::size_t>(k)]);
    common::StabilityCurve size(linear ? "past the rig's limit" : "unstable");
    common::StabilityCurve lag = size;
    double phase = phase_of(all[0].amplitudes[k]);
    for (const Steady& steady : all) {
      const bool changes = steady.bifurcation != hooke::Bifurcation::none;
      size.add({steady.frequency, factor * std::abs(steady.amplitudes[k])}, steady.stable, changes);
      phase += std::remainder(std::arg(steady.amplitudes[k]) - phase, 2 * hooke::pi);
      lag.add({steady.frequency, phase / hooke::degrees(1)}, steady.stable, changes);
    }
    figure.panels.push_back({.title = column,
                             .x_label = "drive frequency (Hz)",
                             .y_label = "amplitude (" + unit + ")",
                             .series = size.series()});
    figure.panels.push_back({.title = column + ", against the drive",
                             .x_label = "drive frequency (Hz)",
                             .y_label = "phase (°)",
                             .series = lag.series()});
  }
  return figure;
}

/// Lists each peak of the column in which a body moves the most there, or an anchor is pushed.
void write_peaks(const Shaker& shaker, const std::vector<Steady>& all) {
  common::Report report;
  for (const Steady& steady : all) {
    const hooke::Vector<double> sizes = steady.amplitudes.cwiseAbs().cwiseProduct(shaker.weights());
    for (const hooke::Index k : steady.peaks) {
      if (sizes[k] < sizes.segment<6>(k - k % 6).maxCoeff()) continue;
      const hooke::assembly::Column& column = shaker.columns()[static_cast<std::size_t>(k)];
      const auto [unit, factor] = shown_unit(column);
      report.add_row("peak", common::text(std::setprecision(5), steady.frequency, " Hz"),
                     common::text(column.name, " reaches ", std::setprecision(4),
                                  factor * std::abs(steady.amplitudes[k]), " ", unit,
                                  steady.stable ? "" : ", in a motion that the rig does not keep"));
    }
  }
  report.write(std::cerr, false);
}

}  // namespace

void response_command(const common::Arguments& arguments) {
  AssemblyFile file = file_of(arguments);
  const bool linear = arguments.has("linear");
  hooke::assembly::Model model = model_of(file);
  const double drive = drive_frequency(file);
  Shaker shaker(model);
  const Band band = band_of(arguments, drive, shaker);
  common::Destinations out(arguments);
  common::warn(file.warnings);
  for (const hooke::Setting& flag : arguments.parameters)
    common::warn({common::ignored(flag.key, "this command sets it for each orbit")});
  if (model.coordinates() > 0 && !has_damping(file.assembly)) {
    common::warn({{"undamped",
                   "nothing damps this rig, so a run never settles into these motions, and near a "
                   "mode they have no limit; give a part some damping"}});
  }
  const Curve curve = [&] {
    common::ProgressBar bar("solving",
                            "each orbit is dear; use --linear, fewer segments or a smaller count");
    if (linear) return shaker.linear(band, bar);
    bool chose_wire = false;
    for (std::size_t i = 0; const hooke::assembly::CoilSpring& coil : model.assembly().coils)
      chose_wire |=
          !file.assembly.coils[i++].model && coil.model == hooke::assembly::CoilModel::wire;
    try {
      return shaker.nonlinear(band, bar, chose_wire);
    } catch (const hooke::NoAnswer&) {
      if (!chose_wire) throw;
    }
    file.assembly.max_wire_turns = 0;  // Only an average can be shot.
    shaker = Shaker(model = model_of(file));
    return shaker.nonlinear(band, bar, false);
  }();
  const std::vector<Steady>& all = curve.points;
  common::Report cuts;
  add_cuts(cuts, model.assembly());
  cuts.write(std::cerr, false);
  common::warn(curve.warnings);

  out.result() << "# hooke-assembly response, format 1\n";
  hooke::CsvWriter csv(out.result());
  csv << "frequency" << "stable";
  for (const auto& column : shaker.columns()) csv << column.name << column.name + ".phase";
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
  if (out.wants_plot()) out.draw(response_figure(file.name, shaker, all, linear));
  out.commit();
  write_peaks(shaker, all);
}

}  // namespace rigs
