#pragma once

/// \file
/// Where one sum of sines ends and another begins. A record is halved until each piece is
/// explained. Then each boundary moves to where the two sides' predictions cross, and neighbours
/// merge wherever one sum explains both for less.

#include <hooke/recording/detail/sines.hpp>

namespace hooke::recording::detail {

/// Some rows, and their explanation.
struct Piece {
  Index first = 0;
  Index end = 0;
  Sines sines{};
  bool settled = true;  ///< Its boundary with the piece before needs no more work.

  [[nodiscard]] Index rows() const { return end - first; }
};

using Pieces = std::vector<Piece>;

class Division {
 public:
  /// The columns must outlive this.
  Division(const Columns& data, Evidence evidence) : data_(&data), evidence_(evidence) {}

  /// `whole` is all the rows as one piece.
  [[nodiscard]] Pieces pieces(const Piece& whole) const {
    Pieces all = divided(whole, 5);
    for (std::size_t i = 1; i < all.size() && all.size() <= 6; ++i) {
      if (is_explained(all[i - 1]) || is_explained(all[i])) shake_boundary(all[i - 1], all[i]);
    }
    return all;
  }

  [[nodiscard]] Piece fitted(Index first, Index end, const Poles& guess = {}) const {
    const Columns part = data_->part(first, end);
    return {first, end, SineFit(part, evidence_).search(most_poles, guess)};
  }

  /// Whether nothing stands out of the residuals, in frequency or in time.
  [[nodiscard]] bool is_explained(const Piece& piece) const {
    if (!piece.sines.complete) return false;
    const Columns part = data_->part(piece.first, piece.end);
    const Vector<double> squares = piece.sines.residuals(part).cwiseAbs2().lazyProduct(
        evidence_.variances(piece.sines).cwiseInverse());
    const Index block = std::max<Index>(8, part.rows() / 32);
    const double most = static_cast<double>(part.count()) * (1.5 + 8 / std::sqrt(block));
    for (Index first = 0; first < part.rows(); first += block / 2) {
      if (squares.segment(std::min(first, part.rows() - block), block).mean() > most) return false;
    }
    return true;
  }

 private:
  static constexpr Index most_poles = 6;
  static constexpr Index least_rows = 6;

  /// A piece that loses many rows may have lost what its poles stood for, so it starts afresh.
  [[nodiscard]] Piece moved(const Piece& piece, Index first, Index end) const {
    if (first == piece.first && end == piece.end) return piece;
    return fitted(first, end, 10 * (end - first) < 9 * piece.rows() ? Poles() : piece.sines.poles);
  }

  static bool is_blurred(const Sines& sines) {
    for (Index k = 0; k < sines.size(); ++k) {
      for (Index j = 0; j < k; ++j) {
        if (std::abs(sines.periods(k) - sines.periods(j)) < 1.3) return true;
      }
    }
    return false;
  }

  static double cost_of(std::span<const Piece> pieces) {
    double sum = 0;
    for (const Piece& piece : pieces) sum += piece.sines.cost;
    return sum;
  }

  /// −2 log likelihood of each of some rows, as a piece predicts them.
  [[nodiscard]] Vector<double> surprise(const Piece& piece, Index first, Index end) const {
    const Columns part = data_->part(first, end);
    const Eigen::MatrixXd left = piece.sines.residuals(part);
    const Vector<double> variances = evidence_.variances(piece.sines);
    Vector<double> all = Vector<double>::Zero(part.rows());
    for (Index c = 0; c < part.count(); ++c) {
      const double spread = std::log(variances[c]) - 1;
      for (Index i = 0; i < part.rows(); ++i) {
        if (std::isnan(part.values(i, c))) continue;
        all[i] +=
            spread + std::min(100.0, (square(left(i, c)) + square(evidence_.floor)) / variances[c]);
      }
    }
    return all;
  }

  /// The row at which `right` best takes over from `left`, and the surprise of all their rows then.
  [[nodiscard]] std::pair<Index, double> crossing(const Piece& left, const Piece& right) const {
    const Vector<double> before = surprise(left, left.first, right.end);
    const Vector<double> after = surprise(right, left.first, right.end);
    std::pair best{left.end, std::numeric_limits<double>::infinity()};
    double sum = after.sum();
    for (Index i = 0; i + least_rows <= before.size(); ++i) {
      if (i >= least_rows && sum < best.second) best = {left.first + i, sum};
      sum += before[i] - after[i];
    }
    return best;
  }

  /// Moves the boundary for as long as that pays. Returns whether it moved far.
  bool move_boundary(Piece& left, Piece& right) const {
    const Index before = left.end;
    for (int round = 0; round < 5; ++round) {
      const Index at = crossing(left, right).first;
      if (at == left.end) break;
      const std::array tried{moved(left, left.first, at), moved(right, at, right.end)};
      const double gain = left.sines.cost + right.sines.cost - cost_of(tried);
      if (gain <= 0) break;
      left = {left.first, at, tried[0].sines, left.settled};
      right = tried[1];
      if (gain < evidence_.price) break;
    }
    return std::abs(left.end - before) > least_rows;
  }

  /// A sine that dies quickly can hide the rows that a piece has taken from its neighbour, and no
  /// small move undoes that. So longer moves are tried.
  void shake_boundary(Piece& left, Piece& right) const {
    std::array best{left, right};
    for (const Index shift :
         {-left.rows() / 3, -left.rows() / 8, right.rows() / 8, right.rows() / 3}) {
      const Index at = left.end + shift;
      if (std::min(at - left.first, right.end - at) < 4 * least_rows) continue;
      std::array tried{moved(left, left.first, at), moved(right, at, right.end)};
      move_boundary(tried[0], tried[1]);
      if (cost_of(tried) < cost_of(best)) best = tried;
    }
    left = best[0];
    right = best[1];
  }

  /// Shares out the piece at `i` between its neighbours, if they explain it for less.
  bool dissolve(Pieces& pieces, std::size_t i) const {
    if (i == 0 || i + 1 >= pieces.size()) return false;
    const auto three = std::span(pieces).subspan(i - 1, 3);
    const auto [at, misfit] = crossing(three[0], three[2]);
    const double prices = 4 * evidence_.of_stretch(data_->count()) +
                          static_cast<double>(three[0].sines.size() + three[2].sines.size()) *
                              evidence_.of_pole(data_->count());
    if (misfit + prices / 2 > cost_of(three)) return false;
    const std::array tried{moved(three[0], three[0].first, at), moved(three[2], at, three[2].end)};
    if (cost_of(tried) >= cost_of(three)) return false;
    std::ranges::copy(tried, three.begin());
    pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(i) + 1);
    pieces[i].settled = false;
    return true;
  }

  /// Works on the boundaries that are not settled, within a limit that keeps the time linear.
  void settle(Pieces& pieces) const {
    for (int round = 0; round < 6; ++round) {
      const auto right = std::find_if(pieces.begin() + 1, pieces.end(),
                                      [](const Piece& piece) { return !piece.settled; });
      if (right == pieces.end()) return;
      const auto i = static_cast<std::size_t>(right - pieces.begin());
      Piece& left = pieces[i - 1];
      const bool far = move_boundary(left, *right);
      right->settled = true;
      const Piece both =
          fitted(left.first, right->end, (left.rows() > right->rows() ? left : *right).sines.poles);
      const bool merges = both.sines.cost < left.sines.cost + right->sines.cost;
      if (far || merges) left.settled = false;
      if ((far || merges) && i + 1 < pieces.size()) pieces[i + 1].settled = false;
      if (merges) {
        left = {both.first, both.end, both.sines, false};
        pieces.erase(right);
      } else if (!dissolve(pieces, i)) {
        dissolve(pieces, i - 1);
      }
    }
  }

  [[nodiscard]] Pieces divided(const Piece& whole, int depth) const {
    if (depth == 0 || whole.rows() < 48) return {whole};
    const bool explained = is_explained(whole);
    if (explained && whole.sines.size() <= 1) return {whole};
    const Index middle = std::midpoint(whole.first, whole.end);
    std::array halves{fitted(whole.first, middle), fitted(middle, whole.end)};
    // Several sines can mimic a push or the end of a drive, so even a good fit is challenged. If
    // they do not get through one beat, an event is as likely as they are, and costs nothing.
    const double bar =
        whole.sines.cost +
        (explained && is_blurred(whole.sines) ? evidence_.of_stretch(data_->count()) : 0);
    if (explained) {
      move_boundary(halves[0], halves[1]);
      for (const Index at : {whole.first + whole.rows() / 6, whole.end - whole.rows() / 6}) {
        if (depth < 4 || cost_of(halves) < whole.sines.cost) break;
        std::array others{fitted(whole.first, at), fitted(at, whole.end)};
        move_boundary(others[0], others[1]);
        if (cost_of(others) < cost_of(halves)) halves = others;
      }
      if (cost_of(halves) >= bar) return {whole};
      if (cost_of(halves) >= whole.sines.cost) return {halves[0], halves[1]};
    }
    Pieces pieces = divided(halves[0], depth - 1);
    Pieces later = divided(halves[1], depth - 1);
    later[0].settled = false;
    pieces.insert(pieces.end(), later.begin(), later.end());
    settle(pieces);
    return cost_of(pieces) < whole.sines.cost ? pieces : Pieces{whole};
  }

  const Columns* data_;
  Evidence evidence_;
};

}  // namespace hooke::recording::detail
