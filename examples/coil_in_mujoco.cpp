// MuJoCo moves a bob, and hooke the coil from which it hangs. Give it coil_in_mujoco.xml.

#include <mujoco/mujoco.h>

#include <cstdio>
#include <hooke/assembly/stepped_coil.hpp>

int main(int argc, char** argv) {
  using namespace hooke::assembly;
  mjModel* m = argc > 1 ? mj_loadXML(argv[1], nullptr, nullptr, 0) : nullptr;
  if (m == nullptr) return std::fputs("name the file coil_in_mujoco.xml\n", stderr) < 0 ? 1 : 2;
  mjData* d = mj_makeData(m);
  const auto bob = [&] {  // A free joint has its angular velocity in the body's axes.
    const double *q = d->qpos, *v = d->qvel;
    const hooke::Quat<> turn{q[3], q[4], q[5], q[6]};
    return CoilEnd{
        {q[0], q[1], q[2]}, turn, {{v[0], v[1], v[2]}}, rotate(turn, {v[3], v[4], v[5]})};
  };
  const hooke::Coil wire{
      .wire_diameter = 2e-3, .turns = 12, .coil_diameter = 0.03, .free_length = 0.1};
  const CoilEnd hook{};
  SteppedCoil coil({.coil = wire}, hook, bob());
  for (int i = 1; i <= 500; ++i) {
    mj_step1(m, d);
    const auto [force, torque] = coil.loads().to;
    mju_zero(d->qfrc_applied, m->nv);
    mj_applyFT(m, d, force.eigen().data(), torque.eigen().data(), d->qpos, 1, d->qfrc_applied);
    mj_step2(m, d);
    coil.step(m->opt.timestep, hook, bob());
    if (i % 50 > 0) continue;
    std::printf("%.2f s: %.1f mm, %.0f MPa\n", d->time, 1e3 * d->qpos[2], coil.stress() / 1e6);
  }
  mj_deleteData(d);
  mj_deleteModel(m);
}
