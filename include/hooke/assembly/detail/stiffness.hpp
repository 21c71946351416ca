#pragma once

/// \file
/// A mechanism's stiffness matrix, connector by connector, by dual numbers through their loads. The
/// cost is linear in the segments, however many connectors meet at one body.

#include <hooke/assembly/detail/mechanism.hpp>
#include <hooke/solve/linearise.hpp>

namespace hooke::assembly::detail {

class StiffnessBuilder {
  using D = Dual<>;

 public:
  StiffnessBuilder(const Mechanism& mechanism, const Vector<double>& y)
      : m_(&mechanism),
        still_(y.cast<D>()),
        slopes_(mechanism.coordinates()),
        matrix_(zero_matrix(y)) {
    for (const CoilLink& coil : mechanism.coils) {
      const auto [a, b] = mechanism.holders(y, coil);
      if (coil.wire) coil.wire->add_stiffness(y, a, b, matrix_);
    }
  }

  BandMatrix build() && {
    for (Index pass = 0; pass < 6; ++pass) add_carriers(pass);
    for (Index pass = 0; pass < node_period && has_segments_; ++pass) add_nodes(pass);
    return std::move(matrix_);
  }

 private:
  /// Nodes that are three apart have no neighbour in common, so they can move in the same pass.
  static constexpr Index node_period = 18;

  /// Also notes each coil's reach.
  HOOKE_COLD BandMatrix zero_matrix(const Vector<double>& y) {
    std::vector<Index> rows = m_->skyline;
    for (const CoilLink& coil : m_->coils) {
      const auto [a, b] = m_->holders(y, coil);
      const Index reach = Index{6} * (coil.wire ? coil.wire->reach(y, a, b) : 1);
      reaches_.push_back(reach);
      has_segments_ = has_segments_ || coil.spring;
      for (Index i = 0; i < coil.coordinates(); ++i) {
        Index& start = rows[static_cast<std::size_t>(coil.coordinate + i)];
        start = std::min(start, coil.coordinate + std::max<Index>(i - i % 6 - reach, 0));
      }
      Mechanism::couple(rows, m_->carriers[coil.from.carrier], coil.coordinate, reach);
      Mechanism::couple(rows, m_->carriers[coil.to.carrier],
                        coil.coordinate + coil.coordinates() - reach, reach);
      const Carrier& to = m_->carriers[coil.to.carrier];
      if (coil.is_solid(y, a.position, b.position))
        Mechanism::couple(rows, m_->carriers[coil.from.carrier], to.coordinate, to.coordinates());
    }
    return BandMatrix::skyline(m_->coordinates(),
                               [&](Index i) { return rows[static_cast<std::size_t>(i)]; });
  }

  /// How many of a coil's coordinates on each side a node or a holder meets.
  [[nodiscard]] Index reach_of(const CoilLink& coil) const {
    return reaches_[static_cast<std::size_t>(&coil - m_->coils.data())];
  }

  /// Turns do not commute, so away from equilibrium only the symmetric part is the Hessian.
  void add_half(Index i, Index j, double slope) {
    matrix_(std::max(i, j), std::min(i, j)) += i == j ? slope : slope / 2;
  }

  void add_forces(const Carrier& on, const Vector<D, 6>& forces, Index column) {
    for (Index i = 0; i < on.coordinates(); ++i)
      add_half(on.coordinate + i, column, -forces[i].slope[0]);
  }

  /// The columns of one coordinate of every carrier.
  void add_carriers(Index pass) {
    Vector<D> moved = still_;
    Vector<D, 6> move = Vector<D, 6>::Zero();
    move[pass] = D::variable(0);
    for (const Carrier& carrier : m_->carriers) {
      if (pass >= carrier.coordinates()) continue;
      carrier.displace(moved, move.data());
      add_forces(carrier, m_->weight_on(carrier, moved), carrier.coordinate + pass);
    }
    const auto add_link = [&]<class Link>(const Link& link) {
      constexpr bool is_coil = std::same_as<Link, CoilLink>;
      const Carrier& from = m_->carriers[link.from.carrier];
      const Carrier& to = m_->carriers[link.to.carrier];
      for (const bool first : {true, false}) {
        if (pass >= (first ? from : to).coordinates()) continue;
        const Index column = (first ? from : to).coordinate + pass;
        const Ends<D> at = m_->ends(link, first ? moved : still_, first ? still_ : moved);
        const EndLoads<D> loads =
            at.on_carriers(Mechanism::static_loads(link, still_, at, slopes_));
        bool ends_meet = true;  // with no nodes between them
        if constexpr (is_coil) ends_meet = link.is_solid(still_, at.from.position, at.to.position);
        if (first || ends_meet)
          add_forces(from, from.along_coordinates(at.from_frame, loads.from), column);
        if (!first || ends_meet)
          add_forces(to, to.along_coordinates(at.to_frame, loads.to), column);
        if constexpr (is_coil) {
          const Index node = link.coordinate + (first ? 0 : link.coordinates() - reach_of(link));
          for (Index i = node; i < node + reach_of(link); ++i)
            add_half(i, column, 2 * slopes_[i].slope[0]);
        }
      }
    };
    for (const CoilLink& coil : m_->coils) add_link(coil);
    m_->for_each_massless(add_link);
  }

  /// The columns of every eighteenth coordinate of each averaged coil, in that coil's own rows.
  void add_nodes(Index pass) {
    Vector<D> moved = still_;
    Vector<D> move = Vector<D>::Zero(m_->coordinates());
    for (const CoilLink& coil : m_->coils) {
      const Index n = coil.coordinates();
      if (pass >= n || coil.wire) continue;
      for (Index j = pass; j < n; j += node_period) move[coil.coordinate + j] = D::variable(0);
      coil.spring->displace(moved, move);
      Mechanism::static_loads(coil, moved, m_->ends(coil, still_, still_), slopes_);
      for (Index j = pass; j < n; j += node_period) {
        const Index node = j - j % 6;
        for (Index i = std::max<Index>(node - 6, 0); i < std::min(node + 12, n); ++i)
          add_half(coil.coordinate + i, coil.coordinate + j, slopes_[coil.coordinate + i].slope[0]);
      }
    }
  }

  const Mechanism* m_;
  Vector<D> still_;
  Vector<D> slopes_;
  std::vector<Index> reaches_;
  bool has_segments_ = false;
  BandMatrix matrix_;
};

inline BandMatrix Mechanism::stiffness_matrix(const State& y) const {
  return StiffnessBuilder(*this, y).build();
}

/// Lets the nodes of a wire find their rest, with its ends held where they are. Placed by any
/// simple rule, its arcs would be strained in their stiffest directions.
HOOKE_COLD inline void settle(const Mechanism& m, const CoilLink& coil, const Vec3<>& gravity,
                              Vector<double>& y) {
  const auto [a, b] = m.holders(y, coil);
  Mechanism alone;
  alone.numbers = m.numbers;
  alone.carriers.push_back({});
  alone.coils = std::vector<CoilLink>(1);
  alone.coils[0].from = {0, a.position, a.attitude};
  alone.coils[0].to = {0, b.position, b.attitude};
  const auto wire = std::make_shared<Wire>(*coil.wire);
  wire->stand_alone(gravity);
  alone.coils[0].wire = wire;
  for (Index i = 0; i < coil.coordinates(); ++i) alone.skyline.push_back(i);
  const auto found = newton(StaticProblem<Mechanism>{&alone}, y);
  if (found.status != Status::not_finite) y = found.point;
}

}  // namespace hooke::assembly::detail
