// Spectra, measurements and fits, for hooke::compiled. As one file they share Eigen's algebra.

#include <hooke/analysis/detail/spectrum-inl.hpp>
#include <hooke/phone/detail/joint_fit-inl.hpp>
#include <hooke/recording/detail/measure-inl.hpp>

template hooke::Fit hooke::detail::fit_any<>(const Prediction&, const std::vector<Unknown>&,
                                             const Observations&, FitOptions);
