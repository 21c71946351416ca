#include "assembly/shaker.hpp"

#include <map>
#include <numeric>

#include "assembly/commands.hpp"
#include "assembly/response_limits.hpp"
#include "common/steady_curves.hpp"
#include "common/text.hpp"

namespace rigs {
namespace {

/// An orbit is dear, so a curve of them begins with only so many frequencies.
constexpr int usual_orbits = 25;

std::vector<double> evenly(const Band& band, int count) {
  std::vector<double> all{band.from};
  for (int i = 1; i < count && band.to > band.from; ++i)
    all.push_back(std::lerp(band.from, band.to, static_cast<double>(i) / (count - 1)));
  return all;
}

bool has_row(const std::vector<Steady>& all, double frequency) {
  return std::ranges::any_of(all, [&](const Steady& steady) {
    return steady.is_row && std::abs(steady.frequency / frequency - 1) < 1e-12;
  });
}

}  // namespace

Shaker::Shaker(const AssemblyFile& file, double frequency)
    : file_(&file), still_(at(frequency, 0)), weights_(6 * std::ssize(file.assembly.bodies)) {
  static_cast<void>(hooke::modes(still_, {.count = 1}));  // It refuses a rest that is unstable.
  for (hooke::Index k = 0; const hooke::assembly::Body& body : file.assembly.bodies) {
    const double inertia = body.mass.inertia.trace();
    weights_.segment<3>(k).setOnes();
    weights_.segment<3>(k + 3).setConstant(inertia > 0 ? std::sqrt(inertia / (3 * body.mass.mass))
                                                       : 0);
    k += 6;
  }
}

std::optional<double> Shaker::first_resonance() const {
  const auto size = [&](double frequency) {
    return linear_at(frequency).amplitudes.cwiseAbs().cwiseProduct(weights_).maxCoeff();
  };
  for (const hooke::Mode& mode : hooke::modes(still_, {.count = 12})) {
    const double f = mode.frequency();
    try {
      if (f > 0 && size(1.0001 * f) > 1.01 * std::max(size(f / 2), size(1.5 * f))) return f;
    } catch (const hooke::NoAnswer&) {
      return f;  // A mode that nothing damps lies close by.
    }
  }
  return std::nullopt;
}

std::vector<Steady> Shaker::linear(const Band& band, common::ProgressBar& bar) const {
  const Limits limits(still_);
  std::map<double, hooke::Vector<double>> falls;
  const auto small = [&](double frequency) -> Amplitudes {
    const hooke::LinearResponse found = hooke::linear_response(
        [&](double strength) { return at(frequency, strength); }, still_.rest_guess(), frequency,
        [&](const Model& model, const Model::State& y) {
          const hooke::Vector<double> margins = limits.margins(model, y);
          return (hooke::Vector<double>(weights_.size() + margins.size()) << read(model, y),
                  margins)
              .finished();
        });
    falls[frequency] = found.falls.tail(found.falls.size() - weights_.size());
    return found.amplitudes.head(weights_.size());
  };
  std::vector<Steady> all = placed(band, {.progress = common::progress_of(bar)}, small);
  std::vector<std::pair<double, hooke::Vector<double>>> of_rows;
  for (Steady& steady : all) {
    const auto& fall = of_rows.emplace_back(steady.frequency, falls.at(steady.frequency)).second;
    steady.of_limit = fall.size() > 0 ? fall.maxCoeff() : 0;
    steady.stable = steady.of_limit <= 1;
  }
  common::warn(limits.warnings(of_rows));
  return all;
}

std::vector<Steady> Shaker::nonlinear(const Band& band, common::ProgressBar& bar) const {
  std::vector<Steady> all =
      placed(band, {.count = usual_orbits, .change = 0.4},
             [&](double frequency) { return linear_at(frequency).amplitudes; });
  if (stay_linear(all, bar)) return all;

  all.clear();
  const std::vector<double> frequencies = evenly(band, band.count.value_or(usual_orbits));
  if (frequencies.size() > 1) {
    follow(band, bar, all);
    if (!has_row(all, band.to)) follow({band.to, band.from, band.count}, bar, all);
  }
  std::string cause;
  for (const double frequency : frequencies) {
    if (has_row(all, frequency)) continue;
    if (const std::optional<hooke::Orbit> orbit = orbit_at(frequency, cause)) {
      all.push_back({frequency, orbit->stable, amplitudes_of(*orbit)});
    } else if (all.empty() && frequency == frequencies.back()) {
      throw hooke::NoAnswer(cause);
    } else {
      common::warn({{"no_orbit", cause}});
    }
  }
  return all;
}

Shaker::Model Shaker::at(double frequency, double strength) const {
  hooke::assembly::Assembly rig = file_->assembly;
  for (hooke::assembly::Anchor& anchor : rig.anchors) {
    if (!is_shaken(anchor)) continue;
    anchor.frequency = frequency;
    anchor.amplitude *= strength;
    // A table is scaled about its first value, where the rig has its rest.
    for (std::size_t i = 1; i < anchor.table.size(); ++i)
      anchor.table[i] = std::lerp(anchor.table[0], anchor.table[i], strength);
  }
  for (hooke::assembly::Force& force : rig.forces) {
    if (!shakes(force)) continue;
    force.frequency = frequency;
    force.ramp = 0;
    force.unbalance *= strength;
    force.torque.vector *= strength;
    force.force = [whole = strength * force.force.vector](double /*time*/) { return whole; };
  }
  return file_->locating([&] { return hooke::assembly::Model(rig); });
}

/// Each body's position, and its turn from rest.
hooke::Vector<double> Shaker::read(const Model& model, const Model::State& y) const {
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

hooke::LinearResponse Shaker::linear_at(double frequency) const {
  return hooke::linear_response(
      [&](double strength) { return at(frequency, strength); }, still_.rest_guess(), frequency,
      [&](const auto& model, const hooke::Vector<double>& y) { return read(model, y); });
}

std::vector<double> Shaker::modes_up_to(double frequency) const {
  std::vector<hooke::Mode> found;
  for (hooke::Index count = 8; count <= 512; count *= 4) {
    found = hooke::modes(still_, {.count = count});
    if (std::ssize(found) < count || found.back().frequency() > frequency) break;
  }
  std::vector<double> all(found.size());
  std::ranges::transform(found, all.begin(), &hooke::Mode::frequency);
  return all;
}

/// The small oscillations, at the band's own frequencies or else at those that they need.
std::vector<Steady> Shaker::placed(const Band& band, hooke::ResponseOptions options,
                                   const std::function<Amplitudes(double)>& small) const {
  std::vector<Steady> all;
  if (band.count || band.from == band.to) {
    const std::vector<double> frequencies = evenly(band, band.count.value_or(1));
    for (const double frequency : frequencies) {
      all.push_back({frequency, true, small(frequency)});
      if (options.progress)
        options.progress(static_cast<double>(all.size()) / static_cast<double>(frequencies.size()));
    }
    return all;
  }
  options.from = band.from;
  options.to = band.to;
  options.modes = modes_up_to(band.to);
  options.weights = weights_;
  const hooke::ResponseCurve curve = hooke::response_curve(small, options);
  for (const auto& [frequency, amplitudes, peaks] : curve.points)
    all.push_back({.frequency = frequency, .amplitudes = amplitudes, .peaks = peaks});
  for (const double frequency : curve.unbounded) {
    common::warn({{"unbounded", "nothing damps the mode at " + common::shown(frequency, "Hz") +
                                    ", so its small oscillations have no peak, and no limit"}});
  }
  if (all.empty())
    throw hooke::NoAnswer("no frequency in this range has a steady motion; add damping");
  return all;
}

Amplitudes Shaker::amplitudes_of(const hooke::Orbit& orbit) const {
  const hooke::assembly::Model model = at(1 / orbit.period, 1);
  hooke::Orbit readings{orbit.period};
  for (const auto& y : orbit.states) readings.states.push_back(read(model, y));
  Amplitudes amplitudes(readings.states[0].size());
  for (hooke::Index k = 0; k < amplitudes.size(); ++k)
    amplitudes[k] = readings.harmonic([k](const auto& values) { return values[k]; });
  return amplitudes;
}

/// The orbit near the linear response, or else the `cause` of there being none.
std::optional<hooke::Orbit> Shaker::orbit_at(double frequency, std::string& cause) const {
  const hooke::Vector<double> guess = linear_at(frequency).start;
  try {
    return hooke::periodic_orbit(at(frequency, 1), guess, {.period = 1 / frequency});
  } catch (const hooke::Error& error) {
    cause = common::text("at ", frequency, " Hz: ", error.what(), "; or use --linear");
    return std::nullopt;
  }
}

/// Replaces each small oscillation with its orbit, the largest first. Returns false at the first
/// that differs. Within that bound, a peak's height is right to 0.2%.
bool Shaker::stay_linear(std::vector<Steady>& all, common::ProgressBar& bar) const {
  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](std::size_t i) { return all[i].amplitudes.norm(); });
  std::string cause;
  double whole = 0;  // An orbit's cost goes as its period.
  for (const Steady& steady : all) whole += 1 / steady.frequency;
  for (double done = 0; const std::size_t i : order) {
    bar.update(std::exchange(done, done + 1 / all[i].frequency) / whole);
    const std::optional<hooke::Orbit> orbit = orbit_at(all[i].frequency, cause);
    if (!orbit) return false;
    const Amplitudes small = std::exchange(all[i].amplitudes, amplitudes_of(*orbit));
    if ((all[i].amplitudes - small).norm() > 0.05 * small.norm()) return false;
    all[i].stable = orbit->stable;
  }
  return true;
}

/// Adds the curve that begins at one end of the range, if there is an orbit there.
void Shaker::follow(const Band& way, common::ProgressBar& bar, std::vector<Steady>& all) const {
  std::string cause;
  const std::optional<hooke::Orbit> first = orbit_at(way.from, cause);
  if (!first) return;
  const hooke::Branch branch =
      hooke::follow_orbit([&](double frequency) { return at(frequency, 1); }, first->states[0],
                          {.from = way.from,
                           .to = way.to,
                           .period = [](double frequency) { return 1 / frequency; },
                           .count = way.count.value_or(usual_orbits),
                           .progress = common::progress_of(bar),
                           .heights = [&](const hooke::Orbit& orbit) -> hooke::Vector<double> {
                             return amplitudes_of(orbit).cwiseAbs().cwiseProduct(weights_);
                           }});
  for (const hooke::BranchPoint& point : branch.points) {
    all.push_back({point.parameter, point.orbit.stable, amplitudes_of(point.orbit),
                   point.on_grid || !way.count, point.bifurcation});
  }
  for (const auto [point, column] : branch.peaks)
    all[all.size() - branch.points.size() + point].peaks.push_back(column);
  if (branch.cut_short) common::warn({{"cut_short", *branch.cut_short}});
  all.push_back({common::no_value, true, all.back().amplitudes, false});
}

}  // namespace rigs
