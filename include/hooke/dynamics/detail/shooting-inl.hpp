#pragma once

/// \file
/// Shooting: Newton's method for φ(y, T) − y = 0, where φ is the motion over a period T.
///
/// A free orbit has T as an unknown too, and may not slide along itself. If it keeps its energy it
/// is one of a family, so the energy is held. Each Newton step is the shortest that will do, so a
/// symmetry, such as a turn about the vertical, does no harm.

#include <hooke/dynamics/detail/tangent_space.hpp>
#include <hooke/dynamics/periodic_orbit.hpp>

namespace hooke::detail {

/// A model for each value of a parameter.
struct OrbitFamily {
  std::function<std::shared_ptr<Flow>(double parameter)> flow_at;
  std::function<double(double parameter)> period_at;  ///< Of a free orbit, only the first guess
  bool free = false;
  std::optional<double> step{};
  double from = 0;  ///< The parameter's range, which gives it its size
  double to = 1;
  double tolerance = 1e-9;  ///< Of the gap after a period, as a share of the orbit's extent
};

/// What shooting looks for.
struct Aim {
  Vector<double> state;
  double period = 0;
  double parameter = 0;
};

/// One period from an aim.
struct Shot : Aim {
  std::shared_ptr<Flow> flow{};
  Steps steps{};
  Vector<double> end{};
  Orbit orbit{};
  double energy_error = 0;  ///< As a run's audit has it
  double extent = 0;        ///< How far the orbit gets from its start, in the tangent space
  Eigen::MatrixXd monodromy{};
  double excess = 0;  ///< Of the worst multiplier's modulus over 1 and its error
  Complex worst{};    ///< That multiplier
};

HOOKE_LAZY
class Shooter {
 public:
  explicit Shooter(OrbitFamily family) : family_(std::move(family)) {
    if (family_.step) require("step", *family_.step, "s", positive_range);
  }

  [[nodiscard]] const OrbitFamily& family() const { return family_; }

  [[nodiscard]] TangentSpace space_at(const Shot& shot) const {
    return {*shot.flow, shot.state, sizes_};
  }

  /// Above this many directions, the differences are one-sided, and are taken less often.
  static bool is_large(Index dimension) { return dimension > 40; }

  /// The orbit near an aim, with its multipliers. If there is a `previous` shot, the parameter is
  /// free too, and the search keeps at right angles to the line from there. \throws NoAnswer
  Shot solve(const Aim& aim, const Shot* previous = nullptr, int iterations = 30) {
    Shot shot = close(aim, previous, iterations);
    // The step was chosen for the guess, and the orbit may ask for a shorter one.
    while (!family_.step && refinement_ < 16 && needs_shorter_step(shot)) {
      refinement_ *= 2;
      shot = close(shot, previous, iterations);
    }
    if (shot.energy_error > RunOptions{}.tolerance) {
      throw NoAnswer(text("the orbit's energy is off by ", shot.energy_error,
                          " of its largest; give a step shorter than ", shot.steps.step, " s"));
    }
    if (shot.monodromy.size() == 0) take_monodromy(shot);
    judge(shot);
    return shot;
  }

  /// The same without the multipliers.
  Shot close(const Aim& aim, const Shot* previous = nullptr, int iterations = 30) {
    Shot shot = fire(aim, nullptr);
    trace(shot);
    const Shot first = shot;
    if (family_.free) prepare_free(first);
    std::optional<Linearised> linear;
    bool moved = false;
    for (int i = 0; gap(shot) > allowed_gap(shot); ++i) {
      const bool fresh = !linear;
      if (fresh) linear.emplace(linearised(shot, previous));
      const Shot next = newton_step(shot, *linear, fresh);
      const double ratio = gap(next) / gap(shot);
      // The steps keep the energy only so well, and that much of a gap cannot be closed.
      if (fresh && ratio > 0.9 && gap(shot) < 1e3 * family_.tolerance * shot.extent) break;
      if ((fresh && !(ratio < 0.999)) || i >= 3 * iterations) throw not_found(shot, *linear);
      if (fresh && --iterations < 0) throw not_found(shot, *linear);
      if (ratio < 1) shot = next;
      moved = moved || ratio < 1;
      if (!(ratio < 0.25)) linear.reset();
    }
    if (moved) trace(shot);
    if (family_.free && shot.extent < 1e-4 * first.extent) {
      throw NoAnswer(
          "no orbit: the search came to rest, as it must if damping takes energy and nothing "
          "supplies it; remove the damping, add a drive, or guess nearer to an orbit");
    }
    if (linear && is_large(linear->space.dimension()) && shot.parameter == linear->parameter &&
        linear->space.of(shot.state).norm() < 1e-2 * shot.extent)
      shot.monodromy = linear->monodromy;
    return shot;
  }

  /// From a shot to an aim: the state's coordinates, the period's logarithm, and the parameter.
  [[nodiscard]] Vector<double> offset(const Shot& from, const Aim& to) const {
    const Vector<double> z = space_at(from).of(to.state);
    Vector<double> all(z.size() + 2);
    all << z, family_.free ? log(to.period / from.period) : 0,
        (to.parameter - from.parameter) / range();
    return all;
  }

  [[nodiscard]] Aim moved(const Shot& from, const Vector<double>& by) const {
    const Index n = by.size() - 2;
    return {space_at(from).state(by.head(n)), from.period * exp(by[n]),
            from.parameter + by[n + 1] * range()};
  }

  /// An offset in terms of the orbit's own size, so that its length is that along a branch.
  static Vector<double> weighted(const Shot& at, Vector<double> offset) {
    offset.head(offset.size() - 2) /= 3 * (at.extent > 1e-9 ? at.extent : 1);
    return offset;
  }

  void take_monodromy(Shot& shot) const {
    const TangentSpace space = space_at(shot);
    const Index n = space.dimension();
    shot.monodromy = carried(*shot.flow, space, space, Eigen::MatrixXd::Identity(n, n), shot.steps,
                             is_large(n) ? &shot.end : nullptr);
  }

 private:
  static constexpr Index samples = 128;

  struct Linearised {
    std::shared_ptr<Flow> flow;  // which the space looks at
    TangentSpace space;
    Eigen::MatrixXd monodromy;
    double parameter;
    double energy_slope;
    Eigen::MatrixXd solver;
  };

  [[nodiscard]] double range() const { return family_.to - family_.from; }

  /// One period. It has as many steps as the shot that it is `like`, so that φ is smooth.
  Shot fire(const Aim& aim, const Shot* like) const {
    Shot shot{aim};
    const bool same = like != nullptr && like->parameter == aim.parameter;
    shot.flow = same ? like->flow : family_.flow_at(aim.parameter);
    if (!family_.free) shot.period = family_.period_at(aim.parameter);
    require("period", shot.period, "s", positive_range);
    Index count = like != nullptr ? like->steps.count : 0;
    if (like == nullptr) {
      const double step = family_.step
                              ? *family_.step
                              : shot.flow->step_from(shot.state, shot.period / 600) / refinement_;
      if (!(shot.period / step < 1e9))
        throw NoAnswer(
            text("a period of ", shot.period, " s is too long for steps of ", step, " s"));
      count = samples * static_cast<Index>(std::ceil(shot.period / step / samples));
    }
    shot.steps = {0, shot.period / static_cast<double>(count), count};
    if (like == nullptr) return shot;  // `trace` makes this run.
    shot.extent = like->extent;
    shot.flow->trace(shot.end = shot.state, shot.steps, 1, [](const auto& /*y*/) {});
    return shot;
  }

  /// Runs the period, and keeps its states and its size.
  void trace(Shot& shot) {
    if (shot.flow->project) shot.flow->project(shot.state, 0);
    shot.orbit = {shot.period, {shot.state}};
    shot.energy_error = shot.flow->trace(shot.end = shot.state, shot.steps, samples,
                                         [&](const auto& y) { shot.orbit.states.push_back(y); });
    shot.orbit.states.pop_back();
    sizes_.rate = 2 * pi / shot.period;
    for (const Vector<double>& y : shot.orbit.states) sizes_.include(y);
    const TangentSpace space = space_at(shot);
    shot.extent = 0;
    for (std::size_t i = 5; i < samples; i += 5)
      shot.extent = std::max(shot.extent, space.of(shot.orbit.states[i]).norm());
  }

  void prepare_free(const Shot& first) {
    if (!(first.extent > 1e-12))
      throw NoAnswer("no orbit: the guess is at rest; guess a state on the orbit");
    Reading start = first.flow->read(first.state, 0);
    start.size = std::max(start.size, abs(start.energy));
    const double lost = first.flow->read(first.end, first.period).lost - start.lost;
    if (energy_ || start.size == 0 || abs(lost) > 1e-12 * start.size) return;
    energy_ = start;
    energy_->size += 1e4 * first.flow->model->noise;
  }

  [[nodiscard]] double energy_gap(const Flow& flow, const Vector<double>& y) const {
    return energy_ ? (flow.read(y, 0).energy - energy_->energy) / energy_->size : 0;
  }
  [[nodiscard]] double gap(const Shot& shot) const {
    return std::hypot(space_at(shot).of(shot.end).norm(),
                      shot.extent * energy_gap(*shot.flow, shot.state));
  }
  [[nodiscard]] double allowed_gap(const Shot& shot) const {
    return family_.tolerance * shot.extent + 1e-15 * static_cast<double>(shot.steps.count);
  }

  /// The rows are the gap, the phase, the energy and the line from `previous`. Those that do not
  /// apply are 0, and so are the columns of a period or a parameter that is given.
  Linearised linearised(Shot shot, const Shot* previous) const {
    take_monodromy(shot);
    const TangentSpace space = space_at(shot);
    const Index n = space.dimension();
    Eigen::MatrixXd rows = Eigen::MatrixXd::Zero(n + 3, n + 2);
    rows.topLeftCorner(n, n) = shot.monodromy - Eigen::MatrixXd::Identity(n, n);
    if (family_.free) {
      rows.col(n).head(n) = shot.period * space.slopes(shot.flow->rates(shot.end, 0));
      rows.row(n).head(n) = space.slopes(shot.flow->rates(shot.state, 0)).normalized();
    }
    for (Index j = 0; energy_ && j < n; ++j) {
      const Vector<double> move = central_step * Vector<double>::Unit(n, j);
      rows(n + 1, j) =
          (energy_gap(*shot.flow, space.state(move)) - energy_gap(*shot.flow, space.state(-move))) /
          (2 * central_step);
    }
    if (previous != nullptr) {
      const double move = (shot.parameter - family_.from) / range() < 0.5 ? 1e-7 : -1e-7;
      const Shot beside = fire({shot.state, shot.period, shot.parameter + move * range()}, &shot);
      rows.col(n + 1).head(n) = (space.of(beside.end) - space.of(shot.end)) / move;
      rows(n + 1, n + 1) =
          (energy_gap(*beside.flow, shot.state) - energy_gap(*shot.flow, shot.state)) / move;
      rows.row(n + 2) = weighted(shot, weighted(shot, offset(shot, *previous))).normalized();
    }
    // The held energy must not be the row that is left out as dependent.
    const double slope = energy_ ? rows.row(n + 1).norm() / (10 * rows.topRows(n).norm()) : 1;
    if (slope > 0) rows.row(n + 1) /= slope;
    const double least = is_large(n) ? 1e-5 : 1e-7;
    Eigen::MatrixXd solver = shortest_solver(rows, least);
    if (previous != nullptr) shorten_along_branch(shot, rows, solver);
    return {shot.flow, space, shot.monodromy, shot.parameter, slope, solver};
  }

  /// Makes each step the shortest in the measure of `weighted`. Otherwise a faint orbit would slide
  /// along a symmetry, which the rows leave open, sooner than change its parameter.
  static void shorten_along_branch(const Shot& shot, const Eigen::MatrixXd& rows,
                                   Eigen::MatrixXd& solver) {
    const Index n = solver.rows();
    const Eigen::MatrixXd open =
        independent_rows(Eigen::MatrixXd::Identity(n, n) - solver.lazyProduct(rows));
    if (open.cols() == 0) return;
    const Vector<double> weights = weighted(shot, Vector<double>::Ones(n));
    const Eigen::MatrixXd inverse =
        shortest_solver((weights.asDiagonal() * open).transpose(), 1e-9).transpose();
    const Eigen::MatrixXd along = (inverse * weights.asDiagonal()).eval().lazyProduct(solver);
    solver -= open.lazyProduct(along);
  }

  /// With a `fresh` Jacobian, the step is halved until it helps. It returns `shot` if none does.
  Shot newton_step(const Shot& shot, const Linearised& linear, bool fresh) const {
    const Index n = linear.space.dimension();
    const Vector<double> here = linear.space.of(shot.state);
    Vector<double> wanted = Vector<double>::Zero(n + 3);
    wanted.head(n) = here - linear.space.of(shot.end);
    if (linear.energy_slope > 0)
      wanted[n + 1] = -energy_gap(*shot.flow, shot.state) / linear.energy_slope;
    Vector<double> move = linear.solver.lazyProduct(wanted);
    move /= std::max(1.0, abs(move[n]) / 0.2);
    for (int halvings = 0; halvings < (fresh ? 8 : 1); ++halvings, move /= 2) {
      try {
        Shot next = fire({linear.space.state(here + move.head(n)), shot.period * exp(move[n]),
                          shot.parameter + move[n + 1] * range()},
                         &shot);
        if (gap(next) < gap(shot)) return next;
      } catch (const Error&) {
        continue;  // This step leaves the model's domain, and a shorter one may not.
      }
    }
    return shot;
  }

  [[nodiscard]] NoAnswer not_found(const Shot& shot, const Linearised& linear) const {
    const auto is_one = [](Complex value) { return std::abs(value - 1.0) < 1e-3; };
    const bool resonant =
        !family_.free && std::ranges::count_if(eigenvalues_of(linear.monodromy), is_one) >= 2;
    return NoAnswer(text(  // NOLINT(modernize-return-braced-init-list): it is explicit
        "no orbit with a period ", family_.free ? "near " : "of ", shot.period,
        " s: the best motion misses its start by ", 100 * gap(shot) / shot.extent,
        "% of its size. ",
        resonant ? "The drive may be at a mode that nothing damps, or push what nothing holds; "
                   "add damping, or change the frequency"
                 : "Guess nearer to the orbit, as from the end of a long run, or use a gentler "
                   "drive"));
  }

  [[nodiscard]] bool needs_shorter_step(const Shot& shot) const {
    if (shot.energy_error > RunOptions{}.tolerance) return true;
    Vector<double> y = shot.state;
    shot.flow->advance(y, {0, shot.steps.step / 2, 2 * shot.steps.count});
    const TangentSpace space = space_at(shot);
    const double allowed = is_large(space.dimension()) ? 1e-2 : 1e-4;
    return (space.of(y) - space.of(shot.end)).norm() > allowed * shot.extent + 1e-8;
  }

  /// A free orbit has the multiplier 1 along itself. It is split off by a reflection, since beside
  /// another 1 it would turn an error ε into √ε.
  [[nodiscard]] std::vector<Complex> multipliers_of(const Shot& shot) const {
    if (!family_.free) return eigenvalues_of(shot.monodromy);
    Vector<double> v = space_at(shot).slopes(shot.flow->rates(shot.state, 0)).normalized();
    v[0] += std::copysign(1.0, v[0]);
    v.normalize();
    Eigen::MatrixXd m = shot.monodromy;
    for (Index j = 0; j < m.cols(); ++j) m.col(j) -= 2 * v.dot(m.col(j)) * v;
    for (Index i = 0; i < m.rows(); ++i) m.row(i) -= 2 * v.dot(m.row(i)) * v.transpose();
    m.col(0).tail(m.rows() - 1).setZero();
    m.row(0).tail(m.rows() - 1).setZero();
    return eigenvalues_of(m);
  }

  void judge(Shot& shot) const {
    shot.orbit.multipliers = multipliers_of(shot);
    const double error = is_large(shot.monodromy.rows()) ? 1e-4 : 1e-7;
    shot.excess = -1;
    for (const Complex value : shot.orbit.multipliers) {
      // A symmetry gives a double multiplier of 1, which an error splits by its square root.
      const double split = shot.flow->carry ? 1e-5 : sqrt(error) / 3;
      const double excess =
          std::abs(value) - 1 - (std::abs(value - 1.0) < 3 * split ? split : error);
      if (excess > shot.excess) std::tie(shot.excess, shot.worst) = std::pair(excess, value);
    }
    shot.orbit.stable = shot.excess <= 0;
  }

  OrbitFamily family_;
  Sizes sizes_;
  std::optional<Reading> energy_;  // that a free orbit holds
  double refinement_ = 1;
};

template <class Unused>
Orbit shoot(const std::shared_ptr<Flow>& flow, const Vector<double>& guess,
            const OrbitOptions& options) {
  Shooter<Unused> shooter({[&](double /*parameter*/) { return flow; },
                           [&](double /*parameter*/) { return options.period; }, options.free,
                           options.step});
  return shooter.solve({guess, options.period}).orbit;
}

}  // namespace hooke::detail
