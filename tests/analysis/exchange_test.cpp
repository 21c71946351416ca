#include <hooke/analysis/exchange.hpp>
#include <hooke/analysis/zero_crossings.hpp>

#include "support/catch.hpp"

using namespace hooke;

namespace {

/// Feeds a meter the share `depth` sin²(πt/100) of a beat, and returns the time at which it
/// stopped.
double feed(ExchangeMeter& meter, double depth, double limit) {
  int i = 0;
  const auto add = [&](double share) { return meter.add(share, 1 - share, 1); };
  while (add(depth * square(sin(pi * i / meter.rate() / 100))) && i < limit * meter.rate()) ++i;
  return i / meter.rate();
}

}  // namespace

TEST_CASE("a beat has its closed-form exchange, and the run ends soon after it") {
  ExchangeMeter meter(0.1, 40);
  CHECK_THAT(feed(meter, 0.8, 500), WithinAbs(100 - 100 / pi * std::asin(sqrt(0.7)), 0.06));
  CHECK_THAT(meter.result().eta, WithinAbs(0.8, 1e-9));
  CHECK_THAT(meter.result().time, WithinAbs(100 / pi * std::asin(sqrt(0.9)), 1e-3));
  CHECK_FALSE(meter.result().cut_short);
}

TEST_CASE("an exchange that is still growing is cut short, and a feeble one is not") {
  const auto [depth, limit, cut_short] = GENERATE(table<double, double, bool>(
      {{0.8, 10, true}, {0.8, 55, true}, {0.8, 0.01, true}, {0.1, 90, false}, {0, 10, false}}));
  ExchangeMeter meter(0.1, 40);
  feed(meter, depth, limit);
  CHECK(meter.result().cut_short == cut_short);
}

TEST_CASE("a motion that only decays has a high eta, but no transfer") {
  ExchangeMeter meter(0.1, 40);
  for (int i = 0; i < 20 * meter.rate(); ++i) {
    const double decaying = exp(-i / meter.rate());
    meter.add(decaying, 0.01, decaying + 0.01);
  }
  const Exchange found = meter.result();
  CHECK_THAT(found.eta, WithinAbs(1 / 1.01, 1e-6));
  CHECK(found.transfer == 0);
  CHECK((found.died && !found.cut_short));
}

TEST_CASE("a damped beat transfers the closed form's share of the start's energy") {
  // exp(−γt) sin² t peaks where tan t = 2/γ.
  const double gamma = 0.4;
  ExchangeMeter meter(0.01, 40);
  for (int i = 0; i < 3 * meter.rate(); ++i) {
    const double t = i / meter.rate(), whole = 5 * exp(-gamma * t);
    meter.add(whole * square(cos(t)), whole * square(sin(t)), whole);
  }
  const double peak = std::atan(2 / gamma);
  CHECK_THAT(meter.result().transfer, WithinRel(exp(-gamma * peak) * square(sin(peak)), 1e-7));
  CHECK_FALSE(meter.result().died);
}

TEST_CASE("zero crossings time a sine") {
  ZeroCrossings crossings;
  CHECK_FALSE(crossings.frequency());
  for (int i = 0; i < 2000; ++i) crossings.add(i * 0.005, 0.3 + sin(2 * pi * 1.37 * i * 0.005));
  CHECK_THAT(*crossings.frequency(), WithinRel(1.37, 1e-5));
}
