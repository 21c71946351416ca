// The stability of the phone's bounce, and the response of a shaken coil.

#include <hooke/assembly.hpp>
#include <hooke/dynamics.hpp>
#include <hooke/phone/stability.hpp>

#include "validation/cases.hpp"

namespace validation {

Case growing_swing() {
  using Lab = hooke::phone::Experiment<hooke::phone::PointModel>;
  const Lab plain({});
  const Lab in_air({.damping = hooke::phone::Damping::linear});
  const auto least = [](const Lab& lab) { return 1e3 * least_stretch(lab, 0.04).value_or(0); };
  return {
      "The growing swing",
      "The Floquet multipliers of a small swing under a steady bounce, for the default point rig. "
      "The drag across the spring is linear, at 2.4e-3 kg/s.",
      "derived.",
      {{"growth under a bounce of 4 cm, 1/s", 0.421375, growth_rate(plain, 0.04), within(1e-6)},
       {"least bounce for growth, mm", 9.0959, least(plain), within(1e-4)},
       {"the same with drag, mm", 9.117, least(in_air), within(1e-3)}}};
}

Case shaken_coil() {
  namespace assembly = hooke::assembly;
  const auto ratio = [](double frequency) {
    constexpr double amplitude = 1e-3;
    assembly::Handle<assembly::Body> body;
    const auto driven = [&](double strength) {
      assembly::Assembly rig{.gravity = {}};
      const auto anchor =
          rig.add(assembly::Anchor{.amplitude = strength * amplitude, .frequency = frequency});
      body = rig.add(assembly::Body{
          .mass = 0.05, .position = {0, 0, -0.04}, .mount = assembly::Mount::slider});
      const hooke::Coil coil{
          .wire_diameter = 1e-3, .turns = 20, .coil_diameter = 0.04, .free_length = 0.04};
      rig.add(assembly::CoilSpring{.from = anchor, .to = body, .coil = coil, .segments = 24});
      return assembly::Model(rig);
    };
    const auto height = [&](const auto& model, const auto& y) {
      return model.pose(y, body).position.z;
    };
    return hooke::linear_response(driven, driven(0).rest_guess(), frequency, height)
               .amplitudes[0]
               .real() /
           amplitude;
  };
  return {"The shaken coil's linear response",
          "One light coil of 24 segments carries 50 g, and its anchor is shaken. Each value is how "
          "many times as far the body moves.",
          "closed form, 1/(cos b − (M/mₛ) b sin b), with b = ω √(mₛ/k).",
          {{"at 1 Hz", 1.41002, ratio(1), percent(0.3)},
           {"at 4 Hz", -0.35212, ratio(4), percent(0.3)},
           {"at 8 Hz", -0.15928, ratio(8), percent(0.3)}}};
}

}  // namespace validation
