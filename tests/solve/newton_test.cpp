#include <hooke/core/dual.hpp>
#include <hooke/solve/newton.hpp>

#include "support/catch.hpp"

namespace {

/// A function of the plane, with its derivatives from dual numbers.
template <class Function>
struct Surface {
  using Point = Eigen::Vector2d;
  Function f;

  auto at(const Point& p) const {
    using First = hooke::Dual<double, 2>;
    using Second = hooke::Dual<First, 2>;
    return f(Second::variable(First::variable(p[0], 0), 0),
             Second::variable(First::variable(p[1], 1), 1));
  }
  double value(const Point& p) const { return at(p).value.value; }
  hooke::Vector<double> gradient(const Point& p) const { return Point(at(p).value.slope.data()); }
  Eigen::Matrix2d hessian(const Point& p) const {
    const auto [x, y] = at(p).slope;
    return Eigen::Matrix2d{{x.slope[0], x.slope[1]}, {y.slope[0], y.slope[1]}};
  }
  static Eigen::Matrix2d metric(const Point& /*p*/) { return Eigen::Matrix2d::Identity(); }
  static Point moved(const Point& p, const hooke::Vector<double>& move) {
    return {p[0] + move[0], p[1] + move[1]};
  }
};

template <class Function>
auto descend(Function f, double x, double y, const hooke::NewtonOptions& options = {}) {
  return hooke::newton(Surface<Function>{f}, Eigen::Vector2d(x, y), options);
}

bool ends_at(const hooke::NewtonResult<Eigen::Vector2d>& result, double x, double y,
             double tolerance = 1e-10) {
  return result.status == hooke::Status::converged &&
         (result.point - Eigen::Vector2d(x, y)).norm() < tolerance;
}

}  // namespace

TEST_CASE("Newton solves a quadratic in one step, and checks it with another", "[solve]") {
  const auto result = descend([](auto x, auto y) { return x * x + x * y + y * y - 3 * x; }, 5, 5);
  CHECK(ends_at(result, 2, -1));
  CHECK(result.iterations == 2);
}

TEST_CASE("Newton's line search tames a step that would diverge", "[solve]") {
  // The whole step takes x to −x³.
  CHECK(ends_at(descend([](auto x, auto y) { return sqrt(1 + x * x) + y * y; }, 10, 1), 0, 0));
  // Here it leaves the domain.
  CHECK(ends_at(descend([](auto x, auto y) { return x - log(x) + y * y; }, 10, 1), 1, 0));
}

TEST_CASE("Newton goes downhill where the function curves down", "[solve]") {
  CHECK(ends_at(descend([](auto x, auto y) { return cos(x) + y * y; }, 0.9, 1), hooke::pi, 0));
}

TEST_CASE("Newton does not wander along a zero mode", "[solve]") {
  CHECK(ends_at(descend([](auto x, auto /*y*/) { return exp(x) - x; }, 2, 7), 0, 7));
  // Across the axes, the shift lets the rounding of the factors through: ε/1e-13 of each step.
  const auto result = descend([](auto x, auto y) { return exp(x - y) - (x - y); }, 3, 1);
  CHECK(ends_at(result, 2, 2, 1e-2));
  CHECK_THAT(result.point[0], WithinAbs(result.point[1], 1e-10));
}

TEST_CASE("Newton follows a curved valley, and says when it fails", "[solve]") {
  const auto rosenbrock = [](auto x, auto y) {
    return hooke::square(1 - x) + 100 * hooke::square(y - x * x);
  };
  CHECK(ends_at(descend(rosenbrock, -1.2, 1), 1, 1));
  CHECK(descend(rosenbrock, -1.2, 1, {.max_iterations = 3}).status ==
        hooke::Status::no_convergence);
  CHECK(descend(rosenbrock, NAN, 1).status == hooke::Status::not_finite);
  CHECK(descend([](auto x, auto y) { return x + y * y; }, 0, 1).status ==
        hooke::Status::no_convergence);
}
