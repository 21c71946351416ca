// The phone's three models, built from public parts, follow the shipped ones.

#include <hooke/phone/experiment.hpp>

#include "ideal_phones.hpp"
#include "phone_assembly.hpp"
#include "support/catch.hpp"

namespace {

/// The largest distance between the two phones' centres over 10 s, m.
template <class Shipped>
double distance_from(hooke::assembly::Assembly (*assembled)(const hooke::assembly::Start&)) {
  using namespace hooke;
  const phone::Experiment<Shipped> lab({});
  auto y = lab.state_at({});
  const phone::Motion<> start = lab.model().motion(y);
  const Quat<> tilt = start.attitude * conjugate(phone::rest_attitude);
  const Vec3<> axis{tilt.x, tilt.y, tilt.z};
  const bool point = std::same_as<Shipped, phone::PointModel>;
  const assembly::Model model(
      assembled({.offset = start.position + Vec3<>{0, 0, lab.rest_depth()},
                 .turn = point ? Vec3<>{} : 2 * std::asin(norm(axis)) * normalised(axis),
                 .holds = assembly::Holds::all}));
  auto z = model.start();
  if constexpr (std::same_as<Shipped, phone::ElasticModel>) {
    // The phone's own spring starts straight, where an assembly's sags as it would in the hand.
    const std::vector<Node<>> nodes = model.nodes(z, {0});
    for (int i = 1; i < 12; ++i) {
      const Node<>& node = nodes[static_cast<std::size_t>(i)];
      lab.model().spring().place(y, i, node.position, node.attitude);
    }
  }
  Rk4 shipped(lab.model());
  Rk4 parts(model);
  double worst = 0;
  for (int i = 0; i < 100; ++i) {
    shipped.advance(y, 4e-4, 250);
    parts.advance(z, 4e-4, 250, hooke::assembly::Model::time_of(z));
    const double gap = norm(model.pose(z, assembly::Handle<assembly::Body>{0}).position -
                            lab.model().motion(y).position);
    if (!(gap <= worst)) worst = gap;
  }
  return worst;
}

}  // namespace

TEST_CASE("assembly: the phone from parts follows each shipped model") {
  CHECK(distance_from<hooke::phone::ElasticModel>(elastic_phone) < 1e-9);
  CHECK(distance_from<hooke::phone::RigidModel>(rigid_phone) < 1e-9);
  CHECK(distance_from<hooke::phone::PointModel>(point_phone) < 1e-9);
}
