#pragma once

#include <algorithm>
#include <hooke/coil/shape.hpp>

namespace hooke {
namespace detail {

inline ProfileRow between(const ProfileRow& a, const ProfileRow& b, double turn) {
  const double share = (turn - a.turn) / (b.turn - a.turn);
  return {turn, std::lerp(a.pitch, b.pitch, share),
          std::lerp(a.coil_diameter, b.coil_diameter, share)};
}

/// Neighbouring turns whose radii differ by ΔR touch at √(d² − ΔR²), and nest if ΔR > d.
inline double touching_pitch(double wire, const ProfileRow& a, const ProfileRow& b) {
  const double step = (b.coil_diameter - a.coil_diameter) / 2 / (b.turn - a.turn);
  return sqrt(positive_part(square(wire) - square(step)));
}

}  // namespace detail

HOOKE_INLINE CoilShape::CoilShape(const Coil& coil, Profile profile)
    : coil_(coil), rows_(std::move(profile)) {
  const bool uniform = rows_.empty();
  if (uniform) {
    const double pitch = validated(coil).free_length / coil.turns;
    rows_ = {{0, pitch, coil.coil_diameter}, {coil.turns, pitch, coil.coil_diameter}};
  } else if (coil.turns != 0 || coil.free_length != 0 || coil.coil_diameter != 0) {
    throw BadInput("profile",
                   "a profile replaces turns, free_length and coil_diameter; leave them out");
  }
  detail::require("wire_diameter", coil.wire_diameter, "m", above(0, 1));
  if (rows_.size() > max_rows)
    throw BadInput("profile", detail::text("a profile has at most ", max_rows, " rows"));
  for (std::size_t i = 0; i < rows_.size(); ++i) check_row(i, uniform);
  if (!(rows_.back().turn > 0))
    throw BadInput("profile", "a profile needs rows at two different turns, the first at 0");
  if (!uniform) coil_ = validated(piece(0, rows_.back().turn).coil);
}

HOOKE_INLINE bool CoilShape::is_uniform() const {
  return std::ranges::all_of(rows_, [&](const ProfileRow& row) {
    return row.pitch == rows_[0].pitch && row.coil_diameter == rows_[0].coil_diameter;
  });
}

HOOKE_INLINE ProfileRow CoilShape::at(double turn) const {
  const auto after = std::ranges::upper_bound(rows_, turn, {}, &ProfileRow::turn);
  if (after == rows_.begin()) return rows_.front();
  return after == rows_.end() ? rows_.back() : detail::between(*(after - 1), *after, turn);
}

HOOKE_INLINE CoilPiece CoilShape::piece(double from, double to) const {
  double rise = 0, cubes = 0, wire = 0, solid = 0;
  auto row = std::ranges::upper_bound(rows_, from, {}, &ProfileRow::turn);
  for (row = std::max(row, rows_.begin() + 1); row != rows_.end() && (row - 1)->turn < to; ++row) {
    const ProfileRow& before = *(row - 1);
    const double low = std::max(from, before.turn);
    const double span = std::min(to, row->turn) - low;
    if (!(span > 0)) continue;
    solid += span * detail::touching_pitch(coil_.wire_diameter, before, *row);
    // Gauss's rule of three points is exact for the rise and the cubes.
    for (const auto& [place, weight] :
         {std::pair(0.5 - sqrt(0.15), 5 / 18.0), {0.5, 4 / 9.0}, {0.5 + sqrt(0.15), 5 / 18.0}}) {
      const ProfileRow here = detail::between(before, *row, low + place * span);
      rise += weight * span * here.pitch;
      cubes += weight * span * std::pow(here.coil_diameter, 3);
      wire += weight * span * std::hypot(pi * here.coil_diameter, here.pitch);
    }
  }
  Coil like = coil_;
  like.turns = to - from;
  like.free_length = rise;
  like.coil_diameter = std::cbrt(cubes / like.turns);
  return {like, from, coil_.density * pi / 4 * square(coil_.wire_diameter) * wire, solid};
}

HOOKE_INLINE std::vector<CoilPiece> CoilShape::pieces(int count) const {
  detail::require("segments", count, "", {1, 1e7});
  std::vector<CoilPiece> all;
  const auto cut_up = [&](double to, long last) {
    const double from = all.empty() ? 0 : all.back().from + all.back().coil.turns;
    const auto parts = static_cast<int>(last - std::ssize(all));
    for (int i = 0; i < parts; ++i)
      all.push_back(piece(from + (to - from) * i / parts, from + (to - from) * (i + 1) / parts));
  };
  for (std::size_t i = 1; i < rows_.size(); ++i) {
    const ProfileRow& a = rows_[i - 1];
    const ProfileRow& b = rows_[i];
    const bool jumps =
        a.turn == b.turn && (a.pitch != b.pitch || a.coil_diameter != b.coil_diameter);
    const long last = std::lround(count * b.turn / turns());
    if (jumps && last < count) cut_up(b.turn, last);
  }
  cut_up(turns(), count);
  return all;
}

HOOKE_INLINE void CoilShape::check_row(std::size_t i, bool uniform) const {
  const ProfileRow& row = rows_[i];
  const auto refuse = [&](std::string_view key, const auto&... why) {
    if (uniform) return BadInput(key, detail::text(why...));
    return BadInput("profile", detail::text("in row ", i + 1, " of the profile, ", why...));
  };
  if (i == 0 && row.turn != 0) throw refuse("", "turn is ", row.turn, ", but must be 0");
  if (!std::isfinite(row.turn + row.pitch + row.coil_diameter) || !(row.pitch > 0))
    throw refuse("", "every value must be finite, and the pitch above 0");
  if (!(row.coil_diameter > coil_.wire_diameter)) {
    throw refuse("wire_diameter", "wire_diameter is ", coil_.wire_diameter,
                 " m, but must be below coil_diameter, ", row.coil_diameter, " m");
  }
  if (i == 0 || row.turn == rows_[i - 1].turn) return;
  if (row.turn < rows_[i - 1].turn)
    throw refuse("", "turn is ", row.turn, ", so it runs backwards from ", rows_[i - 1].turn);
  const double pitch = std::min(row.pitch, rows_[i - 1].pitch);
  if (const double least = detail::touching_pitch(coil_.wire_diameter, rows_[i - 1], row);
      pitch < (1 - 1e-9) * least) {
    throw refuse("free_length", "the turns overlap: the pitch is ", pitch, " m, but they touch at ",
                 least, " m; use ",
                 uniform ? "a longer free_length, fewer turns" : "a larger pitch",
                 " or thinner wire");
  }
}

}  // namespace hooke
