#pragma once

#include <hooke/phone/detail/exchange_run.hpp>
#include <hooke/phone/sweep.hpp>

namespace hooke::phone {
namespace detail {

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

/// \throws BadInput
inline void require_grid(ModelKind model, const Rig& rig, const Start& start, const Grid& grid) {
  Settings keys;
  for (const Axis& axis : grid.axes()) {
    sweep_unit(axis.key);
    keys.push_back({axis.key, ""});
  }
  chooses(keys, polar_keys, cartesian_keys);
  chooses(keys, calibration_keys, wire_keys);
  for (const Index corner :
       {Index{0}, Index{1}, Grid::max_size}) {  // 1 shows a count that is not whole
    std::vector<double> point;
    for (const Axis& axis : grid.axes())
      point.push_back(axis.value(std::min(corner, axis.count - 1)));
    auto [moved_rig, moved_start] = std::pair(validated(rig), validated(start));
    move_to(grid, point, moved_rig, moved_start);
    require_whole_wire(moved_rig);
    require_still_hook(moved_rig, "an exchange of energy");
    for (const std::string_view key : {"spring_k", "spring_mass"}) {
      if (wire_decides(model, moved_rig) && find_setting(keys, key) != nullptr) {
        throw BadInput(key,
                       text(key, " cannot be varied when wire_diameter and turns fix the spring"));
      }
    }
  }
}

template <class Model>
void sweep_rows(const Rig& rig, const Start& start, const Grid& grid, const SweepOptions& options,
                const std::function<bool(const SweepRow&)>& report) {
  validate(options.run);
  require_grid(kind_of<Model>, rig, start, grid);
  const auto make = [&](const std::vector<double>& point) {
    auto [moved_rig, moved_start] = std::pair(rig, start);
    move_to(grid, point, moved_rig, moved_start);
    Experiment<Model> lab(moved_rig);
    const bool nudged = nudge(lab, moved_start);
    auto run = exchange_run(std::move(lab), moved_start, options.run);
    run.observer.nudged = nudged;
    run.observer.adds_up = true;
    return run;
  };
  const auto take = [&](const std::vector<double>& point, const auto& finished) {
    const auto& [index, result, seen] = finished;
    if (result.failed()) return report({index, point, result});
    const double total = seen->total;
    const EnergyShares shares{seen->bounce / total, seen->swing / total, seen->rotation / total,
                              1 - (seen->bounce + seen->swing + seen->rotation) / total};
    return report(
        {index, point, result, seen->result(), total > 0 ? shares : EnergyShares{}, seen->nudged});
  };
  hooke::sweep(grid, make,
               {.threads = options.threads, .share = options.share, .progress = options.progress},
               take);
}

}  // namespace detail

HOOKE_INLINE std::string_view sweep_unit(std::string_view key) {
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

}  // namespace hooke::phone
