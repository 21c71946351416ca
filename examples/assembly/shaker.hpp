#pragma once

#include <hooke/assembly/columns.hpp>
#include <hooke/assembly/shaken.hpp>
#include <hooke/dynamics/response_curve.hpp>

#include "common/progress.hpp"

namespace rigs {

using Amplitudes = hooke::Vector<std::complex<double>>;

/// One steady motion.
struct Steady {
  double frequency = 0;  ///< NaN breaks the curve.
  bool stable = true;
  Amplitudes amplitudes{};  ///< Of the shaker's columns
  bool is_row = true;       ///< Otherwise it is only drawn.
  hooke::Bifurcation bifurcation = hooke::Bifurcation::none;
  std::vector<hooke::Index> peaks{};  ///< The columns that peak here
  double of_limit = 0;  ///< The share that a linear motion takes of the nearest of the `Limits`
};

struct Curve {
  std::vector<Steady> points{};
  std::vector<hooke::Warning> warnings{};
};

/// The frequencies that are wanted.
struct Band {
  double from = 0;  ///< Hz
  double to = 0;
  std::optional<int> count{};  ///< Evenly spaced; by default, as the curve and its peaks need
};

/// The steady motions of a rig whose drives all have one frequency.
class Shaker {
 public:
  using Model = hooke::assembly::Model;

  /// Throws hooke::NoAnswer if the rig has no stable rest.
  explicit Shaker(const Model& model);

  /// Six for each body's place and turn, six for each anchor's load, and then the other loads.
  [[nodiscard]] const std::vector<hooke::assembly::Column>& columns() const {
    return columns_.list();
  }

  /// m for each unit of a column. A turn counts at its body's radius of gyration, and the force on
  /// an anchor by how far it would move the whole rig in its lowest mode. Other loads have 0.
  [[nodiscard]] const hooke::Vector<double>& weights() const { return weights_; }

  /// Hz, of the lowest mode that makes a peak, if it is among the first twelve.
  [[nodiscard]] std::optional<double> first_resonance() const;

  [[nodiscard]] Curve linear(const Band& band, common::ProgressBar& bar) const;

  /// If every orbit is nearly the linear one, each is found from that. Otherwise the curve may
  /// fold, so it is followed from the low end and, if that does not get there, from the high end.
  /// If it `needs_all`, it throws hooke::NoAnswer where it would leave a gap.
  [[nodiscard]] Curve nonlinear(const Band& band, common::ProgressBar& bar, bool needs_all) const;

 private:
  [[nodiscard]] hooke::Vector<double> read(const Model& model, const Model::State& y) const;
  [[nodiscard]] Amplitudes linear_at(double frequency) const;
  [[nodiscard]] std::vector<double> modes_up_to(double frequency) const;
  [[nodiscard]] Curve placed(const Band& band, hooke::ResponseOptions options,
                             const std::function<Amplitudes(double)>& small) const;
  [[nodiscard]] Amplitudes amplitudes_of(const hooke::Orbit& orbit) const;
  [[nodiscard]] std::optional<hooke::Orbit> orbit_at(double frequency, std::string& cause) const;
  [[nodiscard]] bool stay_linear(std::vector<Steady>& all, common::ProgressBar& bar) const;
  void follow(const Band& way, common::ProgressBar& bar, Curve& curve) const;

  hooke::assembly::Shaken shaken_;
  Model still_;
  hooke::assembly::Columns columns_;
  hooke::Vector<double> weights_;
  std::vector<double> lowest_;  // Hz, of up to twelve modes
};

}  // namespace rigs
