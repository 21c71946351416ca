#pragma once

#include <hooke/mobile/design.hpp>
#include <map>

#include "common/svg.hpp"

namespace builder {

/// Paints pieces in their shape, colour and finish.
class PiecePainter {
 public:
  /// The canvas must outlive the painter.
  explicit PiecePainter(common::svg::Canvas& canvas) : canvas_(&canvas) {}

  /// Fills `box` with the piece.
  void paint(const hooke::mobile::Piece& piece, const common::svg::Box& box);

 private:
  /// The light and shade that lie over a colour. Each is defined once.
  const std::string& sheen(hooke::mobile::Finish finish, common::svg::Spread spread);

  common::svg::Canvas* canvas_;
  std::map<std::pair<hooke::mobile::Finish, common::svg::Spread>, std::string> sheens_;
};

/// A colour, #rrggbb, with less light: for the edges of what it fills.
std::string darker(std::string_view colour);

}  // namespace builder
