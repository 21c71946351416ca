#pragma once

/// \file
/// The stages of Gauss–Legendre collocation, Z = h A f(y + Z), by the simplified Newton iteration.
///
/// In the eigenvectors of A (Butcher's transformation), its linear system falls apart into
/// (1 − h J/μ) w = r for each eigenvalue 1/μ. They are four complex pairs, so four systems are
/// solved, side by side in SIMD lanes.

#include <hooke/integrate/detail/collocation.hpp>
#include <hooke/integrate/detail/sparse_jacobian.hpp>

namespace hooke::detail {

/// A complex number for each pair of eigenvalues.
struct Pairs {
  Lanes<4> re = 0, im = 0;

  friend Pairs operator*(const Pairs& a, const Pairs& b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  friend Pairs operator*(const Pairs& a, double b) { return {a.re * b, a.im * b}; }
  friend Pairs operator+(const Pairs& a, const Pairs& b) { return {a.re + b.re, a.im + b.im}; }
  void operator-=(const Pairs& b) { *this = {re - b.re, im - b.im}; }
  friend Pairs inverse(const Pairs& a) {
    const Lanes<4> scale = 1 / (a.re * a.re + a.im * a.im);
    return {a.re * scale, -a.im * scale};
  }
};

struct StiffTableau {
  /// The roots of Q, where Q(−z)/Q(z) is what a step makes of exp(z): Padé's (8, 8) approximant.
  static constexpr std::array<double, 4> root_re{5.677967897795261, 8.736578434404805,
                                                 10.409681581273764, 11.175772086526171};
  static constexpr std::array<double, 4> root_im{12.707822597209754, 8.828885000943078,
                                                 5.232350305285055, 1.7352288907055728};

  Pairs eigenvalue = inverse(Pairs{Lanes<4>::load(root_re.data()), Lanes<4>::load(root_im.data())});
  std::array<Pairs, 8> to_pairs{};             ///< The left eigenvectors
  std::array<Stages, 4> from_re{}, from_im{};  ///< The right ones, doubled for their conjugates
  Pairs residue{};                             ///< 1/Q(z) is Σ Re residue/(1 − z/μ).
  std::array<Stages, 8> to_power{};            ///< What stage j's Z adds to the terms in s to s⁸

  HOOKE_COLD StiffTableau() {
    const GaussTableau& gauss = GaussTableau::get();
    // An eigenvector is p at the stages, where p − p′/μ is Legendre's P₈.
    constexpr std::array<double, 9> legendre{35, 0, -1260, 0, 6930, 0, -12012, 0, 6435};
    std::array<Pairs, 8> right{};
    Pairs term{};
    for (std::size_t k = 9; k-- > 0;) {
      term = term * eigenvalue * static_cast<double>(2 * k + 2) + Pairs{legendre.at(k), 0};
      for (std::size_t j = 0; j < 8; ++j) right.at(j) = right.at(j) * gauss.place[j] + term;
    }
    // The method is symmetric, so a left eigenvector is the right one reversed, times the weights.
    Pairs product{};
    for (std::size_t j = 0; j < 8; ++j) {
      const Stages& powers = gauss.to_power.at(j);
      to_pairs.at(j) = right.at(7 - j) * (powers[0] + powers[2] + powers[4] + powers[6]);
      product = product + to_pairs.at(j) * right.at(j);
    }
    for (std::size_t j = 0; j < 8; ++j) {
      to_pairs.at(j) = to_pairs.at(j) * inverse(product);
      for (std::size_t k = 0; k < 4; ++k) {
        from_re.at(k).set(j, 2 * right.at(j).re[k]);
        from_im.at(k).set(j, -2 * right.at(j).im[k]);
      }
      // Lagrange's polynomial for the stages, times the line that is 0 at the start.
      const auto lagrange = [&](std::size_t k) {
        return k < 8 ? gauss.to_power.at(j)[k] * static_cast<double>(2 * k + 2) : 0;
      };
      for (std::size_t k = 0; k < 8; ++k)
        to_power.at(j).set(k, (lagrange(k) + lagrange(k + 1)) / (1 + gauss.place[j]));
    }
    Pairs slope{};  // −μ Q′(μ), times the coefficient of z⁸
    double coefficient = 1;
    Pairs power{1, 0};
    for (double k = 1; k <= 8; ++k) {
      coefficient *= -(9 - k) / (k * (17 - k));
      power = power * inverse(eigenvalue);
      slope -= power * (k * coefficient);
    }
    residue = inverse(slope) * 2;
  }

  static const StiffTableau& get() {
    static const StiffTableau tableau;
    return tableau;
  }
};

class StiffStages {
 public:
  HOOKE_COLD StiffStages(const AnyModel& model, const AnyState& example)
      : model_(&model),
        n_(static_cast<std::size_t>(model.size)),
        jacobian_(model, example),
        one_(example.clone()),
        one_rate_(example.clone()),
        stages_(model.size),
        rates_(model.size),
        pairs_(n_) {}

  /// So far, in evaluations of the model's rates.
  [[nodiscard]] double work() const { return work_; }

  /// See `SparseJacobian`. It allocates only if it finds something new.
  bool explore(AnyState& y, double time, const double* moves) {
    work_ += 2 * static_cast<double>(n_);
    if (!jacobian_.explore(y, time, moves)) return false;
    factors_.analyse(jacobian_.rows());
    return true;
  }
  void linearise(AnyState& y, const double* rates, double time, const double* moves) {
    jacobian_.measure(y, rates, time, moves);
    work_ += 2 * static_cast<double>(jacobian_.evaluations());
    h_ = 0;
  }

  /// Begins a step with every stage at its start, which has these rates.
  HOOKE_NOINLINE void begin(const double* rates, double h) {
    for (std::size_t i = 0; i < n_; ++i) {
      stages_.data()[i] = 0;
      rates_.data()[i] = rates[i];
    }
    if (h == std::exchange(h_, h)) return;
    const Pairs scale = stiff_->eigenvalue * -h;
    factors_.factor([&](std::size_t i, Pairs* row) {
      const double* slope = jacobian_.values(i);
      for (const std::size_t j : jacobian_.rows()[i]) row[j] = scale * *slope++;
      row[i].re += 1;
    });
    count_products(factors_.work());
  }

  /// Takes the rates at the stages as they stand.
  HOOKE_NOINLINE void evaluate(const double* y, double time) {
    double* one = one_->data();
    for (std::size_t j = 0; j < 8; ++j) {
      for (std::size_t i = 0; i < n_; ++i) one[i] = y[i] + stages_.data()[i][j];
      model_->rates(*one_, time + h_ / 2 * (1 + gauss_->place[j]), *one_rate_);
      const double* rate = one_rate_->data();
      for (std::size_t i = 0; i < n_; ++i) rates_.data()[i].set(j, rate[i]);
    }
    work_ += 8;
  }

  /// One iteration. It raises each `reach` to the number's move within the step, and returns the
  /// root mean square of the changes, each over its reach or its `least` scale.
  HOOKE_NOINLINE double improve(double* reach, const double* least) {
    for (std::size_t i = 0; i < n_; ++i) {
      pairs_[i] = {};
      Stages& stage = stages_.data()[i];
      const Stages wanted = h_ * product(gauss_->to_stage, rates_.data()[i]);
      if (jacobian_.rows()[i].empty()) {
        stage = wanted;
        continue;
      }
      const Stages residual = wanted - stage;
      for (std::size_t j = 0; j < 8; ++j) pairs_[i] = pairs_[i] + stiff_->to_pairs[j] * residual[j];
    }
    solve();
    Stages sum = 0;
    double count = 0;
    for (std::size_t i = 0; i < n_; ++i) {
      if (jacobian_.rows()[i].empty()) continue;
      Stages change = 0;
      for (std::size_t k = 0; k < 4; ++k)
        change += stiff_->from_re[k] * pairs_[i].re[k] + stiff_->from_im[k] * pairs_[i].im[k];
      const Stages& stage = stages_.data()[i] += change;
      reach[i] = std::max({reach[i], abs(stage[3]), abs(stage[7])});
      if (!jacobian_.feeds_back(i)) continue;
      sum += square(change * (1 / std::max(reach[i], least[i])));
      count += 8;
    }
    for (std::size_t j = 1; j < 8; ++j) sum.set(0, sum[0] + sum[j]);
    return sqrt(sum[0] / std::max(count, 1.0));
  }

  /// Writes the step's polynomial and its end. They come from the stages and not from their rates,
  /// in which a stiff model magnifies what the iteration has left.
  void finish(const double* y, double time, StepPolynomial<Vector<double>>& out,
              double* end) const {
    for (Index i = 0; i < stages_.size(); ++i) {
      const Stages powers = product(stiff_->to_power, stages_[i]);
      for (std::size_t k = 0; k < 8; ++k) out.terms[k + 1][i] = powers[k];
      const double odd = powers[6] + powers[4] + powers[2] + powers[0];
      out.terms[0][i] = y[i] + (odd - (powers[7] + powers[5] + powers[3] + powers[1]));
      end[i] = y[i] + 2 * odd;
    }
    out.from = time;
    out.h = h_;
  }

  /// x becomes Q(hJ)⁻¹ x. That is Bessel's filter of order eight: it keeps the modes that turn by
  /// less than about ten radians in a step, and removes those beyond thirty.
  void keep_slow_part(double* x) {
    for (std::size_t i = 0; i < n_; ++i) pairs_[i] = stiff_->residue * x[i];
    solve();
    for (std::size_t i = 0; i < n_; ++i)
      x[i] = (pairs_[i].re[0] + pairs_[i].re[1]) + (pairs_[i].re[2] + pairs_[i].re[3]);
  }

  [[nodiscard]] bool feeds_back(std::size_t number) const { return jacobian_.feeds_back(number); }

 private:
  /// Besides its solve, an iteration takes as long as this many products for each number.
  static constexpr std::size_t products_a_sweep = 20;

  /// For each number, an evaluation of a small model takes about as long as three products. A
  /// large one uses the lanes by itself, and takes as long as one.
  void count_products(std::size_t count) {
    work_ += static_cast<double>(count) /
             static_cast<double>(std::max(n_, std::min<std::size_t>(3 * n_, 256)));
  }
  void solve() {
    factors_.solve(pairs_.data());
    count_products(factors_.entries() + products_a_sweep * n_);
  }

  const GaussTableau* gauss_ = &GaussTableau::get();
  const StiffTableau* stiff_ = &StiffTableau::get();
  const AnyModel* model_;
  std::size_t n_;
  SparseJacobian jacobian_;
  SparseLu<Pairs> factors_;
  std::unique_ptr<AnyState> one_, one_rate_;
  Vector<Stages> stages_, rates_;  // Z, and f(y + Z)
  std::vector<Pairs> pairs_;
  double h_ = 0;  // of the factors; 0 if they are out of date
  double work_ = 0;
};

}  // namespace hooke::detail
