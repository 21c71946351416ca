#pragma once

#include <hooke/dynamics.hpp>

#include "assembly/assembly_file.hpp"
#include "common/progress.hpp"

namespace rigs {

using Amplitudes = hooke::Vector<std::complex<double>>;

inline constexpr std::array response_columns{".x", ".y", ".z", ".turn.x", ".turn.y", ".turn.z"};

/// One steady motion.
struct Steady {
  double frequency = 0;  ///< NaN breaks the curve.
  bool stable = true;
  Amplitudes amplitudes{};  ///< `response_columns` for each body
  bool is_row = true;       ///< Otherwise it is only drawn.
  hooke::Bifurcation bifurcation = hooke::Bifurcation::none;
  std::vector<hooke::Index> peaks{};  ///< The columns that peak here
  double of_limit = 0;  ///< The share that a linear motion takes of the nearest of the `Limits`
};

/// The frequencies that are wanted.
struct Band {
  double from = 0;  ///< Hz
  double to = 0;
  std::optional<int> count{};  ///< Evenly spaced; by default, as the curve and its peaks need
};

inline bool is_shaken(const hooke::assembly::Anchor& anchor) {
  return anchor.amplitude != 0 || !anchor.table.empty();
}

inline bool shakes(const hooke::assembly::Force& force) {
  return force.frequency > 0 || force.ramp != 0;
}

/// The steady motions of a rig whose drives all have one frequency.
class Shaker {
 public:
  /// The file must outlive it. Throws hooke::NoAnswer if the rig has no stable rest.
  Shaker(const AssemblyFile& file, double frequency);

  /// m for each unit of a column: a turn counts at its body's radius of gyration.
  [[nodiscard]] const hooke::Vector<double>& weights() const { return weights_; }

  /// Hz, of the lowest mode that makes a peak, if it is among the first twelve.
  [[nodiscard]] std::optional<double> first_resonance() const;

  [[nodiscard]] std::vector<Steady> linear(const Band& band, common::ProgressBar& bar) const;

  /// If every orbit is nearly the linear one, each is found from that. Otherwise the curve may
  /// fold, so it is followed from the low end and, if that does not get there, from the high end.
  [[nodiscard]] std::vector<Steady> nonlinear(const Band& band, common::ProgressBar& bar) const;

 private:
  using Model = hooke::assembly::Model;

  [[nodiscard]] Model at(double frequency, double strength) const;
  [[nodiscard]] hooke::Vector<double> read(const Model& model, const Model::State& y) const;
  [[nodiscard]] hooke::LinearResponse linear_at(double frequency) const;
  [[nodiscard]] std::vector<double> modes_up_to(double frequency) const;
  [[nodiscard]] std::vector<Steady> placed(const Band& band, hooke::ResponseOptions options,
                                           const std::function<Amplitudes(double)>& small) const;
  [[nodiscard]] Amplitudes amplitudes_of(const hooke::Orbit& orbit) const;
  [[nodiscard]] std::optional<hooke::Orbit> orbit_at(double frequency, std::string& cause) const;
  [[nodiscard]] bool stay_linear(std::vector<Steady>& all, common::ProgressBar& bar) const;
  void follow(const Band& way, common::ProgressBar& bar, std::vector<Steady>& all) const;

  const AssemblyFile* file_;
  Model still_;
  hooke::Vector<double> weights_;
};

}  // namespace rigs
