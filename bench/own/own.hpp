#pragma once

/// \file
/// hooke's side of every row. It is one translation unit, so that each model is compiled once.

#include <memory>
#include <vector>

#include "curves.hpp"
#include "dense_modes.hpp"
#include "job.hpp"
#include "mover.hpp"
#include "scenario.hpp"

namespace hooke::bench::own {

enum class Method : unsigned char { rk4, verlet };

/// The default start, with a step of 1.5/ω_max and at most 1 ms.
Scenario scenario(ModelKind model, const phone::Rig& rig, double duration);

/// Bare steps.
std::unique_ptr<Mover> mover(const Scenario& scenario, Method method);

/// An audited `Simulation`. RK4 takes the scenario's step, and Verlet the library's own.
std::unique_ptr<Job> simulation(const Scenario& scenario, Method method);

/// `run_ensemble` with RK4 on one thread. The scenarios share a model.
std::unique_ptr<Job> ensemble(const std::vector<Scenario>& scenarios);

/// An elastic `phone::sweep` over `points` spring constants, each for at most `duration` seconds.
std::unique_ptr<Job> sweep(int points, double duration, int threads);

/// A rigid `phone::sweep` of 1000 points on one thread: as by default, or by Verlet at 1 ms.
std::unique_ptr<Job> rigid_sweep(bool by_verlet);

/// hooke's methods, each from loose to tight. The elastic model's include the light one.
std::vector<Attempt> attempts(ModelKind model);

/// A thousand runs of the rigid model, as one ensemble.
std::vector<Attempt> ensemble_attempts();

/// By RK4 at 50 µs. For the elastic model, the limit of 24 and 48 segments, by Richardson's rule.
Path true_path(ModelKind model);

/// The elastic `phone::find_resonance` on `spring_k`, from the nudged bounce, on one thread.
std::unique_ptr<Job> search();

/// Constructs an elastic `phone::Experiment`. The outcome is the labelled frequencies' logarithms.
std::unique_ptr<Job> modes(int segments);

/// The eigenproblem that `modes` solves.
DenseProblem dense_problem(int segments);

}  // namespace hooke::bench::own
