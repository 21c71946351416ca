#pragma once

/// \file
/// A mechanism's damping matrix: the slope of its accelerations with its rates, by dual numbers.
/// Parts that have no neighbour in common move in the same pass, so the cost is linear in their
/// number.

#include <hooke/assembly/detail/held.hpp>
#include <hooke/assembly/detail/phase_space.hpp>
#include <hooke/solve/detail/distant_groups.hpp>

namespace hooke::assembly::detail {

/// How fast the rates of the coordinates change, if the state's numbers change at `dy`.
HOOKE_NOINLINE inline Vector<double> accelerations(const Mechanism& m, const Vector<double>& y,
                                                   const Vector<double>& dy) {
  Vector<double> all(m.coordinates());
  for (const Carrier& c : m.carriers) {
    const BodyViews at = c.views();
    const View<Vec3> own{c.coordinate};
    if (c.coordinates() == 1) all[c.coordinate] = dy[c.first + 1];
    if (c.coordinates() <= 1) continue;
    const Vec3<> turning = at.angular_velocity(dy);
    if (c.kind == Carrier::Kind::bob) {
      all[c.coordinate] = turning.x;
      all[c.coordinate + 1] = turning.y;
      continue;
    }
    if (!c.is_mounted()) own.write(all, at.velocity(dy));
    if (c.tumbles())
      View<Vec3>{c.coordinate + c.coordinates() - 3}.write(all, rotate(at.attitude(y), turning));
  }
  Vector<Dual<>> moving;
  for (const CoilLink& coil : m.coils) {
    if (coil.spring && moving.size() == 0) {
      moving.resize(y.size());
      for (Index i = 0; i < y.size(); ++i) moving[i] = {y[i], {dy[i]}};
    }
    for (int i = 1; i < coil.links(); ++i) {
      const NodeViews at = coil.visit([&](const auto& chain) { return chain.views(i); });
      Vec3<> turning = rotate(at.attitude(y), at.spin(dy));
      if (coil.spring) {
        const Vec3<Dual<>> spin = coil.spring->node(moving, i).angular_velocity;
        turning = {spin.x.slope[0], spin.y.slope[0], spin.z.slope[0]};
      }
      const Index first = coil.coordinate + Index{6} * (i - 1);
      View<Vec3>{first}.write(all, at.velocity(dy));
      View<Vec3>{first + 3}.write(all, turning);
    }
  }
  return all;
}

/// The coordinates of a node, of a body that is alone, or of the whole linkage.
struct Block {
  Index first = 0;
  Index count = 0;
  std::set<std::size_t> neighbours{};  ///< With itself
};

HOOKE_COLD inline std::vector<Block> blocks_of(const Mechanism& m, const Vector<double>& y) {
  std::vector<Block> blocks{
      {m.linkage.first, m.linkage.is_empty() ? 0 : m.coordinates() - m.linkage.first}};
  std::vector<std::size_t> of_part;  // in the order of the phase space
  const auto add = [&](Index first, Index count) {
    of_part.push_back(blocks.size());
    blocks.push_back({first, count});
  };
  for (const CoilLink& coil : m.coils) {
    for (Index i = 0; i < coil.coordinates(); i += 6) add(coil.coordinate + i, 6);
  }
  for (const Carrier& c : m.carriers)
    c.link > 0 ? of_part.push_back(0) : add(c.coordinate, c.coordinates());
  const PhaseSpace space = phase_space(m, y);
  for (std::size_t i = 0; i < of_part.size(); ++i) {
    blocks[of_part[i]].neighbours.insert(of_part[i]);
    for (const std::size_t j : space.parts[i].neighbours) {
      if (j >= of_part.size() || blocks[of_part[i]].count == 0) continue;
      blocks[of_part[i]].neighbours.insert(of_part[j]);
      blocks[of_part[j]].neighbours.insert(of_part[i]);
    }
  }
  return blocks;
}

/// At the chart's state, in which nothing may move. `mass` is that of all the coordinates.
HOOKE_COLD inline BandMatrix damping_of(const Mechanism& m, const Chart& chart,
                                        const BandMatrix& mass) {
  const Vector<double>& rest = chart.state();
  const std::vector<Block> blocks = blocks_of(m, rest);
  std::vector<Index> rows(static_cast<std::size_t>(m.coordinates()));
  for (const Block& block : blocks) {
    Index first = block.first;
    for (const std::size_t j : block.neighbours)
      first = std::min(first, blocks[j].count > 0 ? blocks[j].first : first);
    std::fill_n(rows.begin() + block.first, block.count, first);
  }
  BandMatrix matrix = BandMatrix::skyline(
      m.coordinates(), [&](Index i) { return rows[static_cast<std::size_t>(i)]; });

  const auto drag_of = [&](const Vector<double>& rates) {
    Vector<double> y = rest;
    m.launch(y, chart.whole(rates));
    Vector<Dual<>> moving(y.size());
    for (Index i = 0; i < y.size(); ++i) moving[i] = {rest[i], {y[i] - rest[i]}};
    Vector<Dual<>> change = Vector<Dual<>>::Zero(y.size());
    m.euler(moving, change, Dual<>(1), change, 0);
    for (Index i = 0; i < y.size(); ++i) y[i] = -change[i].slope[0];
    return chart.felt<double>(mass * accelerations(m, rest, y));
  };
  for (const std::vector<std::size_t>& group : distant_groups(
           blocks.size(), [&](std::size_t i) -> const auto& { return blocks[i].neighbours; })) {
    Index passes = 0;
    for (const std::size_t j : group) passes = std::max(passes, blocks[j].count);
    for (Index k = 0; k < passes; ++k) {
      Vector<double> rates = Vector<double>::Zero(m.coordinates());
      for (const std::size_t j : group) {
        if (k < blocks[j].count) rates[blocks[j].first + k] = 1;
      }
      const Vector<double> drag = drag_of(rates);
      for (const std::size_t j : group) {
        const Index column = blocks[j].first + k;
        if (k >= blocks[j].count) continue;
        for (const std::size_t near : blocks[j].neighbours) {
          const Block& block = blocks[near];
          for (Index i = std::max(block.first, column); i < block.first + block.count; ++i)
            matrix(i, column) = drag[i];
        }
      }
    }
  }
  return matrix;
}

}  // namespace hooke::assembly::detail
