// The core parts and the point model, in each built-in precision.

#include <hooke/elements/love_helix.hpp>
#include <hooke/integrate/any_stepper.hpp>
#include <hooke/integrate/simulate.hpp>
#include <hooke/phone/point_model.hpp>

#include "support/catch.hpp"

namespace {

template <class T>
bool is_within(T value, T expected, int roundings) {
  return std::abs(value - expected) <=
         static_cast<T>(roundings) * std::numeric_limits<T>::epsilon() * std::abs(expected);
}

}  // namespace

TEMPLATE_TEST_CASE("rotations and dual numbers have the precision of their type", "", float, double,
                   long double) {
  using T = TestType;
  for (const T angle : {T(1e-3), T(0.05), T(0.3), T(1.2)}) {
    const hooke::Vec3<T> turned =
        rotate(hooke::rotation(hooke::Vec3<T>{0, 0, angle}), hooke::Vec3<T>{1, 0, 0});
    CHECK(is_within(turned.x, std::cos(angle), 8));
    CHECK(is_within(turned.y, std::sin(angle), 8));
    const auto x = hooke::Dual<T>::variable(angle);
    CHECK(is_within((sqrt(x) * exp(x)).slope[0],
                    std::exp(angle) * (angle + T(0.5)) / std::sqrt(angle), 8));
  }
}

TEMPLATE_TEST_CASE("a helix's force is the slope of its energy in each precision", "", float,
                   double, long double) {
  using T = TestType;
  const hooke::LoveHelix<T> helix(
      {.wire_diameter = 1e-3, .turns = 30, .coil_diameter = 0.02, .free_length = 0.1});
  const T slope = helix.energy(hooke::Dual<T>::variable(T(0.3)), hooke::Dual<T>(0.5)).slope[0];
  CHECK(is_within(helix.load(T(0.3), T(0.5)).force, slope, 100));
}

TEMPLATE_TEST_CASE("the point model bounces as its closed form says in each precision", "", float,
                   double, long double) {
  using T = TestType;
  using Model = hooke::phone::BasicPointModel<T>;
  const hooke::phone::Rig rig{.phone_mass = 0.25, .spring_k = 16, .spring_mass = 0};  // ω = 8 rad/s
  const Model model(rig);
  typename Model::State start = model.rest_guess();
  const T rest = model.motion(start).position.z;
  start[2] -= T(0.0625);
  const auto error = [&](hooke::Integrator integrator, double step) {
    T worst = 0;
    simulate(model, start, {.duration = 1, .rate = 8, .step = step, .integrator = integrator},
             [&](double time, const auto& y) {
               worst = std::max(worst, std::abs(model.motion(y).position.z - rest +
                                                T(0.0625) * std::cos(8 * T(time))));
             });
    return worst;
  };
  // RK4's own error is A ωt (ωh)⁴/120. At this step, only aarch64's 128 bits can show it.
  constexpr double fine = std::is_same_v<T, float> ? 0x1p-8 : 0x1p-19;
  const auto truncation = static_cast<T>(0.0625 * 8 * std::pow(8 * fine, 4) / 120);
  CHECK(error(hooke::Integrator::rk4, fine) <
        std::max(500 * std::numeric_limits<T>::epsilon(), truncation));
  CHECK(error(hooke::Integrator::verlet, 0x1p-10) < T(1e-5));
}
