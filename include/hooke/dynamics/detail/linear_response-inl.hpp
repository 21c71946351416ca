#pragma once

#include <hooke/dynamics/detail/tangent_space.hpp>
#include <hooke/dynamics/linear_response.hpp>
#include <hooke/solve/detail/distant_groups.hpp>
#include <map>
#include <ranges>

namespace hooke::detail {

/// The Jacobian of a model's rates, with a block for each two parts that are neighbours. For a
/// chain or a tree of parts, both making it and solving with it take time linear in their number.
HOOKE_LAZY
class PartMatrix {
 public:
  /// The Jacobian at the origin of the space, which is at rest.
  PartMatrix(const Flow& flow, const TangentSpace& space) {
    const std::vector<PhaseSpace::Part>& parts = flow.space.parts;
    for (const PhaseSpace::Part& part : parts)
      firsts_.push_back(firsts_.back() +
                        (parts.size() == 1 ? space.dimension() : part.dimension()));
    rows_.resize(parts.size());
    const auto join = [&](std::size_t i, std::size_t j) { rows_[i][j].setZero(size(i), size(j)); };
    for (std::size_t i = 0; i < parts.size(); ++i) {
      join(i, i);
      for (const std::size_t j : parts[i].neighbours) {
        join(i, j);
        join(j, i);
      }
    }
    const auto neighbours = [&](std::size_t i) { return std::views::keys(rows_[i]); };
    for (const std::vector<std::size_t>& group : distant_groups(rows_.size(), neighbours))
      differentiate(flow, space, group);
  }

  /// Turns A into the factors of s − A, by elimination part by part.
  void factor(Complex s) {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      for (auto& [j, block] : rows_[i]) block = -block;
      rows_[i][i].diagonal().array() += s;
    }
    for (std::size_t k = 0; k < rows_.size(); ++k) {
      Row& pivots = rows_[k];
      pivots[k] = complex_inverse(pivots[k]);
      for (auto below = pivots.upper_bound(k); below != pivots.end(); ++below) {
        Row& row = rows_[below->first];
        row[k] = row[k].lazyProduct(pivots[k]).eval();
        for (auto right = pivots.upper_bound(k); right != pivots.end(); ++right) {
          Eigen::MatrixXcd& block = row[right->first];
          if (block.size() == 0) block.setZero(size(below->first), size(right->first));
          block -= row[k].lazyProduct(right->second);
        }
      }
    }
  }

  /// (s − A)⁻¹ x, once it is factored.
  [[nodiscard]] Vector<Complex> solve(Vector<Complex> x) const {
    const auto of = [&](std::size_t i) { return x.segment(firsts_[i], size(i)); };
    const auto eliminate = [&](std::size_t i, bool lower) {
      for (const auto& [j, block] : rows_[i]) {
        if (lower ? j < i : j > i) of(i) -= block.lazyProduct(of(j));
      }
    };
    for (std::size_t i = 0; i < rows_.size(); ++i) eliminate(i, true);
    for (std::size_t i = rows_.size(); i-- > 0;) {
      eliminate(i, false);
      of(i) = rows_[i].at(i).lazyProduct(of(i)).eval();
    }
    return x;
  }

 private:
  using Row = std::map<std::size_t, Eigen::MatrixXcd>;

  [[nodiscard]] Index size(std::size_t part) const { return firsts_[part + 1] - firsts_[part]; }

  void differentiate(const Flow& flow, const TangentSpace& space,
                     const std::vector<std::size_t>& group) {
    for (Index k = 0;; ++k) {
      Vector<double> move = Vector<double>::Zero(space.dimension());
      for (const std::size_t j : group) {
        if (k < size(j)) move[firsts_[j] + k] = central_step;
      }
      if (move.isZero(0)) return;
      const Vector<double> slopes =
          space.slopes(flow.rates(space.state(move), 0) - flow.rates(space.state(-move), 0)) /
          (2 * central_step);
      for (const std::size_t j : group) {
        if (k >= size(j)) continue;
        for (const auto& entry : rows_[j]) {
          const std::size_t i = entry.first;
          rows_[i][j].col(k) = slopes.segment(firsts_[i], size(i)).template cast<Complex>();
        }
      }
    }
  }

  std::vector<Index> firsts_{0};
  std::vector<Row> rows_;
};

/// Without the model's own sizes, each number's is what the drive or the rest makes of it.
inline Sizes sizes_under(const Flow& driven, const Flow& still, Vector<double> y,
                         double frequency) {
  Sizes sizes{2 * pi * frequency};
  sizes.include(y);
  if (driven.knows_sizes) return sizes;
  Vector<double> undriven = y;
  const double step = driven.step_from(y, 0.01 / frequency);
  Steps steps{0, step, 1};
  driven.trace(y, {0, step, 100}, 100, [&](const Vector<double>& moved) {
    still.advance(undriven, steps);
    steps.time = steps.end();
    sizes.include((moved - undriven) / faint_drive);
  });
  return sizes;
}

template <class Unused>
LinearResponse respond(const Flow& still, const DrivenFlow& driven, const Vector<double>& rest,
                       double frequency) {
  const double omega = 2 * pi * frequency;
  const TangentSpace space(still, rest, sizes_under(*driven.flow, still, rest, frequency));
  PartMatrix<Unused> matrix(still, space);
  matrix.factor({0, omega});
  const Vector<double> unrest = still.rates(rest, 0);
  if (space.slopes(unrest).norm() > 1e-4 * omega &&
      !(matrix.solve(space.slopes(unrest).cast<Complex>()).norm() < 1e-4)) {
    throw BadInput("rest", "the state is not at rest without the drive; use equilibrium(model)");
  }
  const Vector<Complex> z = matrix.solve(first_harmonic(frequency, faint_drive, [&](double t) {
    return space.slopes(driven.flow->rates(rest, t) - unrest);
  }));
  require_bounded(frequency, omega * matrix.solve(z).norm(), z.norm());
  return read_response(
      frequency, faint_drive, space.state(z.imag()), driven.read(rest), [&](double t) {
        Vector<double> y = space.state(faint_drive * (std::polar(1.0, omega * t) * z).imag());
        if (driven.flow->project) driven.flow->project(y, t);
        return driven.read(y);
      });
}

}  // namespace hooke::detail
