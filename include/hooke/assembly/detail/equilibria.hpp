#pragma once

/// \file
/// The equilibrium near a guess, stable or not, by Newton's method. It is a `PathFollower`'s
/// problem.

#include <hooke/assembly/detail/configuration.hpp>
#include <hooke/solve/detail/path_follower.hpp>

namespace hooke::assembly::detail {

/// A stiffness that need not be positive, ready to solve with.
class Tangent {
 public:
  explicit Tangent(Linearisation linear)
      : mass_(std::move(linear.mass)),
        shift_(1e-13 * eigenvalue_scale(linear.stiffness, mass_)),
        factors_(BandCholesky::of_indefinite(combination(1, linear.stiffness, shift_, mass_),
                                             negative_)) {}

  [[nodiscard]] bool is_stable() const { return negative_ == 0; }

  /// The move that a force gives. What nothing resists stays, and `runaway` is how far it would go.
  [[nodiscard]] Vector<double> move(const Vector<double>& force, double* runaway = nullptr) const {
    const Vector<double> whole = factors_.solve(force);
    Vector<double> kept = without_zero_modes(whole, factors_, mass_, shift_);
    if (runaway != nullptr) *runaway = distance(whole, kept);
    return kept;
  }

 private:
  BandMatrix mass_;
  double shift_;
  Index negative_ = 0;
  BandCholesky factors_;
};

class Equilibria {
  using State = Vector<double>;

 public:
  struct Point : PathPoint {
    std::shared_ptr<Constants> constants{};
    State y{};
  };

  Configuration configuration;
  std::string trouble;  ///< Why the last search failed, if that is known

  /// The rigs are cut as `like` is, which must outlive it.
  Equilibria(const Constants& like, std::function<Assembly(double share)> rig_at)
      : configuration(like), like_(&like), rig_at_(std::move(rig_at)) {}

  HOOKE_COLD std::optional<Point> solve(const PathPoint& guess, const Vector<double>* across) {
    return guarded([&] {
      Point point = placed_at(guess);
      if (correct(point, guess, across)) return finished(std::move(point));
      if (across != nullptr) return std::optional<Point>();
      // Going downhill copes with a cord or a stop that Newton's method jumps back and forth over.
      return downhill(placed_at(guess), 30);
    });
  }

  /// Where the rig comes to rest if it is let go at a guess, and nudged off any summit.
  HOOKE_COLD std::optional<Point> fall(const PathPoint& guess) {
    return guarded([&] {
      std::optional<Point> found = downhill(placed_at(guess), 1000);
      for (int nudges = 0; found && !found->stable && nudges < 4; ++nudges) {
        const Mechanism& m = found->constants->stages[0];
        const Chart chart(m, found->y);
        const Vector<double> way = chart.whole(modes(chart.linear(), {.count = 1})[0].shape);
        const double size = distance(slope(*found, way), times(0, found->x));
        found->y = m.displaced(found->y, times(1e-2 / size, way));
        close_joints(m, found->y);
        found = downhill(std::move(*found), 1000);
      }
      return found && found->stable ? found : std::nullopt;
    });
  }

 private:
  /// Of a configuration: a step so small is the last, and one below `noise` is if it is no gain.
  static constexpr double tolerance = 1e-12, noise = 1e-8;

  template <class Search>
  std::optional<Point> guarded(const Search& search) {
    try {
      return search();
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      trouble = error.what();
      return std::nullopt;
    }
  }

  [[nodiscard]] HOOKE_COLD Point placed_at(const PathPoint& guess) const {
    Point point{{{}, guess.share},
                std::make_shared<Constants>(held_still(rig_at_(guess.share)), like_)};
    point.y = configuration.state(*point.constants, guess.x);
    close(point);
    return point;
  }

  void close(Point& point) const {
    const Mechanism& m = point.constants->stages[0];
    if (!close_joints(m, point.y))
      throw NoAnswer(open_joint(m, point.y).value_or("the joints cannot be closed"));
    point.x = configuration.of(*point.constants, point.y);
  }

  /// Of the configuration, along a move.
  [[nodiscard]] HOOKE_COLD Vector<double> slope(const Point& at, const Vector<double>& move) const {
    const double size = distance(move, times(0, move));
    if (size == 0) return times(0, at.x);
    const double part = 1e-7 * std::min(configuration.length, 1.0) / size;
    Vector<double> change =
        configuration.of(*at.constants, at.constants->stages[0].displaced(at.y, times(part, move)));
    add_times(change, -1, at.x);
    return times(1 / part, change);
  }

  HOOKE_COLD bool correct(Point& point, const PathPoint& guess, const Vector<double>* across) {
    std::optional<Tangent> tangent;
    double last = HUGE_VAL;
    double since = 0;  // how far it has gone from where the stiffness was taken
    for (int iteration = 0; iteration < 20; ++iteration) {
      const Mechanism& m = point.constants->stages[0];
      const Chart chart(m, point.y);
      if (!tangent || m.linkage.most_rows > 0 || across != nullptr) {
        tangent.emplace(chart.linear());
        since = 0;
      }
      double runaway = 0;
      const Vector<double> slopes = chart.gradient();
      const Vector<double> move = chart.whole(tangent->move(times(-1, slopes), &runaway));
      if (!(runaway < 10 * std::max(configuration.length, 1.0))) return false;
      const PathPoint before = point;
      if (across != nullptr) {
        move_freely(point, chart, *tangent, move, guess, *across);
      } else {
        point.y = m.displaced(point.y, move);
        close(point);
      }
      const double size = distance(point.x, before.x) + abs(point.share - before.share);
      if (!(size < 1)) return false;
      since += size;
      const double rate = iteration > 0 ? size / last : 1;
      if (size * std::min(rate, 1.0) < tolerance || (size < noise && rate > 0.5 && iteration > 0)) {
        point.stable = tangent->is_stable() && since < 1e-5;
        if (!point.stable) point.stable = is_stable(point);
        return true;
      }
      if (iteration > 0 ? rate > 0.05 : size > 1e-4) tangent.reset();
      last = size;
    }
    return false;
  }

  /// Newton's step with the share as one more unknown. `move` is the step at a fixed share.
  HOOKE_COLD void move_freely(Point& point, const Chart& chart, const Tangent& tangent,
                              Vector<double> move, const PathPoint& guess,
                              const Vector<double>& across) const {
    constexpr double nudge = 1e-7;
    const Point beside = placed_at({point.x, point.share + nudge});
    Vector<double> force = chart.gradient();
    add_times(force, -1,
              chart.felt(beside.constants->stages[0].gradient(beside.y, chart.reactions())));
    const Vector<double> answer = chart.whole(tangent.move(times(1 / nudge, force)));
    const double miss = inner(across, point.x) - inner(across, guess.x);
    Vector<double> carried = times(1 / nudge, beside.x);  // by the anchors and the loops
    add_times(carried, -1 / nudge, point.x);
    const double gain = -(miss + inner(across, slope(point, move))) /
                        (inner(across, slope(point, answer)) + inner(across, carried));
    if (!(abs(gain) < 1)) throw NoAnswer("");
    add_times(move, gain, answer);
    Vector<double> x =
        configuration.of(*point.constants, point.constants->stages[0].displaced(point.y, move));
    add_times(x, gain, carried);
    point = placed_at({x, point.share + gain});
  }

  static bool is_stable(const Point& point) {
    return Tangent(Chart(point.constants->stages[0], point.y).linear()).is_stable();
  }

  HOOKE_COLD std::optional<Point> downhill(Point point, int iterations) {
    auto found = Loose(point.constants->stages[0]).rest(point.y, {.max_iterations = iterations});
    if (found.status != Status::converged) return std::nullopt;
    point.y = std::move(found.point);
    close(point);
    point.stable = is_stable(point);
    return finished(std::move(point));
  }

  HOOKE_COLD std::optional<Point> finished(Point point) {
    const Mechanism& m = point.constants->stages[0];
    if (const auto cause = outside_domain(m, point.constants->rig, point.y)) throw NoAnswer(*cause);
    m.follow_lines(point.y);
    trouble.clear();
    return point;
  }

  const Constants* like_;
  std::function<Assembly(double)> rig_at_;
};

}  // namespace hooke::assembly::detail
