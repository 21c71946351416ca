#pragma once

/// \file
/// J = ∂f/∂y of an erased model, by forward differences. Which rates depend on which numbers is
/// found by trying each, so a model need not state its band. After that, numbers that share no rate
/// are moved together (Curtis, Powell and Reid), and a long coil takes no more evaluations than a
/// short one.

#include <hooke/integrate/detail/any_model.hpp>
#include <hooke/solve/detail/sparse_lu.hpp>

namespace hooke::detail {

class SparseJacobian {
 public:
  /// Finding the pattern takes time as the square of the state's size.
  static constexpr Index largest_size = 50'000;

  HOOKE_COLD SparseJacobian(const AnyModel& model, const AnyState& example)
      : model_(&model),
        n_(static_cast<std::size_t>(model.size)),
        moved_(example.clone()),
        rates_(example.clone()),
        base_(example.clone()),
        found_(n_),
        first_(n_ + 1),
        feeds_(n_) {}

  /// Adds what depends on what at this state, and at one about `moves` away that has none of its
  /// symmetries. Returns whether anything was new.
  HOOKE_COLD HOOKE_NOINLINE bool explore(AnyState& y, double time, const double* moves) {
    const std::size_t known = dependences_;
    moved_->assign(y);
    for (int pass = 0; pass < 2; ++pass) {
      model_->rates(*moved_, time, *base_);
      for (std::size_t j = 0; j < n_; ++j) try_number(j, time, moves[j]);
      for (std::size_t j = 0; j < n_; ++j) {
        const double uneven = 0.5 + std::fmod(std::numbers::phi * static_cast<double>(j), 1.0);
        if (!found_[j].empty()) moved_->data()[j] += uneven * moves[j];
      }
    }
    if (dependences_ == known && !rows_.empty()) return false;
    arrange();
    return true;
  }

  /// At a state with these rates, by differences over `moves`.
  HOOKE_NOINLINE void measure(AnyState& y, const double* rates, double time, const double* moves) {
    const double* from = y.data();
    double* to = moved_->data();
    for (const std::vector<std::size_t>& colour : colours_) {
      moved_->assign(y);
      for (const std::size_t j : colour) to[j] += moves[j];
      model_->rates(*moved_, time, *rates_);
      const double* changed = rates_->data();
      for (const std::size_t j : colour) {
        for (const std::size_t at : in_column_[j]) {
          const double slope = (changed[row_of_[at]] - rates[row_of_[at]]) / (to[j] - from[j]);
          values_[static_cast<Index>(at)] = std::isfinite(slope) ? slope : 0;
        }
      }
    }
  }

  [[nodiscard]] const Sparsity& rows() const { return rows_; }
  /// Those of a row, in the order of its columns.
  [[nodiscard]] const double* values(std::size_t row) const { return values_.data() + first_[row]; }
  /// Whether a number moves and affects another. A running total does not.
  [[nodiscard]] bool feeds_back(std::size_t number) const { return feeds_[number] > 0; }
  /// Of the rates, by one `measure`.
  [[nodiscard]] std::size_t evaluations() const { return colours_.size(); }

 private:
  /// A total such as the work of damping depends on everything, and would give each number a colour
  /// of its own. So a row longer than this is left out, if nothing depends on it.
  static constexpr std::size_t longest_idle_row = 16;

  void try_number(std::size_t j, double time, double move) {
    double& number = moved_->data()[j];
    const double kept = std::exchange(number, number + move);
    model_->rates(*moved_, time, *rates_);
    number = kept;
    const double* before = base_->data();
    const double* after = rates_->data();
    for (std::size_t i = 0; i < n_; ++i) {
      if (after[i] == before[i] || std::ranges::count(found_[i], j) > 0) continue;
      found_[i].push_back(j);
      ++dependences_;
    }
  }

  HOOKE_COLD void arrange() {
    rows_ = found_;
    for (std::vector<std::size_t>& row : rows_) {
      std::erase_if(row, [&](std::size_t j) { return found_[j].empty(); });
      for (const std::size_t j : row) feeds_[j] = 1;
    }
    in_column_ = Sparsity(n_);
    row_of_.clear();
    for (std::size_t i = 0; i < n_; ++i) {
      if (!feeds_back(i) && rows_[i].size() > longest_idle_row) rows_[i].clear();
      for (const std::size_t j : rows_[i]) {
        in_column_[j].push_back(row_of_.size());
        row_of_.push_back(i);
      }
      first_[i + 1] = row_of_.size();
    }
    values_.resize(std::ssize(row_of_));

    // Each number gets the first colour that none of its rows has yet.
    colours_.clear();
    std::vector<std::size_t> colour_of(n_, n_), barred_for(n_ + 1, n_);
    for (std::size_t j = 0; j < n_; ++j) {
      if (in_column_[j].empty()) continue;
      for (const std::size_t at : in_column_[j]) {
        for (const std::size_t other : rows_[row_of_[at]]) barred_for[colour_of[other]] = j;
      }
      for (colour_of[j] = 0; barred_for[colour_of[j]] == j;) ++colour_of[j];
      if (colour_of[j] == colours_.size()) colours_.emplace_back();
      colours_[colour_of[j]].push_back(j);
    }
  }

  const AnyModel* model_;
  std::size_t n_;
  std::unique_ptr<AnyState> moved_, rates_, base_;
  Sparsity found_;  // every dependence that was seen
  std::size_t dependences_ = 0;
  Sparsity rows_;       // those that matter to Newton's method
  Sparsity in_column_;  // the places of their values
  Sparsity colours_;    // the numbers that move together
  std::vector<std::size_t> first_, row_of_, feeds_;
  Vector<double> values_;
};

}  // namespace hooke::detail
