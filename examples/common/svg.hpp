#pragma once

#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/point.hpp"

/// Drawing in SVG. Lengths are pixels, and y grows downwards.
namespace common::svg {

struct Box {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;

  double right() const { return left + width; }
  double bottom() const { return top + height; }
};

struct Pen {
  std::string_view colour = "#000000";
  double width = 1;
  bool dashed = false;
};

/// How a closed shape is painted.
struct Paint {
  std::string_view fill = "none";  ///< A colour, or what `Canvas::gradient` returned
  double opacity = 1;              ///< Of the fill
  Pen edge{.colour = "none"};
};

/// A colour of a gradient, at a share of its way.
struct Stop {
  double at = 0;
  std::string_view colour;
  double opacity = 1;
};

/// The way of a gradient over a shape. It starts at the upper left.
enum class Spread { radial, diagonal, across, down };

enum class Anchor { start, middle, end };

struct Font {
  double size = 15;
  std::string_view colour = "#222222";
  Anchor anchor = Anchor::start;
  bool bold = false;
  bool upwards = false;  ///< Turned to read from bottom to top.
};

/// A generous estimate of the width of UTF-8 text, since the viewer chooses the typeface.
double text_width(std::string_view text, const Font& font);

/// Breaks text into lines between words.
std::vector<std::string> wrapped(const std::string& text, const Font& font, double width);

/// The font, made smaller if the text would otherwise be wider than `width`.
Font shrunk_to_fit(Font font, std::string_view text, double width);

/// Text as XML character data. Bytes that XML forbids become the replacement character.
std::string escaped(std::string_view text);

/// Gathers shapes, later ones on top, into a document.
class Canvas {
 public:
  void fill(const Box& box, std::string_view colour);

  /// Defines a gradient, and returns the fill that names it.
  std::string gradient(Spread spread, std::span<const Stop> stops);

  /// A disc, with a round hole if that has a radius.
  void disc(Point centre, double radius, double hole_radius, const Paint& paint);
  void rectangle(const Box& box, double corner_radius, const Paint& paint);

  /// Tiles a box, row by row from the top. Each entry of `picture` is an index into `colours`.
  void cells(const Box& box, std::size_t columns, std::span<const int> picture,
             std::span<const std::string> colours);

  /// Joins points. A non-finite point lifts the pen, and a point left alone becomes a dot.
  void line(std::span<const Point> points, const Pen& pen);
  void line(Point from, Point to, const Pen& pen);

  /// A dot as wide as the pen at each finite point.
  void dots(std::span<const Point> points, const Pen& pen);

  /// Text whose baseline passes through `at`.
  void text(Point at, std::string_view content, const Font& font);

  /// Writes the shapes on a white page.
  void write(std::ostream& out, double width, double height, std::string_view title) const;

 private:
  void stroke(std::string_view path, const Pen& pen);

  std::string body_;
  int gradients_ = 0;
};

}  // namespace common::svg
