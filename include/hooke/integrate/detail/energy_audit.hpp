#pragma once

/// \file
/// The energy audit: E(t) + (work lost) − (work supplied) − E(0), as a share of E(0). If the model
/// is driven, or has no rest to measure its energy from, it is a share of the largest energy so
/// far.

#include <algorithm>
#include <hooke/core/model.hpp>

namespace hooke::detail {

class EnergyAudit {
 public:
  /// How a state stands, J.
  struct Reading {
    double drift = 0;  ///< Beyond what rounding alone can do
    double scale = 0;

    [[nodiscard]] double error() const { return scale == 0 ? 0 * drift : drift / scale; }
  };

  template <class Model>
  EnergyAudit(const Model& model, const StateOf<Model>& start) {
    if constexpr (KnowsEnergyNoise<Model>) noise_ = static_cast<double>(model.energy_noise());
    if constexpr (Audited<Model>) {
      const double energy = energy_of(model, start, 0);
      balance_ = energy + work_out(model, start);
      scale_ = std::max(abs(energy), noise_);
    }
  }

  template <class Model>
  [[nodiscard]] Reading read([[maybe_unused]] const Model& model,
                             [[maybe_unused]] const StateOf<Model>& y,
                             [[maybe_unused]] double time) const {
    Reading reading{0, scale_};
    if constexpr (Audited<Model>) {
      const double energy = energy_of(model, y, time);
      reading.drift = positive_part(abs(energy + work_out(model, y) - balance_) - noise_);
      if constexpr (Driven<Model>) reading.scale = std::max(reading.scale, abs(energy));
      if constexpr (KnowsKineticEnergy<Model>)
        reading.scale = std::max<double>(reading.scale, model.kinetic_energy(y));
    }
    return reading;
  }

  /// Takes in the energy of a state that has passed.
  void accept(const Reading& reading) { scale_ = reading.scale; }

  /// False if there has been no energy to compare with.
  [[nodiscard]] bool has_scale() const { return scale_ > 0; }

 private:
  template <class Model>
  static double energy_of(const Model& model, const StateOf<Model>& y, double time) {
    return static_cast<double>(detail::energy(model, y, static_cast<ScalarOf<Model>>(time)));
  }

  template <class Model>
  static double work_out([[maybe_unused]] const Model& model,
                         [[maybe_unused]] const StateOf<Model>& y) {
    double sum = 0;
    if constexpr (Dissipative<Model>) sum += static_cast<double>(model.dissipated(y));
    if constexpr (Driven<Model>) sum -= static_cast<double>(model.supplied(y));
    return sum;
  }

  double balance_ = 0;
  double noise_ = 0;
  double scale_ = 0;
};

}  // namespace hooke::detail
