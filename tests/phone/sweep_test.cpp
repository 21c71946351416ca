#include "support/catch.hpp"
#include "support/phone.hpp"

using namespace hooke;
using namespace hooke::phone;

static_assert(Gatherable<PointModel> && Gatherable<RigidModel> && Gatherable<ElasticModel>);

namespace {

template <class Model>
std::vector<SweepRow> rows_of(const Rig& rig, const Start& start, std::vector<Axis> axes,
                              const SweepOptions& options) {
  std::vector<SweepRow> rows;
  sweep<Model>(rig, start, Grid(std::move(axes)), options,
               std::function([&](const SweepRow& row) { rows.push_back(row); }));
  return rows;
}

}  // namespace

TEMPLATE_TEST_CASE("a sweep's lanes give what single runs give", "", PointModel, RigidModel,
                   ElasticModel) {
  const Rig rig{.segments = 5, .damping = GENERATE(Damping::none, Damping::both)};
  const RunOptions run{.duration = 2, .integrator = GENERATE(Integrator::rk4, Integrator::verlet)};
  for (const SweepRow& row : rows_of<TestType>(
           rig, support::lively, {{"cord_length", 0, 0.05, 2}, {"spring_k", 15, 25, 9}}, {run})) {
    const Experiment<TestType> lab(
        with(with(rig, Knob::cord_length, row.values[0]), Knob::spring_k, row.values[1]));
    REQUIRE_THAT(row.exchange.eta, WithinAbs(exchange(lab, support::lively, run).eta, 1e-7));
    REQUIRE(row.shares.swing > 0.3);
  }
}

TEST_CASE("a sweep reports the points that have no answer, and refuses a bad grid at once") {
  const auto rows = rows_of<ElasticModel>({}, preset(StartPreset::bounce),
                                          {{"stretch", -0.58, 0.02, 3}}, {{.duration = 0.2}});
  CHECK(rows[0].result.outcome == Outcome::refused);
  CHECK((rows[2].result.outcome == Outcome::finished && rows[2].nudged &&
         rows[2].exchange.cut_short));
  CHECK_THROWS_WITH(rows_of<PointModel>({}, {}, {{"spring_k", 5, -1, 3}}, {}),
                    ContainsSubstring("spring_k is -1"));
  CHECK_THROWS_WITH(rows_of<PointModel>({}, {}, {{"nuts_per_side", 0, 3, 3}}, {}),
                    ContainsSubstring("whole"));
  CHECK_THROWS_WITH(rows_of<PointModel>({}, {}, {{"sprng_k", 5, 6, 3}}, {}),
                    ContainsSubstring("spring_k"));
  CHECK_THROWS_WITH(rows_of<PointModel>({}, {}, {{"dx", 0, 1, 3}, {"alpha", 0, 1, 3}}, {}),
                    ContainsSubstring("contradict"));
}

TEST_CASE("the search's cheap integrator keeps RK4's answer, on any number of threads") {
  const Experiment lab(Rig{.segments = 4});
  const Search cheap = find_resonance(lab, {}, Knob::spring_k, {.threads = 1});
  const Search exact =
      find_resonance(lab, {}, Knob::spring_k, {.run = {.integrator = Integrator::rk4}});
  CHECK_THAT(cheap.best.knob,
             WithinAbs(exact.best.knob, 0.01 * (exact.plateau[1] - exact.plateau[0])));
  CHECK_THAT(cheap.peak.exchange.eta, WithinAbs(exact.peak.exchange.eta, 1e-4));
  CHECK(find_resonance(lab, {}, Knob::spring_k, {.threads = 3}).best.knob == cheap.best.knob);
}
