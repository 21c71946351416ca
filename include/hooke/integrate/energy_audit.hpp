#pragma once

/// \file
/// The energy audit: E(t) + (work taken by damping) − E(0), as a share of E(0).

#include <algorithm>
#include <hooke/core/model.hpp>

namespace hooke::detail {

class EnergyAudit {
 public:
  template <class Model>
  EnergyAudit(const Model& model, const StateOf<Model>& start) : balance_(balance(model, start)) {
    if constexpr (requires { model.energy_noise(); })
      noise_ = static_cast<double>(model.energy_noise());
    if constexpr (Audited<Model>)
      scale_ = std::max(abs(static_cast<double>(model.energy(start))), noise_);
  }

  /// What rounding alone can do does not count, so a start with no energy has no error.
  template <class Model>
  [[nodiscard]] double error(const Model& model, const StateOf<Model>& y) const {
    const double drift = positive_part(abs(balance(model, y) - balance_) - noise_);
    return scale_ == 0 ? 0 * drift : drift / scale_;
  }

 private:
  template <class Model>
  static double balance(const Model& model, const StateOf<Model>& y) {
    double sum = 0;
    if constexpr (Audited<Model>) sum += static_cast<double>(model.energy(y));
    if constexpr (requires { model.dissipated(y); })
      sum += static_cast<double>(model.dissipated(y));
    return sum;
  }

  double balance_;
  double noise_ = 0;
  double scale_ = 0;
};

}  // namespace hooke::detail
