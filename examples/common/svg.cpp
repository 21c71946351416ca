#include "common/svg.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <ostream>
#include <sstream>
#include <vector>

namespace common::svg {
namespace {

/// To a hundredth of a pixel, whatever the locale.
std::string number(double value) {
  std::array<char, 32> text{};
  const double rounded = std::round(value * 100) / 100;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), rounded).ptr};
}

std::string coordinates(Point point) { return number(point.x) + ' ' + number(point.y); }

std::string attribute(std::string_view name, std::string_view value) {
  return std::string(" ").append(name).append("=\"").append(value).append("\"");
}

std::string attribute(std::string_view name, double value) {
  return attribute(name, number(value));
}

std::string attributes(const Paint& paint) {
  return attribute("fill", paint.fill) +
         (paint.opacity < 1 ? attribute("fill-opacity", paint.opacity) : "") +
         attribute("stroke", paint.edge.colour) + attribute("stroke-width", paint.edge.width);
}

/// A circle as path data.
std::string circle(Point centre, double radius) {
  radius = std::round(radius * 100) / 100;  // or the two arcs would not be halves
  const std::string arc = 'a' + coordinates({radius, radius}) + " 0 1 0 ";
  return 'M' + coordinates({centre.x - radius, centre.y}) + arc + coordinates({2 * radius, 0}) +
         arc + coordinates({-2 * radius, 0}) + 'z';
}

/// The length in bytes of the character that starts `text`, or 0 if XML does not allow it.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  if (byte(0) < 0x80) return byte(0) >= ' ' || text[0] == '\t' || text[0] == '\n' ? 1 : 0;

  const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  unsigned code = byte(0) & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0U) != 0x80U) return 0;
    code = (code << 6U) | (byte(i) & 0x3FU);
  }
  constexpr std::array least{0x80U, 0x800U, 0x10000U};
  const bool reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
  return code < least[length - 2] || code > 0x10FFFF || reserved ? 0 : length;
}

/// In units of the font size, after the widest of the usual sans-serif faces.
double character_width(char lead) {
  const auto among = [=](std::string_view set) { return set.find(lead) != std::string_view::npos; };
  if ((static_cast<unsigned char>(lead) & 0xC0U) == 0x80U) return 0;
  if (among(" fijlrtI.,:;'|!()[]/-")) return 0.37;
  if (among("mwMW%@=+<>")) return 0.95;
  return lead >= 'A' && lead <= 'Z' ? 0.73 : 0.64;
}

}  // namespace

double text_width(std::string_view text, const Font& font) {
  double width = 0;
  for (const char byte : text) width += character_width(byte);
  return width * font.size * (font.bold ? 1.13 : 1);
}

std::vector<std::string> wrapped(const std::string& text, const Font& font, double width) {
  std::vector<std::string> lines;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (!lines.empty() && text_width(lines.back() + ' ' + word, font) <= width) {
      lines.back().append(" ").append(word);
    } else {
      lines.push_back(word);
    }
  }
  return lines;
}

Font shrunk_to_fit(Font font, std::string_view text, double width) {
  font.size *= width / std::max(width, text_width(text, font));
  return font;
}

std::string escaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    if (length == 0) {
      result += "\uFFFD";
    } else if (text[0] == '&') {
      result += "&amp;";
    } else if (text[0] == '<') {
      result += "&lt;";
    } else if (text[0] == '>') {
      result += "&gt;";
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

void Canvas::fill(const Box& box, std::string_view colour) {
  body_ += "<rect" + attribute("x", box.left) + attribute("y", box.top) +
           attribute("width", box.width) + attribute("height", box.height) +
           attribute("fill", colour) + "/>\n";
}

std::string Canvas::gradient(Spread spread, std::span<const Stop> stops) {
  const bool radial = spread == Spread::radial;
  const std::string element = radial ? "radialGradient" : "linearGradient";
  const std::string id = 'g' + std::to_string(gradients_++);
  body_ += '<' + element + attribute("id", id);
  body_ += radial ? attribute("cx", 0.36) + attribute("cy", 0.32) + attribute("r", 0.75)
                  : attribute("x2", spread == Spread::down ? 0 : 1) +
                        attribute("y2", spread == Spread::across ? 0 : 1);
  body_ += '>';
  for (const Stop& stop : stops) {
    body_ += "<stop" + attribute("offset", stop.at) + attribute("stop-color", stop.colour) +
             attribute("stop-opacity", stop.opacity) + "/>";
  }
  body_ += "</" + element + ">\n";
  return "url(#" + id + ')';
}

void Canvas::disc(Point centre, double radius, double hole_radius, const Paint& paint) {
  const std::string hole = hole_radius > 0 ? circle(centre, hole_radius) : "";
  body_ += "<path" + attributes(paint) + attribute("fill-rule", "evenodd") +
           attribute("d", circle(centre, radius) + hole) + "/>\n";
}

void Canvas::rectangle(const Box& box, double corner_radius, const Paint& paint) {
  body_ += "<rect" + attribute("x", box.left) + attribute("y", box.top) +
           attribute("width", box.width) + attribute("height", box.height) +
           attribute("rx", corner_radius) + attributes(paint) + "/>\n";
}

void Canvas::cells(const Box& box, std::size_t columns, std::span<const int> picture,
                   std::span<const std::string> colours) {
  // One path a colour, in units of cells, with neighbours in a row joined.
  std::vector<std::string> paths(colours.size());
  for (std::size_t i = 0, end = 1; i < picture.size(); i = end++) {
    while (end % columns != 0 && picture[end] == picture[i]) ++end;
    const std::string column = std::to_string(i % columns);
    std::string& path = paths.at(static_cast<std::size_t>(picture[i]));
    path.append("M").append(column).append(" ").append(std::to_string(i / columns));
    path.append("h").append(std::to_string(end - i)).append("v1H").append(column).append("z");
  }
  body_ +=
      "<svg" + attribute("x", box.left) + attribute("y", box.top) + attribute("width", box.width) +
      attribute("height", box.height) +
      attribute("viewBox",
                "0 0 " + std::to_string(columns) + ' ' + std::to_string(picture.size() / columns)) +
      attribute("preserveAspectRatio", "none") + attribute("shape-rendering", "crispEdges") + ">\n";
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (!paths[i].empty())
      body_ += "<path" + attribute("fill", colours[i]) + attribute("d", paths[i]) + "/>\n";
  }
  body_ += "</svg>\n";
}

void Canvas::line(std::span<const Point> points, const Pen& pen) {
  std::string path;
  std::vector<Point> alone;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!is_finite(points[i])) continue;
    const bool starts = i == 0 || !is_finite(points[i - 1]);
    const bool ends = i + 1 == points.size() || !is_finite(points[i + 1]);
    if (starts && ends) {
      alone.push_back(points[i]);
    } else {
      path.append(starts ? "M" : "L").append(coordinates(points[i]));
    }
  }
  stroke(path, pen);
  dots(alone, {.colour = pen.colour, .width = 3 * pen.width});
}

void Canvas::line(Point from, Point to, const Pen& pen) { line(std::array{from, to}, pen); }

void Canvas::dots(std::span<const Point> points, const Pen& pen) {
  // A round cap on a tiny stroke takes a third of the bytes of a circle element.
  std::string path;
  for (const Point point : points) {
    if (is_finite(point)) path.append("M").append(coordinates(point)).append("h.01");
  }
  stroke(path, pen);
}

void Canvas::stroke(std::string_view path, const Pen& pen) {
  if (path.empty()) return;
  body_ += "<path" + attribute("fill", "none") + attribute("stroke", pen.colour) +
           attribute("stroke-width", pen.width) +
           (pen.dashed ? attribute("stroke-dasharray", "5 5") : "") + attribute("d", path) + "/>\n";
}

void Canvas::text(Point at, std::string_view content, const Font& font) {
  if (content.empty()) return;
  body_ += "<text" + attribute("x", at.x) + attribute("y", at.y) +
           attribute("font-size", font.size) + attribute("fill", font.colour);
  if (font.anchor != Anchor::start) {
    body_ += attribute("text-anchor", font.anchor == Anchor::middle ? "middle" : "end");
  }
  if (font.bold) body_ += attribute("font-weight", "bold");
  if (font.upwards) body_ += attribute("transform", "rotate(-90 " + coordinates(at) + ")");
  body_.append(">").append(escaped(content)).append("</text>\n");
}

void Canvas::write(std::ostream& out, double width, double height, std::string_view title) const {
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg"
      << attribute("xmlns", "http://www.w3.org/2000/svg") << attribute("width", width)
      << attribute("height", height) << attribute("viewBox", "0 0 " + coordinates({width, height}))
      << attribute("font-family", "Helvetica, Arial, sans-serif")
      << attribute("stroke-linecap", "round") << attribute("stroke-linejoin", "round") << ">\n"
      << "<title>" << escaped(title) << "</title>\n"
      << "<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n"
      << body_ << "</svg>\n";
}

}  // namespace common::svg
