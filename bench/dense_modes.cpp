#include "dense_modes.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <numbers>

namespace hooke::bench {
namespace {

class DenseModes final : public Job {
 public:
  DenseModes(DenseProblem problem, int options)
      : problem_(std::move(problem)), options_(options), solver_(problem_.mass.rows()) {}

  void run() override { solver_.compute(problem_.stiffness, problem_.mass, options_); }

  [[nodiscard]] Findings examine() override {
    run();
    const Eigen::ArrayXd found = solver_.eigenvalues().array().sqrt() / (2 * std::numbers::pi);
    Findings findings;
    for (const double frequency : problem_.labelled) {
      Eigen::Index nearest = 0;
      (found - frequency).abs().minCoeff(&nearest);
      findings.outcome.push_back(std::log(found[nearest]));
    }
    return findings;
  }

 private:
  DenseProblem problem_;
  int options_;
  Eigen::GeneralizedSelfAdjointEigenSolver<Eigen::MatrixXd> solver_;
};

}  // namespace

std::unique_ptr<Job> dense_modes(DenseProblem problem, int options) {
  return std::make_unique<DenseModes>(std::move(problem), options);
}

}  // namespace hooke::bench
