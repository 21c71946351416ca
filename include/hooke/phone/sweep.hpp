#pragma once

/// \file
/// The exchange between bounce and swing, over a grid of rigs and starts.

#include <hooke/analysis/sweep.hpp>
#include <hooke/phone/exchange.hpp>
#include <hooke/phone/setup.hpp>

namespace hooke::phone {

/// How the phone's `sweep` makes its runs.
struct SweepOptions {
  ExchangeOptions run{};
  int threads = 0;  ///< 0 for one a core
  Share share{};    ///< To resume a sweep, or to share it among processes
  Progress progress{};
};

/// The parts of the energy, summed over a run's samples, as shares of the whole so summed.
struct EnergyShares {
  double bounce = 0;
  double swing = 0;
  double rotation = 0;
  double coupling = 0;
};

/// The result at one point of a sweep.
struct SweepRow {
  Index index = 0;
  std::vector<double> values{};  ///< One for each axis
  RunResult result{};            ///< If it failed, the members below mean nothing.
  Exchange exchange{};
  EnergyShares shares{};
  bool nudged = false;  ///< The start had no swing, and was given 0.5° of alpha.
};

namespace detail {

template <class Model>
struct SweepObserver : ExchangeObserver<Model> {
  bool nudged = false;
  EnergyShares sums{};
  double total = 0;

  bool operator()(double /*time*/, const StateOf<Model>& y) {
    const Motion<> motion = this->lab.model().motion(y);
    const Partition parts = this->lab.partition(motion);
    sums.bounce += parts.bounce;
    sums.swing += parts.swing;
    sums.rotation += this->lab.rotation_energy(motion);
    total += this->lab.model().energy(y);
    return this->add(parts, y);
  }

  [[nodiscard]] EnergyShares shares() const {
    if (total <= 0) return {};
    return {sums.bounce / total, sums.swing / total, sums.rotation / total,
            1 - (sums.bounce + sums.swing + sums.rotation) / total};
  }
};

/// Sets the grid's keys to a point's values. Like flags, they replace the other alternative.
inline void move_to(const Grid& grid, const std::vector<double>& point, Rig& rig, Start& start) {
  for (std::size_t i = 0; i < point.size(); ++i) {
    const std::string& key = grid.axes()[i].key;
    if (std::ranges::count(polar_keys, key) > 0) start.dx = start.dy = start.dz = std::nullopt;
    if (std::ranges::count(calibration_keys, key) > 0) rig.wire_diameter = rig.turns = std::nullopt;
    const Parameter<Rig>* of_rig = find_parameter<Rig>(key);
    of_rig != nullptr ? set(rig, *of_rig, point[i])
                      : set(start, *find_parameter<Start>(key), point[i]);
  }
}

}  // namespace detail

/// The unit of a key that a sweep can vary: any number of the rig or the start. \throws BadInput
inline std::string_view sweep_unit(std::string_view key) {
  const auto* of_start = find_parameter<Start>(key);
  if (of_start != nullptr && of_start->choices.empty()) return of_start->unit;
  const auto* row = find_parameter<Rig>(key);
  if (row != nullptr && row->choices.empty()) return row->unit;
  if (row == nullptr && of_start == nullptr && find_parameter<RunOptions>(key) == nullptr &&
      find_parameter<Setup>(key) == nullptr) {
    throw detail::unknown_key(key);
  }
  throw BadInput(
      key, detail::text(key, " cannot be varied: only the numbers of the rig and the start can"));
}

/// Measures the exchange at each point of the grid, in `Model`, and calls `report(row)` in order;
/// it may return false to stop. A point with no answer has a row that says why. Returns false if it
/// was stopped or cancelled. \throws BadInput, before any run, if the grid leaves a key's valid
/// range.
template <class Model = ElasticModel, std::invocable<const SweepRow&> Report>
bool sweep(const Rig& rig, const Start& start, const Grid& grid, const SweepOptions& options,
           Report report) {
  detail::validate(options.run);
  Settings keys;
  for (const Axis& axis : grid.axes()) {
    sweep_unit(axis.key);
    keys.push_back({axis.key, ""});
  }
  detail::chooses(keys, detail::polar_keys, detail::cartesian_keys);
  detail::chooses(keys, detail::calibration_keys, detail::wire_keys);
  for (const Index corner :
       {Index{0}, Index{1}, Grid::max_size}) {  // 1 shows a count that is not whole
    std::vector<double> point;
    for (const Axis& axis : grid.axes())
      point.push_back(axis.value(std::min(corner, axis.count - 1)));
    auto [moved_rig, moved_start] = std::pair(validated(rig), validated(start));
    detail::move_to(grid, point, moved_rig, moved_start);
    detail::require_whole_wire(moved_rig);
    detail::require_still_hook(moved_rig, "an exchange of energy");
    for (const std::string_view key : {"spring_k", "spring_mass"}) {
      if (detail::Wound<Model> && moved_rig.turns && find_setting(keys, key) != nullptr) {
        throw BadInput(
            key,
            detail::text(key, " cannot be varied when wire_diameter and turns fix the spring"));
      }
    }
  }

  const auto make = [&](const std::vector<double>& point) {
    auto [moved_rig, moved_start] = std::pair(rig, start);
    detail::move_to(grid, point, moved_rig, moved_start);
    Experiment<Model> lab(moved_rig);
    const bool nudged = detail::nudge(lab, moved_start);
    auto run = detail::exchange_run(std::move(lab), moved_start, options.run);
    return Run<Model, detail::SweepObserver<Model>>{std::move(run.model),
                                                    std::move(run.start),
                                                    run.schedule,
                                                    {std::move(run.observer), nudged}};
  };
  return hooke::sweep(grid, make,
                      {detail::integrator_for<Model>(options.run), options.threads, options.share,
                       options.progress},
                      [&](const std::vector<double>& point, const auto& finished) {
                        const auto& [index, result, seen] = finished;
                        return report(result.failed()
                                          ? SweepRow{index, point, result}
                                          : SweepRow{index, point, result, seen->result(),
                                                     seen->shares(), seen->nudged});
                      });
}

}  // namespace hooke::phone
