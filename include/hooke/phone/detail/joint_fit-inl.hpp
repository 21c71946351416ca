#pragma once

#include <hooke/phone/detail/fit-inl.hpp>
#include <hooke/phone/joint_fit.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke::phone {
namespace detail {

/// One fit, as the line k u − m_s/3 = M sees it.
struct Loading {
  double mass;      // M, kg
  double u;         // s²
  double variance;  // of k u, kg²
};

inline Loading loading_of(const RecordingFit& found) {
  const Estimate& stiffness = found.stiffness_per_mass;
  const double sigma = found.setup.rig.spring_k * stiffness.sigma / square(stiffness.value);
  return {load_of(found.setup.rig).mass, 1 / stiffness.value, square(sigma) + 1e-18};
}

/// The line's k and its offset from a guessed m_s/3, in units of that guess's `sigma`.
struct MassLine {
  Vector<double> best;
  Eigen::MatrixXd covariance;
  double chi_squared = 0;

  MassLine(std::span<const Loading> loadings, double third, double sigma, double scatter) {
    Eigen::MatrixXd rows = Eigen::MatrixXd::Zero(std::ssize(loadings) + 1, 2);
    Vector<double> masses = Vector<double>::Zero(rows.rows());
    for (Index i = 0; const auto& [mass, u, variance] : loadings) {
      const double weight = 1 / sqrt(variance + square(scatter));
      rows(i, 0) = weight * u;
      rows(i, 1) = -weight * sigma;
      masses[i++] = weight * (mass + third);
    }
    rows(rows.rows() - 1, 1) = 1;
    covariance = inverse_of(symmetric_product(rows, rows));
    best = covariance.lazyProduct(Vector<double>(rows.transpose().lazyProduct(masses)));
    chi_squared = (rows.lazyProduct(best) - masses).squaredNorm();
  }
};

}  // namespace detail

HOOKE_INLINE JointFit fit(std::span<const recording::Recording> recordings,
                          std::span<const double> added_masses, const Setup& setup,
                          const RecordingFitOptions& options) {
  using detail::text;
  if (recordings.size() < 2 || added_masses.size() != recordings.size()) {
    throw BadInput("added_mass",
                   text("there are ", recordings.size(), " recordings and ", added_masses.size(),
                        " added masses, but a joint fit needs two or more, as many of each"));
  }
  if (!detail::is_open(options.uncertainties, "spring_k") || setup.rig.turns)
    throw BadInput("spring_k", "a joint fit finds spring_k, so give neither it nor a wire");
  for (const double mass : added_masses) detail::require("added_mass", mass, "kg", {0, 100});

  JointFit joint;
  Setup common = setup;
  const auto [least, most] = std::ranges::minmax(added_masses);
  detail::choose_reference_load(common, load_of(setup.rig).mass + (least + most) / 2, options,
                                joint.warnings);
  std::vector<detail::Loading> loadings;
  for (std::size_t i = 0; i < recordings.size(); ++i) {
    Setup loaded = common;
    loaded.rig.extra_mass += added_masses[i];
    RecordingFitOptions each = options;
    each.uncertainties.push_back({"reference_load", 0});
    each.progress = [&](double part) {
      return !options.progress || options.progress((static_cast<double>(i) + part) /
                                                   static_cast<double>(recordings.size()));
    };
    loadings.push_back(
        detail::loading_of(joint.fits.emplace_back(fit(recordings[i], loaded, each))));
    loadings.back().mass = load_of(loaded.rig).mass;
  }

  // An error that all the masses share cannot be told from the spring's third.
  const auto sigma_of = [&](std::string_view key, double usual) {
    const Uncertainty* said = detail::find_uncertainty(options.uncertainties, key);
    return said != nullptr ? said->sigma.value_or(std::max(usual, 0.1)) : usual;
  };
  const double third = setup.rig.spring_mass / 3;
  const double of_third = sigma_of("spring_mass", std::max(2 * setup.rig.spring_mass, 0.01)) / 3;
  const double shared = sqrt(square(of_third) + square(sigma_of("phone_mass", 0)) +
                             square(sigma_of("case_mass", 0)) + square(sigma_of("extra_mass", 0)));
  const auto excess = [&](double scatter) {
    return detail::MassLine(loadings, third, shared, scatter).chi_squared -
           static_cast<double>(loadings.size() - 1);
  };
  if (excess(0) > 0) joint.mass_scatter = bisect(excess, 0, 1e3, 1e-12).x;
  const detail::MassLine line(loadings, third, shared, joint.mass_scatter);
  const double share = shared > 0 ? square(of_third / shared) : 0;
  const double left = 1 - share * (1 - line.covariance(1, 1));
  joint.spring_k = {"spring_k", line.best[0], sqrt(line.covariance(0, 0))};
  joint.spring_mass = {"spring_mass", 3 * std::max(third + share * shared * line.best[1], 0.0),
                       3 * of_third * sqrt(left), left < 0.5 || of_third == 0};
  if (!joint.spring_mass.determined)
    joint.warnings.push_back(
        {"undetermined", "the series cannot determine spring_mass; its value is mostly a guess"});
  if (joint.mass_scatter > 1e-3 * loadings[0].mass) {
    joint.warnings.push_back(
        {"mass_scatter",
         text("the recordings agree on one spring_k only if each stated mass is off by about ",
              1e3 * joint.mass_scatter, " g; the uncertainties allow for that")});
  }
  return joint;
}

}  // namespace hooke::phone
