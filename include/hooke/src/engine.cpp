// The run loop and the analyses of any model, for hooke::compiled.

#include <hooke/analysis/detail/resonance-inl.hpp>
#include <hooke/analysis/modes.hpp>
#include <hooke/integrate/detail/pace-inl.hpp>
#include <hooke/integrate/detail/run_loop-inl.hpp>

template std::vector<hooke::Mode> hooke::modes<>(const Linearisation&, ModeOptions);
