#pragma once

#include <hooke/phone/detail/pace.hpp>
#include <hooke/phone/warnings.hpp>

namespace hooke::phone {
namespace detail {

/// Why nobody would wind this spring, or nothing.
inline std::string absurdity(const Coil& coil) {
  const double index = coil.coil_diameter / coil.wire_diameter;
  const double pitch = std::asin(coil.free_length / coil.wire_length());
  if (coil.solid_length() > coil.free_length) return "its turns do not fit into its length";
  if (coil.turns < 3) return "it has fewer than 3 turns";
  if (index < 4 || index > 60)
    return text("its coil is ", std::round(index), " wires wide, where 4 to 60 is real");
  if (pitch > degrees(20))
    return text("its wire climbs at ", std::round(pitch / degrees(1)),
                "°, where under 20° is real");
  return {};
}

/// Of the coil at rest, m.
template <Wound Model>
double rest_length(const Experiment<Model>& lab) {
  if constexpr (Segmented<Model>) {
    return -lab.model().lower_end(lab.rest()).position.z;
  } else {
    return lab.model().length(lab.rest());
  }
}

/// Why the light model is not to be trusted with a bounce of this stretch, or nothing.
template <class Model>
std::string light_model_fault(const Experiment<Model>& lab, double stretch) {
  const Coil& coil = lab.model().coil();
  const Rig& rig = lab.rig();
  if (rest_length(lab) - stretch < coil.solid_length()) return "the coils will touch";
  if (rig.cord_length > 0 && stretch > lab.weight() / lab.bounce_stiffness())
    return "the cord will go slack, and set off waves in the spring";
  if (coil.mass() > 0.07 * load_of(rig).mass) return "the spring has over 7% of the load's mass";
  // The slower of a string's wave and a surge, against the fastest of the phone's own modes
  double phase = pi;  // along the string; a cord lets its lower end move
  for (int i = 0; i < 4; ++i) phase = pi - std::atan(phase * rig.cord_length / rest_length(lab));
  const double wave =
      std::min(phase / pi * sqrt(lab.weight() / rest_length(lab)), sqrt(lab.bounce_stiffness())) /
      (2 * sqrt(coil.mass()));
  if (wave < 2.5 * lab.modes().f_max)
    return text("the spring's first wave, near ", std::round(wave),
                " Hz, is close to the phone's modes");
  return {};
}

template <Wound Model>
void add_spring_warnings(const Experiment<Model>& lab, double stretch, std::vector<Warning>& list) {
  const Coil& coil = lab.model().coil();
  const double length = rest_length(lab);
  if constexpr (!Segmented<Model>) {
    if (const std::string why = light_model_fault(lab, stretch); !why.empty())
      list.push_back({"light_model", text("the light model does not hold, because ", why,
                                          "; use the elastic model")});
  }
  const LoveHelix<> helix(coil);
  const double pulled = std::min(length + stretch, 0.99 * coil.wire_length());
  const double force = lab.weight() + coil.mass() * lab.rig().gravity / 2 +
                       helix.free_force(pulled) - helix.free_force(length);
  const WireMaterial& wire = wire_of(lab.rig());
  const double allowed = wire.allowed_share * wire.tensile_strength(coil.wire_diameter);
  if (coil.shear_stress(force) > allowed) {
    list.push_back(
        {"wire_stress",
         text("the wire's stress reaches ", length + stretch > pulled ? "more than " : "",
              std::round(coil.shear_stress(force) / 1e6), " MPa, past the ",
              std::round(allowed / 1e6), " MPa that ", wire.name,
              " wire bears: a real spring would stay stretched")});
  }
  if (const std::string why = absurdity(coil); !why.empty() && !lab.rig().turns) {
    list.push_back(
        {"absurd_spring", text("calibration gave ", coil.turns, " turns of ",
                               1e3 * coil.wire_diameter, " mm wire, which is no real spring: ", why,
                               "; check spring_k, spring_mass and coil_diameter")});
  }
}

/// Warns of each member that is not at its default, and yet has no effect.
template <class Owner>
void add_unused(ModelKind model, const Rig& rig, const Owner& given, std::vector<Warning>& list) {
  for (const Parameter<Owner>& row : parameters<Owner>) {
    if (row.value.get(given) == row.value.get(Owner{})) continue;
    if (const std::string why = why_unused(model, rig, row.key); !why.empty())
      list.push_back({"ignored", text(row.key, " is ignored, because ", why)});
  }
}

}  // namespace detail

template <class Model>
std::vector<Warning> warnings(const Experiment<Model>& lab, const Start& start) {
  constexpr bool elastic = detail::Wound<Model>;
  const Rig& rig = lab.rig();
  const StateOf<Model> y = detail::still_state(lab, start);
  std::vector<Warning> list;
  if constexpr (elastic)
    detail::add_spring_warnings(lab, detail::farthest_stretch(lab, lab.model().energy(y)), list);

  const double stack = offset_for_nuts(rig.nuts_per_side);
  if (stack > rig.attachment_offset + 1e-12) {
    list.push_back({"nut_stack", detail::text(rig.nuts_per_side,
                                              " nuts do not fit under the eyebolt with an "
                                              "attachment_offset of ",
                                              rig.attachment_offset, " m; they fit from ", stack,
                                              " m, but a new offset changes the tuning")});
  }

  const double amplitude =
      sqrt(2 * lab.partition(lab.model().motion(y)).bounce / lab.bounce_stiffness());
  const double sag = lab.weight() / lab.bounce_stiffness();
  if ((!elastic || rig.cord_length > 0) && amplitude > sag) {
    list.push_back(
        {"slack", detail::text("the line will go slack: the bounce of ", amplitude,
                               " m is more than the ", sag, " m by which the load stretches it")});
  }

  detail::add_unused(detail::kind_of<Model>, rig, rig, list);
  detail::add_unused(detail::kind_of<Model>, rig, start, list);
  return list;
}

}  // namespace hooke::phone
