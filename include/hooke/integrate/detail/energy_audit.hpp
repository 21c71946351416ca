#pragma once

/// \file
/// The energy audit: E(t) + (work taken by damping) − E(0), as a share of E(0). What a driven
/// model is supplied with is taken off, and counts with E(0).

#include <algorithm>
#include <hooke/core/model.hpp>

namespace hooke::detail {

class EnergyAudit {
 public:
  template <class Model>
  EnergyAudit(const Model& model, const StateOf<Model>& start)
      : balance_(balance(model, start)), supplied_(supplied(model, start)) {
    if constexpr (requires { model.energy_noise(); })
      noise_ = static_cast<double>(model.energy_noise());
    if constexpr (Audited<Model>)
      scale_ = std::max(abs(static_cast<double>(model.energy(start))), noise_);
  }

  /// What rounding alone can do does not count, so a start with no energy has no error.
  template <class Model>
  [[nodiscard]] double error(const Model& model, const StateOf<Model>& y) const {
    const double drift = positive_part(abs(balance(model, y) - balance_) - noise_);
    const double scale = scale_ + (supplied(model, y) - supplied_);
    return scale == 0 ? 0 * drift : drift / scale;
  }

 private:
  template <class Model>
  static double balance(const Model& model, const StateOf<Model>& y) {
    double sum = -supplied(model, y);
    if constexpr (Audited<Model>) sum += static_cast<double>(model.energy(y));
    if constexpr (requires { model.dissipated(y); })
      sum += static_cast<double>(model.dissipated(y));
    return sum;
  }

  template <class Model>
  static double supplied([[maybe_unused]] const Model& model,
                         [[maybe_unused]] const StateOf<Model>& y) {
    if constexpr (requires { model.supplied(y); }) return static_cast<double>(model.supplied(y));
    return 0;
  }

  double balance_;
  double supplied_;
  double noise_ = 0;
  double scale_ = 0;
};

}  // namespace hooke::detail
