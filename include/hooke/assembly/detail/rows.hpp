#pragma once

/// \file
/// The constraints on a tree of bodies that its coordinates do not meet by themselves: loops,
/// limits, and friction that sticks.
///
/// By Gauss's principle, they change the motion as little as they can. In the coordinates z of an
/// `Articulation` that is least squares, with bounds on the forces. It is solved by Gram–Schmidt,
/// which leaves out the rows that are redundant, within an active-set method.

#include <hooke/assembly/detail/articulation.hpp>

namespace hooke::assembly::detail {

/// One direction in which a joint acts.
template <class S>
struct Row {
  std::size_t joint = 0;
  int direction = 0;             ///< Along the joint's x, y or z, and then about them
  std::size_t from = 0, to = 0;  ///< Links
  Wrench<S> on_from{}, on_to{};  ///< Of a unit force, about each link's origin
  S miss{};                      ///< With z = 0. The force brings it to 0, within its bounds.
  double low = -HUGE_VAL, high = HUGE_VAL;
  double size = 0;  ///< The least that its length in z would ordinarily be
  S force{};
  bool is_used = false;  ///< It is within its bounds, and follows from no others.
  bool is_bound = false;
  double length = 0;  ///< In z

  [[nodiscard]] bool is_equality() const { return low == -HUGE_VAL && high == HUGE_VAL; }
};

template <class S>
class RowSolver {
 public:
  std::vector<Row<S>> rows;

  /// So that no later call allocates.
  void reserve(std::size_t most, std::size_t freedoms) {
    rows.reserve(most);
    for (std::vector<S>* list : {&given_, &basis_}) list->reserve(most * freedoms);
    parts_.reserve(most * most);
    for (std::vector<S>* list : {&moves_, &gains_, &remainders_}) list->reserve(most);
    order_.reserve(most);
  }

  /// Finds the forces, and adds what they do to the tree's z. A row also counts as redundant if no
  /// more than the share `doubt` of it is its own.
  HOOKE_NOINLINE void solve(Articulation<S>& tree, double doubt = 0) {
    if (rows.empty()) return;
    begin(tree);
    for (std::size_t pass = 0; pass < 4 * rows.size() + 4; ++pass) {
      orthogonalise(doubt);
      if (!step(doubt > 1e-7 ? 0 : singular) && !loosen()) return;
    }
  }

  /// What rounding has left in z.
  [[nodiscard]] double rounding() const { return rows.empty() ? 0 : 1e-3 * noise_; }

  [[nodiscard]] S miss(std::size_t j) const { return rows[j].miss + inner(row(given_, j), z_); }

  /// What is left of a row's miss, or 0 if that is only rounding.
  [[nodiscard]] S left(std::size_t j) const {
    const S sum = miss(j);
    return abs(sum) > S(noise_ * std::max(rows[j].length, rows[j].size)) ? sum : S(0);
  }

 private:
  /// Beside a singular position a row fades, and its miss is rounding over almost nothing. So below
  /// this share of its size it only guides, and the linkage goes straight on through.
  static constexpr double singular = 3e-3;

  [[nodiscard]] S inner(const S* a, const S* b) const {
    S sum = 0;
    for (std::size_t i = 0; i < n_; ++i) sum += a[i] * b[i];
    return sum;
  }
  void add(S* sum, const S& factor, const S* part) const {
    for (std::size_t i = 0; i < n_; ++i) sum[i] += factor * part[i];
  }
  template <class List>
  [[nodiscard]] auto* row(List& list, std::size_t j) const {
    return list.data() + j * n_;
  }
  /// Of row j, along the kth that is used.
  S& part(std::size_t j, std::size_t k) { return parts_[j * rows.size() + k]; }

  void begin(Articulation<S>& tree) {
    n_ = tree.z.size();
    z_ = tree.z.data();
    given_.assign(rows.size() * n_, S(0));
    parts_.resize(rows.size() * rows.size());
    for (std::vector<S>* list : {&moves_, &gains_, &remainders_}) list->resize(rows.size());
    double largest = sqrt(value_of(inner(z_, z_)));
    for (std::size_t j = 0; j < rows.size(); ++j) {
      Row<S>& r = rows[j];
      tree.add_reduced(r.from, r.on_from, row(given_, j));
      tree.add_reduced(r.to, r.on_to, row(given_, j));
      r.length = sqrt(value_of(inner(row(given_, j), row(given_, j))));
      r.force = 0;
      r.is_bound = false;
      largest = std::max(largest, abs(value_of(r.miss)) / std::max(r.length, r.size));
    }
    noise_ = 1e-11 * largest;
  }

  /// How much a row wants more force; negative if it wants what its bounds forbid.
  [[nodiscard]] double need(std::size_t j) const {
    const double miss = value_of(left(j));
    const double force = value_of(rows[j].force);
    const bool has_room = miss < 0 ? force < rows[j].high : force > rows[j].low;
    return has_room ? abs(miss) : -abs(miss);
  }

  /// Takes the equalities first, the most independent at each turn. Then those that need the most.
  void orthogonalise(double doubt) {
    basis_ = given_;
    order_.clear();
    for (std::size_t j = 0; j < rows.size(); ++j) {
      rows[j].is_used = false;
      remainders_[j] = rows[j].is_bound ? S(0) : inner(row(basis_, j), row(basis_, j));
    }
    const auto is_open = [&](std::size_t j) {
      return !rows[j].is_used &&
             remainders_[j] > S(square(std::max(1e-6 * rows[j].size, doubt * rows[j].length)));
    };
    for (;;) {
      std::optional<std::size_t> best;
      std::pair<bool, double> most;
      for (std::size_t j = 0; j < rows.size(); ++j) {
        if (!is_open(j)) continue;
        const double own = sqrt(value_of(remainders_[j]));
        const std::pair rank(rows[j].is_equality(),
                             rows[j].is_equality() ? own / rows[j].size : need(j) / own);
        if (best && !(rank > most)) continue;
        best = j;
        most = rank;
      }
      if (!best) return;
      const std::size_t k = order_.size();
      order_.push_back(*best);
      rows[*best].is_used = true;
      S* unit = row(basis_, *best);
      const S inverse = S(1) / (part(*best, k) = sqrt(remainders_[*best]));
      for (std::size_t i = 0; i < n_; ++i) unit[i] *= inverse;
      for (std::size_t j = 0; j < rows.size(); ++j) {
        if (!is_open(j)) continue;
        add(row(basis_, j), -(part(j, k) = inner(unit, row(basis_, j))), unit);
        remainders_[j] = inner(row(basis_, j), row(basis_, j));
      }
    }
  }

  /// Goes towards meeting the rows that are used. Returns whether a bound stopped that.
  bool step(double faint) {
    const std::size_t rank = order_.size();
    for (std::size_t k = 0; k < rank; ++k) {
      const std::size_t j = order_[k];
      S own = rows[j].miss;
      S moved = inner(row(given_, j), z_);
      for (std::size_t i = 0; i < k; ++i) {
        own += part(j, i) * gains_[i];
        moved += part(j, i) * (moves_[i] - gains_[i]);
      }
      const bool is_faint = rows[j].is_equality() && part(j, k) < S(faint * rows[j].size);
      gains_[k] = is_faint ? S(0) : -own / part(j, k);
      moves_[k] = gains_[k] - moved / part(j, k);
    }
    S share = 1;
    Row<S>* blocked = nullptr;
    for (std::size_t k = rank; k-- > 0;) {
      S gain = moves_[k];
      for (std::size_t i = k + 1; i < rank; ++i) gain -= part(order_[i], k) * gains_[i];
      gain = gains_[k] = gain / part(order_[k], k);
      Row<S>& r = rows[order_[k]];
      const S room = S(gain > S(0) ? r.high : r.low) - r.force;
      if (!(abs(room) < abs(share * gain))) continue;
      share = room / gain;
      blocked = &r;
    }
    for (std::size_t k = 0; k < rank; ++k) {
      Row<S>& r = rows[order_[k]];
      r.force += share * gains_[k];
      if (&r == blocked) r.force = gains_[k] > S(0) ? r.high : r.low;
      add(z_, share * moves_[k], row(basis_, order_[k]));
    }
    if (blocked != nullptr) blocked->is_bound = true;
    return blocked != nullptr;
  }

  /// Frees a row that is wrongly at a bound, or lets one slide that the others force to move.
  bool loosen() {
    for (std::size_t j = 0; j < rows.size(); ++j) {
      Row<S>& r = rows[j];
      if (r.is_used || r.is_equality() || !(need(j) > 0)) continue;
      const double edge = left(j) < S(0) ? r.high : r.low;
      if (!r.is_bound && std::isinf(edge)) continue;
      r.is_bound = !r.is_bound;
      if (r.is_bound) add(z_, edge - std::exchange(r.force, S(edge)), row(given_, j));
      return true;
    }
    return false;
  }

  std::size_t n_ = 0;
  S* z_ = nullptr;
  double noise_ = 0;
  std::vector<S> given_, basis_, parts_, moves_, gains_, remainders_;
  std::vector<std::size_t> order_;
};

}  // namespace hooke::assembly::detail
