#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/svg.hpp"

namespace builder {

/// Writes labels on a drawing where they hide the least.
class Labels {
 public:
  struct Line {
    std::string text;
    common::svg::Font font;
  };

  /// A label's possible place: beside `at`, in the direction `towards`, whose x and y are −1, 0
  /// or 1.
  struct Spot {
    common::Point at;
    common::Point towards;
  };

  /// The canvas must outlive this.
  Labels(common::svg::Canvas& canvas, const common::svg::Box& page)
      : canvas_(&canvas), page_(page) {}

  void keep_clear(const common::svg::Box& box) { taken_.push_back(box); }

  void keep_clear(common::Point from, common::Point to) {
    keep_clear({std::min(from.x, to.x) - 2, std::min(from.y, to.y) - 2, std::abs(to.x - from.x) + 4,
                std::abs(to.y - from.y) + 4});
  }

  /// Takes the first spot that is clear, or else the clearest.
  void write(const std::vector<Line>& lines, const std::vector<Spot>& spots) {
    common::Point size;
    for (const Line& line : lines) {
      size.x = std::max(size.x, common::svg::text_width(line.text, line.font));
      size.y += leading * line.font.size;
    }
    const auto box_at = [&](const Spot& spot) {
      return common::svg::Box{spot.at.x + spot.towards.x * gap + (spot.towards.x - 1) * size.x / 2,
                              spot.at.y + spot.towards.y * gap + (spot.towards.y - 1) * size.y / 2,
                              size.x, size.y};
    };
    const Spot best =
        std::ranges::min(spots, {}, [&](const Spot& spot) { return hidden(box_at(spot)); });
    const common::svg::Box box = box_at(best);
    double y = box.top;
    for (Line line : lines) {
      line.font.anchor = static_cast<common::svg::Anchor>(1 - static_cast<int>(best.towards.x));
      canvas_->text({best.at.x + best.towards.x * gap, y + 0.92 * line.font.size}, line.text,
                    line.font);
      y += leading * line.font.size;
    }
    keep_clear(box);
  }

 private:
  static constexpr double leading = 1.2;
  static constexpr double gap = 6;

  static double shared(const common::svg::Box& a, const common::svg::Box& b) {
    return std::max(0.0, std::min(a.right(), b.right()) - std::max(a.left, b.left)) *
           std::max(0.0, std::min(a.bottom(), b.bottom()) - std::max(a.top, b.top));
  }

  /// The whole pixels of a box that are off the page or over something.
  [[nodiscard]] double hidden(const common::svg::Box& box) const {
    double area = box.width * box.height - shared(box, page_);
    for (const common::svg::Box& other : taken_) area += shared(box, other);
    return std::round(area);
  }

  common::svg::Canvas* canvas_;
  common::svg::Box page_;
  std::vector<common::svg::Box> taken_;
};

}  // namespace builder
