#pragma once

/// \file
/// What the model will compute without complaint, but a real rig would not do.

#include <hooke/phone/experiment.hpp>

namespace hooke::phone {

/// The least `attachment_offset` at which a stack of nuts fits under the eyebolt, m.
constexpr double offset_for_nuts(int nuts_per_side) {
  return nuts_per_side > 0 ? nut_gap + nuts_per_side * nut_height : 0;
}

/// The codes are `wire_stress`, `absurd_spring`, `nut_stack`, `slack`, `light_model` and `ignored`.
/// \throws BadInput
template <class Model>
std::vector<Warning> warnings(const Experiment<Model>& lab, const Start& start);

}  // namespace hooke::phone

#ifndef HOOKE_COMPILED
#include <hooke/phone/detail/warnings-inl.hpp>
#endif
