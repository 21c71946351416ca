// The parts that models are composed of, each by itself.

#include <cstdio>
#include <hooke/elements/love_helix.hpp>
#include <hooke/geometry/rigid_body.hpp>
#include <hooke/integrate/rk4.hpp>
#include <hooke/solve/golden_section.hpp>
#include <hooke/solve/jacobi.hpp>
#include <hooke/solve/newton.hpp>

struct Thrown {
  static constexpr hooke::View<hooke::Vec3> position{0};
  static constexpr hooke::View<hooke::Vec3> velocity{position.end()};
  using State = hooke::Vector<double, velocity.end()>;

  static void derivative(const State& y, State& dy) {
    position.write(dy, velocity(y));
    velocity.write(dy, hooke::Vec3<>{0, 0, -9.81});
  }
};

void throw_a_ball() {
  Thrown::State y = Thrown::State::Zero();
  Thrown::velocity.write(y, hooke::Vec3<>{3, 0, 5});
  hooke::Rk4 stepper(Thrown{});
  stepper.advance(y, 0.01, 100);  // 100 steps of 10 ms
  std::printf("after 1 s the ball is %.3f m up\n", Thrown::position(y).z);
}

void spin_a_phone() {
  const hooke::RigidBody<> phone(hooke::solid_box(0.177, {0.0715, 0.1496, 0.008}));
  hooke::Quat<> attitude = hooke::rotation(hooke::Vec3<>{hooke::degrees(30), 0, 0});
  hooke::Vec3<> spin{hooke::degrees(60), 0, 0};  // rad/s, body axes
  for (int step = 0; step < 1000; ++step) phone.tumble(attitude, spin, 1e-3);
  std::printf("its top is %.3f of the way up\n", rotate(attitude, hooke::Vec3<>{0, 1, 0}).z);
}

void hang_a_weight() {
  const hooke::LoveHelix<> helix(hooke::Coil{
      .wire_diameter = 1e-3, .turns = 130, .coil_diameter = 0.0306, .free_length = 0.13});
  const auto [force, couple] = helix.load(0.5, 0.0);  // at 0.5 m, and not twisted
  std::printf("the coil pulls with %.3f N, and twists with %.5f N m\n", force, couple);

  const auto energy = [&](const auto& q) { return helix.energy(q[0], q[1]) - 2.0 * q[0]; };
  const auto rest = hooke::newton(energy, Eigen::Vector2d(0.13, 0));
  if (rest.status != hooke::Status::converged) return;
  std::printf("under 2 N it is %.4f m long, and turns by %.3f rad\n", rest.point[0], rest.point[1]);
}

void couple_two_masses() {
  const Eigen::Matrix2d stiffness{{2, -1}, {-1, 2}};
  const hooke::Eigenpairs pairs = hooke::jacobi(stiffness, Eigen::Matrix2d::Identity());
  if (pairs.status != hooke::Status::converged) return;
  std::printf("ω² is %.6f and %.6f\n", pairs.values[0], pairs.values[1]);
}

void find_a_peak() {
  const auto gain = [](double r) { return 1 / std::hypot(1 - r * r, 0.6 * r); };
  const hooke::Minimum peak = hooke::golden_section([&](double r) { return -gain(r); }, 0, 2);
  std::printf("the gain peaks at %.5f of the natural frequency\n", peak.x);
}

int main() {
  throw_a_ball();
  spin_a_phone();
  hang_a_weight();
  couple_two_masses();
  find_a_peak();
}
