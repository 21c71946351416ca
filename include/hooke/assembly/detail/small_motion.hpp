#pragma once

/// \file
/// An assembly as its small oscillations find it.

#include <hooke/assembly/detail/configuration.hpp>
#include <hooke/assembly/detail/damping.hpp>
#include <hooke/dynamics/damped_modes.hpp>

namespace hooke::assembly::detail {

/// Its vectors are along the coordinates that are free to oscillate, unless they are `whole`.
class SmallMotion {
 public:
  /// `rig` is `smoothed`, and its drives are still.
  HOOKE_COLD SmallMotion(const Model& given, Assembly rig)
      : model_(with_same_rest(given, std::move(rig))),
        chart_(mechanism(), model_.rest_guess(), Chart::Rows::stuck),
        kept_(chart_.independent()),
        whole_mass_(mass_of(mechanism(), rest())),
        system_{chart_.mass().restricted(kept_),
                damping_of(mechanism(), chart_, whole_mass_).restricted(kept_),
                chart_.stiffness().restricted(kept_)} {}

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Mechanism& mechanism() const { return Inside::of(model_).stages[0]; }
  [[nodiscard]] const Vector<double>& rest() const { return chart_.state(); }
  [[nodiscard]] const DampedSystem& system() const { return system_; }
  [[nodiscard]] const std::vector<Index>& kept() const { return kept_; }

  [[nodiscard]] Vector<double> whole(const Vector<double>& own) const {
    Vector<double> all = Vector<double>::Zero(mechanism().coordinates());
    for (Index k = 0; const Index i : kept_) all[i] = own[k++];
    return chart_.whole(std::move(all));
  }

  [[nodiscard]] Vector<double> part_of(const Vector<double>& whole) const {
    Vector<double> own(std::ssize(kept_));
    for (Index k = 0; const Index i : kept_) own[k++] = whole[i];
    return own;
  }

  /// The generalised force that gives these whole accelerations.
  [[nodiscard]] Vector<double> force_for(const Vector<double>& whole) const {
    return part_of(chart_.felt<double>(whole_mass_ * whole));
  }

 private:
  Model model_;
  Chart chart_;
  std::vector<Index> kept_;
  BandMatrix whole_mass_;
  DampedSystem system_;
};

}  // namespace hooke::assembly::detail
