#pragma once

/// \file
/// The small moves that a mechanism's loops allow, with the limits on which it rests.
///
/// Each row that is not redundant makes one coordinate follow from the others. Vectors and matrices
/// keep their size: such a coordinate stays, as one that nothing moves and nothing resists.

#include <hooke/assembly/detail/stiffness.hpp>

namespace hooke::assembly::detail {

class Chart {
 public:
  /// Which rows count. `stuck` adds those of friction, as in a small oscillation.
  enum class Rows : unsigned char { none, loops, all, stuck };

  /// The mechanism must outlive it.
  HOOKE_COLD Chart(const Mechanism& m, Vector<double> y, Rows rows = Rows::all)
      : m_(&m), y_(std::move(y)), first_(m.linkage.first), n_(m.coordinates() - first_) {
    if (rows != Rows::none && m.linkage.most_rows > 0) find_rows(rows);
  }

  [[nodiscard]] const Vector<double>& state() const { return y_; }
  [[nodiscard]] std::span<const Reaction> reactions() const { return reactions_; }

  /// The coordinates that follow from no others.
  [[nodiscard]] HOOKE_COLD std::vector<Index> independent() const {
    std::vector<Index> all;
    for (Index i = 0; i < m_->coordinates(); ++i) {
      if (i < first_ || std::ranges::count(dependent_, i - first_) == 0) all.push_back(i);
    }
    return all;
  }

  /// A move, with what follows from it.
  template <class S>
  [[nodiscard]] Vector<S> whole(Vector<S> move) const {
    for (std::size_t k = 0; k < dependent_.size(); ++k) {
      S sum = move[first_ + dependent_[k]] = 0;
      for (Index i = 0; i < n_; ++i) sum -= rows_[k][i] * move[first_ + i];
      move[first_ + dependent_[k]] = sum;
    }
    return move;
  }

  /// A generalised force, as the independent coordinates feel it.
  template <class S>
  [[nodiscard]] Vector<S> felt(Vector<S> force) const {
    pass_on(force.data() + first_);
    return force;
  }

  [[nodiscard]] Vector<double> gradient() const { return felt(m_->gradient(y_)); }
  [[nodiscard]] BandMatrix stiffness() const {
    return reduced(stiffness_of(*m_, y_, reactions_), false);
  }
  [[nodiscard]] BandMatrix mass() const { return reduced(mass_of(*m_, y_), true); }
  [[nodiscard]] Linearisation linear() const { return {stiffness(), mass()}; }

 private:
  template <class S>
  void pass_on(S* forces) const {
    for (std::size_t k = 0; k < dependent_.size(); ++k) {
      const S own = forces[dependent_[k]];
      for (Index i = 0; i < n_; ++i) forces[i] -= rows_[k][i] * own;
    }
  }

  [[nodiscard]] HOOKE_COLD BandMatrix reduced(BandMatrix a, bool is_mass) const {
    if (dependent_.empty()) return a;
    Eigen::MatrixXd block(n_, n_);
    Vector<double> column(n_);
    for (Index j = is_mass ? first_ : 0; j < a.size(); ++j) {
      for (Index i = 0; i < n_; ++i)
        column[i] = a(std::max(first_ + i, j), std::min(first_ + i, j));
      pass_on(column.data());
      if (j >= first_) std::copy_n(column.data(), n_, &block(0, j - first_));
      for (Index i = 0; i < n_ && j < first_; ++i) a(first_ + i, j) = column[i];
    }
    for (Index i = 0; i < n_; ++i) {
      for (Index j = 0; j < n_; ++j) column[j] = block(i, j);
      pass_on(column.data());
      if (is_mass && std::ranges::count(dependent_, i) > 0) column[i] = a(first_ + i, first_ + i);
      for (Index j = 0; j <= i; ++j) a(first_ + i, first_ + j) = column[j];
    }
    return a;
  }

  HOOKE_COLD void find_rows(Rows rows) {
    const BandMatrix mass = mass_of(*m_, y_);
    const Placed<double> work(m_->linkage, y_);
    static_cast<void>(m_->gather(y_, work));
    const auto nothing = [](const JointPose<double>& /*at*/, const Row<double>& /*row*/) {
      return 0.0;
    };
    work->add_loops(y_, false, nothing);
    for (std::size_t j = 0; j < m_->linkage.joints.size() && rows >= Rows::all; ++j) {
      const JointLink& joint = m_->linkage.joints[j];
      if (rows == Rows::stuck && joint.friction > 0) {
        work->add_catch(j, work->pose(j), 0, -HUGE_VAL, HUGE_VAL);
        continue;
      }
      if (!joint.is_limited()) continue;
      if (const int side = joint.side(work->pose(j).position(y_)); side != 0)
        work->add_catch(j, work->pose(j), side, 0, 0);
    }
    work->tree.factor();
    work->tree.reduce();
    work->solver.solve(work->tree);
    for (const Row<double>& row : work->solver.rows) {
      if (!row.is_used || (!row.is_equality() && row.force == 0)) continue;
      reactions_.push_back({row.joint, row.direction, row.force});
      Vector<double> slopes = Vector<double>::Zero(m_->coordinates());
      work->tree.clear_loads();
      work->apply(row, 1);
      work->tree.generalise(1, slopes);
      Vector<double> own(n_);
      std::copy_n(slopes.data() + first_, n_, own.data());
      eliminate(std::move(own), mass);
    }
  }

  /// By Gauss and Jordan. The coordinate that follows is the one that has the least inertia for it.
  HOOKE_COLD void eliminate(Vector<double> row, const BandMatrix& mass) {
    pass_on(row.data());
    const auto ease = [&](Index i) { return square(row[i]) / mass(first_ + i, first_ + i); };
    Index pivot = 0;
    for (Index i = 1; i < n_; ++i) pivot = ease(i) > ease(pivot) ? i : pivot;
    const double size = row[pivot];
    for (Index i = 0; i < n_; ++i) row[i] /= size;
    for (Vector<double>& other : rows_) {
      const double own = other[pivot];
      for (Index i = 0; i < n_; ++i) other[i] -= own * row[i];
    }
    dependent_.push_back(pivot);
    rows_.push_back(std::move(row));
  }

  const Mechanism* m_;
  Vector<double> y_;
  Index first_, n_;  // of the linkage's coordinates
  std::vector<Reaction> reactions_;
  std::vector<Index> dependent_;
  std::vector<Vector<double>> rows_;  // each 1 at its own dependent, and 0 at the others
};

/// Closes the loops that a move has opened. Returns whether it could.
HOOKE_COLD inline bool close_joints(const Mechanism& m, Vector<double>& y) {
  return m.linkage.most_rows == 0 || Closing(m.linkage, y).close(y).share < Closing::widest_gap;
}

/// Which joint is open, if any is.
inline std::optional<std::string> open_joint(const Mechanism& m, const Vector<double>& y) {
  if (m.linkage.most_rows == 0) return std::nullopt;
  const Closing::Gap gap = Closing(m.linkage, y).measure(y);
  if (!(gap.share > 1e3 * Closing::widest_gap)) return std::nullopt;
  const std::string& name = m.linkage.joints[gap.joint].name;
  return gap.is_limit ? text("joint '", name, "' is forced past its limit")
                      : text("the loop of joint '", name, "' cannot be closed");
}

}  // namespace hooke::assembly::detail
