#pragma once

/// \file
/// A weightless coil's wire, clamped to two parallel seats on one axis.

#include <hooke/analysis/modes.hpp>
#include <hooke/coil/detail/wire.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke::detail {

/// It is `Conservative`. Each length is solved from the last one, which is quicker.
class SeatedWire {
 public:
  using State = Vector<double>;

  /// It is cut for so many `modes`, at lengths up to `travel` (m) from its free one. Unless it
  /// `touches`, its turns pass through each other. It begins unloaded.
  SeatedWire(const CoilShape& shape, int modes, double travel, bool touches)
      : wire_(shape, options_for(shape, modes, travel, touches), {}, {false, false}),
        length_(shape.coil().free_length),
        state_(State::Zero(wire_.size())) {
    const WirePath path(shape);
    for (int i = 1; i < wire_.segments(); ++i)
      wire_.place(state_, i, {0, 0, path.at(shape.turns() * i / wire_.segments()).position.z}, {});
  }

  [[nodiscard]] double length() const { return length_; }
  [[nodiscard]] int arcs() const { return wire_.segments(); }

  /// Moves the second seat, and finds the wire's rest. \throws NoAnswer
  void press_to(double length) {
    const Vector<double> guess = times(length - length_, response().following);
    state_ = displaced(state_, guess);
    length_ = length;
    response_.reset();
    const auto found =
        newton(StaticProblem<SeatedWire>{this}, state_, {.tolerance = 1e-3, .max_iterations = 60});
    if (found.status != Status::converged || wire_.outside_domain(found.point, {}, seat()))
      throw NoAnswer(text("the wire has no steady shape at a length of ", length,
                          " m; use a length nearer to its free length"));
    state_ = found.point;
  }

  /// N, on the second seat; its −z is the load in compression.
  [[nodiscard]] Vec3<> force() const {
    Vector<double> slopes(coordinates());
    return wire_.gradient(state_, Node<>{}, seat(), {}, slopes).on_end.force;
  }
  [[nodiscard]] std::vector<ArcReading> readings() const {
    return wire_.readings(state_, {}, seat());
  }

  /// How it resists a small shift of the second seat.
  struct Response {
    Vector<double> following;  ///< The move of the nodes, for each metre that it lengthens
    double rate = 0;           ///< N/m, along the axis; 0 if the wire is unstable
    double lateral_rate = 0;   ///< N/m, the lesser of the two principal ones across it
  };

  const Response& response() {
    if (response_) return *response_;
    response_ = Response{Vector<double>::Zero(coordinates())};
    const auto factors = BandCholesky::of(stiffness_matrix(state_));
    if (!factors) return *response_;
    const Vector<Dual<>> still = state_.cast<Dual<>>();
    Vector<Dual<>> slopes(coordinates());
    std::array<Vector<double>, 3> pulls;
    std::array<Vec3<>, 3> rows;
    for (std::size_t i = 0; i < 3; ++i) {
      const auto shift = [&](std::size_t k) { return i == k ? Dual<>::variable(0) : Dual<>(0); };
      const Node<Dual<>> moved{{shift(0), shift(1), shift(2) - length_}};
      const Vec3<Dual<>> f = wire_.gradient(still, Node<Dual<>>{}, moved, {}, slopes).on_end.force;
      rows[i] = -Vec3<>{f.x.slope[0], f.y.slope[0], f.z.slope[0]};
      pulls[i].resize(coordinates());
      for (Index k = 0; k < coordinates(); ++k) pulls[i][k] = slopes[k].slope[0];
    }
    const auto rate = [&](std::size_t i, std::size_t j) {
      return rows[i][static_cast<int>(j)] - inner(pulls[i], factors->solve(pulls[j]));
    };
    const double x = rate(0, 0);
    const double y = rate(1, 1);
    response_ = {factors->solve(pulls[2]), rate(2, 2),
                 (x + y) / 2 - std::hypot((x - y) / 2, rate(0, 1))};
    return *response_;
  }

  /// The mode that moves the most mass along the axis, of those below a frequency. Hz
  [[nodiscard]] double surge(double below) const {
    const Linearisation linear = linearise(*this, state_);
    const Index count =
        coordinates() - eigenvalues_from(square(2 * pi * below), linear.stiffness, linear.mass);
    double most = -1;
    double frequency = 0;
    for (const Mode& mode : modes(linear, {.count = std::max<Index>(count, 1)})) {
      double momentum = 0;
      for (Index i = 2; i < coordinates(); i += 6) momentum += linear.mass(i, i) * mode.shape[i];
      if (abs(momentum) <= most) continue;
      most = abs(momentum);
      frequency = mode.frequency();
    }
    return frequency;
  }

  /// How far it is pressed when its rate has halved or it has lost its stability, if that is
  /// within `most`. It begins unloaded. The rate falls ever faster, so the answer errs low. m
  [[nodiscard]] std::optional<double> buckling(double most) {
    const double half = response().rate / 2;
    Evaluation sound{0, half};
    std::optional<Evaluation> bowed;
    for (double next = 0.8 * most; (bowed ? bowed->x - 0.026 * most : most) > sound.x;) {
      SeatedWire trial = *this;
      trial.press_to(wire_.cut().free_length - next);
      const Evaluation found{next, trial.response().rate - half};
      if (found.value > 0) {
        *this = std::move(trial);
        sound = found;
      } else {
        bowed = found;
      }
      next = bowed ? (sound.x + bowed->x) / 2 : std::min(sound.x + 0.1001 * most, most);
    }
    if (!bowed) return std::nullopt;
    if (bowed->value <= -half) return sound.x;
    return std::lerp(sound.x, bowed->x, sound.value / (sound.value - bowed->value));
  }

  [[nodiscard]] Index coordinates() const { return wire_.coordinates(); }
  [[nodiscard]] const State& rest_guess() const { return state_; }

  template <class S>
  [[nodiscard]] Vector<S> displaced(const State& y, const Vector<S>& move) const {
    Vector<S> moved = y.cast<S>();
    wire_.displace(moved, move);
    return moved;
  }
  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y) const {
    return wire_.potential(y, Node<S>{}, seat<S>()).strain;
  }
  template <class S>
  [[nodiscard]] Vector<S> gradient(const Vector<S>& y) const {
    Vector<S> slopes(coordinates());
    wire_.gradient(y, Node<S>{}, seat<S>(), {}, slopes);
    return slopes;
  }
  [[nodiscard]] BandMatrix mass_matrix(const State& y) const {
    BandMatrix mass(coordinates(), 2);
    wire_.write_mass(y, mass);
    return mass;
  }
  [[nodiscard]] BandMatrix stiffness_matrix(const State& y) const {
    const Index reach = Index{6} * wire_.reach(y, {}, seat());
    BandMatrix matrix = BandMatrix::skyline(
        coordinates(), [&](Index i) { return std::max<Index>(i - i % 6 - reach, 0); });
    wire_.add_stiffness(y, {}, seat(), matrix);
    return matrix;
  }

 private:
  static SpringOptions options_for(const CoilShape& shape, int modes, double travel, bool touches) {
    const double arcs = arcs_for(shape.turns(), travel / shape.coil().wire_length(), modes);
    if (arcs > 4096)
      throw BadInput("turns",
                     text("the wire's ", shape.turns(), " turns would take more than 4096 arcs"));
    return {.segments = static_cast<int>(arcs),
            .top = End::clamped,
            .bottom = End::clamped,
            .contact_stiffness = touches ? std::nullopt : std::optional(0.0)};
  }

  template <class S = double>
  [[nodiscard]] Node<S> seat() const {
    return {{S(0), S(0), S(-length_)}};
  }

  Wire wire_;
  double length_;
  State state_;
  std::optional<Response> response_;
};

}  // namespace hooke::detail
