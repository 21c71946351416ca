#include "own/dynamics.hpp"

#include <hooke/dynamics/lyapunov.hpp>
#include <hooke/phone/stability.hpp>
#include <hooke/phone/sweep.hpp>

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

double tongue_by_sweep() {
  double sum = 0;
  phone::sweep<phone::RigidModel>(
      {}, preset(phone::StartPreset::bounce_nudge),
      Grid({{"spring_k", 12, 30, amplitudes},
            {"stretch", largest_stretch / amplitudes, largest_stretch, amplitudes}}),
      {.threads = 1}, [&](const phone::SweepRow& row) { sum += row.exchange.eta; });
  return sum;
}

double largest_exponent() {
  const RigidLab lab({});
  return lyapunov(lab.model(), lab.state_at({}), {.duration = run_time, .step = 1e-3})
      .exponents[0]
      .value;
}

double plain_run() {
  const RigidLab lab({});
  return hooke::simulate(lab.model(), lab.state_at({}), {.duration = run_time, .step = 1e-3},
                         [](double /*time*/, const auto& /*y*/) {})
      .energy_error;
}

Row versus(std::string name, double (*work)(), std::string other_name, double (*other)()) {
  Row row{std::move(name)};
  row.entries.push_back({"hooke", std::make_unique<Answer>(work)});
  row.entries.push_back({std::move(other_name), std::make_unique<Answer>(other)});
  return row;
}

}  // namespace

void add_dynamics_rows(std::vector<Row>& rows) {
  rows.push_back(versus("Tongue at 50 amplitudes, rigid", tongue_by_floquet, "sweep of 50 by 50",
                        tongue_by_sweep));
  rows.push_back(
      versus("Largest exponent over 60 s, rigid", largest_exponent, "one plain run", plain_run));
}

}  // namespace hooke::bench::own
