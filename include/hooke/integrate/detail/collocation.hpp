#pragma once

/// \file
/// One step of Gauss–Legendre collocation with eight stages, Yᵢ = y + h Σ aᵢⱼ f(Yⱼ), by fixed-point
/// iteration. The stages are the eight lanes of one scalar, so a sweep is one call of the model's
/// `derivative` and an 8 × 8 product for each number of the state.

#include <algorithm>
#include <hooke/core/gather.hpp>
#include <hooke/integrate/stepper.hpp>
#include <vector>

namespace hooke::detail {

using Stages = Lanes<8>;

/// In terms of s, which runs from −1 to 1 over the step.
struct GaussTableau {
  Stages place;                    ///< s of each stage
  std::array<Stages, 8> to_stage;  ///< Column j of a
  std::array<Stages, 8> to_power;  ///< What stage j's rate adds to the terms in s to s⁸

  HOOKE_COLD GaussTableau() {
    constexpr std::array<long double, 4> roots{0.18343464249564980494L, 0.52553240991632898582L,
                                               0.79666647741362673959L, 0.96028985649753623168L};
    const auto root = [&](std::size_t i) { return i < 4 ? -roots.at(3 - i) : roots.at(i - 4); };
    for (std::size_t j = 0; j < 8; ++j) {
      std::array<long double, 8> lagrange{1};  // the polynomial that is 1 at stage j alone
      for (std::size_t m = 0; m < 8; ++m) {
        for (std::size_t k = 8; m != j && k-- > 0;)
          lagrange.at(k) =
              ((k > 0 ? lagrange.at(k - 1) : 0) - root(m) * lagrange.at(k)) / (root(j) - root(m));
      }
      std::array<double, 8> stages{}, powers{};
      for (std::size_t i = 0; i < 8; ++i) {
        long double sum = 0, power = 1, at_start = 1;
        for (std::size_t k = 0; k < 8; ++k)
          sum += lagrange.at(k) / static_cast<long double>(2 * k + 2) *
                 ((power *= root(i)) - (at_start = -at_start));
        stages.at(i) = static_cast<double>(sum);
        powers.at(i) = static_cast<double>(lagrange.at(i) / static_cast<long double>(2 * i + 2));
      }
      to_stage.at(j) = Stages::load(stages.data());
      to_power.at(j) = Stages::load(powers.data());
    }
    std::array<double, 8> places{};
    for (std::size_t i = 0; i < 8; ++i) places.at(i) = static_cast<double>(root(i));
    place = Stages::load(places.data());
  }

  static const GaussTableau& get() {
    static const GaussTableau tableau;
    return tableau;
  }
};

inline Stages product(const std::array<Stages, 8>& columns, const Stages& x) {
  return ((columns[0] * x[0] + columns[1] * x[1]) + columns[2] * x[2] + columns[3] * x[3]) +
         ((columns[4] * x[4] + columns[5] * x[5]) + columns[6] * x[6] + columns[7] * x[7]);
}

/// A step's solution, as a polynomial of degree eight in s.
template <class State>
struct StepPolynomial {
  std::array<State, 9> terms;
  double from = 0;  ///< s, the time at which the step begins
  double h = 0;     ///< s; 0 if there is no step yet

  explicit StepPolynomial(const State& zero) { terms.fill(zero); }

  HOOKE_FLATTEN void at(double time, double* y) const {
    const double s = 2 * (time - from) / h - 1;
    const auto sum = [&]<class S>(Index i, const S& s1) {
      const auto term = [&](std::size_t k) { return load<S>(terms[k], i); };
      const auto pair = [&](std::size_t low) { return term(low) + s1 * term(low + 1); };
      const S s2 = s1 * s1;
      return pair(0) + s2 * pair(2) + (s2 * s2) * (pair(4) + s2 * (pair(6) + s2 * term(8)));
    };
    const Index n = terms[0].size();
    for (Index i = 0; i + 8 <= n; i += 8) sum(i, Stages(s)).store(y + i);
    for (Index i = n - n % 8; i < n; ++i) y[i] = sum(i, s);
  }
};

/// How the rate of one number of a state depends on a later number.
struct RateLink {
  Index to = -1;
  Index from = 0;
  double slope = 0;
};

template <class Model, bool InLanes>
class Collocation {
 public:
  using State = StateOf<Model>;

  HOOKE_COLD explicit Collocation(Model model)
      : model_(std::move(model)),
        lanes_(in_lanes(model_)),
        one_(zero_state(model_)),
        one_rate_(one_),
        stages_(one_.size()),
        rates_(one_.size()),
        changes_(one_.size()) {
    const auto n = static_cast<std::size_t>(std::min(one_.size(), most_linked));
    links_ = std::vector<RateLink>(n * n / 2 + 1);
    for (Index i = 0; i < one_.size(); ++i) stages_[i] = rates_[i] = changes_[i] = 0;
  }

  [[nodiscard]] const Model& model() const { return model_; }

  /// The first stages of a step: those that another step's polynomial gives.
  void guess(const StepPolynomial<State>& known, const State& y, double time, double h) {
    const Stages s = (2 * (time - known.from) + h) / known.h - 1 + (h / known.h) * tableau_->place;
    for (Index i = moving_; i < y.size(); ++i) stages_[i] = y[i];
    for (Index i = 0; i < moving_; ++i) {
      Stages sum = known.terms[8][i];
      for (std::size_t k = 8; k-- > 0;) sum = sum * s + known.terms[k][i];
      store(stages_, i, sum);
    }
  }
  /// Or those of a straight line.
  void guess(const State& y, const State& rate, double h) {
    for (Index i = 0; i < y.size(); ++i) {
      stages_[i] = y[i] + (h / 2 * rate[i]) * (1 + tableau_->place);
      if (rate[i] != 0) moving_ = std::max(moving_, i + 1);
    }
  }

  /// One iteration, from the state's last number to its first. Returns the mean square of the
  /// stages' weighted changes.
  HOOKE_FLATTEN double sweep(const State& y, double time, double h, const State& weights) {
    evaluate((time + h / 2) + (h / 2) * tableau_->place);
    for (Index i = y.size(); i-- > moving_;) {
      if (any(abs(rates_[i]) > 0)) moving_ = i + 1;
    }
    Stages sum = 0;
    std::array<Stages, 8> a;
    for (std::size_t j = 0; j < 8; ++j) a[j] = h * tableau_->to_stage[j];
    const RateLink* link = links_.data();
    for (Index i = moving_; i-- > 0;) {
      Stages& k = rates_[i];
      for (; link->to == i; ++link) k += link->slope * changes_[link->from];
      const Stages next = (y[i] + a[0] * k[0] + a[1] * k[1] + a[2] * k[2] + a[3] * k[3]) +
                          (a[4] * k[4] + a[5] * k[5] + a[6] * k[6] + a[7] * k[7]);
      changes_[i] = next - stages_[i];
      store(stages_, i, next);
      sum += square(changes_[i] * weights[i]);
    }
    return ((sum[0] + sum[1]) + (sum[2] + sum[3]) + ((sum[4] + sum[5]) + (sum[6] + sum[7]))) / 8;
  }

  /// Finds how each rate of a small state depends on the later numbers, as a position's does on its
  /// velocity. A sweep then passes their changes on at once, as Gauss–Seidel does, and about half
  /// as many are needed. A slope that is out of date only slows that, since in the end nothing
  /// changes.
  void link(const State& y, const State& rate, double time, double h, const State& weights) {
    if (y.size() > most_linked) return;
    std::size_t count = 0;
    for (Index first = 0; first < y.size(); first += 8) {
      const auto lane = [&](Index j) { return static_cast<std::size_t>(j - first); };
      const Index last = std::min(first + 8, y.size());
      for (Index i = 0; i < y.size(); ++i) stages_[i] = y[i];
      for (Index j = first; j < last; ++j)
        stages_[j].set(lane(j), y[j] + std::max(nudge / weights[j], root_epsilon * abs(y[j])));
      evaluate(time);
      for (Index j = first; j < last; ++j) {
        for (Index i = 0; i < j; ++i) {
          const double slope = (rates_[i][lane(j)] - rate[i]) / (stages_[j][lane(j)] - y[j]);
          const double gain = abs(slope) * h * weights[i] / weights[j];
          if (gain > least_gain && gain < most_gain) insert({i, j, slope}, count++);
        }
      }
    }
    links_[count] = {};
    moving_ = std::max(moving_, links_[0].to + 1);
  }
  void unlink() { links_[0] = {}; }

  /// Writes the polynomial of the last sweep, and the state at its end.
  HOOKE_FLATTEN void finish(const State& y, double time, double h, StepPolynomial<State>& out,
                            State& end) const {
    auto& c = out.terms;
    for (Index i = moving_; i < y.size(); ++i) c[0][i] = end[i] = y[i];
    for (Index i = 0; i < moving_; ++i) {
      // The constant part is kept out of the sums, where it would leave rounding behind.
      const double constant = rates_[i][3];
      const Stages powers = h * product(tableau_->to_power, rates_[i] - constant);
      for (std::size_t k = 0; k < 8; ++k) c[k + 1][i] = powers[k];
      c[1][i] += h / 2 * constant;
      const double odd = (powers[6] + powers[4] + powers[2]) + c[1][i];
      c[0][i] = y[i] + (odd - (powers[7] + powers[5] + powers[3] + powers[1]));
      end[i] = y[i] + 2 * odd;
    }
    out.from = time;
    out.h = h;
  }

  [[nodiscard]] bool is_finite() const {
    double sum = 0;
    for (Index i = 0; i < rates_.size(); ++i) sum += rates_[i][7];
    return std::isfinite(sum);
  }

  /// Widens the bounds to hold some of the stages' rates.
  void include_rates(State& low, State& high) const {
    for (Index i = 0; i < low.size(); ++i) {
      const Stages& k = rates_[i];
      low[i] = std::min({low[i], k[0], k[3], k[7]});
      high[i] = std::max({high[i], k[0], k[3], k[7]});
    }
  }

 private:
  /// The links of a larger state would cost more than the sweeps that they save.
  static constexpr Index most_linked = 32;
  /// A slope is measured over this share of an amplitude, and no less than √ε of the number.
  static constexpr double nudge = 1e-4, root_epsilon = 1e-8;
  /// A link that passes on less of a change saves no sweep, and one that passes on more is a jump.
  static constexpr double least_gain = 0.15, most_gain = 1e3;

  static auto in_lanes([[maybe_unused]] const Model& model) {
    if constexpr (InLanes) {
      std::array<const Model*, 8> copies{};
      copies.fill(&model);
      return gather<Stages>(std::span<const Model* const>(copies));
    } else {
      return false;
    }
  }

  /// Puts a link in its place among the first `count`.
  void insert(const RateLink& link, std::size_t count) {
    for (; count > 0 && links_[count - 1].to < link.to; --count) links_[count] = links_[count - 1];
    links_[count] = link;
  }

  void evaluate(const Stages& times) {
    if constexpr (InLanes) {
      detail::derivative(lanes_, times, stages_, rates_);
    } else {
      for (std::size_t j = 0; j < 8; ++j) {
        for (Index i = 0; i < one_.size(); ++i) one_[i] = stages_[i][j];
        if constexpr (is_small<State>) {
          detail::derivative(model(), times[j], one_, one_rate_);
        } else {
          evaluate_one(times[j]);
        }
        for (Index i = 0; i < one_.size(); ++i) rates_[i].set(j, one_rate_[i]);
      }
    }
  }

  /// Inlining a large model into the sweep would gain nothing, and take long to compile.
  HOOKE_NOINLINE void evaluate_one(double time) {
    detail::derivative(model(), time, one_, one_rate_);
  }

  const GaussTableau* tableau_ = &GaussTableau::get();
  Model model_;
  decltype(in_lanes(std::declval<const Model&>())) lanes_;
  State one_, one_rate_;
  Vector<Stages, State::SizeAtCompileTime> stages_, rates_, changes_;
  Index moving_ = 0;  // The numbers from here on, such as unused tallies, have never had a rate.
  std::vector<RateLink> links_;  // by falling `to`, and ended by one that leads nowhere
};

}  // namespace hooke::detail
