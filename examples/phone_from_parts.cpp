// Runs the phone that phone_from_parts.hpp puts together.

#include "phone_from_parts.hpp"

#include <cstdio>
#include <hooke/integrate/rk4.hpp>
#include <hooke/integrate/simulate.hpp>

int main() {
  const PhoneFromParts model;
  const hooke::Quat<> upright = hooke::rotation<double>({hooke::degrees(90), 0, 0});
  hooke::simulate(hooke::Rk4(model), model.held({0.02, 0, -0.4}, upright),
                  {.duration = 2, .rate = 4}, [&](double time, const auto& y) {
                    const hooke::Vec3<> centre = PhoneFromParts::at.position(y) + model.arm(y, {});
                    std::printf("%.2f s: x = %7.4f m, z = %7.4f m\n", time, centre.x, centre.z);
                  });
}
