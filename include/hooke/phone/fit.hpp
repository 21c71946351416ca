#pragma once

/// \file
/// Fits a phone model to a recording, from little more than the hanging mass.

#include <hooke/phone/fitting/first_guess.hpp>
#include <hooke/phone/pace.hpp>

namespace hooke::phone {

struct FitOptions {
  std::optional<double> from{};  ///< s. By default, the window is the one that `inspect` finds.
  std::optional<double> to{};    ///< s
  /// Changes to what is usually fitted; of two for one key, the last counts. Both damping laws act
  /// unless `damping` is held.
  std::vector<Uncertainty> uncertainties{};
  int starts = 96;  ///< How many to search from
  int threads = 0;  ///< 0 for one a core. The result is the same for any number.
  Progress progress{};
};

/// The observations, predictions and residuals have x, y and z of each of the sensors in turn. An
/// axis that was not recorded has NaN for its observations, and a residual of 0.
struct RecordingFit : Fit {
  Setup setup{};                  ///< It replays the fit, with t = 0 at the first observation.
  std::vector<Sensor> sensors{};  ///< One kind of acceleration and the gyroscope, where recorded
  Observations observed{};
};

namespace detail {

/// For RK4: stable, and accurate for the modes that a sensor sees.
template <class Model>
double step_to_fit(const Setup& setup) {
  const Experiment<Model> lab(setup.rig);
  const Pace rates = pace(lab, lab.state_at(setup.start));
  const double seen = 2 * pi * lab.modes().f_rock_y.value_or(lab.modes().f_bounce);
  return std::min({0.1 / seen, 2 / std::max(rates.at_rest, rates.in_reach), 1.5 / rates.decay});
}

/// A hanging with the best values that the search found for it.
struct Lead {
  Setup setup;
  std::vector<Unknown> unknowns;
  Candidate best;
};

inline std::vector<Lead> search(const Hanging& hung, const Recording& recording,
                                const RecordingFit& whole, const FitOptions& options, int starts,
                                const Progress& progress) {
  const double step = std::min(0.0105, hung.period / 40);
  const std::vector<double>& times = whole.observed.times;
  const Observations data =
      observations_of(recording, whole.sensors, {times.front(), times.back()}, 0.7 * step);
  const Setup setup = guessed(hung, options.uncertainties);
  const std::vector<Unknown> unknowns = unknowns_of(setup, whole.sensors, options.uncertainties);
  const hooke::FitOptions how{.first_window = 1.2 * hung.period,
                              .starts = starts_of(unknowns, hung, starts),
                              .threads = options.threads,
                              .progress = progress};
  check(unknowns, data, how);
  const Dials dials(setup, unknowns);
  const std::array makers{predictor<LightHelixModel<double>>, predictor<RigidModel>, predictor<PointModel>};
  const Predictor predict = makers.at(static_cast<std::size_t>(setup.model))(dials, whole.sensors, step);
  std::vector<Lead> leads;
  for (const Candidate& found : grow_window(predict, unknowns, data, how))
    leads.push_back({setup, unknowns, found});
  return leads;
}

template <class Model>
Fit settle_lead(Lead& lead, const RecordingFit& whole, const hooke::FitOptions& how) {
  const Dials dials(lead.setup, lead.unknowns);
  const double step = step_to_fit<Model>(dials(lead.best.values));
  Fit found = settle(predictor<Model>(dials, whole.sensors, step), lead.unknowns, whole.observed,
                     lead.best.values, how);
  for (Index j = 0; const Estimate& estimate : found.parameters) lead.best.values[j++] = estimate.value;
  return found;
}

inline Fit settle_lead(Lead& lead, const RecordingFit& whole, hooke::FitOptions how) {
  if (lead.setup.model == ModelKind::point) return settle_lead<PointModel>(lead, whole, how);
  if (lead.setup.model == ModelKind::rigid) return settle_lead<RigidModel>(lead, whole, how);
  // A step costs about the square of the segments, so most of the way is gone with few.
  const int segments = std::exchange(lead.setup.rig.segments, 3);
  settle_lead<ElasticModel>(lead, whole, {.steps = 20, .threads = how.threads});
  lead.setup.rig.segments = segments;
  how.steps = 4;
  return settle_lead<ElasticModel>(lead, whole, how);
}

}  // namespace detail

/// The setup gives the model, the masses, the keys that are held, and guesses for the others.
/// \throws BadInput, or NoAnswer
inline RecordingFit fit(const Recording& recording, Setup setup, const FitOptions& options = {}) {
  detail::require("starts", options.starts, "", {2, 1e6});
  RecordingFit result;
  result.sensors = detail::sensors_to_fit(recording);
  const Window window{options.from.value_or(-1e9), options.to.value_or(1e9)};
  result.observed = detail::observations_of(recording, result.sensors, window);
  if (detail::is_open(options.uncertainties, "damping")) setup.rig.damping = Damping::both;
  for (std::optional<double>* offset : {&setup.start.dx, &setup.start.dy, &setup.start.dz})
    *offset = offset->value_or(0);

  const std::vector<detail::Hanging> ways = detail::hangings(setup, result.observed, result.sensors[0]);
  const auto count = static_cast<double>(ways.size());
  std::vector<detail::Lead> leads;
  for (double done = 0; const detail::Hanging& hung : ways) {
    const auto progress = [&](double part) { return !options.progress || options.progress((done + part) / count); };
    std::ranges::move(detail::search(hung, recording, result, options, static_cast<int>(options.starts / count), progress), std::back_inserter(leads));
    done += 0.8;
  }
  std::ranges::stable_sort(leads, {}, [](const detail::Lead& lead) { return lead.best.misfit; });
  if (getenv("D")) { for (auto& l : leads) printf("%.1f ", l.best.misfit); printf("cpu %.2f\n", clock() / 1e6); }
  if (leads.empty()) throw NoAnswer("no start gave a motion that the model can follow; check the masses");
  detail::Lead& lead = leads[0];
  static_cast<Fit&>(result) = settle_lead(lead, result, {.threads = options.threads, .progress = options.progress});
  result.setup = detail::Dials(lead.setup, lead.unknowns)(lead.best.values);
  const std::vector<double>& times = result.observed.times;
  result.setup.run.duration = times.back() - times.front();
  return result;
}

}  // namespace hooke::phone
