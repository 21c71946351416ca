#pragma once

#include <hooke/dynamics/continuation.hpp>
#include <hooke/dynamics/detail/peaks.hpp>
#include <hooke/dynamics/detail/shooting-inl.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke::detail {

template <class Shooter>
class Follower {
 public:
  /// The period is `multiple` times that of the options. \throws BadInput
  Follower(FlowFamily flow_at, const BranchOptions& options, double multiple)
      : options_(checked(options)),
        shooter_({std::move(flow_at),
                  [period = options.period, multiple](double p) { return multiple * period(p); },
                  options.free, options.step, options.from, options.to}) {}

  Branch from_guess(const Vector<double>& guess) {
    const Shot first = shooter_.solve({guess, options_.period(options_.from), options_.from});
    keep(first, Bifurcation::none, true);
    Vector<double> direction = Vector<double>::Zero(first.monodromy.rows() + 2);
    direction[direction.size() - 1] = 1;
    return follow(first, direction, false);
  }

  /// The new branch sets out along the change that one old period reverses.
  Branch from_doubling(const BranchPoint& at) {
    Shot first = shooter_.close({at.orbit.states.at(0), 2 * at.orbit.period, at.parameter});
    Shot half = first;
    half.steps.count /= 2;
    half.end = first.orbit.states[first.orbit.states.size() / 2];
    shooter_.take_monodromy(half);
    const Index n = half.monodromy.rows();
    const Eigen::MatrixXcd inverse = complex_inverse(
        (half.monodromy + (1 + 1e-6) * Eigen::MatrixXd::Identity(n, n)).cast<Complex>());
    // Its longest column is a step of inverse iteration from the best of the unit vectors.
    Index best = 0;
    for (Index j = 0; j < n; ++j) {
      if (inverse.col(j).norm() > 1.001 * inverse.col(best).norm()) best = j;
    }
    Vector<double> direction = Vector<double>::Zero(n + 2);
    direction.head(n) = inverse.lazyProduct(inverse.col(best)).real();
    first.orbit.multipliers = at.orbit.multipliers;
    for (Complex& value : first.orbit.multipliers) value *= value;
    keep(first, Bifurcation::branch_point, false);
    Branch branch = follow(first, direction, true);
    if (branch.points.size() > 1) branch.points[0].orbit.stable = branch.points[1].orbit.stable;
    return branch;
  }

 private:
  static BranchOptions checked(const BranchOptions& options) {
    require("from", options.from, "", {-1e150, 1e150});
    require("to", options.to, "", {-1e150, 1e150});
    require("count", options.count, "", {2, 10'000});
    if (options.from == options.to)
      throw BadInput("to", text("from and to are both ", options.to, ", but must differ"));
    if (!options.period)
      throw BadInput("period", "give the period, as a function of the parameter");
    return options;
  }

  [[nodiscard]] double share(double parameter) const {
    return (parameter - options_.from) / (options_.to - options_.from);
  }
  [[nodiscard]] double distance(const Shot& from, const Aim& to) const {
    return Shooter::weighted(from, shooter_.offset(from, to)).norm();
  }
  [[nodiscard]] Aim between(const Shot& a, const Shot& b, double part) const {
    return shooter_.moved(a, part * shooter_.offset(a, b));
  }
  void keep(const Shot& shot, Bifurcation kind, bool on_grid) {
    branch_.points.push_back({shot.parameter, shot.orbit, kind, on_grid});
    if (!options_.heights) return;
    shots_.push_back({static_cast<const Aim&>(shot), shot.flow});
    shots_.back().extent = shot.extent;
  }

  Branch follow(Shot here, Vector<double> direction, bool doubled) {
    constexpr double longest = 0.04;
    double length = doubled ? 1e-2 : 1e-3;
    double last = 0;  // the length of the step before
    double farthest = 0;
    bool rejoined = false;
    for (int steps = 0; !branch_.cut_short; ++steps) {
      // The number of steps is not known, and the parameter may stand still or turn back.
      const double left = 10 + (1 - share(here.parameter)) * (options_.count + 25);
      farthest = std::max(farthest, steps / (steps + left));
      report_progress(options_.progress, farthest);
      const std::size_t kept = branch_.points.size();
      try {
        if (steps > 5000) length = 0;
        if (steps > 5000) throw NoAnswer("it has no end after 5000 steps; narrow the range");
        direction /= Shooter::weighted(here, direction).norm();
        length = std::min(length, 1 / abs(direction[direction.size() - 1] * (options_.count - 1)));
        const auto [next, bend] = step_from(here, length * direction, last == 0 && !doubled);
        // A line through two points errs by the last step's bend, however short this one is.
        if (bend > (length < 0.2 * last || last == 0 ? 2 : 0.3) && (last > 0 || doubled))
          throw NoAnswer("it turns a sharp corner, as at an impact or where branches cross");
        if (last == 0 && distance(here, next) > longest) throw NoAnswer("it begins at a fold");
        if (doubled && last > 0 && has_rejoined(here, next)) {
          rejoined = length < 5e-3;
          if (rejoined) break;
          length /= 2;
          continue;
        }
        record(here, next, doubled && last == 0);
        if (next.parameter == options_.to || next.parameter == options_.from) break;
        direction = -shooter_.offset(next, here);
        last = distance(next, here);
        length = std::min(longest, bend < 0.1 ? 2 * last : last);
        here = next;
      } catch (const Error& error) {
        branch_.points.resize(kept);
        if (options_.heights) shots_.resize(kept);
        length /= 2;
        if (length < 1e-6)
          branch_.cut_short = text("the branch ends at ", here.parameter, ": ", error.what());
      }
    }
    if (doubled) {
      mend_junction(branch_.points.begin(), branch_.points.end());
      if (rejoined) mend_junction(branch_.points.rbegin(), branch_.points.rend());
    }
    name_folds();
    if (options_.heights) place_peaks();
    report_progress(options_.progress, 1);
    return std::move(branch_);
  }

  /// The next orbit, and how far it is from its guess as a share of the step.
  std::pair<Shot, double> step_from(const Shot& here, const Vector<double>& step, bool plain) {
    Aim aim = shooter_.moved(here, step);
    const double reached = share(aim.parameter);
    if (reached >= 1 || reached < 0) {
      const double end = reached < 0 ? 0 : 1;
      aim = shooter_.moved(here, (end - share(here.parameter)) / step[step.size() - 1] * step);
      aim.parameter = reached < 0 ? options_.from : options_.to;
      plain = true;
    }
    Shot next = shooter_.solve(aim, plain ? nullptr : &here, 6);
    if (share(next.parameter) < 0 || share(next.parameter) > 1)
      throw NoAnswer("it runs along the end of the range");
    const double bend = distance(next, aim) / Shooter::weighted(here, step).norm();
    return {std::move(next), bend};
  }

  /// Whether the difference between the two halves of a doubled orbit has passed through 0.
  [[nodiscard]] bool has_rejoined(const Shot& a, const Shot& b) const {
    const auto halves = [&](const Shot& shot) {
      return shooter_.space_at(shot).of(shot.orbit.states[shot.orbit.states.size() / 2]);
    };
    return halves(a).dot(halves(b)) < 0.1 * halves(a).squaredNorm();
  }

  /// Keeps `b`, and before it what lies between the two.
  void record(const Shot& a, const Shot& b, bool from_bifurcation) {
    if (from_bifurcation || a.orbit.stable == b.orbit.stable) {
      record_grid(a, b);
    } else {
      Shot edge = a.orbit.stable ? b : a;  // the nearest on the unstable side
      const auto excess = [&](double part) {
        const Shot shot = shooter_.solve(between(a, b, part), part < 0.5 ? &b : &a, 6);
        if (!shot.orbit.stable) edge = shot;
        return shot.excess;
      };
      const double fine = a.flow->carry ? 1e-8 : 1e-5;
      const double tolerance = Shooter::is_large(a.monodromy.rows()) ? 0.1 : fine;
      static_cast<void>(bisect(excess, {0, a.excess}, {1, b.excess}, tolerance));
      record_grid(a, edge);
      keep(edge, bifurcation_of(edge.worst), false);
      record_grid(edge, b);
    }
    keep(b, Bifurcation::none, b.parameter == options_.to || b.parameter == options_.from);
  }

  void record_grid(const Shot& a, const Shot& b) {
    const int spaces = options_.count - 1;
    for (int k = 1; k < spaces; ++k) {
      const int i = share(a.parameter) < share(b.parameter) ? k : spaces - k;
      const double value = std::lerp(options_.from, options_.to, static_cast<double>(i) / spaces);
      const double part = (value - a.parameter) / (b.parameter - a.parameter);
      if (std::isnan(part) || part <= 0 || part > 1) continue;
      Aim aim = between(a, b, part);
      aim.parameter = value;
      keep(shooter_.solve(aim), Bifurcation::none, true);
    }
  }

  /// The change of stability lies off a fold by the error of the multiplier, so the turn is looked
  /// for among the points nearby.
  void name_folds() {
    std::vector<BranchPoint>& points = branch_.points;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
      if (points[i].bifurcation != Bifurcation::branch_point) continue;
      bool rises = false;
      bool falls = false;
      for (std::size_t j = i < 3 ? 1 : i - 2; j < std::min(i + 4, points.size()); ++j) {
        const double move = share(points[j].parameter) - share(points[j - 1].parameter);
        rises = rises || move > 1e-9;
        falls = falls || move < -1e-9;
      }
      if (rises && falls) points[i].bifurcation = Bifurcation::fold;
    }
  }

  void place_peaks() {
    std::vector<Vector<double>> heights;
    heights.reserve(shots_.size() + 1);
    for (const BranchPoint& point : branch_.points)
      heights.push_back(options_.heights(point.orbit));
    for (Index k = 0; k < heights[0].size(); ++k) {
      for (std::size_t i = 1; i + 1 < heights.size(); ++i) {
        if (is_peak(heights, i, k)) climb(heights, i++, k);
      }
    }
    for (std::size_t i = 0; i < heights.size(); ++i) {
      for (Index k = 0; k < heights[i].size(); ++k) {
        if (is_peak(heights, i, k)) branch_.peaks.push_back({i, k});
      }
    }
  }

  /// Adds the orbit at which height `k` is largest, beside point `i`.
  void climb(std::vector<Vector<double>>& heights, std::size_t i, Index k) {
    const double before = distance(shots_[i], shots_[i - 1]);
    const double after = distance(shots_[i], shots_[i + 1]);
    const std::optional<double> top =
        summit({-before, heights[i - 1][k]}, {0, heights[i][k]}, {after, heights[i + 1][k]});
    if (!top) return;
    const Shot& other = shots_[*top > 0 ? i + 1 : i - 1];
    try {
      const Shot shot =
          shooter_.solve(between(shots_[i], other, *top / (*top > 0 ? after : -before)), &other, 6);
      keep(shot, Bifurcation::none, false);
      heights.push_back(options_.heights(shot.orbit));
    } catch (const NoAnswer&) {
      return;  // The peak is a corner, and the point beside it stands for it.
    }
    const auto move_into_place = [place = static_cast<Index>(*top > 0 ? i + 1 : i)](auto& all) {
      std::rotate(all.begin() + place, all.end() - 1, all.end());
    };
    move_into_place(heights);
    move_into_place(shots_);
    move_into_place(branch_.points);
  }

  /// A doubled branch has a multiplier of 1 where it meets its parent. If it is unstable there, it
  /// passes for stable until that multiplier has left 1 by more than its error.
  template <class Iterator>
  void mend_junction(Iterator first, const Iterator& last) const {
    const auto edge = std::find_if(std::next(first), last, [](const BranchPoint& point) {
      return !point.orbit.stable || std::abs(point.orbit.multipliers[0]) < 1;
    });
    if (edge == last || edge->bifurcation != Bifurcation::branch_point ||
        abs(share(edge->parameter) - share(first->parameter)) > 1e-3)
      return;
    edge->bifurcation = Bifurcation::none;
    for (; first != edge; ++first) first->orbit.stable = false;
  }

  BranchOptions options_;
  Shooter shooter_;
  Branch branch_;
  std::vector<Shot> shots_;  // of its points, without their orbits, if there are heights
};

template <class Unused>
Branch follow_from(FlowFamily flow_at, const Vector<double>& guess, const BranchOptions& options) {
  return Follower<Shooter<Unused>>(std::move(flow_at), options, 1).from_guess(guess);
}

template <class Unused>
Branch follow_doubled(FlowFamily flow_at, const BranchPoint& doubling,
                      const BranchOptions& options) {
  const double multiple =
      options.period ? std::round(doubling.orbit.period / options.period(doubling.parameter)) : 1;
  return Follower<Shooter<Unused>>(std::move(flow_at), options, 2 * multiple)
      .from_doubling(doubling);
}

}  // namespace hooke::detail
