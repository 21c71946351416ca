#include "phone_from_parts.hpp"

#include <hooke/integrate/rk4.hpp>
#include <hooke/phone/experiment.hpp>

#include "support/catch.hpp"

TEST_CASE("the phone put together from parts moves as the shipped rigid model does") {
  const hooke::phone::Experiment<hooke::phone::RigidModel> lab({});
  auto shipped = lab.state_at({.alpha = 0.2, .beta = 0.1, .tilt_x = 0.1, .tilt_y = -0.2});
  const PhoneFromParts model;
  auto own = model.held(lab.model().motion(shipped).position, lab.model().motion(shipped).attitude);

  hooke::Rk4(lab.model()).advance(shipped, 1e-3, 5000);
  hooke::Rk4(model).advance(own, 1e-3, 5000);

  const hooke::phone::Motion<> motion = lab.model().motion(shipped);
  CHECK(norm(PhoneFromParts::at.position(own) + model.arm(own, {}) - motion.position) < 1e-9);
  CHECK(norm(PhoneFromParts::at.angular_velocity(own) - motion.angular_velocity) < 1e-6);
}
