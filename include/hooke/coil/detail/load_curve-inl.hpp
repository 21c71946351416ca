#pragma once

#include <hooke/coil/load_curve.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke {

/// A piece, and how it answers a change in its loads.
struct LoadCurve::Deformed {
  double length = 0;
  double twist = 0;
  bool closed = false;
  double tension = 0, couple = 0;
  double give = 0;     // ∂length/∂tension, at a fixed couple
  double coupled = 0;  // ∂length/∂couple, which is ∂twist/∂tension
  double wind = 0;     // ∂twist/∂couple
};

HOOKE_INLINE double LoadCurve::step(std::size_t i, double tension, double couple,
                                    Deformed& now) const {
  const LoveHelix<>& helix = helices_[i];
  const auto pulled = helix.load(Dual<>::variable(now.length), Dual<>(now.twist));
  const double axial = pulled.force.slope[0];
  const double cross = pulled.couple.slope[0];
  const double torsional =
      helix.load(Dual<>(now.length), Dual<>::variable(now.twist)).couple.slope[0];
  now.tension = pulled.force.value + pieces_[i].coil.initial_tension;
  now.couple = pulled.couple.value;
  const double give = 1 / (axial - square(cross) / torsional);
  const double wanted =
      now.length + give * (tension - now.tension - cross / torsional * (couple - now.couple));
  now.closed = wanted <= pieces_[i].solid_length;
  const double stretch = (now.closed ? pieces_[i].solid_length
                                     : std::min(wanted, (now.length + helix.wire_length()) / 2)) -
                         now.length;
  const double turn = (couple - now.couple - cross * stretch) / torsional;
  now.length += stretch;
  now.twist += turn;
  now.give = now.closed ? 0 : give;
  now.coupled = -now.give * cross / torsional;
  now.wind = (1 - now.coupled * cross) / torsional;
  return abs(stretch) / helix.wire_length() + abs(turn) / (2 * pi * pieces_[i].coil.turns);
}

HOOKE_INLINE LoadPoint LoadCurve::point_of(const std::vector<Deformed>& state, double load) const {
  LoadPoint point{end_length_, load};
  double give = 0, coupled = 0, wind = 0, last_to_close = -HUGE_VAL;
  for (std::size_t i = 0; i < state.size(); ++i) {
    const Deformed& now = state[i];
    point.length += now.length;
    if (now.closed) point.closed_turns += pieces_[i].coil.turns;
    point.stresses.push_back(-pieces_[i].stress(
        helices_[i].wire_torque(helices_[i].pitch(now.length, square(now.length)), now.twist)));
    give += now.give;
    coupled += now.coupled;
    wind += now.wind;
    last_to_close = std::max(last_to_close, -now.tension);
  }
  point.rate = give > 0 ? 1 / (give - square(coupled) / wind) : HUGE_VAL;
  if (std::isinf(load)) point.load = last_to_close;
  return point;
}

HOOKE_INLINE LoadCurve::LoadCurve(const CoilShape& shape, double end_length)
    : pieces_(shape.pieces(shape.is_uniform() ? 1 : 240)), end_length_(end_length) {
  detail::require("end_length", end_length, "m", {0, 1e6});
  longest_ = end_length;
  for (const CoilPiece& piece : pieces_) {
    helices_.emplace_back(piece.coil);
    longest_ += (piece.coil.free_length + piece.coil.wire_length()) / 2;
  }
  solid_ = solve(HUGE_VAL);
}

HOOKE_INLINE LoadPoint LoadCurve::under(double load) const {
  detail::require("load", load, "N", {-1e15, 1e15});
  LoadPoint point = load < solid_.load ? solve(load) : solid_;
  point.load = load;
  return point;
}

HOOKE_INLINE LoadPoint LoadCurve::at(double length, std::string_view key) const {
  if (!(length >= (1 - 1e-9) * solid_.length)) {
    throw BadInput(key,
                   detail::text(key, " is ", length, " m, but must be at least the solid length, ",
                                solid_.length, " m"));
  }
  if (length > longest_) {
    throw BadInput(key, detail::text(key, " is ", length, " m, but must be at most ", longest_,
                                     " m, which is half way to a straight wire"));
  }
  if (length <= solid_.length) return solid_;
  const auto excess = [&](double load) { return Evaluation{load, under(load).length - length}; };
  const Coil& coil = pieces_[0].coil;
  Evaluation high{solid_.load, solid_.length - length};
  Evaluation low = excess(-coil.initial_tension);
  double pull = 1e-3 * coil.torsion_rigidity() / square(coil.coil_diameter);
  for (; low.value < 0; pull *= 2) high = std::exchange(low, excess(low.x - pull));
  LoadPoint point = under(bisect([&](double load) { return excess(load).value; }, low, high).x);
  point.length = length;
  return point;
}

HOOKE_INLINE LoadPoint LoadCurve::solve(double load) const {
  std::vector<Deformed> state(pieces_.size());
  for (std::size_t i = 0; i < state.size(); ++i) state[i].length = pieces_[i].coil.free_length;
  double couple = 0;
  for (int iteration = 0; iteration < 100; ++iteration) {
    double change = 0, twist = 0, wind = 0;
    for (std::size_t i = 0; i < state.size(); ++i) {
      change += step(i, -load, couple, state[i]);
      twist += state[i].twist;
      wind += state[i].wind;
    }
    if (change < 1e-13 * static_cast<double>(state.size()) && iteration > 0)
      return point_of(state, load);
    couple -= twist / wind;
  }
  if (std::isinf(load)) {
    throw NoAnswer(
        "the coil is too steep to be pressed solid and stay a helix; use a shorter free_length "
        "or more turns, and check the moduli");
  }
  throw NoAnswer(detail::text("the coil has no steady shape under ", abs(load),
                              " N; use a smaller load, or a length nearer to its free length"));
}

}  // namespace hooke
