#include "own/mobiles.hpp"

#include <stdexcept>

#include "validation/mobiles.hpp"

namespace hooke::bench::own {
namespace {

using mobile::Mobile;

/// Adds the copies, and the arms that join them. Returns the name of their top.
std::string add_copies(mobile::Design& design, int copies) {
  if (copies == 1) {
    const std::string prefix = std::to_string(design.size()) + ".";
    for (mobile::Part part : validation::binary_mobile(3)) {
      part.name.insert(0, prefix);
      if (auto* arm = std::get_if<mobile::Arm>(&part.body)) {
        arm->left.insert(0, prefix);
        arm->right.insert(0, prefix);
      }
      design.push_back(std::move(part));
    }
    return prefix + "1";
  }
  mobile::Arm arm{.stock = mobile::typical_catalogue().stocks.at("carbon_3mm"),
                  .length = 0.64 * copies,
                  .rise = 0.02,
                  .left = add_copies(design, copies / 2),
                  .right = add_copies(design, copies - copies / 2)};
  arm.stock.diameter *= copies;
  design.push_back(validation::on_floss(std::to_string(design.size()), arm));
  design.back().cord = mobile::typical_catalogue().cords.at("music_wire");
  return design.back().name;
}

Mobile mobile_of(int copies) {
  mobile::Design design;
  add_copies(design, copies);
  return Mobile(design);
}

/// The first ball of each copy moves at 0.1 m/s, askew, so that the arms both swing and turn.
Mobile::State start_of(const Mobile& model) {
  Mobile::State y = model.state_at();
  for (std::size_t i = 0; i < model.plan().design.size(); ++i) {
    if (model.plan().design[i].name.ends_with(".8")) y = model.pushed(y, i, {0.08, 0.06, 0});
  }
  return y;
}

MassProperties mass_of(const Mobile& model, std::size_t part) {
  return mobile::detail::own_mass(model.plan().design[part], model.plan().parts[part]);
}

Vec3<> centre_of(const Mobile& model, const Mobile::State& y, std::size_t part) {
  const mobile::Pose pose = model.pose(y, part);
  return pose.position + rotate(pose.attitude, mass_of(model, part).centre);
}

class MobileSteps final : public Mover {
 public:
  MobileSteps(const Mobile& model, double step)
      : model_(model),
        start_(start_of(model)),
        y_(start_),
        solver_(model.stepper(start_, {.tolerance = HUGE_VAL})),  // Nothing asks for finer cords.
        step_(step) {
    if (schedule(model, start_).step < step) throw std::logic_error("the step is too long");
  }

  [[nodiscard]] double step() const override { return step_; }
  void restart() override { y_ = start_; }
  void advance(int steps) override { solver_.advance(y_, step_, steps, Mobile::time_of(y_)); }
  [[nodiscard]] double energy() override {
    return model_.energy(y_) + Mobile::dissipated(y_) - Mobile::supplied(y_);
  }
  [[nodiscard]] std::vector<double> outcome() override {
    std::vector<double> centres;
    for (std::size_t i = 0; i < model_.plan().parts.size(); ++i) {
      const auto [x, y, z] = centre_of(model_, y_, i);
      centres.insert(centres.end(), {x, y, z});
    }
    return centres;
  }

 private:
  Mobile model_;
  Mobile::State start_;
  Mobile::State y_;
  AnyStepper<Mobile::State> solver_;
  double step_;
};

}  // namespace

MobileScenario mobile_scenario(int copies) {
  const Mobile model = mobile_of(copies);
  const Mobile::State start = start_of(model);
  const mobile::Plan& plan = model.plan();
  const auto in_frame = [&](std::size_t part, const Vec3<>& point) {
    const MassProperties mass = mass_of(model, part);
    return rotate(conjugate(mobile::detail::principal_axes(mass)), point - mass.centre);
  };
  MobileScenario scenario{.bodies = {},
                          .gravity = plan.room.gravity,
                          .density = plan.room.air_density,
                          .viscosity = plan.room.viscosity,
                          .draught = plan.room.draught,
                          .energy = model.energy(start)};
  for (std::size_t i = 0; i < plan.parts.size(); ++i) {
    const mobile::PartPlan& part = plan.parts[i];
    const MassProperties mass = mass_of(model, i);
    const Quat<> axes = mobile::detail::principal_axes(mass);
    const Quat<> q = model.pose(start, i).attitude * axes;
    Vec3<> hook;
    if (part.parent) hook = in_frame(*part.parent, plan.parts[*part.parent].arm->point(part.side));
    scenario.bodies.push_back({.parent = part.parent,
                               .mass = part.mass,
                               .moments = mobile::detail::moments_along(mass, axes).eigen(),
                               .eye = in_frame(i, part.eye).eigen(),
                               .hook = hook.eigen(),
                               .cord_length = plan.design[i].cord_length,
                               .position = centre_of(model, start, i).eigen(),
                               .attitude = {q.w, q.x, q.y, q.z},
                               .velocity = model.velocity(start, i, mass.centre).eigen()});
  }
  return scenario;
}

std::unique_ptr<Mover> mobile_steps(int copies, double step) {
  return std::make_unique<MobileSteps>(mobile_of(copies), step);
}

}  // namespace hooke::bench::own
