#pragma once

/// \file
/// Everything that a rig file, a share link or a command line can say, and how they add up.

#include <hooke/integrate/options.hpp>
#include <hooke/io/settings.hpp>
#include <hooke/phone/rig.hpp>
#include <hooke/phone/start.hpp>

namespace hooke::phone {

/// One of the four models, chosen at run time.
enum class ModelKind : unsigned char { elastic, rigid, point, light };

namespace detail {
/// Whether a model's spring is a wire, and not an ideal one.
constexpr bool has_helix(ModelKind model) {
  return model == ModelKind::elastic || model == ModelKind::light;
}
/// Whether `wire_diameter` and `turns` stand in place of `spring_k` and `spring_mass`.
constexpr bool wire_decides(ModelKind model, const Rig& rig) {
  return rig.turns && (has_helix(model) || !rig.prefers_spring_k);
}
}  // namespace detail

/// The views of the first chart.
enum class Chart : unsigned char { displacement, acceleration, accelerometer, gyroscope };

/// A model, a rig, a start and a run: what a file or a link holds.
struct Setup {
  ModelKind model = ModelKind::elastic;
  Rig rig{};
  Start start{};
  RunOptions run{.integrator = Integrator::automatic};
  Chart chart = Chart::displacement;
};

/// Whether the runs of a sweep or a search take long steps of RK4, as they do on a model with no
/// stiff spring unless the options name an integrator or a step.
inline bool takes_long_steps(ModelKind model, const RunOptions& options) {
  return model != ModelKind::elastic &&
         hooke::detail::integrator_of(options) == Integrator::automatic;
}

/// The integrator of those runs. On the elastic model, Verlet finds the same resonance as RK4 for a
/// third of the work.
inline Integrator exchange_integrator(ModelKind model, const RunOptions& options) {
  const Integrator named = options.integrator.value_or(Integrator::automatic);
  if (named != Integrator::automatic) return named;
  return takes_long_steps(model, options) ? Integrator::rk4 : Integrator::verlet;
}

/// The version of rig files and share links that this library writes, and the newest that it reads.
inline constexpr int format_version = 1;

namespace names {
inline constexpr std::array<std::string_view, 4> model{"elastic", "rigid", "point", "light"};
inline constexpr std::array<std::string_view, 4> chart{"disp", "acc", "sensor", "gyro"};
inline constexpr std::array<std::string_view, 3> rig_preset{"bare", "lab", "case"};
inline constexpr std::array<std::string_view, 6> start_preset{"bounce", "bounce_nudge", "swing",
                                                              "mixed",  "rocking",      "sideways"};
}  // namespace names

}  // namespace hooke::phone

// clang-format off
template <>
inline constexpr auto hooke::parameters<hooke::phone::Setup> = std::to_array<hooke::Parameter<hooke::phone::Setup>>({
    {"model", hooke::member<&hooke::phone::Setup::model>, hooke::phone::names::model, "a helix with waves, a rigid phone on an ideal spring, a point, or a helix with no waves"},
    {"chart1", hooke::member<&hooke::phone::Setup::chart>, hooke::phone::names::chart, "the chart view that comes first"},
});
// clang-format on

namespace hooke::phone {

/// Lays sources of settings over the defaults, each over the one before.
///
/// The last `preset` goes underneath them all. A `start` replaces the start of earlier sources. A
/// source may choose a polar or a Cartesian start, and calibration or a given wire, but not both. A
/// wire fixes the spring in every model, unless a `spring_k` is given for the point or rigid model.
/// \throws BadInput
HOOKE_INLINE Setup setup_from(const std::vector<Settings>& sources);

/// Every key in use, which `setup_from` turns back into the same setup.
HOOKE_INLINE Settings to_settings(const Setup& setup);

/// Why a key changes nothing in this model of this rig, as a clause; empty if the key is in use.
HOOKE_INLINE std::string why_unused(ModelKind model, const Rig& rig, std::string_view key);

namespace detail {

inline constexpr std::array<std::string_view, 3> polar_keys{"stretch", "alpha", "beta"};
inline constexpr std::array<std::string_view, 3> cartesian_keys{"dx", "dy", "dz"};
inline constexpr std::array<std::string_view, 3> calibration_keys{"calibration", "reference_load",
                                                                  "reference_gravity"};
inline constexpr std::array<std::string_view, 2> wire_keys{"wire_diameter", "turns"};

using Keys = std::span<const std::string_view>;

/// Whether a source takes the first of two alternatives. \throws BadInput if it takes both.
HOOKE_INLINE bool chooses(const Settings& source, Keys these, Keys others);

HOOKE_INLINE BadInput unknown_key(std::string_view key);

}  // namespace detail
}  // namespace hooke::phone

#ifndef HOOKE_COMPILED
#include <hooke/phone/detail/setup-inl.hpp>
#endif
