#pragma once

/// \file
/// A linear frequency response at frequencies of its own: closer where it changes quickly, and with
/// one on each peak.
///
/// It halves each interval over which the amplitudes change by more than a share, by default a
/// tenth.

#include <complex>
#include <functional>
#include <hooke/core/model.hpp>
#include <vector>

namespace hooke {

/// Where `response_curve` looks, and how closely.
struct ResponseOptions {
  double from = 0;  ///< Hz
  double to = 0;    ///< Hz
  /// Hz, the model's undamped modes. Without them, a sharp and weak peak may be missed.
  std::vector<double> modes{};
  int count = 100;      ///< Evenly spaced frequencies, with which it begins
  double change = 0.1;  ///< The share by which the amplitudes may change between two points
  /// Factors that give the amplitudes one unit; by default, 1.
  Vector<double> weights{};
  Progress progress{};
};

/// The response at one frequency.
struct ResponsePoint {
  double frequency = 0;  ///< Hz
  Vector<std::complex<double>> amplitudes{};
  std::vector<Index> peaks{};  ///< The amplitudes whose size peaks here
};

/// What `response_curve` found.
struct ResponseCurve {
  std::vector<ResponsePoint> points{};  ///< By rising frequency
  std::vector<double> unbounded{};      ///< Hz, where the drive meets a mode that nothing damps
};

namespace detail {

HOOKE_LAZY
ResponseCurve place_curve(const std::function<Vector<std::complex<double>>(double)>& at,
                          const ResponseOptions& options);

}  // namespace detail

/// `amplitudes_at(frequency)` gives what `linear_response` does, and throws NoAnswer where that has
/// no limit. \throws BadInput or Cancelled
template <std::invocable<double> AmplitudesAt>
ResponseCurve response_curve(const AmplitudesAt& amplitudes_at, const ResponseOptions& options) {
  return detail::place_curve(amplitudes_at, options);
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/response_curve-inl.hpp>
#endif
