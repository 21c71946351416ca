// The point, rigid and elastic phones against a second implementation.

#include "validation/cases.hpp"
#include "validation/record.hpp"

namespace validation {
namespace {

using namespace hooke;
using namespace hooke::phone;

struct Reference {
  double rest_depth, f_bounce, f_swing, x, z;
};

template <class Model>
void add_model(Case& result, const std::string& name, const Reference& expected) {
  const Experiment<Model> lab(Rig{});
  const Vec3<> end = record(lab, {}, {.duration = 5, .rate = 1, .step = 4e-4}).back().position;
  result.rows.insert(
      result.rows.end(),
      {{name + ": rest depth, m", expected.rest_depth, lab.rest_depth(), within(1e-9)},
       {name + ": bounce, Hz", expected.f_bounce, lab.modes().f_bounce, within(1e-9)},
       {name + ": swing, Hz", expected.f_swing, lab.modes().f_swing, within(1e-9)},
       {name + ": X at 5 s, m", expected.x, end.x, within(1e-9)},
       {name + ": Z at 5 s, m", expected.z, end.z, within(1e-9)}});
}

}  // namespace

Case phone_models() {
  Case result{"The point, rigid and elastic phones",
              "The default rig and start, undamped. The runs use RK4 at 0.4 ms.",
              "derived, by a separate implementation that is given only the energies and "
              "differentiates them automatically. Its step is 0.1 ms."};
  add_model<PointModel>(result, "Point",
                        {0.357650926, 1.637106549, 0.834142768, 0.005270705, -0.367957332});
  add_model<RigidModel>(result, "Rigid",
                        {0.357650926, 1.637106549, 0.826504555, 0.009143019, -0.366394369});
  add_model<ElasticModel>(result, "Elastic",
                          {0.360229294, 1.630754767, 0.823628057, 0.015271485, -0.372631309});
  return result;
}

}  // namespace validation
