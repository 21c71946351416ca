#pragma once

/// \file
/// A weightless coil between its seats, in the segment model: its surge, and when it buckles.

#include <hooke/analysis/modes.hpp>
#include <hooke/coil/detail/handbook.hpp>
#include <hooke/coil/shaped_spring.hpp>
#include <numeric>

namespace hooke::detail {

/// A straight coil under a load along its axis. It is `Conservative`.
class SeatedCoil {
 public:
  using State = Vector<double>;

  SeatedCoil(const CoilShape& shape, int segments, End first = End::clamped,
             End second = End::clamped)
      : spring_(shaped_spring(shape,
                              {.segments = segments,
                               .top = first,
                               .bottom = second,
                               .contact_stiffness = 1e4 * handbook_rate(shape.coil())},
                              {.holds_tension = false})),
        kept_(static_cast<std::size_t>(spring_.coordinates())) {
    std::iota(kept_.begin(), kept_.end(), 0);
  }

  [[nodiscard]] Index coordinates() const { return std::ssize(kept_); }
  [[nodiscard]] Index bandwidth() const { return bandwidth_; }
  [[nodiscard]] State rest_guess() const { return spring_.hang(0).nodes; }

  template <class S>
  [[nodiscard]] Vector<S> displaced(const State& y, const Vector<S>& move) const {
    Vector<S> whole = Vector<S>::Zero(spring_.coordinates());
    for (Index i = 0; const Index coordinate : kept_) whole[coordinate] = move[i++];
    Vector<S> moved = y.cast<S>();
    spring_.displace(moved, whole);
    return moved;
  }

  /// The load keeps its direction, so it adds no stiffness, and is left out here.
  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y) const {
    return spring_.potential(y, spring_.node(y, spring_.segments())).strain;
  }

  template <class S>
  [[nodiscard]] Vector<S> gradient(const Vector<S>& y) const {
    Vector<S> whole(spring_.coordinates());
    spring_.gradient(y, spring_.node(y, spring_.segments()), Vec3<S>{}, whole);
    Vector<S> slopes(coordinates());
    for (Index i = 0; const Index coordinate : kept_) slopes[i++] = whole[coordinate];
    return slopes;
  }

  [[nodiscard]] BandMatrix mass_matrix(const State& y) const {
    BandMatrix mass(spring_.coordinates(), ShapedSpring::mass_bandwidth);
    spring_.write_mass(y, mass);
    return mass.restricted(kept_);
  }

  /// The lowest mode that is more stretch than twist, Hz. The load is positive in compression.
  [[nodiscard]] double surge(double load) const;

  /// How far it is pressed when it first bows, if that takes less than the given load. m
  [[nodiscard]] std::optional<double> buckling(double solid_load) const;

 private:
  /// With only two of each node's six coordinates, which symmetry cuts off from the rest of a
  /// straight coil. Their stiffness takes under a third of the work.
  [[nodiscard]] SeatedCoil family(Index shift, Index turn) const {
    SeatedCoil part = *this;
    part.bandwidth_ = 3;
    part.kept_.clear();
    for (Index first = 0; first < spring_.coordinates(); first += 6)
      part.kept_.insert(part.kept_.end(), {first + shift, first + 3 + turn});
    return part;
  }

  ShapedSpring spring_;
  std::vector<Index> kept_;
  Index bandwidth_ = ShapedSpring::bandwidth;
};

inline double SeatedCoil::surge(double load) const {
  const Linearisation linear = linearise(family(2, 2), spring_.hang(-load).nodes);
  const std::vector<Mode> found = modes(linear, {.count = 3});
  for (const Mode& mode : found) {
    double axial = 0;
    for (Index i = 0; i < mode.shape.size(); i += 2)
      axial += linear.mass(i, i) * square(mode.shape[i]);
    if (axial > 0.5) return mode.frequency();
  }
  return found[0].frequency();
}

inline std::optional<double> SeatedCoil::buckling(double solid_load) const {
  const SeatedCoil bowing = family(0, 1);  // With no couple, it bows in a plane.
  const auto is_stable = [&](double load) {
    return BandCholesky::of(stiffness_matrix(bowing, spring_.hang(-load).nodes)).has_value();
  };
  // A stubby coil is stable again when it is nearly flat, so the search goes up in steps. They
  // grow, since a progressive coil makes most of its travel under a small share of its last load.
  double stable = 0;
  for (const double share : {0.01, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.999}) {
    const double load = share * solid_load;
    if (!is_stable(load)) {
      double unstable = load;
      for (int i = 0; i < 60 && unstable - stable > 1e-3 * unstable; ++i) {
        const double middle = (stable + unstable) / 2;
        (is_stable(middle) ? stable : unstable) = middle;
      }
      return spring_.hang(0).length - spring_.hang(-(stable + unstable) / 2).length;
    }
    stable = load;
  }
  return std::nullopt;
}

}  // namespace hooke::detail
