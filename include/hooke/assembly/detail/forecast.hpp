#pragma once

/// \file
/// What the variants of an assembly predict for some measurements.
///
/// A fit takes differences of these, so they must be smooth in the values. The steps are therefore
/// equal, and no coil's cut changes.

#include <hooke/assembly/fit.hpp>

namespace hooke::assembly::detail {

class Forecast {
 public:
  /// The first `count` values are for `variants`, and then come the zeros. The arguments must
  /// outlive it. \throws BadInput
  Forecast(const Variants& variants, std::span<const double> guesses,
           const std::vector<Match>& matches, std::optional<double> step)
      : variants_(&variants),
        matches_(&matches),
        count_(guesses.size()),
        given_step_(step),
        first_(variants(guesses)),
        columns_(first_.assembly(), names_of(matches)),
        shortest_(schedule_of(first_, first_.start()).step / 64) {}

  [[nodiscard]] const Model& first() const { return first_; }

  [[nodiscard]] Assembly rig_at(const Vector<double>& values) const {
    Assembly rig = (*variants_)({values.data(), count_});
    const std::vector<CoilSpring>& cut = first_.assembly().coils;
    for (std::size_t i = 0; i < std::min(rig.coils.size(), cut.size()); ++i) {
      rig.coils[i].model = cut[i].model;
      rig.coils[i].segments = cut[i].segments;
    }
    return rig;
  }

  /// A row for each time and a column for each match. \throws Error if there is none.
  Eigen::MatrixXd operator()(const Vector<double>& values, std::span<const double> times,
                             double finer = 1) const {
    const Model model(rig_at(values));
    const Model::State start = model.start();
    const Schedule chosen = schedule_of(model, start);
    if (chosen.step < shortest_) throw NoAnswer("the rig is far quicker than at the guesses");
    const double step = chosen.step / finer;
    AnyStepper stepper(model, Integrator::rk4);
    stepper.erased().substeps = chosen.substeps;

    Eigen::MatrixXd predicted(std::ssize(times), std::ssize(*matches_));
    TurnCounter count_turns;
    count_turns(model, start);
    Model::State y = start;
    for (Index row = 0; const double time : times) {
      const double from = row == 0 ? 0 : times[static_cast<std::size_t>(row - 1)];
      const double steps = std::ceil((time - from) / step);
      hooke::detail::require("the number of steps between two times", steps, "", {0, 1e9});
      if (steps > 0) stepper.advance(y, (time - from) / steps, static_cast<Index>(steps), from);
      if (!hooke::detail::all_finite(y))
        throw NoAnswer(hooke::detail::text(
            "by t = ", time, " s the run has stopped being finite; use a shorter step"));
      if (const auto cause = model.outside_domain(y))
        throw NoAnswer(hooke::detail::text("by t = ", time, " s ", *cause,
                                           ", where the model ends; use a gentler start"));
      read(model, stepper, y, count_turns(model, y), step, predicted, row++);
    }
    for (Index c = 0, zero = static_cast<Index>(count_); const Match& match : *matches_) {
      if (match.has_own_zero) predicted.col(c).array() += values[zero++];
      ++c;
    }
    return predicted;
  }

 private:
  static std::vector<std::string> names_of(const std::vector<Match>& matches) {
    std::vector<std::string> names(matches.size());
    std::ranges::transform(matches, names.begin(), &Match::column);
    return names;
  }

  /// No measurement is as exact as a run, so the step follows the motion a quarter as closely. It
  /// is one of a ladder, and so stays as it is under a small change of the values.
  [[nodiscard]] Schedule schedule_of(const Model& model, const Model::State& start) const {
    Pace pace = model.pace(start);
    if (pace.followed) *pace.followed /= 4;
    RunOptions options{
        .duration = 0, .rate = 1e-100, .step = given_step_, .integrator = Integrator::rk4};
    Schedule chosen = schedule(pace, options);
    if (!given_step_) chosen.step = std::exp2(std::floor(4 * std::log2(chosen.step)) / 4);
    return chosen;
  }

  /// A derivative is the forward difference over five values, a quarter of a step apart.
  void read(const Model& model, AnyStepper<Model::State>& stepper, const Model::State& y,
            std::span<const Vec3<>> turns, double step, Eigen::MatrixXd& predicted,
            Index row) const {
    constexpr std::array<std::array<double, 3>, 5> weights{
        {{12, -25, 35}, {0, 48, -104}, {0, -36, 114}, {0, 16, -56}, {0, -3, 11}}};
    const bool has_rates = std::ranges::any_of(*matches_, &Match::derivative);
    const double h = step / 4;
    Model::State ahead = y;
    predicted.row(row).setZero();
    for (std::size_t k = 0; k < (has_rates ? weights.size() : 1); ++k) {
      if (k > 0) stepper.advance(ahead, h, 1, Model::time_of(ahead));
      for (std::size_t c = 0; const double value : columns_.read(model, ahead, turns)) {
        const int order = (*matches_)[c].derivative;
        predicted(row, static_cast<Index>(c++)) +=
            weights.at(k).at(static_cast<std::size_t>(order)) / 12 * value / std::pow(h, order);
      }
    }
  }

  const Variants* variants_;
  const std::vector<Match>* matches_;
  std::size_t count_;
  std::optional<double> given_step_;
  Model first_;
  Columns columns_;
  double shortest_;  // s. A search that strays to shorter steps would seem to hang.
};

}  // namespace hooke::assembly::detail
