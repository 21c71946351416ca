#pragma once

/// \file
/// Fits a model to observations over time.
///
/// A wrong frequency soon puts a model out of phase, so a long window has many false minima. The
/// fit begins on a short one from several starts, and drops the worse ones as the window grows.

#include <hooke/analysis/observations.hpp>

namespace hooke {

/// How `fit` searches.
struct FitOptions {
  /// s. About one period suits an oscillation. 0 fits all the observations at once.
  double first_window = 0;
  /// Each has a value for every unknown. By default: the guesses, and 15 seeded draws around them.
  std::vector<Vector<double>> starts{};
  int steps = 60;   ///< The most iterations on the full window
  int threads = 0;  ///< 0 for one a core. The result is the same for any number.
  Progress progress{};
};

/// A fitted value, with its standard uncertainty.
struct Estimate {
  std::string key;
  double value = 0;
  double sigma = 0;
  /// The data fix it well within its guess, even with the other guesses loosened and the model's
  /// misfit allowed for.
  bool determined = true;
};

/// What `fit` found.
struct Fit {
  std::vector<Estimate> parameters;  ///< In the order of the unknowns
  Eigen::MatrixXd covariance;        ///< It allows for correlated residuals and the model's misfit.
  Eigen::MatrixXd predicted;         ///< In the shape of the observations
  std::vector<double> residual;      ///< Of each channel: RMS, over the RMS about its mean
  std::vector<Warning> warnings;     ///< `undetermined`, `strained`, `poor_fit` and `structure`
};

namespace detail {

using Prediction = std::function<Eigen::MatrixXd(const Vector<double>&, std::span<const double>)>;

/// A template only so that a file which fits nothing does not compile it.
HOOKE_LAZY
Fit fit_any(const Prediction& predict, const std::vector<Unknown>& unknowns,
            const Observations& data, FitOptions options);

}  // namespace detail

/// `predict(values, times)` gives a matrix with a row for each time and a column for each channel.
/// The times begin with the first observation's. It is called on any thread, and may throw `Error`
/// or return NaN for values that have no answer. \throws BadInput, or NoAnswer
template <std::invocable<const Vector<double>&, std::span<const double>> Predict>
Fit fit(const Predict& predict, const std::vector<Unknown>& unknowns, const Observations& data,
        FitOptions options = {}) {
  return detail::fit_any(std::cref(predict), unknowns, data, std::move(options));
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/analysis/detail/fit-inl.hpp>
#endif
