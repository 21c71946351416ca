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

std::vector<std::string> column_names(const hooke::assembly::Assembly& rig) {
  std::vector<std::string> names;
  for (const hooke::assembly::Body& body : rig.bodies) {
    for (const char* axis : {".x", ".y", ".z", ".turn.x", ".turn.y", ".turn.z"})
      names.push_back(body.name + axis);
  }
  const std::vector<std::string> loads =
      anchors_first(rig, [](const auto& column) { return column.unit.starts_with('N'); });
  names.insert(names.end(), loads.begin(), loads.end());
  return names;
}

}  // namespace

Shaker::Shaker(const Model& model)
    : shaken_(model),
      still_(shaken_.at(1, 0)),
      columns_(model.assembly(), column_names(model.assembly())),
      weights_(hooke::Vector<double>::Zero(std::ssize(columns()))) {
  hooke::Index k = 0;
  double mass = 0;
  for (const hooke::assembly::Body& body : model.assembly().bodies) {
    const double inertia = body.mass.inertia.trace();
    weights_.segment<3>(k).setOnes();
    weights_.segment<3>(k + 3).setConstant(inertia > 0 ? std::sqrt(inertia / (3 * body.mass.mass))
                                                       : 0);
    mass += body.mass.mass;
    k += 6;
  }
  for (const hooke::assembly::CoilSpring& coil : model.assembly().coils)
    mass += hooke::CoilShape(coil.coil, coil.profile).coil().mass();
  if (still_.coordinates() > 0) {
    for (const hooke::Mode& mode : hooke::modes(still_, {.count = 12}))
      lowest_.push_back(mode.frequency());
  }
  std::erase(lowest_, 0.0);
  const double give = lowest_.empty() ? 1 : 1 / (mass * hooke::square(2 * hooke::pi * lowest_[0]));
  for (std::size_t i = 0; i < model.assembly().anchors.size(); ++i, k += 6)
    weights_.segment<3>(k).setConstant(give);
}

std::optional<double> Shaker::first_resonance() const {
  const auto bodies = 6 * std::ssize(still_.assembly().bodies);
  const auto size = [&](double frequency) {
    const hooke::Vector<double> all = linear_at(frequency).cwiseAbs().cwiseProduct(weights_);
    return all.head(bodies > 0 ? bodies : all.size()).maxCoeff();
  };
  for (const double f : lowest_) {
    try {
      if (size(1.0001 * f) > 1.01 * std::max(size(f / 2), size(1.5 * f))) return f;
    } catch (const hooke::NoAnswer&) {
      return f;  // A mode that nothing damps lies close by.
    }
  }
  return std::nullopt;
}

Curve Shaker::linear(const Band& band, common::ProgressBar& bar) const {
  const Limits limits(still_);
  std::map<double, hooke::Vector<double>> falls;
  const auto small = [&](double frequency) -> Amplitudes {
    const hooke::LinearResponse found = shaken_.linear(frequency, [&](const Model& model,
                                                                      const Model::State& y) {
      const hooke::Vector<double> margins = limits.margins(model, y);
      return (hooke::Vector<double>(weights_.size() + margins.size()) << read(model, y), margins)
          .finished();
    });
    falls[frequency] = found.falls.tail(found.falls.size() - weights_.size());
    return found.amplitudes.head(weights_.size());
  };
  Curve curve = placed(band, {.progress = common::progress_of(bar)}, small);
  std::vector<std::pair<double, hooke::Vector<double>>> of_rows;
  for (Steady& steady : curve.points) {
    const auto& fall = of_rows.emplace_back(steady.frequency, falls.at(steady.frequency)).second;
    steady.of_limit = fall.size() > 0 ? fall.maxCoeff() : 0;
    steady.stable = steady.of_limit <= 1;
  }
  std::ranges::copy(limits.warnings(of_rows), std::back_inserter(curve.warnings));
  return curve;
}

Curve Shaker::nonlinear(const Band& band, common::ProgressBar& bar, bool needs_all) const {
  Curve curve = placed(band, {.count = usual_orbits, .change = 0.4},
                       [&](double frequency) { return linear_at(frequency); });
  std::vector<Steady>& all = curve.points;
  if (stay_linear(all, bar)) return curve;

  all.clear();
  const auto check = [&, known = curve.warnings.size()] {
    if (needs_all && curve.warnings.size() > known)
      throw hooke::NoAnswer(curve.warnings.back().message);
  };
  const std::vector<double> frequencies = evenly(band, band.count.value_or(usual_orbits));
  if (frequencies.size() > 1) {
    follow(band, bar, curve);
    check();
    if (!has_row(all, band.to)) follow({band.to, band.from, band.count}, bar, curve);
  }
  std::string cause;
  for (const double frequency : frequencies) {
    check();
    if (has_row(all, frequency)) continue;
    if (const std::optional<hooke::Orbit> orbit = orbit_at(frequency, cause)) {
      all.push_back({frequency, orbit->stable, amplitudes_of(*orbit)});
    } else if (needs_all || (all.empty() && frequency == frequencies.back())) {
      throw hooke::NoAnswer(cause);
    } else {
      curve.warnings.push_back({"no_orbit", cause});
    }
  }
  return curve;
}

hooke::Vector<double> Shaker::read(const Model& model, const Model::State& y) const {
  const std::vector<double> values = columns_.read(model, y);
  return Eigen::Map<const hooke::Vector<double>>(values.data(), std::ssize(values));
}

Amplitudes Shaker::linear_at(double frequency) const {
  return shaken_
      .linear(frequency, [&](const Model& model, const Model::State& y) { return read(model, y); })
      .amplitudes;
}

std::vector<double> Shaker::modes_up_to(double frequency) const {
  std::vector<double> all = lowest_;
  for (hooke::Index count = 12; count < std::min<hooke::Index>(still_.coordinates(), 500) &&
                                (all.empty() || all.back() <= frequency);) {
    all.clear();
    for (const hooke::Mode& mode : hooke::modes(still_, {.count = count *= 3}))
      all.push_back(mode.frequency());
  }
  return all;
}

/// The small oscillations, at the band's own frequencies or else at those that they need.
Curve Shaker::placed(const Band& band, hooke::ResponseOptions options,
                     const std::function<Amplitudes(double)>& small) const {
  Curve curve;
  std::vector<Steady>& all = curve.points;
  if (band.count || band.from == band.to) {
    const std::vector<double> frequencies = evenly(band, band.count.value_or(1));
    for (const double frequency : frequencies) {
      all.push_back({frequency, true, small(frequency)});
      if (options.progress)
        options.progress(static_cast<double>(all.size()) / static_cast<double>(frequencies.size()));
    }
    return curve;
  }
  options.from = band.from;
  options.to = band.to;
  options.modes = modes_up_to(band.to);
  options.weights = weights_;
  const hooke::ResponseCurve found = hooke::response_curve(small, options);
  for (const auto& [frequency, amplitudes, peaks] : found.points)
    all.push_back({.frequency = frequency, .amplitudes = amplitudes, .peaks = peaks});
  for (const double frequency : found.unbounded) {
    curve.warnings.push_back(
        {"unbounded", "nothing damps the mode at " + common::shown(frequency, "Hz") +
                          ", so its small oscillations have no peak, and no limit"});
  }
  if (all.empty())
    throw hooke::NoAnswer("no frequency in this range has a steady motion; add damping");
  return curve;
}

Amplitudes Shaker::amplitudes_of(const hooke::Orbit& orbit) const {
  const Model model = shaken_.at(1 / orbit.period);
  hooke::Orbit readings{orbit.period};
  for (const auto& y : orbit.states) readings.states.push_back(read(model, y));
  Amplitudes amplitudes(readings.states[0].size());
  for (hooke::Index k = 0; k < amplitudes.size(); ++k)
    amplitudes[k] = readings.harmonic([k](const auto& values) { return values[k]; });
  return amplitudes;
}

/// The orbit near the linear response, or else the `cause` of there being none.
std::optional<hooke::Orbit> Shaker::orbit_at(double frequency, std::string& cause) const {
  static_cast<void>(linear_at(frequency));  // It refuses a mode that nothing damps.
  try {
    return shaken_.orbit(frequency);
  } catch (const hooke::Error& error) {
    cause = common::text("at ", frequency, " Hz: ", error.what(), "; or use --linear");
    return std::nullopt;
  }
}

/// Replaces each small oscillation with its orbit, the largest first. Returns false at the first
/// that differs. Within that bound, a peak's height is right to 0.2%.
bool Shaker::stay_linear(std::vector<Steady>& all, common::ProgressBar& bar) const {
  const auto size_of = [&](const Amplitudes& a) {
    return a.cwiseAbs().cwiseProduct(weights_).norm();
  };
  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(),
                    [&](std::size_t i) { return size_of(all[i].amplitudes); });
  std::string cause;
  for (double done = 0; const std::size_t i : order) {
    bar.update(done++ / static_cast<double>(all.size()));
    const std::optional<hooke::Orbit> orbit = orbit_at(all[i].frequency, cause);
    if (!orbit) return false;
    const Amplitudes small = std::exchange(all[i].amplitudes, amplitudes_of(*orbit));
    const bool can_fold = still_.coordinates() > 0;
    if (can_fold && size_of(all[i].amplitudes - small) > 0.05 * size_of(small)) return false;
    all[i].stable = orbit->stable;
  }
  return true;
}

/// Adds the curve that begins at one end of the range, if there is an orbit there.
void Shaker::follow(const Band& way, common::ProgressBar& bar, Curve& curve) const {
  std::string cause;
  if (!orbit_at(way.from, cause)) return;
  std::vector<Steady>& all = curve.points;
  const hooke::Branch branch =
      shaken_.follow({.from = way.from,
                      .to = way.to,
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
  if (branch.cut_short) curve.warnings.push_back({"cut_short", *branch.cut_short});
  all.push_back({common::no_value, true, all.back().amplitudes, false});
}

}  // namespace rigs
