// The phone's experiments, their runs and their samples, for hooke::compiled.

#include <hooke/phone/detail/calibration-inl.hpp>
#include <hooke/phone/detail/experiment-inl.hpp>
#include <hooke/phone/detail/link-inl.hpp>
#include <hooke/phone/detail/resonance-inl.hpp>
#include <hooke/phone/detail/setup-inl.hpp>
#include <hooke/phone/detail/stability-inl.hpp>
#include <hooke/phone/detail/sweep-inl.hpp>
#include <hooke/phone/detail/tuning-inl.hpp>

HOOKE_FOR_EACH_PHONE(HOOKE_STEPPERS, );
HOOKE_FOR_EACH_PHONE(HOOKE_SHAKEN_PHONE, );

namespace hooke::phone {

#define HOOKE_PHONE(unused, M)                                                                    \
  template class Experiment<M>;                                                                   \
  template class Sampler<M>;                                                                      \
  template StateOf<M> detail::still_state(const Experiment<M>&, const Start&);                    \
  template Pace detail::still_pace(const Experiment<M>&, const StateOf<M>&);                      \
  template std::vector<Warning> warnings(const Experiment<M>&, const Start&);                     \
  template Tuning tune(const Experiment<M>&, const Parameter<Rig>&);                              \
  template Frequencies frequencies(const Experiment<M>&, const Start&, const Progress&);          \
  template Exchange exchange(const Experiment<M>&, const Start&, const RunOptions&);              \
  template Search find_resonance(const Experiment<M>&, Start, const Parameter<Rig>&,              \
                                 const SearchOptions&);                                           \
  template void detail::sweep_rows<M>(const Rig&, const Start&, const Grid&, const SweepOptions&, \
                                      const std::function<bool(const SweepRow&)>&);               \
  template double growth_rate(const Experiment<M>&, double);                                      \
  template std::optional<double> least_stretch(const Experiment<M>&, double, const Progress&);    \
  template std::vector<UnstableBand> tongue(const Experiment<M>&, const Parameter<Rig>&,          \
                                            std::span<const double>, const Progress&)
HOOKE_FOR_EACH_PHONE(HOOKE_PHONE, );

}  // namespace hooke::phone
