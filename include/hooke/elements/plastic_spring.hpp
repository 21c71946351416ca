#pragma once

/// \file
/// A spring that is linear up to its yield displacement, and slips at a constant force beyond it.

#include <hooke/core/scalar.hpp>

namespace hooke {

/// The extension is the position less the rest position, which the caller keeps in its state.
/// After each step, the caller moves the rest position by `slip(extension)`. Within a step the
/// extension may pass the yield displacement; the force and the energy stay at their limits.
///
/// The units are those of a slide; for a hinge, N m/rad and rad.
template <Scalar T = double>
struct PlasticSpring {
  T stiffness{};           ///< k, N/m
  T yield_displacement{};  ///< y, m. With 0 the spring never yields.

  /// The part of an extension that springs back: at most y either way.
  template <Scalar S>
  [[nodiscard]] S elastic_part(const S& extension) const {
    const S y(yield_displacement);
    const S capped = select(extension > y, y, select(extension < -y, -y, extension));
    return select(y > S(0), capped, extension);
  }

  /// The part that stays: how far the rest position must move.
  template <Scalar S>
  [[nodiscard]] S slip(const S& extension) const {
    return extension - elastic_part(extension);
  }

  /// The same at the end of a step that has taken this time. If the extension is now falling back
  /// at this `rate`, it went farther within the step, along about a parabola.
  [[nodiscard]] T slip_in(const T& step, const T& extension, const T& rate) const {
    const T slipped = slip(extension);
    const T back = step * rate;
    const auto has_turned = slipped * back < T(0);
    return slipped + select(has_turned, square(back), T(0)) /
                         select(has_turned, T(4) * (slipped - back), T(1));
  }

  /// Towards the rest position, and at most k y.
  template <Scalar S>
  [[nodiscard]] S force(const S& extension) const {
    return -stiffness * elastic_part(extension);
  }

  /// What the spring can give back.
  template <Scalar S>
  [[nodiscard]] S energy(const S& extension) const {
    return stiffness * square(elastic_part(extension)) / 2;
  }

  /// What is lost when the rest position moves by a distance: k y |distance|.
  template <Scalar S>
  [[nodiscard]] S plastic_work(const S& distance) const {
    return stiffness * yield_displacement * abs(distance);
  }
};

}  // namespace hooke
