#pragma once

/// \file
/// From a fit of the light helix to one of the elastic model, in a few runs of the latter.
///
/// The residuals are the elastic model's, but the Jacobian is the light one's. That is a hundred
/// times cheaper. It also keeps the fit from tuning the spring's own waves to the noise: a start
/// does not describe them, and they would make the spring's mass look well known.

#include <hooke/analysis/fit.hpp>
#include <hooke/phone/detail/fitting/predict.hpp>
#include <hooke/phone/detail/pace.hpp>

namespace hooke::phone::detail {

inline Vector<double> values_of(const Fit& found) {
  Vector<double> values(found.parameters.size());
  for (Index j = 0; const Estimate& estimate : found.parameters) values[j++] = estimate.value;
  return values;
}

/// \throws BadInput, or NoAnswer
inline Eigen::MatrixXd elastic_readings(const Setup& setup, std::span<const Sensor> sensors,
                                        std::span<const double> times) {
  const Experiment<ElasticModel> lab(setup.rig);
  const ElasticModel::State start = lab.state_at(setup.start);
  Eigen::MatrixXd all(times.size(), 3 * sensors.size());
  read_at(lab.model(), start, sensors_of(setup.rig), sensors, times,
          hooke::schedule(pace(lab, start), {}).step,
          [&](Index row, Index column, const Vec3<>& v) {
            all.row(row).segment<3>(column) << v.x, v.y, v.z;
          });
  if (all.allFinite()) return all;
  throw NoAnswer("the elastic model cannot follow the motion that fits best; try the rigid model");
}

/// `best` fits `cheap` to the data. First it finds values at which `exact` moves as `cheap` does at
/// `best` (space mapping). Then it fits `cheap`, so shifted, plus the difference that is left.
template <class Exact>
Fit refine(const Predictor& cheap, const Exact& exact, const std::vector<Unknown>& unknowns,
           const Observations& data, const Vector<double>& best, std::span<const Candidate> field,
           FitOptions how) {
  const Misfit scales(cheap, unknowns, data, 0, 1);
  const auto place = [&](const Vector<double>& values) { return scales.point_of(values); };
  const Progress progress = std::exchange(how.progress, {});
  Vector<double> values = best;
  Vector<double> like = best;  // at which `cheap` is most like `exact` at `values`
  for (int round = 0; round < 3; ++round) {
    values = scales.values_at(place(values) + place(best) - place(like));
    Observations made{data.times, exact(values)};
    made.values += 0 * data.values;  // Where the data have a NaN, so must these.
    std::vector<Unknown> close = unknowns;
    for (Index j = 0; Unknown & u : close) {
      u.guess = best[j++];
      u.sigma /= 5;
    }
    how.starts = {best};
    const std::vector<Candidate> found = grow_window(cheap, close, made, how);
    like = found.empty() ? best : found[0].values;
    report_progress(progress, 0.17 * (round + 1));
  }

  const Vector<double> shift = place(like) - place(values);
  Eigen::MatrixXd difference = Eigen::MatrixXd::Zero(data.values.rows(), data.values.cols());
  const Predictor corrected = [&](std::span<const Vector<double>> sets,
                                  std::span<const double> times) {
    Points shifted;
    for (const Vector<double>& set : sets) shifted.push_back(scales.values_at(place(set) + shift));
    std::vector<Eigen::MatrixXd> all = cheap(shifted, times);
    for (Eigen::MatrixXd& one : all) {
      if (one.size() > 0) one += difference;
    }
    return all;
  };
  for (int round = 0;; ++round) {
    const Eigen::MatrixXd so_far = corrected({&values, 1}, data.times)[0];
    if (so_far.size() == 0)
      throw NoAnswer("no spring has the values that fit best; give spring_mass");
    difference += exact(values) - so_far;
    how.steps = round < 2 ? 2 : 0;
    how.progress = part_of(progress, 0.55 + 0.1 * round, round < 2 ? 0.6 + 0.1 * round : 1);
    if (round == 2) return settle(corrected, unknowns, data, values, field, how);
    values = polish(corrected, unknowns, data, values, how);
  }
}

}  // namespace hooke::phone::detail
