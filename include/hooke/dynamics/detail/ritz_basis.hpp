#pragma once

/// \file
/// A few shapes that stand for a large damped system: its lowest undamped modes, and whatever a
/// solution shows to be missing from them.

#include <hooke/dynamics/damped_modes.hpp>
#include <hooke/dynamics/detail/flow.hpp>

namespace hooke::detail {

/// The shapes are orthonormal under the mass matrix.
class RitzBasis {
 public:
  /// The system must outlive it.
  RitzBasis(const DampedSystem& system, std::span<const Mode> modes)
      : system_(&system), noise_(eigenvalue_noise(system.stiffness, system.mass)) {
    for (const Mode& mode : modes) add(mode.shape);
  }

  [[nodiscard]] Index size() const { return std::ssize(shapes_); }
  [[nodiscard]] const Vector<double>& shape(Index k) const { return at(k).itself; }
  [[nodiscard]] const Eigen::MatrixXd& damping() const { return damping_; }
  [[nodiscard]] const Eigen::MatrixXd& stiffness() const { return stiffness_; }

  /// Adds what is new in a shape, unless that is only rounding.
  bool add(Vector<double> x) {
    const double before = quadratic_form(system_->mass, x);
    for (int pass = 0; pass < 2; ++pass) {
      for (const Shape& old : shapes_) add_times(x, -inner(old.momentum, x), old.itself);
    }
    const double left = quadratic_form(system_->mass, x);
    if (!(left > 1e-18 * before) || size() == x.size()) return false;
    x = times(1 / sqrt(left), x);
    const Index n = size();
    shapes_.push_back({x, system_->mass * x, system_->damping * x, system_->stiffness * x});
    damping_.conservativeResize(n + 1, n + 1);
    stiffness_.conservativeResize(n + 1, n + 1);
    for (Index k = 0; k <= n; ++k) {
      damping_(k, n) = damping_(n, k) = inner(at(n).drag, shape(k));
      stiffness_(k, n) = stiffness_(n, k) = inner(at(n).load, shape(k));
    }
    return true;
  }

  /// The generalised forces on the shapes.
  [[nodiscard]] Vector<double> felt(const Vector<double>& force) const {
    Vector<double> own(size());
    for (Index k = 0; k < size(); ++k) own[k] = inner(shape(k), force);
    return own;
  }

  /// What no shape feels of a force.
  [[nodiscard]] Vector<double> unfelt(Vector<double> force) const {
    for (const Shape& own : shapes_) add_times(force, -inner(own.itself, force), own.momentum);
    return force;
  }

  [[nodiscard]] Vector<Complex> whole(const Vector<Complex>& weights) const {
    Vector<Complex> sum = Vector<Complex>::Zero(system_->mass.size());
    for (Index k = 0; k < weights.size(); ++k) {
      for (Index i = 0; i < sum.size(); ++i) sum[i] += weights[k] * shape(k)[i];
    }
    return sum;
  }

  /// Adds the correction to a solution of (s² M + s C + K) x = 0, if its energy is more than
  /// `allowed`. `near` is of a size with that matrix. Returns that energy, or 0 if nothing is
  /// added.
  double correct(Complex s, const Vector<Complex>& weights, const BandCholesky& near,
                 double allowed) {
    Vector<Complex> force = Vector<Complex>::Zero(system_->mass.size());
    for (Index k = 0; k < weights.size(); ++k) {
      const Shape& own = at(k);
      const Complex w = weights[k];
      for (Index i = 0; i < force.size(); ++i)
        force[i] -= w * s * s * own.momentum[i] + w * s * own.drag[i] + w * own.load[i];
    }
    double sum = 0;
    for (const Vector<double>& part :
         {Vector<double>(force.real()), Vector<double>(force.imag())}) {
      const Vector<double> residual = unfelt(part);
      const Vector<double> move = near.solve(residual);
      if (const double energy = inner(move, residual); energy > allowed && add(move)) sum += energy;
    }
    return sum;
  }

  /// The undamped modes of the shapes, in their terms. \throws NoAnswer
  [[nodiscard]] Eigenpairs modal() const {
    Eigenpairs pairs = diagonalise(stiffness_, Eigen::MatrixXd::Identity(size(), size()));
    if (pairs.status != Status::converged) throw NoAnswer("the eigenvalues did not settle");
    for (double& value : pairs.values) value = value > noise_ ? value : 0;
    return pairs;
  }

  /// The damping of those modes.
  [[nodiscard]] Eigen::MatrixXd damping_of(const Eigenpairs& modal) const {
    return symmetric_product(modal.vectors, BandMatrix(damping_) * modal.vectors);
  }

 private:
  /// x, M x, C x and K x.
  struct Shape {
    Vector<double> itself, momentum, drag, load;
  };

  [[nodiscard]] const Shape& at(Index k) const { return shapes_[static_cast<std::size_t>(k)]; }

  const DampedSystem* system_;
  double noise_;
  std::vector<Shape> shapes_;
  Eigen::MatrixXd damping_, stiffness_;
};

}  // namespace hooke::detail
