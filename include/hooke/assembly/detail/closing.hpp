#pragma once

/// \file
/// What follows each step of a linkage. Its loops are closed again, and each joint stops that has
/// met a limit or turned back against its friction. Each correction is the least by the mass
/// matrix, which is what an impulse would give.

#include <hooke/assembly/detail/linkage.hpp>

namespace hooke::assembly::detail {

inline double sign_of(double x) { return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0); }

class Closing {
  using State = Vector<double>;

 public:
  /// The joint that is the farthest open, or past a limit.
  struct Gap {
    double share = 0;  ///< Of the linkage's size, or rad
    std::size_t joint = 0;
    bool is_limit = false;
  };
  /// A joint that is open by more could not be closed.
  static constexpr double widest_gap = 1e-9;

  /// Both must outlive it.
  Closing(const Linkage& linkage, const State& y) : linkage_(&linkage), work_(linkage, y) {
    work_->seats.assign(linkage.joints.size(), 0);
  }

  /// Sets the rows of the loops, and of the limits that are met.
  HOOKE_NOINLINE Gap measure(const State& y) {
    work_->add_loops(y, true, [](const JointPose<double>& at, const Row<double>& row) {
      return at.gap(row.direction);
    });
    for (std::size_t j = 0; j < linkage_->joints.size(); ++j) {
      const JointLink& joint = linkage_->joints[j];
      if (!joint.is_limited()) continue;
      const JointPose<double> at = work_->pose(j);
      // One that has been put back must land on its limit, and not just short of it.
      const double pull = work_->seats[j] != 0 ? 1e300 : 0;
      int& side = work_->seats[j];
      if (side == 0) side = joint.side(at.position(y));
      if (side != 0)
        work_->add_catch(j, at, side, -pull, pull).miss =
            at.position(y) - joint.limits[side > 0 ? 1 : 0];
    }
    Gap worst;
    for (const Row<double>& row : work_->solver.rows) {
      if ((row.miss < 0 ? row.high : row.low) == 0) continue;
      // Far from the origin, rounding is larger.
      const double size = linkage_->size + norm(work_->tree.links[row.to].frame.position) / 100;
      const double share = abs(row.miss) / (row.direction < 3 ? size : 1);
      if (!(share <= worst.share)) worst = {share, row.joint, !row.is_equality()};
    }
    return worst;
  }

  /// Closes the joints by Newton's method, and notes which rows are redundant there.
  HOOKE_NOINLINE Gap close(State& y, bool is_moving = false) {
    Gap gap{HUGE_VAL};
    for (int pass = 0;; ++pass) {
      const double last = std::exchange(gap, measure(y)).share;
      if (work_->solver.rows.empty()) return gap;
      // Redundant rows seem independent by about as much as the loops are open.
      solve(std::min(30 * gap.share, 0.01));
      note_rows(y);
      if (!(gap.share > 1e-13) || (gap.share < widest_gap && gap.share > last / 2) || pass == 60)
        return gap;
      double most = 0.5;
      work_->tree.for_each_body([&](const Carrier&, const Link<double>& link) {
        most = std::max(most, norm(link.change.torque));
      });
      shift(y, 0.5 / most, is_moving && gap.share > widest_gap);
    }
  }

  /// Whether a joint has met a limit, or turned back against its friction, in the last step.
  static bool is_jolted(const Linkage& linkage, const State& y) {
    return std::ranges::any_of(linkage.joints, [&](const JointLink& joint) {
      if (joint.sliding(y) == 0) return false;
      const auto [position, rate] = linkage.reading(y, joint);
      return joint.side(position) != 0 || (joint.friction > 0 && joint.sliding(y) * rate < 0);
    });
  }

  /// Closes the joints, and makes the rates agree with them. `step` has passed since the last call.
  /// Returns the work of the anchors in that.
  HOOKE_NOINLINE double end_step(State& y, double step) {
    close(y, true);
    work_->solver.rows.clear();
    add_rates(y);
    const double late = add_catches(y, step);
    const std::vector<Row<double>>& rows = work_->solver.rows;
    if (!rows.empty()) {
      solve(0, !linkage_->has_loops);
      work_->tree.speed_up(1, y);
    }
    for (const JointLink& joint : linkage_->joints) {
      if (!joint.catches()) continue;
      // One that another joint of its loop has stopped is left with rounding, which has no sign.
      const double rate = linkage_->reading(y, joint)[1];
      joint.slip.write(y, abs(rate) > 1e-9 * abs(joint.last_rate(y)) ? sign_of(rate) : 0);
      joint.last_rate.write(y, rate);
    }
    for (std::size_t k = 0; k < rows.size(); ++k) {
      work_->apply(rows[k], rows[k].force);
      if (!rows[k].is_equality())
        linkage_->joints[rows[k].joint].slip.write(y, sign_of(work_->solver.left(k)));
    }
    const double work = linkage_->is_driven && !rows.empty() ? work_->anchors_power() : 0;
    if (late > 0) {
      work_->tree.for_each_body([](const Carrier& /*c*/, Link<double>& link) {
        link.frame.velocity += link.change.force;
        link.frame.angular_velocity += link.change.torque;
      });
      shift(y, late / 2, true);
      std::ranges::fill(work_->seats, 0);
      close(y);
    }
    return work;
  }

 private:
  void solve(double doubt, bool has_moved = true) {
    if (has_moved) work_->tree.factor();
    std::ranges::fill(work_->tree.z, 0.0);
    work_->solver.solve(work_->tree, doubt);
    work_->tree.expand();
  }

  /// Moves it by a multiple of the last change. The same rates would then be other momenta, so in
  /// motion each body is given back its own.
  HOOKE_NOINLINE void shift(State& y, double factor, bool is_moving) {
    Articulation<double>& tree = work_->tree;
    tree.for_each_body([&](const Carrier& c, Link<double>& link) {
      const Vector<double, 6> move = factor * tree.coordinates_of_change(c, link);
      c.displace(y, move.data());
      link.passed = link.momentum(c, link.velocity());
      link.was = link.frame.position;
    });
    work_->place(*linkage_, y, time_of(y));
    if (!is_moving) return;
    tree.for_each_body([&](const Carrier& c, Link<double>& link) {
      link.load = link.frame.moved(link.passed, link.was);
      add_times(link.load, -1, link.momentum(c, link.velocity()));
    });
    add_rates(y);
    for (std::size_t j = 0; j < linkage_->joints.size(); ++j) {
      const JointLink& joint = linkage_->joints[j];
      if (!joint.catches() || joint.sliding(y) != 0) continue;
      const auto [position, rate] = linkage_->reading(y, joint);
      if (joint.friction > 0 || joint.side(position) != 0)
        work_->add_catch(j, work_->pose(j), 0, -HUGE_VAL, HUGE_VAL).miss = rate;
    }
    tree.factor();
    tree.reduce();
    work_->solver.solve(tree);
    tree.expand();
    tree.speed_up(1, y);
    work_->place(*linkage_, y, time_of(y));
  }

  void add_rates(const State& y) {
    work_->add_loops(
        y, false, [](const JointPose<double>& at, const Row<double>& row) { return at.rate(row); });
  }

  void note_rows(State& y) {
    for (std::size_t j = 0; j < linkage_->joints.size(); ++j) {
      const JointLink& joint = linkage_->joints[j];
      if (!joint.closes_loop()) continue;
      joint.held.write(y, 0);
      if (joint.kind <= Joint::slider) joint.own.write(y, work_->pose(j).position(y));
    }
    for (const Row<double>& row : work_->solver.rows) {
      if (!row.is_equality() && !row.is_used) work_->seats[row.joint] = 0;
      if (row.is_equality() && row.is_used)
        linkage_->joints[row.joint].held.add(y, std::ldexp(1, row.direction));
    }
  }

  /// A step keeps the sign of its friction. If the joint turned back within it, the friction has
  /// since pushed the wrong way, and may give back up to twice that impulse. Returns the longest
  /// such time. In an impact, no friction counts.
  double add_catches(State& y, double step) {
    bool is_impact = false;
    for (const JointLink& joint : linkage_->joints) {
      if (!joint.catches()) continue;
      const auto [position, rate] = linkage_->reading(y, joint);
      if (joint.sliding(y) == 0 && joint.broke(y) * rate > 0) joint.slip.write(y, sign_of(rate));
      joint.broke.write(y, 0);
      is_impact = is_impact || (joint.sliding(y) != 0 && joint.side(position) * rate > 0);
    }
    double latest = 0;
    for (std::size_t j = 0; j < linkage_->joints.size(); ++j) {
      const JointLink& joint = linkage_->joints[j];
      if (!joint.catches()) continue;
      const auto [position, rate] = linkage_->reading(y, joint);
      const double slip = joint.sliding(y);
      double late = slip == 0 ? step : 0;
      if (slip * rate < 0) late = step * std::min(abs(rate / (rate - joint.last_rate(y))), 1.0);
      // The briefest steps are lost in the rounding of the time, so a joint then simply sticks.
      const double allowed = late > 0 ? late + 1e-9 * abs(time_of(y)) : 0;
      const double most = is_impact ? 0 : 2 * joint.friction * allowed;
      if (most > 0 && slip != 0) latest = std::max(latest, late);
      if (most > 0 || joint.side(position) != 0)
        work_
            ->add_catch(j, work_->pose(j), joint.side(position), slip > 0 ? 0 : -most,
                        slip < 0 ? 0 : most)
            .miss = rate;
    }
    return latest;
  }

  const Linkage* linkage_;
  Placed<double> work_;
};

}  // namespace hooke::assembly::detail
