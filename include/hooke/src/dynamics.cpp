// Steady motions, their stability and chaos, for hooke::compiled.

#include <hooke/dynamics/detail/continuation-inl.hpp>
#include <hooke/dynamics/detail/damped_modes-inl.hpp>
#include <hooke/dynamics/detail/linear_response-inl.hpp>
#include <hooke/dynamics/detail/lyapunov-inl.hpp>
#include <hooke/dynamics/detail/poincare_section-inl.hpp>
#include <hooke/dynamics/detail/response_curve-inl.hpp>
#include <hooke/dynamics/detail/state_space-inl.hpp>

template std::vector<hooke::DampedMode> hooke::damped_modes(const DampedSystem&, Index);
template Eigen::MatrixXcd hooke::StateSpace::response(double) const;

namespace hooke::detail {

template StateSpace reduce(const DampedSystem&, const Ports&, std::optional<double>);
template Orbit shoot(const std::shared_ptr<Flow>&, const Vector<double>&, const OrbitOptions&);
template Branch follow_from(FlowFamily, const Vector<double>&, const BranchOptions&);
template Branch follow_doubled(FlowFamily, const BranchPoint&, const BranchOptions&);
template LinearResponse respond(const Flow&, const DrivenFlow&, const Vector<double>&, double);
template ResponseCurve place_curve(const std::function<Vector<Complex>(double)>&,
                                   const ResponseOptions&);
template LyapunovSpectrum benettin(const Flow&, Vector<double>, const LyapunovOptions&);

}  // namespace hooke::detail
