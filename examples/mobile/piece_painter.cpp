#include "mobile/piece_painter.hpp"

#include <charconv>

namespace builder {
namespace {

using namespace hooke::mobile;
namespace svg = common::svg;

std::vector<svg::Stop> light_and_shade(Finish finish, bool on_a_ball) {
  constexpr std::string_view light = "#ffffff", shade = "#000000";
  if (finish == Finish::matte) {
    const double depth = on_a_ball ? 1 : 0.45;
    return {{0, light, 0.28 * depth}, {0.5, light, 0}, {0.5, shade, 0}, {1, shade, 0.3 * depth}};
  }
  if (on_a_ball && finish == Finish::gloss)
    return {{0.04, light, 0.95},
            {0.16, light, 0.35},
            {0.5, light, 0},
            {0.5, shade, 0},
            {1, shade, 0.4}};
  if (on_a_ball && finish == Finish::glass)
    return {{0.06, light, 1}, {0.14, light, 0.2}, {0.6, light, 0}, {0.95, light, 0.65}};
  if (on_a_ball)
    return {
        {0.05, light, 1}, {0.4, light, 0}, {0.4, shade, 0}, {0.72, shade, 0.5}, {1, shade, 0.05}};
  if (finish == Finish::metal) {
    return {{0, shade, 0.25}, {0.2, shade, 0},  {0.2, light, 0},    {0.36, light, 0.7},
            {0.52, light, 0}, {0.52, shade, 0}, {0.7, shade, 0.28}, {1, shade, 0}};
  }
  return {{0, light, 0.1},     {0.28, light, 0.15}, {0.3, light, 0.5}, {0.4, light, 0.4},
          {0.42, light, 0.05}, {0.6, shade, 0},     {1, shade, 0.15}};
}

svg::Spread spread_over(const Piece& piece) {
  if (piece.object.shape == Shape::sphere) return svg::Spread::radial;
  if (piece.object.shape != Shape::rod) return svg::Spread::diagonal;
  return piece.hang == Hang::flat ? svg::Spread::down : svg::Spread::across;
}

}  // namespace

void PiecePainter::paint(const Piece& piece, const svg::Box& box) {
  const Object& object = piece.object;
  const bool wheel = object.shape == Shape::disc || object.shape == Shape::ring;
  const bool round = object.shape == Shape::sphere || (wheel && piece.hang == Hang::upright);
  const double hole =
      object.shape == Shape::ring ? object.diameter - 2 * object.thickness : object.hole;
  const double corner =
      std::min(box.width, box.height) * (object.shape == Shape::ring ? 0.5 : 0.03);
  const std::string edge = darker(object.colour);
  for (const svg::Paint& layer :
       {svg::Paint{object.colour, object.finish == Finish::glass ? 0.6 : 1},
        svg::Paint{sheen(object.finish, spread_over(piece)), 1, {edge, 0.8}}}) {
    if (round) {
      const double radius = box.width / 2;
      canvas_->disc({box.left + radius, box.top + radius}, radius,
                    wheel ? radius * hole / object.diameter : 0, layer);
    } else {
      canvas_->rectangle(box, corner, layer);
    }
  }
}

const std::string& PiecePainter::sheen(Finish finish, svg::Spread spread) {
  std::string& fill = sheens_[{finish, spread}];
  if (fill.empty())
    fill = canvas_->gradient(spread, light_and_shade(finish, spread == svg::Spread::radial));
  return fill;
}

std::string darker(std::string_view colour) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result = "#";
  for (std::size_t i = 1; i + 2 <= colour.size(); i += 2) {
    unsigned level = 0;
    std::from_chars(&colour[i], &colour[i] + 2, level, 16);
    level = level * 5 / 8;
    result += {digits[level / 16], digits[level % 16]};
  }
  return result;
}

}  // namespace builder
