#pragma once

/// \file
/// The constants by which `Gauss` controls its steps, each with its reason. An error is a share of
/// its number's amplitude.

#include <hooke/core/scalar.hpp>

namespace hooke::detail {

struct GaussTuning {
  /// What `advance` aims for: about the best that rounding allows over a few hundred steps.
  static constexpr double finest_accuracy = 1e-12;
  /// Rounding in the polynomial leaves a defect of a dozen ε, so no less is asked for.
  static constexpr double least_error = 3e-15, epsilon = 1e-16;
  /// The defect has the shape of Legendre's P₈, whose integral stays below this share of its ends.
  static constexpr double error_a_defect = 0.017;
  /// A step passes on about ten times the square of its error, or at a kink ten times the error. So
  /// the root of its share of the accuracy, over `root_margin`, leaves a hundredfold to spare.
  static constexpr double passed_on = 10, root_margin = 30;
  /// The error at each kink adds up, so each may have this share of the usual.
  static constexpr double kink_share = 1e-3;
  /// A kink leaves a defect as large as the polynomial's last term, and harmonics less than 0.8 of
  /// it. In a step that was cut to `short_share` of the longest, they leave a tenth of that.
  static constexpr double rough = 0.8, short_share = 0.3;

  /// The next step aims this far short of the longest that would pass, so that few are refused.
  static constexpr double safety = 0.85;
  /// One refusal cuts a step to no less than this, since the error's law may not hold that far.
  static constexpr double most_cut = 0.3;
  /// The last polynomial predicts the stages no farther ahead than this many of its own steps.
  static constexpr double most_growth = 2.4;
  /// A step is stretched by this much to reach the end, where it would leave a sliver.
  static constexpr double stretch = 1.02;

  /// The iteration may leave this share of the step's share of the accuracy.
  static constexpr double iteration_share = 0.1;
  /// It gains a digit a sweep at the best step. With more sweeps than the first of these a longer
  /// step would cost more than it saves, with more than the second a shorter one is cheaper, and at
  /// the third the iteration has failed.
  static constexpr int slow_sweeps = 14, too_slow_sweeps = 18, most_sweeps = 40;
  /// A change takes so many sweeps to get from a force to every number, and twice that to fall.
  static constexpr int sweeps_to_spread = 3;
  /// Changes of a hundred amplitudes show that the amplitudes are not known yet. It is their
  /// square.
  static constexpr double wild_change = 1e4;
  /// No sweep is trusted to have gained more than a factor of 30. It is the square.
  static constexpr double best_contraction = 1e-3;
  /// An iteration that stalls below this share of the accuracy, or this error, has met the noise.
  static constexpr double stall_share = 1e-2, stall_error = 1e-13;
  /// The slopes that speed the iteration are renewed after so many steps. That costs two sweeps.
  static constexpr Index steps_a_link = 16;

  /// Of the longest step or the time: what rounding leaves of a step; what is too short to hide a
  /// kink; what the audit halves no further; and what makes no headway, if `most_stuck` follow.
  static constexpr double shortest_share = 1e-14, no_kink_share = 1e-11, unhalved_share = 1e-9,
                          stuck_share = 1e-7;
  static constexpr int most_stuck = 1000;
  /// The steps take so many to grow from the first guess to their own length.
  static constexpr Index settling_steps = 6;
  /// Nearly linear motion takes steps within a factor of 3, and needs 128, about forty periods, to
  /// magnify an error.
  static constexpr double even_steps = 3;
  static constexpr Index steps_to_magnify = 128;

  /// A rate's range counts as at least √ε of the largest, and a number's amplitude as at least a
  /// hundredth of what that range moves it in a step.
  static constexpr double least_range = 1e-8, least_amplitude = 0.01;
  /// An amplitude is raised until its rounding is this share of the accuracy.
  static constexpr double noise_share = 1e-3;
  /// Noise is measured by moving each number a few ε, and passing that on through position,
  /// attitude and their rates. If it is over a thousandth of a rate's range in a thousandth of a
  /// step, it is a jump.
  static constexpr double rounding = 1e-15, jump_share = 1e-3;
  static constexpr Index noise_rounds = 4;
};

}  // namespace hooke::detail
