#include "mobile/drawing.hpp"

#include "common/text.hpp"
#include "mobile/elevation.hpp"
#include "mobile/labels.hpp"
#include "mobile/piece_painter.hpp"
#include "mobile/table.hpp"

namespace builder {
namespace {

using namespace hooke::mobile;
namespace svg = common::svg;
using common::Point;

// The page, in pixels.
constexpr double page_width = 1100;
constexpr double page_margin = 36;
constexpr double ceiling_y = 104;
constexpr Point mobile_room{940, 900};
constexpr double footer_height = 132;

constexpr std::size_t max_labelled_parts = 64;
constexpr svg::Font name_font{.size = 13, .bold = true};
constexpr svg::Font note_font{.size = 12, .colour = "#666666"};
constexpr svg::Font cord_font{.size = 12, .colour = "#1d7a46"};
constexpr svg::Font loop_font{.size = 12, .colour = "#1c5fa8"};

class Drawing {
 public:
  explicit Drawing(const Plan& plan)
      : plan_(&plan),
        view_(elevation_of(plan)),
        scale_(std::min(mobile_room.x / (view_.right - view_.left), mobile_room.y / view_.height)),
        page_height_(std::ceil(ceiling_y + scale_ * view_.height + footer_height)),
        labels_(canvas_, {0, ceiling_y, page_width, page_height_ - ceiling_y - 72}) {}

  void write(std::ostream& out, std::string_view title, std::size_t warnings) {
    draw_heading(title, warnings);
    draw_ceiling();
    for (const std::size_t i : plan_->order) draw_cord(i);
    for (const std::size_t i : plan_->order) plan_->parts[i].arm ? draw_arm(i) : draw_piece(i);
    const bool labelled = plan_->parts.size() <= max_labelled_parts;
    if (labelled) draw_labels();
    draw_footer(labelled);
    canvas_.write(out, page_width, page_height_, title);
  }

 private:
  [[nodiscard]] Point on_page(Point point) const {
    return {page_width / 2 + scale_ * (point.x - (view_.left + view_.right) / 2),
            ceiling_y + scale_ * point.y};
  }

  /// Of a piece. What is thinner than a line is drawn as one.
  [[nodiscard]] svg::Box box_of(std::size_t i) const {
    const Point centre = on_page(view_.parts[i].origin);
    const double width = std::max(1.5, scale_ * view_.parts[i].size.x);
    const double height = std::max(1.5, scale_ * view_.parts[i].size.y);
    return {centre.x - width / 2, centre.y - height / 2, width, height};
  }

  void draw_heading(std::string_view title, std::size_t warnings) {
    canvas_.text(
        {page_margin, 44}, title,
        svg::shrunk_to_fit({.size = 24, .bold = true}, title, page_width - 2 * page_margin));
    double mass = 0;
    for (const PartPlan& part : plan_->parts) mass += part.mass;
    canvas_.text(
        {page_margin, 68},
        common::text(fixed(1e3 * (view_.right - view_.left), 0), " mm wide, ",
                     fixed(1e3 * view_.height, 0), " mm tall, ", fixed(1e3 * mass, 1), " g"),
        {.size = 14, .colour = note_font.colour});
    if (warnings == 0) return;
    canvas_.text({page_width - page_margin, 68}, "Read the warnings on the sheet before you cut",
                 {.size = 14, .colour = "#c0271b", .anchor = svg::Anchor::end, .bold = true});
  }

  void draw_ceiling() {
    const double middle = on_page({}).x;
    for (int i = -7; i < 7; ++i) {
      const double x = middle + 9 * i;
      canvas_.line({x, ceiling_y}, {x + 9, ceiling_y - 9}, {"#b0b0b0", 1});
    }
    canvas_.line({middle - 63, ceiling_y}, {middle + 63, ceiling_y}, {"#555555", 1.6});
  }

  void draw_cord(std::size_t i) {
    const CordStock& cord = plan_->design[i].cord;
    const Point hook = on_page(view_.parts[i].hook), eye = on_page(view_.parts[i].eye);
    // Darker, or white floss would vanish on the page.
    canvas_.line(hook, eye, {darker(cord.colour), std::max(0.9, scale_ * cord.diameter)});
    labels_.keep_clear(hook, eye);
  }

  void draw_arm(std::size_t i) {
    const Stock& stock = std::get<Arm>(plan_->design[i].body).stock;
    const Elevation::Outline& outline = view_.parts[i];
    std::vector<Point> rod;
    for (const Point point : outline.rod) {
      if (!rod.empty()) labels_.keep_clear(rod.back(), on_page(point));
      rod.push_back(on_page(point));
    }
    const std::string edge = darker(stock.colour);
    const double width = std::max(1.6, scale_ * stock.diameter);
    draw_loop(on_page(outline.eye), on_page(outline.origin), {edge, 1.3});
    canvas_.line(rod, {edge, width});
    canvas_.line(rod, {stock.colour, width - 1});
    if (stock.finish != Finish::matte) canvas_.line(rod, {"#ffffff", width / 10});
    for (const Point hook : {rod.front(), rod.back()})
      canvas_.disc(hook, width / 2 + 1.2, 0, {"#ffffff", 1, {edge, 1.1}});
  }

  /// A ring whose top is the eye, on a stem if the rise is more than a small ring.
  void draw_loop(Point eye, Point base, const svg::Pen& pen) {
    const double radius = std::clamp((base.y - eye.y) / 2, 2.6, 6.0);
    const double top = std::min(eye.y, base.y - 2 * radius);
    canvas_.line({eye.x, top + 2 * radius}, base, pen);
    canvas_.disc({eye.x, top + radius}, radius, 0, {.edge = pen});
  }

  void draw_piece(std::size_t i) {
    const auto& piece = std::get<Piece>(plan_->design[i].body);
    const svg::Box box = box_of(i);
    const Point eye = on_page(view_.parts[i].eye);
    if (piece.rise > 0) draw_loop(eye, {eye.x, box.top}, {"#555555", 1});
    painter_.paint(piece, box);
    labels_.keep_clear(box);
  }

  /// The numbers have the least freedom, so they go first.
  void draw_labels() {
    for (const std::size_t i : plan_->order) {
      if (plan_->parts[i].arm) label_overhangs(i);
    }
    for (const std::size_t i : plan_->order) label_cord(i);
    for (const std::size_t i : plan_->order) plan_->parts[i].arm ? label_arm(i) : label_piece(i);
  }

  void label_overhangs(std::size_t i) {
    const std::vector<Point>& rod = view_.parts[i].rod;
    for (const std::size_t side : {0U, 1U}) {
      const Point middle = on_page(rod[(rod.size() - 1) * (1 + 2 * side) / 4]);
      const Point tip = on_page(side == 0 ? rod.front() : rod.back());
      const double outwards = side == 0 ? -1 : 1;
      labels_.write({{millimetres(plan_->parts[i].arm->sides.at(side).length), loop_font}},
                    {{middle, {0, -1}},
                     {{middle.x, middle.y - 5}, {0, -1}},
                     {tip, {outwards, -1}},
                     {tip, {outwards, 0}},
                     {middle, {0, 1}}});
    }
  }

  void label_cord(std::size_t i) {
    const Point hook = on_page(view_.parts[i].hook), eye = on_page(view_.parts[i].eye);
    std::vector<Labels::Spot> spots;
    for (const double share : {0.5, 0.3, 0.7}) {
      for (const double x : {1, -1})
        spots.push_back({{hook.x, std::lerp(hook.y, eye.y, share)}, {x, 0}});
    }
    labels_.write({{brief(1e3 * plan_->design[i].cord_length), cord_font}}, spots);
  }

  void label_arm(std::size_t i) {
    const Point loop = on_page(view_.parts[i].origin);
    std::vector<Labels::Line> lines{{plan_->design[i].name, name_font}};
    const std::string tilt =
        fixed(std::abs(plan_->parts[i].arm->rest_angle) / hooke::degrees(1), 1);
    if (tilt != "0.0") lines.push_back({"tilts " + tilt + "°", note_font});
    std::vector<Labels::Spot> spots;
    for (const double away : {0, 8, 20}) {
      for (const double x : {0, 1, -1}) spots.push_back({{loop.x, loop.y + away}, {x, 1}});
      for (const double x : {1, -1}) spots.push_back({{loop.x, loop.y - away}, {x, -1}});
    }
    labels_.write(lines, spots);
  }

  void label_piece(std::size_t i) {
    const svg::Box box = box_of(i);
    const Point centre = on_page(view_.parts[i].origin);
    labels_.write(
        {{plan_->design[i].name, name_font}, {brief(1e3 * plan_->parts[i].mass) + " g", note_font}},
        {{{centre.x, box.bottom()}, {0, 1}},
         {{box.right(), centre.y}, {1, 0}},
         {{box.left, centre.y}, {-1, 0}},
         {{centre.x, box.top}, {1, -1}},
         {{centre.x, box.top}, {-1, -1}}});
  }

  void draw_footer(bool labelled) {
    // The longest bar of 1, 2 or 5 times a power of ten that fits.
    const double most = 200 / scale_;
    const double decade = std::pow(10.0, std::floor(std::log10(most)));
    double length = decade;
    for (const double multiple : {2, 5}) {
      if (multiple * decade <= most) length = multiple * decade;
    }
    const double y = page_height_ - 30, fifth = scale_ * length / 5;
    for (int i = 0; i < 5; ++i) {
      canvas_.rectangle({page_margin + i * fifth, y - 6, fifth, 6}, 0,
                        {i % 2 == 0 ? "#444444" : "#ffffff", 1, {"#444444", 0.8}});
    }
    canvas_.text({page_margin + 5 * fifth + 8, y + 1}, brief(1e3 * length) + " mm", {.size = 13});

    const auto note = [&](double baseline, std::string_view words, svg::Font font) {
      font.anchor = svg::Anchor::end;
      canvas_.text({page_width - page_margin, baseline}, words, font);
    };
    note(labelled ? y - 30 : y - 14,
         labelled ? "Blue: mm along the rod, from the loop to each hook"
                  : "Too many parts to label: see the sheet",
         loop_font);
    if (labelled) note(y - 14, "Green: mm of cord, as tied", cord_font);
    note(y + 2, "At rest, with every part turned to face you", note_font);
  }

  const Plan* plan_;
  Elevation view_;
  double scale_;  ///< Pixels a metre
  double page_height_;
  svg::Canvas canvas_;
  PiecePainter painter_{canvas_};
  Labels labels_;
};

}  // namespace

void write_drawing(std::ostream& out, const Plan& plan, std::string_view title,
                   std::size_t warnings) {
  Drawing(plan).write(out, title, warnings);
}

}  // namespace builder
