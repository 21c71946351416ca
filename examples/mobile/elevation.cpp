#include "mobile/elevation.hpp"

#include <hooke/mobile/checks.hpp>

namespace builder {
namespace {

using namespace hooke::mobile;
using common::Point;

Point seen(const PartPlan& part, const hooke::Vec3<>& own) {
  const hooke::Vec3<> world = part.origin + rotate(part.attitude, own);
  return {world.x, -world.z};
}

std::vector<Point> rod_of(const PartPlan& part) {
  constexpr int per_side = 12;
  std::vector<Point> rod;
  for (int i = -per_side; i <= per_side; ++i)
    rod.push_back(seen(part, part.arm->point(i < 0 ? 0 : 1, std::abs(i) / double{per_side})));
  return rod;
}

Point size_of(const Piece& piece) {
  const hooke::Vec3<> box = extent(piece.object);
  return piece.hang == Hang::flat ? Point{std::max(box.x, box.z), box.y} : Point{box.x, box.z};
}

}  // namespace

Elevation elevation_of(const Plan& plan) {
  Design design = plan.design;
  for (Part& part : design) part.turn = 0;
  const Plan flat = plan_of(std::move(design), plan.room);

  Elevation view{std::vector<Elevation::Outline>(flat.parts.size())};
  const auto include = [&](Point centre, Point size) {
    view.left = std::min(view.left, centre.x - size.x / 2);
    view.right = std::max(view.right, centre.x + size.x / 2);
    view.height = std::max(view.height, centre.y + size.y / 2);
  };
  std::vector<double> reach(flat.parts.size());  // of each cord, from the ceiling's
  for (const std::size_t i : flat.order) {
    const PartPlan& part = flat.parts[i];
    Elevation::Outline& outline = view.parts[i];
    outline.eye = seen(part, part.eye);
    outline.hook = {outline.eye.x, outline.eye.y - flat.design[i].cord_length};
    outline.origin = seen(part, {});
    if (part.parent)
      reach[i] = reach[*part.parent] + std::abs(outline.eye.x - view.parts[*part.parent].eye.x);
    if (const Piece* piece = std::get_if<Piece>(&flat.design[i].body)) {
      outline.size = size_of(*piece);
      include(outline.origin, outline.size);
      view.sweep = std::max(view.sweep, 2 * (reach[i] + swept_radius(*piece)));
    } else {
      outline.rod = rod_of(part);
      for (const Point point : outline.rod) include(point, {});
    }
  }
  return view;
}

}  // namespace builder
