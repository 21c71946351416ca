#include <hooke/phone/link.hpp>
#include <hooke/phone/rigid_model.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

namespace {

hooke::phone::Setup setup_in(std::string_view link) {
  return hooke::phone::setup_from({hooke::phone::parse_link(link)});
}

/// Checks that a link of the original opens the same setup as one of ours.
void check_same(std::string_view original, const std::string& ours) {
  CHECK(to_link(setup_in(original)) == to_link(setup_in("version=1&" + ours)));
}

}  // namespace

TEST_CASE("a link brings back every parameter to the last bit", "[phone][settings]") {
  const bool alternatives = GENERATE(false, true);
  support::Random random(8);
  hooke::phone::Setup setup;
  const auto scramble = [&]<class Owner>(Owner& owner) {
    for (const auto& row : hooke::parameters<Owner>) {
      if (!alternatives && !row.value.get(owner)) continue;
      const double value = random.between(row.suggested.low, row.suggested.high);
      hooke::set(owner, row, row.value.whole ? std::ceil(value) : value);
    }
  };
  scramble(setup);
  scramble(setup.rig);
  scramble(setup.start);
  scramble(setup.run);
  const hooke::phone::Setup back = setup_in("https://example.org/?" + to_link(setup));
  std::string lost;
  const auto compare = [&]<class Owner>(const Owner& a, const Owner& b) {
    for (const auto& row : hooke::parameters<Owner>) {
      if (row.value.get(a) != row.value.get(b)) lost.append(row.key).append(" ");
    }
  };
  compare(setup, back);
  compare(setup.rig, back.rig);
  compare(setup.start, back.start);
  compare(setup.run, back.run);
  // In this rig's model, a spring_k in the link would stand over the wire.
  CHECK(lost == (alternatives
                     ? "spring_k calibration reference_load reference_gravity stretch alpha beta "
                     : ""));
}

TEST_CASE("the original's keys are read as ours", "[phone][settings]") {
  check_same(
      "model=rigid&phoneMass=0.2&nutsPerSide=3&springK=21&springL0=0.25&springSegments=8&"
      "springHand=left&"
      "kCalibration=unloaded&kRefLoad=0.3&dampingModel=both&cR=1&cT=2&cRot=3&cTwist=4&dR=5&dT=6&"
      "dRot=7&"
      "vx0=1&vy0=2&vz0=3&rock0=4&spin0=5&chart1=gyro&paused=1&lang=ko&learn=0",
      "model=rigid&phone_mass=0.2&nuts_per_side=3&spring_k=21&spring_length=0.25&segments=8&hand="
      "left&"
      "calibration=unloaded&reference_load=0.3&damping=both&c_radial=1&c_transverse=2&c_rotation=3&"
      "c_twist=4&"
      "d_radial=5&d_transverse=6&d_rotation=7&vx=1&vy=2&vz=3&rock=4&spin=5&chart1=gyro");
}

TEST_CASE("the original's switches say which of its keys count", "[phone][settings]") {
  const std::string both =
      "x0=0.1&alpha0=0.2&beta0=0.3&dX0=0.01&dY0=0.02&dZ0=0.03&kRefLoad=0.3&wireDiameter=0.001&"
      "activeTurns=30&wireE=1e+11&wireG=5e+10&wireRho=8000&tiltX0=0.5&alignPhone=1&";
  check_same(both + "icMode=polar&wireMaterial=music",
             "stretch=0.1&alpha=0.2&beta=0.3&reference_load=0.3&material=music");
  check_same(both + "icMode=cartesian&springGeometry=direct&wireMaterial=custom",
             "dx=0.01&dy=0.02&dz=0.03&wire_diameter=0.001&turns=30&young_modulus=1e11&shear_"
             "modulus=5e10&density=8000");
  check_same("icMode=cartesian", "dx=0");
  for (const char* link :
       {"icMode=polr", "springGeometry=dirct", "wireMaterial=custm", "alignPhone=no",
        "icMode=polar&icMode=cartesian", "version=1&springK=20"}) {
    CAPTURE(link);
    CHECK_THROWS_AS(setup_in(link), hooke::BadInput);
  }
}

TEST_CASE("the original's tilts are from the vertical", "[phone][settings]") {
  const auto setup =
      setup_in(std::string("model=rigid&alignPhone=0&tiltX0=0.3&") +
               GENERATE("alpha0=0.1&beta0=0.2", "icMode=cartesian&dX0=0.05&dY0=-0.08&dZ0=0.02"));
  const hooke::phone::RigidModel model(setup.rig);
  const double depth = -model.motion(model.rest_guess()).position.z;
  const hooke::Vec3<> up = hooke::phone::detail::released(setup.start, depth).attitude.y_axis();
  CHECK(norm(up - hooke::Vec3<>{-std::sin(0.3), 0, std::cos(0.3)}) < 1e-14);
}
