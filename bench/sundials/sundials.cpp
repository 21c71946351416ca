#include "sundials.hpp"

#include <arkode/arkode_arkstep.h>
#include <cvode/cvode.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>

#include "../stiff.hpp"

namespace hooke::bench {
namespace {

/// Each particle has its move from the start, so that tolerances are of the motion, and then its
/// velocity.
int rates(double /*time*/, N_Vector state, N_Vector out, void* data) {
  const auto& scenario = *static_cast<const StiffScenario*>(data);
  const assembly::Assembly& rig = scenario.rig;
  const std::vector<Vec3<>>& places = scenario.places;
  const double* y = N_VGetArrayPointer(state);
  double* dy = N_VGetArrayPointer(out);
  const auto place = [&](std::size_t i) {
    return places[i] + Vec3<>{y[6 * i], y[6 * i + 1], y[6 * i + 2]};
  };
  Vec3<> from_below;
  for (std::size_t i = places.size(); i-- > 0;) {
    const assembly::Spring& spring = rig.springs[i];
    const Vec3<> line = (i > 0 ? place(i - 1) : Vec3<>{}) - place(i);
    const Vec3<> pull = spring.stiffness * (1 - spring.free_length.value_or(0) / norm(line)) * line;
    const Vec3<> gain = rig.gravity + (1 / rig.bodies[i].mass.mass) * (pull - from_below);
    from_below = pull;
    for (std::size_t k = 0; k < 3; ++k) {
      dy[6 * i + k] = y[6 * i + 3 + k];
      dy[6 * i + 3 + k] = gain[static_cast<int>(k)];
    }
  }
  return 0;
}

/// Its errors add up over so many periods that its tolerances must be far below the accuracy.
std::vector<double> run(StiffScenario scenario, bool by_bdf, int order, double tolerance) {
  const std::size_t count = scenario.places.size();
  const auto size = static_cast<sunindextype>(6 * count);
  const sundials::Context context;
  N_Vector state = N_VNew_Serial(size, context);
  N_Vector allowed = N_VClone(state);
  double* y = N_VGetArrayPointer(state);
  const double speed = norm(scenario.velocities.back());
  // Only the places are judged, so the velocities get whichever tolerance suits the method, 1/s.
  const double looser = by_bdf ? 1e3 : 3;
  for (std::size_t i = 0; i < 6 * count; ++i) {
    const bool is_place = i % 6 < 3;
    y[i] = is_place ? 0 : scenario.velocities[i / 6][static_cast<int>(i % 3)];
    N_VGetArrayPointer(allowed)[i] = tolerance * speed * (is_place ? 1 : looser);
  }
  SUNMatrix band = SUNBandMatrix(size, 5, 11, context);
  SUNLinearSolver solver = SUNLinSol_Band(state, band, context);
  void* cvode = by_bdf ? CVodeCreate(CV_BDF, context) : nullptr;
  void* arkode = by_bdf ? nullptr : ARKStepCreate(nullptr, rates, 0, state, context);
  if (by_bdf) {
    CVodeInit(cvode, rates, 0, state);
    CVodeSetUserData(cvode, &scenario);
    CVodeSVtolerances(cvode, 0, allowed);
    CVodeSetLinearSolver(cvode, solver, band);
    CVodeSetMaxOrd(cvode, order);
    CVodeSetMaxNumSteps(cvode, -1);
  } else {
    ARKStepSetUserData(arkode, &scenario);
    ARKStepSVtolerances(arkode, 0, allowed);
    ARKStepSetLinearSolver(arkode, solver, band);
    ARKStepSetOrder(arkode, order);
    ARKStepSetMaxNumSteps(arkode, -1);
  }
  std::vector<double> places;
  double time = 0;
  for (int sample = 1; sample <= scenario.duration * scenario.rate; ++sample) {
    const double until = sample / scenario.rate;
    if ((by_bdf ? CVode(cvode, until, state, &time, CV_NORMAL)
                : ARKStepEvolve(arkode, until, state, &time, ARK_NORMAL)) < 0)
      break;
    for (std::size_t i = 0; i < 3 * count; ++i)
      places.push_back(scenario.places[i / 3][static_cast<int>(i % 3)] + y[6 * (i / 3) + i % 3]);
  }
  by_bdf ? CVodeFree(&cvode) : ARKStepFree(&arkode);
  SUNLinSolFree(solver);
  SUNMatDestroy(band);
  N_VDestroy(allowed);
  N_VDestroy(state);
  return places;
}

std::vector<TunableMethod> methods(const StiffScenario& scenario) {
  const auto by = [&](const char* name, bool by_bdf, int order) -> TunableMethod {
    return {name, [=](double fineness) -> Trial {
              return [=] { return run(scenario, by_bdf, order, tolerance_at(fineness)); };
            }};
  };
  // Past the second order, BDF is unstable on the wires' ringing.
  return {by("DIRK 5", false, 5), by("BDF 2", true, 2)};
}

}  // namespace

Peer sundials_peer() { return {.name = "SUNDIALS", .stiff_methods = methods}; }

}  // namespace hooke::bench
