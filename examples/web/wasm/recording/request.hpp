#pragma once

// What the page asks of a recording: how to read it, which part of it, and what is known of the
// rig.

#include <hooke/phone/setup.hpp>
#include <hooke/recording/read_options.hpp>

#include "../table.hpp"

namespace web {

/// Times of a recording, s.
struct Times {
  std::optional<double> from{};
  std::optional<double> to{};
  std::optional<double> zero{};
};

}  // namespace web

// clang-format off
template <>
inline constexpr auto hooke::parameters<web::Times> = std::to_array<hooke::Parameter<web::Times>>({
    {"from", member<&web::Times::from>, "s", {-1e9, 1e9}, {0, 60}, "where the free motion begins, if not found from the readings"},
    {"to", member<&web::Times::to>, "s", {-1e9, 1e9}, {0, 60}, "where it ends"},
    {"zero", member<&web::Times::zero>, "s", {-1e9, 1e9}, {0, 60}, "the time of the recording at which the simulation starts"},
});
// clang-format on

namespace web {

inline Json fit_tables() {
  using namespace hooke;
  return tables<recording::ReadOptions, Times, phone::Setup, phone::Rig>();
}

struct FitRequest {
  hooke::recording::ReadOptions reading;
  Times times;
  hooke::phone::Setup setup;

  /// \throws hooke::BadInput
  explicit FitRequest(const Request& request)
      : reading(read<hooke::recording::ReadOptions>(request, {.name = request.text("name")})),
        times(read<Times>(request)),
        setup(read<hooke::phone::Setup>(request, {.rig = read<hooke::phone::Rig>(request)})) {}

  [[nodiscard]] Json settings() const { return started({}, reading, times, setup, setup.rig); }
};

}  // namespace web
