#include "own/dynamics.hpp"

#include <hooke/dynamics/lyapunov.hpp>
#include <hooke/phone/stability.hpp>

namespace hooke::bench::own {
namespace {

using RigidLab = phone::Experiment<phone::RigidModel>;

/// Work whose outcome is one number.
class Answer final : public Job {
 public:
  explicit Answer(double (*work)()) : work_(work) {}

  void run() override { work_(); }
  [[nodiscard]] Findings examine() override { return {{work_()}}; }

 private:
  double (*work_)();
};

constexpr int amplitudes = 50;
constexpr double largest_stretch = 0.08;  // m
constexpr double run_time = 60;           // s

double tongue_by_floquet() {
  std::vector<double> stretches;
  for (int i = 1; i <= amplitudes; ++i) stretches.push_back(largest_stretch * i / amplitudes);
  return phone::tongue(RigidLab({}), parameter_of(phone::Knob::spring_k), stretches)
      .back()
      .low.value_or(0);
}

double largest_exponent() {
  const RigidLab lab({});
  return lyapunov(lab.model(), lab.state_at({}), {.duration = run_time, .step = 1e-3})
      .exponents[0]
      .value;
}

Row row_for(std::string name, double (*work)()) {
  Row row{std::move(name)};
  row.entries.push_back({"hooke", std::make_unique<Answer>(work)});
  return row;
}

}  // namespace

void add_dynamics_rows(std::vector<Row>& rows) {
  rows.push_back(row_for("Tongue at 50 amplitudes, rigid", tongue_by_floquet));
  rows.push_back(row_for("Largest exponent over 60 s, rigid", largest_exponent));
}

}  // namespace hooke::bench::own
