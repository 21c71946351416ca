#pragma once

/// \file
/// Fits a phone model to a recording, from little more than the hanging mass.

#include <hooke/analysis/fit.hpp>
#include <hooke/phone/setup.hpp>
#include <hooke/recording/dataset.hpp>

namespace hooke::phone {

/// How well the value that a key has in the setup is known.
struct Uncertainty {
  std::string key;
  std::optional<double> sigma{};  ///< In the key's unit. 0 holds it; with none, it is only a guess.
};

/// Which part of a recording to fit, and which keys.
struct RecordingFitOptions {
  std::optional<double> from{};  ///< s. By default, the window is the one that `inspect` finds.
  std::optional<double> to{};    ///< s
  /// Changes to what is usually fitted; of two for one key, the last counts. Both damping laws act
  /// unless `damping` is held, and the spring starts settled unless `spring_start` is.
  std::vector<Uncertainty> uncertainties{};
  int starts = 96;  ///< How many to search from
  int threads = 0;  ///< 0 for one a core. The result is the same for any number.
  Progress progress{};
};

/// The observations, predictions and residuals have x, y and z of each of the sensors in turn. An
/// axis that was not recorded has NaN for its observations, and a residual of 0.
struct RecordingFit : Fit {
  Setup setup{};  ///< It replays the fit, with t = 0 at the first observation.
  std::vector<recording::Sensor>
      sensors{};  ///< One kind of acceleration and the gyroscope, where recorded
  Observations observed{};
  /// 1/s², k/(M + m_s/3). The bounce gives it even where k and the spring's mass cannot be parted.
  Estimate stiffness_per_mass{"stiffness_per_mass"};
};

/// The setup gives the model, the masses, the keys that are held, and guesses for the others.
/// \throws BadInput, or NoAnswer
RecordingFit fit(const recording::Recording& recording, Setup setup,
                 const RecordingFitOptions& options = {});

}  // namespace hooke::phone

#ifndef HOOKE_COMPILED
#include <hooke/phone/detail/fit-inl.hpp>
#endif
