// Small oscillations, fitted curves, and an assembly's columns, sweeps and fits, for
// hooke::compiled.

#include <hooke/assembly/detail/columns-inl.hpp>
#include <hooke/assembly/detail/fit-inl.hpp>
#include <hooke/assembly/detail/sweep-inl.hpp>
#include <hooke/dynamics/detail/damped_modes-inl.hpp>
#include <hooke/dynamics/detail/response_curve-inl.hpp>
#include <hooke/dynamics/detail/state_space-inl.hpp>
#include <hooke/recording/detail/curve-inl.hpp>

template std::vector<hooke::DampedMode> hooke::damped_modes(const DampedSystem&, Index);
template Eigen::MatrixXcd hooke::StateSpace::response(double) const;

namespace hooke::detail {

template StateSpace reduce(const DampedSystem&, const Ports&, std::optional<double>);
template ResponseCurve place_curve(const std::function<Vector<Complex>(double)>&,
                                   const ResponseOptions&);

}  // namespace hooke::detail
