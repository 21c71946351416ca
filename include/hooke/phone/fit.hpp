#pragma once

/// \file
/// Fits a phone model to a recording, from little more than the hanging mass.
///
/// The spectrum gives the first `spring_k` and the bounce's phase. Gravity shows which way was up;
/// with linear acceleration both ways are tried. These are then free, with these sigmas, unless
/// they are held:
///
///     spring_k, spring_mass, spring_length, coil_diameter   50%, 80%, 70%, 30%
///     phone_length, phone_width, phone_thickness            15%, 20%, 100%
///     attachment_offset                                     8 cm
///     c_radial, c_transverse, c_rotation                    0.03, 0.03, 3e-4, in SI
///     d_radial, d_transverse, d_rotation                    0.05, 0.1, 1e-4, in SI
///     sensor_x, sensor_y, sensor_z                          3, 6 and 1 cm
///     each mount_, bias_ and gyro_bias_                     0.1 rad, 0.2 m/s², 0.03 rad/s
///     the start                                             wider than any usual motion
///
/// The elastic model is too slow to search with, so the light model's helix stands in for it. The
/// last steps take their residuals from the elastic model and their Jacobian from that helix, after
/// a space mapping between the two.

#include <hooke/analysis/fit.hpp>
#include <hooke/phone/setup.hpp>
#include <hooke/phone/uncertainty.hpp>
#include <hooke/recording/dataset.hpp>

namespace hooke::phone {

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
