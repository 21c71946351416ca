#pragma once

/// \file
/// A coil whose pitch and diameter vary along its turns, as a conical or a progressive spring's do.

#include <algorithm>
#include <hooke/elements/coil.hpp>
#include <vector>

namespace hooke {

/// The winding at one place. It is linear between rows, and a repeated turn makes a jump.
struct ProfileRow {
  double turn = 0;           ///< Counted from the first end
  double pitch = 0;          ///< m, the rise of one turn
  double coil_diameter = 0;  ///< m, the mean diameter
};

using Profile = std::vector<ProfileRow>;

/// A length of a shaped coil, as the uniform helix that is most like it.
struct CoilPiece {
  Coil coil;        ///< It has the same turns and rise, and the same mean of the diameter's cube.
  double from = 0;  ///< The turn at which it begins
  double mass = 0;  ///< kg
  double solid_length = 0;  ///< m, at which its turns touch, or lie flat if they nest

  /// The shear stress with Wahl's factor, Pa, from the torque that a stretch puts in the wire (N m)
  /// and from the initial tension.
  [[nodiscard]] double stress(double wire_torque) const {
    return coil.shear_stress(2 * wire_torque / coil.coil_diameter + coil.initial_tension);
  }
};

/// A checked coil, uniform or shaped.
class CoilShape {
 public:
  static constexpr std::size_t max_rows = 10'000;

  /// A profile replaces the coil's `turns`, `free_length` and `coil_diameter`.
  /// \throws BadInput if no such spring can be wound.
  CoilShape(const Coil& coil, Profile profile = {}) : coil_(coil), rows_(std::move(profile)) {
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

  /// The material and the wire, as the uniform coil that is most like the whole.
  [[nodiscard]] const Coil& coil() const { return coil_; }
  [[nodiscard]] const Profile& profile() const { return rows_; }
  [[nodiscard]] double turns() const { return rows_.back().turn; }

  /// Whether every turn is like the first.
  [[nodiscard]] bool is_uniform() const {
    return std::ranges::all_of(rows_, [&](const ProfileRow& row) {
      return row.pitch == rows_[0].pitch && row.coil_diameter == rows_[0].coil_diameter;
    });
  }

  /// The winding at a turn; at a jump, just after it.
  [[nodiscard]] ProfileRow at(double turn) const {
    const auto after = std::ranges::upper_bound(rows_, turn, {}, &ProfileRow::turn);
    if (after == rows_.begin()) return rows_.front();
    return after == rows_.end() ? rows_.back() : between(*(after - 1), *after, turn);
  }

  /// The part between two turns.
  [[nodiscard]] CoilPiece piece(double from, double to) const {
    double rise = 0, cubes = 0, wire = 0, solid = 0;
    auto row = std::ranges::upper_bound(rows_, from, {}, &ProfileRow::turn);
    for (row = std::max(row, rows_.begin() + 1); row != rows_.end() && (row - 1)->turn < to;
         ++row) {
      const ProfileRow& before = *(row - 1);
      const double low = std::max(from, before.turn);
      const double span = std::min(to, row->turn) - low;
      if (!(span > 0)) continue;
      solid += span * touching_pitch(before, *row);
      // Gauss's rule of three points is exact for the rise and the cubes.
      for (const auto& [place, weight] :
           {std::pair(0.5 - sqrt(0.15), 5 / 18.0), {0.5, 4 / 9.0}, {0.5 + sqrt(0.15), 5 / 18.0}}) {
        const ProfileRow here = between(before, *row, low + place * span);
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

  /// Cuts the coil into pieces of nearly equal turns, with a cut at each jump if there is room.
  [[nodiscard]] std::vector<CoilPiece> pieces(int count) const {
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

 private:
  static ProfileRow between(const ProfileRow& a, const ProfileRow& b, double turn) {
    const double share = (turn - a.turn) / (b.turn - a.turn);
    return {turn, std::lerp(a.pitch, b.pitch, share),
            std::lerp(a.coil_diameter, b.coil_diameter, share)};
  }

  /// Neighbouring turns whose radii differ by ΔR touch at √(d² − ΔR²), and nest if ΔR > d.
  [[nodiscard]] double touching_pitch(const ProfileRow& a, const ProfileRow& b) const {
    const double step = (b.coil_diameter - a.coil_diameter) / 2 / (b.turn - a.turn);
    return sqrt(positive_part(square(coil_.wire_diameter) - square(step)));
  }

  void check_row(std::size_t i, bool uniform) const {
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
    if (const double least = touching_pitch(rows_[i - 1], row); pitch < (1 - 1e-9) * least) {
      throw refuse("free_length", "the turns overlap: the pitch is ", pitch,
                   " m, but they touch at ", least, " m; use ",
                   uniform ? "a longer free_length, fewer turns" : "a larger pitch",
                   " or thinner wire");
    }
  }

  Coil coil_;
  Profile rows_;
};

}  // namespace hooke
