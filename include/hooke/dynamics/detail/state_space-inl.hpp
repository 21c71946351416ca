#pragma once

/// \file
/// Modal truncation with residual vectors. To the modes below the cut-off come the static shape of
/// each input, and then the true motion at whichever frequency the model is worst, until it is
/// right at all. Each such motion makes it exact there (rational Krylov interpolation).

#include <hooke/dynamics/detail/dynamic_stiffness.hpp>
#include <hooke/dynamics/detail/ritz_basis.hpp>
#include <hooke/dynamics/state_space.hpp>
#include <set>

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
      : system_(&system), ports_(&ports), top_(top), basis_(system, kept) {
    for (int i = even_points; i > 0; --i) add_point(top * i / even_points);
    for (const double share : {3e-2, 1e-2}) add_point(share * top);  // A load may be faint there.
    for (std::size_t k = 0; k < kept.size(); k += 1 + kept.size() / most_peaks) {
      if (kept[k].omega_squared > 0) add_point(sqrt(kept[k].omega_squared));
    }
    double shift = 1e-13 * eigenvalue_scale(system.stiffness, system.mass);
    const auto factors = shifted_cholesky(system.stiffness, system.mass, shift);
    for (Index j = 0; j < inputs() && factors; ++j) {
      // An input that leads the rig through its static shape leaves only rounding.
      const Vector<double> force = basis_.unfelt(ports.loads[0].col(j));
      const Vector<double> move = factors->solve(force);
      const std::array<Vector<double>, 2> usual = truth(points_[0].s, j);
      if (inner(force, move) > 1e-14 * (quadratic_form(system.stiffness, usual[0]) +
                                        quadratic_form(system.stiffness, usual[1])))
        basis_.add(move);
    }
  }

  StateSpace model() && {
    for (Matrix& matrix : outputs_) matrix.resize(ports_->direct[0].rows(), 0);
    std::set<std::pair<const Point*, Index>> used;
    while (true) {
      read_new_shapes();
      std::pair<const Point*, Index> worst{};
      double most = tolerance;
      for (const Point& point : points_) {
        const Eigen::MatrixXcd miss = gain(point.s) - point.gain;
        for (Index i = 0; i < miss.size(); ++i) {
          const std::pair place(&point, i / miss.rows());
          const double error = std::abs(miss(i)) / size_of(point, i);
          if (error > most && !used.contains(place))
            std::tie(most, worst) = std::pair(error, place);
        }
      }
      if (worst.first == nullptr) return first_order();
      used.insert(worst);
      for (const Vector<double>& part : truth(worst.first->s, worst.second)) basis_.add(part);
    }
  }

 private:
  static constexpr int even_points = 12;
  static constexpr std::size_t most_peaks = 24;
  /// Of the response. It leaves room for the frequencies between the points.
  static constexpr double tolerance = 1e-4;

  struct Point {
    Complex s;
    Eigen::MatrixXcd gain;  // of the whole system
  };

  [[nodiscard]] Index inputs() const { return ports_->loads[0].cols(); }

  static Eigen::MatrixXcd at(Complex s, const std::array<Matrix, 3>& terms) {
    return terms[0].cast<Complex>() + s * (terms[1].cast<Complex>() + s * terms[2].cast<Complex>());
  }
  template <class A>
  static A product(const A& a, const A& b) {
    return a.lazyProduct(b);
  }

  /// The real and the imaginary part of the whole system's motion under an input.
  [[nodiscard]] std::array<Vector<double>, 2> truth(Complex s, Index input,
                                                    const DynamicStiffness* known = nullptr) const {
    const Vector<Complex> force = at(s, ports_->loads).col(input);
    std::array<Vector<double>, 2> parts{force.real(), force.imag()};
    (known != nullptr ? *known : DynamicStiffness(*system_, s))
        .solve(parts[0].data(), parts[1].data());
    return parts;
  }

  [[nodiscard]] std::array<Vector<double>, 2> read(const Vector<double>& shape) const {
    const double size = quadratic_form(system_->mass, shape);
    if (size > 0) return ports_->read(shape, quadratic_form(system_->stiffness, shape) / size);
    const Vector<double> nothing = Vector<double>::Zero(ports_->direct[0].rows());
    return {nothing, nothing};
  }

  /// A little to the right of the axis, so that a mode that nothing damps has a peak.
  void add_point(double omega) {
    const Complex s(1e-4 * omega, omega);
    const DynamicStiffness factors(*system_, s);
    Eigen::MatrixXcd gain = at(s, ports_->direct);
    for (Index j = 0; j < inputs(); ++j) {
      for (Complex unit = 1; const Vector<double>& part : truth(s, j, &factors)) {
        const auto [of_place, of_rate] = read(part);
        for (Index i = 0; i < gain.rows(); ++i) gain(i, j) += unit * (of_place[i] + s * of_rate[i]);
        unit = {0, 1};
      }
    }
    points_.push_back({s, gain});
  }

  /// Near a zero, a gain is held to a share of what it usually is.
  [[nodiscard]] double size_of(const Point& point, Index entry) const {
    double most = 0;
    for (const Point& even : std::span(points_).first(even_points))
      most = std::max(most, std::abs(even.gain(entry)));
    return std::abs(point.gain(entry)) + 1e-4 * most;
  }

  void read_new_shapes() {
    for (Index k = outputs_[0].cols(); k < basis_.size(); ++k) {
      for (std::size_t order = 0; const Vector<double>& values : read(basis_.shape(k))) {
        outputs_.at(order).conservativeResize(values.size(), k + 1);
        outputs_.at(order++).col(k) = values;
      }
    }
    for (std::size_t order = 0; order < 3; ++order) {
      loads_.at(order).resize(basis_.size(), inputs());
      for (Index j = 0; j < inputs(); ++j)
        loads_.at(order).col(j) = basis_.felt(ports_->loads.at(order).col(j));
    }
  }

  /// Of the shapes so far.
  [[nodiscard]] Eigen::MatrixXcd gain(Complex s) const {
    const Index n = basis_.size();
    if (n == 0) return at(s, ports_->direct);
    const Eigen::MatrixXcd weights = product(
        complex_inverse(at(s, {basis_.stiffness(), basis_.damping(), Matrix::Identity(n, n)})),
        at(s, loads_));
    return product(at(s, {outputs_[0], outputs_[1], 0 * outputs_[1]}), weights) +
           at(s, ports_->direct);
  }

  /// With x′ = A x + G₀ u + G₁ u′ + G₂ u″, the state z = x − (G₁ + A G₂) u − G₂ u′ needs only u.
  [[nodiscard]] StateSpace first_order() const {
    const Index n = basis_.size();
    const Eigenpairs modal = basis_.modal();
    const Matrix damping = basis_.damping_of(modal);
    StateSpace model{Matrix::Zero(2 * n, 2 * n), {}, Matrix(outputs_[0].rows(), 2 * n)};
    std::array<Matrix, 3> g;
    g.fill(Matrix::Zero(2 * n, inputs()));
    for (Index k = 0; k < n; ++k) {
      const Matrix mode = modal.vectors.col(k);
      const double omega = modal.values[k] > 0 ? sqrt(modal.values[k]) : top_;
      model.a(2 * k, 2 * k + 1) = omega;
      model.a(2 * k + 1, 2 * k) = -modal.values[k] / omega;
      for (Index j = 0; j < n; ++j) model.a(2 * k + 1, 2 * j + 1) = -damping(k, j);
      model.c.col(2 * k) = product(outputs_[0], mode) / omega;
      model.c.col(2 * k + 1) = product(outputs_[1], mode);
      for (std::size_t i = 0; i < 3; ++i)
        g.at(i).row(2 * k + 1) = product<Matrix>(mode.transpose(), loads_.at(i));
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
        if (top_ * (abs(first[i]) + top_ * abs(second[i])) <=
            tolerance * std::abs(points_[0].gain(i, j)))
          first[i] = second[i] = 0;
      }
      if (!first.isZero(0) || !second.isZero(0)) add_derivatives(model, j, first, second);
    }
    return model;
  }

  /// An output that needs u′ or u″ gets them from a chain of high-pass filters w = s/(s + ω), as
  /// s/ω = w + w² + w³ + … and s²/ω² = w² + 2 w³ + …. Its term in u″ is then off by 4 (s/ω)³. A
  /// shorter chain would need so high an ω that other programs lose their digits.
  void add_derivatives(StateSpace& model, Index input, const Vector<double>& first,
                       const Vector<double>& second) const {
    constexpr Index filters = 4;
    const double omega = 40 * top_;
    const Index n = model.a.rows();
    const auto widen = [](Matrix& matrix, Index rows, Index columns) {
      Matrix wide = Matrix::Zero(matrix.rows() + rows, matrix.cols() + columns);
      wide.topLeftCorner(matrix.rows(), matrix.cols()) = matrix;
      matrix.swap(wide);
    };
    widen(model.a, filters, filters);
    widen(model.b, filters, 0);
    widen(model.c, 0, filters);
    for (Index k = 0; k < filters; ++k) {
      // What filter k passes is u less the states up to its own, and is its state's rate over ω.
      const Vector<double> gain = omega * (first + static_cast<double>(k) * omega * second);
      model.b(n + k, input) = omega;
      model.d.col(input) += gain;
      for (Index j = n; j <= n + k; ++j) {
        model.a(n + k, j) = -omega;
        model.c.col(j) -= gain;
      }
      model.states.push_back(
          text(ports_->inputs[static_cast<std::size_t>(input)], ".filter", k + 1));
    }
  }

  const DampedSystem* system_;
  const Ports* ports_;
  double top_;
  RitzBasis basis_;
  std::vector<Point> points_;    // the even ones first, from the cut-off down
  std::array<Matrix, 3> loads_;  // on the shapes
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
      throw BadInput("cut_off",
                     text("cut_off is ", *cut_off, " Hz, with ", count,
                          " modes below it, but the limit is ", most_modes, "; use a lower one"));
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
