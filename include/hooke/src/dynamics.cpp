// Steady motions, their stability and chaos, for hooke::compiled.

#include <hooke/dynamics/detail/continuation-inl.hpp>
#include <hooke/dynamics/detail/linear_response-inl.hpp>
#include <hooke/dynamics/detail/lyapunov-inl.hpp>
#include <hooke/dynamics/detail/poincare_section-inl.hpp>

namespace hooke::detail {

template Orbit shoot(const std::shared_ptr<Flow>&, const Vector<double>&, const OrbitOptions&);
template Branch follow_from(FlowFamily, const Vector<double>&, const BranchOptions&);
template Branch follow_doubled(FlowFamily, const BranchPoint&, const BranchOptions&);
template LinearResponse respond(const Flow&, const DrivenFlow&, const Vector<double>&, double);
template LyapunovSpectrum benettin(const Flow&, Vector<double>, const LyapunovOptions&);

}  // namespace hooke::detail
