#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"
#include "validation/mobiles.hpp"

using namespace hooke;
using namespace hooke::mobile;
using validation::ball, validation::binary_mobile, validation::on_floss, validation::one_arm;

TEST_CASE("mobile: each shape's volume and inertia are those of a sum over its points") {
  const auto [object, inside] = GENERATE(table<Object, bool (*)(double, double, double)>(
      {{{.mass = 2, .diameter = 2, .hole = 1.2},
        [](double x, double y, double z) { return abs(std::hypot(x, y, z) - 0.8) < 0.2; }},
       {{Shape::disc, 2, 2, 0.8, 0.6},
        [](double x, double, double z) { return abs(std::hypot(x, z) - 0.7) < 0.3; }},
       {{Shape::ring, 2, 2, 0, 0.6},
        [](double x, double y, double z) { return std::hypot(std::hypot(x, z) - 0.7, y) < 0.3; }},
       {{Shape::rod, 2, 2, 0.8, 0, 0, 3},
        [](double x, double y, double) { return abs(std::hypot(x, y) - 0.7) < 0.3; }},
       {{Shape::box, 2, 0, 0, 0.5, 1, 3}, [](double, double, double) { return true; }}}));
  support::Random random(1);
  const Vec3<> box = extent(object);
  Vec3<> squares;
  double hits = 0;
  for (int i = 0; i < 200'000; ++i) {
    const Vec3<> r = scaled(box, random.vec3(0.5));
    if (!inside(r.x, r.y, r.z)) continue;
    ++hits;
    squares += scaled(r, r);
  }
  const Eigen::Vector3d moments = mass_properties(object).inertia.diagonal();
  for (int i = 0; i < 3; ++i)
    CHECK_THAT(moments[i],
               WithinRel(2 * (squares.x + squares.y + squares.z - squares[i]) / hits, 0.005));
  if (object.shape != Shape::sphere)
    CHECK_THAT(volume(object), WithinRel(box.x * box.y * box.z * hits / 2e5, 0.005));
}

TEST_CASE("mobile: a beam's curvature is its bending moment over its rigidity") {
  const Cantilever beam{0.3, 0.05, 0.4, 1.5};
  for (const double x : {0.0, 0.1, 0.25}) {
    CHECK_THAT((beam.droop(x + 1e-6) - beam.droop(x - 1e-6)) / 2e-6,
               WithinAbs(beam.slope(x), 1e-9));
    CHECK_THAT(0.05 * (beam.slope(x + 1e-6) - beam.slope(x - 1e-6)) / 2e-6,
               WithinRel(Cantilever{0.3 - x, 0.05, 0.4, 1.5}.root_moment(), 1e-8));
  }
  double mean = 0;
  for (int i = 0; i < 1000; ++i) mean += beam.droop(0.3e-3 * (i + 0.5)) / 1000;
  CHECK_THAT(beam.mean_droop(), WithinRel(mean, 1e-6));
}

TEST_CASE("mobile: the loop balances the rod's own weight too, and gives back its imbalance") {
  const Stock rod{.diameter = 0.01,
                  .density = 0.06 / (0.6 * pi * 25e-6),
                  .young_modulus = 1e10,
                  .allowed_stress = 1e7};
  const auto planned = [&](const Arm& arm) {
    return plan_of(one_arm(arm, ball(0.1, 0.04), ball(0.04, 0.04)),
                   {.air = Air::vacuum, .gravity = 10});
  };
  const Plan balanced = planned({.stock = rod, .length = 0.6});
  CHECK_THAT(balanced.parts[0].arm->loop, WithinRel(0.21, 1e-14));
  CHECK_THAT(planned({.stock = rod, .length = 0.6, .loop = 0.209}).parts[0].arm->imbalance,
             WithinRel(2e-3, 1e-10));

  const Strength arm = strength(balanced)[0];
  CHECK_THAT(*arm.stress, WithinRel((0.21 + 0.21 * 0.21 / 2) / (pi * 1e-6 / 32), 1e-12));
  CHECK_THAT(arm.cord_safety, WithinRel(balanced.design[0].cord.strength *
                                            balanced.design[0].cord.knot_efficiency / 2,
                                        1e-12));
  CHECK(warnings(balanced).empty());
  CHECK(warnings(balanced, std::vector{2.0, 1.0, 5.0}).at(0).code == "arm_breaks");
  CHECK(warnings(balanced, std::vector{2e3, 1.0, 0.4}).at(0).code == "cord_breaks");
}

TEST_CASE("mobile: a straw under cue balls, and an arm with no rise, are flagged") {
  const Catalogue all = typical_catalogue();
  const Piece cue{all.objects.at("cue_ball")};
  const auto found =
      warnings(plan_of(one_arm({.stock = all.stocks.at("straw"), .length = 0.4}, cue, cue)));
  CHECK(found.at(0).code == "arm_breaks");
  CHECK(found.at(1).code == "droop");
  const Arm flat{.stock = all.stocks.at("carbon_3mm"), .length = 0.1, .rise = 0};
  CHECK(warnings(plan_of(one_arm(flat, ball(0.01, 0.02), ball(0.01, 0.02)))).at(0).code == "limp");
}

TEST_CASE("mobile: a design that is no tree, or has an impossible part, is refused") {
  Design design = binary_mobile(2);
  const auto refused = [&] { return support::refusal([&] { return plan_of(design); }); };
  Arm& second = std::get<Arm>(design[1].body);
  SECTION("an empty hook") {
    second.left = "";
    CHECK_THAT(refused(), ContainsSubstring("[left] the left hook of 2 is empty"));
  }
  SECTION("a loop") {
    second.right = GENERATE("1", "2", "6");
    CHECK_THAT(refused(), ContainsSubstring("loop"));
  }
  SECTION("two tops") {
    design.push_back(on_floss("spare", ball(0.01, 0.02)));
    CHECK_THAT(refused(), ContainsSubstring("both 1 and spare are on no hook"));
  }
  SECTION("a balloon") {
    design[6].body = ball(1e-3, 0.3);
    CHECK_THAT(refused(), ContainsSubstring("or it floats"));
  }
  SECTION("a size that the shape lacks") {
    std::get<Piece>(design[6].body).object.width = 0.1;
    CHECK(refused() == "[width] 7: a sphere has no width");
  }
  SECTION("too many parts") {
    design.resize(max_parts + 1);
    CHECK_THAT(refused(), ContainsSubstring("past the limit of 10000"));
  }
}
