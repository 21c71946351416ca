#pragma once

/// \file
/// Modal truncation with residual vectors. To the modes below the cut-off come the static shape of
/// each input, and then corrections at frequencies across the band, in rounds of rising accuracy.
/// The model is that of the first round whose response is that of the last.

#include <hooke/dynamics/detail/ritz_basis.hpp>
#include <hooke/dynamics/state_space.hpp>

namespace hooke {

template <class Unused>
Eigen::MatrixXcd StateSpace::response(double frequency) const {
  using detail::Complex;
  detail::require("frequency", frequency, "Hz", {0, 1e150});
  Eigen::MatrixXcd gain = d.cast<Complex>();
  if (a.rows() == 0) return gain;
  Eigen::MatrixXcd shifted = -a.cast<Complex>();
  shifted.diagonal().array() += Complex(0, 2 * pi * frequency);
  gain += c.cast<Complex>().lazyProduct(
      detail::complex_inverse<Unused>(shifted).lazyProduct(b.cast<Complex>()).eval());
  if (!gain.allFinite())
    throw NoAnswer(detail::text("nothing damps or holds the mode at ", frequency, " Hz"));
  return gain;
}

namespace detail {

HOOKE_LAZY
class Reduction {
  using Matrix = Eigen::MatrixXd;

 public:
  /// The first two must outlive it. `top` is the cut-off, 1/s.
  Reduction(const DampedSystem& system, const Ports& ports, std::span<const Mode> kept, double top)
      : ports_(&ports), top_(top), basis_(system, kept, top) {
    // A little to the right of the axis, so that a mode that nothing damps has a peak.
    const auto add_point = [&](double omega) { points_.emplace_back(1e-4 * omega, omega); };
    for (int i = even_points; i > 0; --i) add_point(top * i / even_points);
    for (std::size_t k = 0; k < kept.size(); k += 1 + kept.size() / most_peaks) {
      if (kept[k].omega_squared > 0) add_point(sqrt(kept[k].omega_squared));
    }
    double shift = 1e-13 * eigenvalue_scale(system.stiffness, system.mass);
    const auto factors = shifted_cholesky(system.stiffness, system.mass, shift);
    for (Index j = 0; j < inputs() && factors; ++j) {
      const Vector<double> force = basis_.unfelt(ports.loads[0].col(j));
      const Vector<double> move = factors->solve(force);
      if (inner(force, move) > 1e-14 * energy_of(points_[0], solved(points_[0], basis_.size()).col(j)))
        basis_.add(move);
    }
  }

  StateSpace model() && {
    std::vector<Index> sizes{basis_.size()};
    for (int digits = 2; digits <= 8; ++digits) {
      enrich(std::pow(0.01, digits));
      if (basis_.size() > sizes.back()) sizes.push_back(basis_.size());
    }
    for (Matrix& matrix : outputs_) matrix.resize(ports_->direct[0].rows(), basis_.size());
    for (Index k = 0; k < basis_.size(); ++k) {
      const auto [of_place, of_rate] = ports_->read(basis_.shape(k), basis_.stiffness()(k, k));
      outputs_[0].col(k) = of_place;
      outputs_[1].col(k) = of_rate;
    }
    const std::vector<Eigen::MatrixXcd> truth = gains(basis_.size());
    return first_order(*std::ranges::find_if(sizes, [&](Index size) {
      return size == sizes.back() || agree(gains(size), truth);
    }), truth[0]);
  }

 private:
  static constexpr int even_points = 12;
  static constexpr std::size_t most_peaks = 24;
  /// Of the response. It leaves room for the frequencies between the points.
  static constexpr double tolerance = 2e-4;

  [[nodiscard]] Index inputs() const { return ports_->loads[0].cols(); }

  static Eigen::MatrixXcd at(Complex s, const std::array<Matrix, 3>& terms) {
    return terms[0].cast<Complex>() + s * (terms[1].cast<Complex>() + s * terms[2].cast<Complex>());
  }
  template <class A>
  static A product(const A& a, const A& b) {
    return a.lazyProduct(b);
  }

  [[nodiscard]] std::array<Matrix, 3> loads(Index size) const {
    std::array<Matrix, 3> own;
    for (std::size_t k = 0; k < 3; ++k) {
      own.at(k).resize(size, inputs());
      for (Index j = 0; j < inputs(); ++j)
        own.at(k).col(j) = basis_.felt(ports_->loads.at(k).col(j)).head(size);
    }
    return own;
  }

  /// The weights of the first shapes, for each input.
  [[nodiscard]] Eigen::MatrixXcd solved(Complex s, Index size) const {
    if (size == 0) return Eigen::MatrixXcd::Zero(0, inputs());
    return product(complex_inverse(at(s, {basis_.stiffness().topLeftCorner(size, size),
                                          basis_.damping().topLeftCorner(size, size),
                                          Matrix::Identity(size, size)})),
                   at(s, loads(size)));
  }

  /// Twice that of a motion, away from a resonance.
  [[nodiscard]] double energy_of(Complex s, const Vector<Complex>& weights) const {
    double sum = 0;
    for (Index k = 0; k < weights.size(); ++k)
      sum += std::norm(weights[k]) * (std::norm(s) + abs(basis_.stiffness()(k, k)));
    return sum;
  }

  void enrich(double share) {
    for (const Complex s : points_) {
      double missed = 1;
      for (int pass = 0; pass < 20 && missed > 0; ++pass) {
        const Eigen::MatrixXcd weights = solved(s, basis_.size());
        const Eigen::MatrixXcd forces = at(s, ports_->loads);
        missed = 0;
        for (Index j = 0; j < inputs(); ++j) {
          missed += basis_.correct(s, weights.col(j), forces.col(j),
                                   share * energy_of(s, weights.col(j)));
        }
      }
    }
  }

  [[nodiscard]] std::vector<Eigen::MatrixXcd> gains(Index size) const {
    std::vector<Eigen::MatrixXcd> all;
    const std::array<Matrix, 3> read{outputs_[0].leftCols(size), outputs_[1].leftCols(size),
                                     Matrix::Zero(outputs_[0].rows(), size)};
    for (const Complex s : points_)
      all.emplace_back(product(at(s, read), solved(s, size)) + at(s, ports_->direct));
    return all;
  }

  /// Near a zero, a gain is held to a share of what it usually is.
  static bool agree(const std::vector<Eigen::MatrixXcd>& a, const std::vector<Eigen::MatrixXcd>& b) {
    for (Index i = 0; i < b[0].size(); ++i) {
      double most = 0;
      for (std::size_t k = 0; k < even_points; ++k) most = std::max(most, std::abs(b[k](i)));
      for (std::size_t k = 0; k < b.size(); ++k) {
        if (std::abs(a[k](i) - b[k](i)) > tolerance * (std::abs(b[k](i)) + 1e-4 * most)) return false;
      }
    }
    return true;
  }

  /// With x′ = A x + G₀ u + G₁ u′ + G₂ u″, the state z = x − (G₁ + A G₂) u − G₂ u′ needs only u.
  [[nodiscard]] StateSpace first_order(Index n, const Eigen::MatrixXcd& at_top) const {
    const Eigenpairs modal = basis_.modal(n);
    const Matrix damping = basis_.damping_of(modal);
    const std::array<Matrix, 3> own = loads(n);
    StateSpace model{Matrix::Zero(2 * n, 2 * n), {}, Matrix(outputs_[0].rows(), 2 * n)};
    std::array<Matrix, 3> g;
    g.fill(Matrix::Zero(2 * n, inputs()));
    for (Index k = 0; k < n; ++k) {
      const Matrix mode = modal.vectors.col(k);
      const double omega = modal.values[k] > 0 ? sqrt(modal.values[k]) : top_;
      model.a(2 * k, 2 * k + 1) = omega;
      model.a(2 * k + 1, 2 * k) = -modal.values[k] / omega;
      for (Index j = 0; j < n; ++j) model.a(2 * k + 1, 2 * j + 1) = -damping(k, j);
      model.c.col(2 * k) = product<Matrix>(outputs_[0].leftCols(n), mode) / omega;
      model.c.col(2 * k + 1) = product<Matrix>(outputs_[1].leftCols(n), mode);
      for (std::size_t i = 0; i < 3; ++i)
        g.at(i).row(2 * k + 1) = product<Matrix>(mode.transpose(), own.at(i));
      model.states.push_back(text("mode", k + 1));
      model.states.push_back(text("mode", k + 1, ".rate"));
    }
    const Matrix led = g[1] + product(model.a, g[2]);
    model.b = g[0] + product(model.a, led);
    model.d = ports_->direct[0] + product(model.c, led);
    const Matrix of_rate = ports_->direct[1] + product(model.c, g[2]);
    for (Index j = 0; j < inputs(); ++j) {
      Vector<double> first = of_rate.col(j);
      Vector<double> second = ports_->direct[2].col(j);
      for (Index i = 0; i < first.size(); ++i) {
        if (top_ * (abs(first[i]) + top_ * abs(second[i])) <= tolerance * std::abs(at_top(i, j)))
          first[i] = second[i] = 0;
      }
      if (!first.isZero(0) || !second.isZero(0)) add_derivatives(model, j, first, second);
    }
    return model;
  }

  /// An output that needs u′ or u″ gets them from a filter, f″ + ω f′ + ω² f = ω² u, which is far
  /// above the band. It is then right to the share cut-off/ω of its term in u″.
  void add_derivatives(StateSpace& model, Index input, const Vector<double>& first,
                       const Vector<double>& second) const {
    const double omega = top_ / tolerance;
    const Index n = model.a.rows();
    const auto widen = [](Matrix& matrix, Index rows, Index columns) {
      Matrix wide = Matrix::Zero(matrix.rows() + rows, matrix.cols() + columns);
      wide.topLeftCorner(matrix.rows(), matrix.cols()) = matrix;
      matrix.swap(wide);
    };
    widen(model.a, 2, 2);
    widen(model.b, 2, 0);
    widen(model.c, 0, 2);
    model.a(n, n + 1) = model.b(n + 1, input) = omega;
    model.a(n + 1, n) = model.a(n + 1, n + 1) = -omega;
    for (Index i = 0; i < first.size(); ++i) {
      const double gain = omega * (omega * second[i] + first[i]);
      model.d(i, input) += gain;
      model.c(i, n) = -gain;
      model.c(i, n + 1) = omega * first[i] - gain;
    }
    const std::string& name = ports_->inputs[static_cast<std::size_t>(input)];
    model.states.push_back(name + ".filter");
    model.states.push_back(name + ".filter.rate");
  }

  const Ports* ports_;
  double top_;
  RitzBasis<> basis_;
  std::vector<Complex> points_;  // the even ones first, from the cut-off down
  std::array<Matrix, 2> outputs_;
};

template <class Unused>
StateSpace reduce(const DampedSystem& system, const Ports& ports, std::optional<double> cut_off) {
  constexpr Index usual_modes = 8;
  constexpr Index most_modes = 100;
  const Index n = system.mass.size();
  Index count = std::min(n, usual_modes);
  if (cut_off) {
    require("cut_off", *cut_off, "Hz", above(0, 1e15));
    count = n - eigenvalues_from(square(2 * pi * *cut_off), system.stiffness, system.mass);
    if (count > most_modes) {
      throw BadInput("cut_off", text("cut_off is ", *cut_off, " Hz, with ", count,
                                     " modes below it, but the limit is ", most_modes,
                                     "; use a lower one"));
    }
  }
  std::vector<Mode> kept;
  if (count > 0) kept = modes(Linearisation{system.stiffness, system.mass}, {.count = count});
  double highest = 0;
  for (const Mode& mode : kept) highest = mode.frequency();  // It refuses an unstable one.
  if (!cut_off && highest == 0)
    throw BadInput("cut_off", "the rig has no mode that would suggest a cut_off; give one");
  if (!cut_off) {
    // With every mode kept, it holds at any frequency, but for its filters.
    return reduce<Unused>(system, ports, (count == n ? 10 : 1.1) * highest);
  }
  StateSpace model = Reduction<Unused>(system, ports, kept, 2 * pi * *cut_off).model();
  model.inputs = ports.inputs;
  model.cut_off = *cut_off;
  if (!(model.b.allFinite() && model.c.allFinite() && model.d.allFinite()))
    throw NoAnswer("an output has no finite slope at rest");
  return model;
}

}  // namespace detail
}  // namespace hooke
