#pragma once

/// \file
/// A mechanism's mass matrix, and its stiffness matrix: that is made connector by connector, by
/// dual numbers through their loads. The cost is linear in the segments, however many connectors
/// meet at one body.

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

  BandMatrix build(const Vector<double>& y, std::span<const Reaction> reactions) && {
    if (!m_->linkage.is_empty()) add_linkage(y, reactions);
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
    for (Index i = 0; i < on.coordinates() && on.link == 0; ++i)
      add_half(on.coordinate + i, column, -forces[i].slope[0]);
  }

  /// A linkage's coordinate moves many bodies, so each has a pass through the whole gradient.
  HOOKE_COLD void add_linkage(const Vector<double>& y, std::span<const Reaction> reactions) {
    Vector<D> move = Vector<D>::Zero(m_->coordinates());
    for (Index j = m_->linkage.first; j < move.size(); ++j) {
      move[j] = D::variable(0);
      const Vector<D> slopes = m_->gradient(m_->displaced(y, move), reactions);
      move[j] = 0;
      for (Index i = 0; i < move.size(); ++i)
        add_half(i, j, (i < m_->linkage.first ? 2 : 1) * slopes[i].slope[0]);
    }
  }

  /// The columns of one coordinate of every carrier that is alone.
  void add_carriers(Index pass) {
    Vector<D> moved = still_;
    Vector<D, 6> move = Vector<D, 6>::Zero();
    move[pass] = D::variable(0);
    const auto moves = [&](const Carrier& c) { return pass < c.coordinates() && c.link == 0; };
    for (const Carrier& carrier : m_->carriers) {
      if (moves(carrier)) carrier.displace(moved, move.data());
    }
    m_->for_each_dead_load(moved, [&](const Carrier& c, const Frame<D>& f, const Wrench<D>& load) {
      if (moves(c)) add_forces(c, c.along_coordinates(f, load), c.coordinate + pass);
    });
    const auto add_link = [&]<class Link>(const Link& link) {
      constexpr bool is_coil = std::same_as<Link, CoilLink>;
      const Carrier& from = m_->carriers[link.from.carrier];
      const Carrier& to = m_->carriers[link.to.carrier];
      for (const bool first : {true, false}) {
        if (!moves(first ? from : to)) continue;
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

/// With the linkage's reactions held at these sizes.
HOOKE_NOINLINE inline BandMatrix stiffness_of(const Mechanism& m, const Vector<double>& y,
                                              std::span<const Reaction> reactions = {}) {
  return StiffnessBuilder(m, y).build(y, reactions);
}

HOOKE_NOINLINE inline BandMatrix mass_of(const Mechanism& m, const Vector<double>& y) {
  const Index first = m.linkage.is_empty() ? m.coordinates() : m.linkage.first;
  BandMatrix matrix = BandMatrix::skyline(m.coordinates(), [&](Index i) {
    return i < first ? std::max<Index>(i - ShapedSpring::mass_bandwidth, 0) : first;
  });
  for (const Carrier& carrier : m.carriers) {
    if (carrier.link == 0) carrier.write_mass(y, matrix);
  }
  for (const CoilLink& coil : m.coils)
    coil.visit([&](const auto& chain) { chain.write_mass(y, matrix); });
  const Placed<double> work(m.linkage, y);
  for (Index j = first; j < m.coordinates(); ++j) {
    Vector<double> column = Vector<double>::Zero(m.coordinates());
    column[j] = 1;
    work->tree.move_at(column);
    work->tree.for_each_body(
        [](const Carrier& c, Link<double>& link) { link.load = link.momentum(c, link.change); });
    column[j] = 0;
    work->tree.generalise(1, column);
    for (Index i = first; i <= j; ++i) matrix(j, i) = column[i];
  }
  return matrix;
}

}  // namespace hooke::assembly::detail
