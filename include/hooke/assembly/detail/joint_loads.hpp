#pragma once

/// \file
/// What each joint bears.
///
/// A redundant row can be strained against the others with no motion at all. Rigid bodies leave
/// that self-stress open, so the loads are given with none of it: the least, in the sense of
/// squares.

#include <hooke/assembly/detail/held.hpp>
#include <hooke/assembly/model.hpp>

namespace hooke::assembly::detail {

class JointLoadReader {
 public:
  /// The mechanism must outlive it, and have a linkage.
  JointLoadReader(const Mechanism& m, const Vector<double>& y)
      : linkage_(&m.linkage), work_(m.linkage, y) {
    Vector<double> unused = y;
    m.euler(y, y, 0.0, unused, time_of(y), work_);
    loads_ = read();
    open_.resize(6 * m.linkage.joints.size());
    if (m.linkage.has_loops) find_self_stress(y);
  }

  [[nodiscard]] JointLoad of(std::size_t joint) const {
    const Index first = 6 * static_cast<Index>(joint);
    JointLoad load{{View<Vec3>{first}(loads_), linkage_->size * View<Vec3>{first + 3}(loads_)}};
    std::copy_n(open_.begin() + first, 6, load.is_undetermined.begin());
    return load;
  }

  /// What the joints put on one of the linkage's `anchors`, about its origin.
  [[nodiscard]] Wrench<> on_anchor(std::size_t anchor) const {
    const Index first = 6 * static_cast<Index>(linkage_->joints.size() + anchor);
    return {View<Vec3>{first}(loads_), linkage_->size * View<Vec3>{first + 3}(loads_)};
  }

 private:
  /// Over the joints alone.
  [[nodiscard]] double overlap(const Vector<double>& a, const Vector<double>& b) const {
    return std::inner_product(a.data(), a.data() + open_.size(), b.data(), 0.0);
  }

  /// Six numbers for each joint and then each anchor, with its torque over the linkage's size.
  HOOKE_COLD Vector<double> read() {
    work_->tree.transmit();
    const std::vector<Link<double>>& links = work_->tree.links;
    Vector<double> all(6 * (std::ssize(linkage_->joints) + std::ssize(linkage_->anchors)));
    Index first = 0;
    const auto add = [&](const Wrench<>& load) {
      View<Vec3>{first}.write(all, load.force);
      View<Vec3>{first + 3}.write(all, load.torque / linkage_->size);
      first += 6;
    };
    for (std::size_t j = 0; const JointLink& joint : linkage_->joints) {
      const Frame<double> at{{work_->pose(j).point()}};
      Wrench<> load = at.moved(work_->direct[j], links[joint.to.carrier].frame.position);
      if (!joint.closes_loop()) {
        add_times(load, joint.child == joint.to.carrier ? -1 : 1,
                  at.moved(links[joint.child].passed, links[joint.child].frame.position));
      }
      add(load);
      ++j;
    }
    for (std::size_t i = 0; i < linkage_->anchors.size(); ++i) add(links[i + 1].passed);
    return all;
  }

  HOOKE_COLD void find_self_stress(const Vector<double>& y) {
    // Friction that holds is a row too, and comes last. Its bounds forbid sharing it out afresh.
    std::vector<Row<double>>& rows = work_->solver.rows;
    std::erase_if(rows, [](const Row<double>& row) { return row.is_equality() || row.is_bound; });
    const std::size_t stuck = rows.size();
    for (Row<double>& row : rows)
      row = {row.joint, row.direction, row.from, row.to,        row.on_from, row.on_to,
             0,         -HUGE_VAL,     HUGE_VAL, 1e3 * row.size};
    work_->add_loops(
        y, true, [](const JointPose<double>& /*at*/, const Row<double>& /*row*/) { return 0.0; });
    work_->solver.solve(work_->tree);
    std::vector<Vector<double>> found;
    for (std::size_t k = rows.size(); k-- > 0;) {
      if (rows[k].is_used) continue;
      Vector<double> stress = strained(k);
      const double size = sqrt(overlap(stress, stress));
      for (std::size_t i = 0; i < open_.size(); ++i)
        open_[i] = open_[i] || abs(stress[static_cast<Index>(i)]) > 1e-5 * size;
      if (k < stuck) continue;
      for (const Vector<double>& other : found) add_times(stress, -overlap(other, stress), other);
      const Vector<double>& unit =
          found.emplace_back(times(1 / sqrt(overlap(stress, stress)), stress));
      add_times(loads_, -overlap(unit, loads_), unit);
    }
  }

  /// The loads that a unit force in a redundant row gives.
  HOOKE_COLD Vector<double> strained(std::size_t k) {
    work_->tree.clear_loads();
    std::ranges::fill(work_->direct, Wrench<>{});
    work_->apply(work_->solver.rows[k], 1);
    work_->tree.reduce();
    work_->solver.solve(work_->tree);
    work_->tree.expand();
    for (const Row<double>& row : work_->solver.rows) work_->apply(row, row.force);
    return read();
  }

  const Linkage* linkage_;
  Placed<double> work_;
  Vector<double> loads_;
  std::vector<bool> open_;
};

}  // namespace hooke::assembly::detail
