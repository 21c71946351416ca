#pragma once

/// \file
/// What the phone's four models have in common, and the ways in which they differ.

#include <hooke/core/model.hpp>
#include <hooke/elements/coil.hpp>
#include <hooke/phone/setup.hpp>

namespace hooke::phone::detail {

/// It is made from a rig. `placed` gives the state of a phone in a `Motion`, and `motion` reads
/// one.
template <class Model>
concept PhoneModel =
    System<Model> && Audited<Model> && Conservative<Model> && std::constructible_from<Model, Rig> &&
    requires(const Model& model, const StateOf<Model>& y, const Motion<>& motion) {
      { model.placed(motion) } -> std::same_as<StateOf<Model>>;
      { model.motion(y) } -> std::same_as<Motion<>>;
    };

/// Its spring is a wire, whose `coil()` is calibrated or given.
template <class Model>
concept Wound = requires(const Model& model) {
  { model.coil() } -> std::convertible_to<Coil>;
};

/// Its `spring()` has nodes of its own, and so waves.
template <class Model>
concept Segmented = Wound<Model> && requires(const Model& model) { model.spring(); };

/// Its phone can rock and spin.
template <class Model>
concept Rotates = !requires { requires Model::is_point; };

template <class Model>
inline constexpr ModelKind kind_of =
    Wound<Model> ? (Segmented<Model> ? ModelKind::elastic : ModelKind::light)
                 : (Rotates<Model> ? ModelKind::rigid : ModelKind::point);

}  // namespace hooke::phone::detail
