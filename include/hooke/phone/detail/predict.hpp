#pragma once

/// \file
/// What the sensors would have recorded, for several setups at once, one to a SIMD lane.

#include <hooke/analysis/detail/batch.hpp>
#include <hooke/analysis/detail/fit-inl.hpp>
#include <hooke/integrate/visit_times.hpp>
#include <hooke/phone/detail/pace.hpp>
#include <hooke/phone/detail/sensors.hpp>
#include <hooke/phone/experiment.hpp>
#include <hooke/phone/light_model.hpp>
#include <hooke/phone/setup.hpp>
#include <hooke/recording/dataset.hpp>

namespace hooke::phone::detail {

using recording::Channel;
using recording::Recording;
using recording::Sensor;

/// A number of a setup's rig or start, by its key.
class SetupField {
 public:
  /// \throws BadInput unless it can take any value in a range.
  explicit SetupField(std::string_view key)
      : in_rig_(find_parameter<Rig>(key)), in_start_(find_parameter<Start>(key)) {
    if (in_rig_ == nullptr && in_start_ == nullptr) throw unknown_key(key);
    if (in_rig_ != nullptr ? in_rig_->value.whole : in_start_->value.whole)
      throw BadInput(key, text(key, " is a count or a choice, so it cannot be fitted"));
  }

  [[nodiscard]] Range valid() const {
    return in_rig_ != nullptr ? in_rig_->valid : in_start_->valid;
  }
  [[nodiscard]] std::optional<double> get(const Setup& setup) const {
    return in_rig_ != nullptr ? in_rig_->value.get(setup.rig) : in_start_->value.get(setup.start);
  }
  void set(Setup& setup, double value) const {
    in_rig_ != nullptr ? in_rig_->value.set(setup.rig, value)
                       : in_start_->value.set(setup.start, value);
  }

 private:
  const Parameter<Rig>* in_rig_;
  const Parameter<Start>* in_start_;
};

/// Turns values of the unknowns into a setup.
class SetupMap {
 public:
  SetupMap(const Setup& base, std::span<const Unknown> unknowns) : base_(base) {
    for (const Unknown& unknown : unknowns) fields_.emplace_back(unknown.key);
  }

  Setup operator()(const Vector<double>& values) const {
    Setup setup = base_;
    for (Index j = 0; const SetupField& field : fields_) field.set(setup, values[j++]);
    return setup;
  }

 private:
  Setup base_;
  std::vector<SetupField> fields_;
};

/// Makes models, without calibrating the same spring twice in a row.
template <class Model>
struct ModelMaker {
  Model operator()(const Rig& rig) const { return Model(rig); }
};

template <>
struct ModelMaker<LightModel> {
  LightModel operator()(const Rig& rig) {
    const auto spring = [](const Rig& r) {
      return std::tie(r.spring_k, r.spring_mass, r.spring_length, r.coil_diameter, r.young_modulus,
                      r.shear_modulus, r.density, r.initial_tension, r.reference_load,
                      r.reference_gravity, r.wire_diameter, r.turns);
    };
    if (!last || spring(last->first) != spring(rig)) last = {rig, coil_of(rig)};
    LightModel model(rig, last->second);
    if (abs(model.static_yaw()) > rig.segments * pi / 2 ||
        model.length(model.rest_guess()) > 0.8 * model.coil().wire_length())
      throw NoAnswer("the load takes this spring too near the end of the elastic model");
    return model;
  }

  std::optional<std::pair<Rig, Coil>> last;
};

template <class Model>
struct Probe {
  Model model;
  StateOf<Model> start;
  Sensors<double> sensors;
  Eigen::MatrixXd* out;
};

/// Calls `put(row, column, reading)` for each time and sensor. A sensor has three columns.
template <class Model, class Put>
void read_at(const Model& model, const StateOf<Model>& start, const Sensors<ScalarOf<Model>>& chips,
             std::span<const Sensor> sensors, std::span<const double> times, double step,
             const Put& put) {
  MotionRates rates(model);
  visit_times(Rk4(model), start, times, step, [&](Index row, const auto& y) {
    const auto read = chips.read(rates(model, y));
    const std::array by_sensor{&read.accelerometer, &read.linear_acceleration, &read.gyroscope};
    for (Index i = 0; const Sensor sensor : sensors)
      put(row, 3 * i++, *by_sensor.at(static_cast<std::size_t>(sensor)));
  });
}

/// Runs up to `Width` trials together.
template <std::size_t Width, class Model>
void run_trials(std::span<const Probe<Model>> trials, std::span<const Sensor> sensors,
                std::span<const double> times, double step) {
  using S = Lanes<Width>;
  std::array<const Probe<Model>*, Width> lanes{};
  for (std::size_t lane = 0; lane < Width; ++lane) lanes.at(lane) = &trials[lane % trials.size()];
  const std::span<const Probe<Model>* const> all(lanes);
  const auto model = gather<S>(all, &Probe<Model>::model);
  auto start = zero_state(model);
  for (std::size_t lane = 0; lane < Width; ++lane) {
    for (Index i = 0; i < start.size(); ++i) start[i].set(lane, lanes.at(lane)->start[i]);
  }
  for (const Probe<Model>& trial : trials)
    trial.out->resize(std::ssize(times), 3 * std::ssize(sensors));
  read_at(model, start, gather<S>(all, &Probe<Model>::sensors), sensors, times, step,
          [&](Index row, Index column, const Vec3<S>& v) {
            for (std::size_t lane = 0; lane < trials.size(); ++lane)
              trials[lane].out->row(row).template segment<3>(column) << v.x[lane], v.y[lane],
                  v.z[lane];
          });
}

/// Predicts with RK4 at a fixed step, so that the result is a smooth function of the values.
template <class Model>
Predictor predictor(const SetupMap& setup_at, const std::vector<Sensor>& sensors, double step) {
  return [=](std::span<const Vector<double>> sets, std::span<const double> times) {
    std::vector<Eigen::MatrixXd> predicted(sets.size());
    std::vector<Probe<Model>> trials;
    ModelMaker<Model> make;
    for (std::size_t i = 0; i < sets.size(); ++i) {
      try {
        const Setup setup = setup_at(sets[i]);
        const Model model = make(setup.rig);
        const double depth = -model.motion(model.rest_guess()).position.z;
        trials.push_back({model, model.placed(released(setup.start, depth)), sensors_of(setup.rig),
                          &predicted[i]});
      } catch (const Error&) {
        continue;  // There is no such spring, or no such start.
      }
    }
    constexpr std::size_t width = widest_register;
    for (std::size_t first = 0; first < trials.size(); first += width) {
      run_trials<width, Model>(
          std::span(trials).subspan(first, std::min(width, trials.size() - first)), sensors, times,
          step);
    }
    return predicted;
  };
}

// From a fit of the light helix to one of the elastic model, in a few runs of the latter.
//
// The residuals are the elastic model's, but the Jacobian is the light one's. That is a hundred
// times cheaper. It also keeps the fit from tuning the spring's own waves to the noise: a start
// does not describe them, and they would make the spring's mass look well known.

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
