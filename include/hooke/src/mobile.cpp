// The mobile, for hooke::compiled.

#include <hooke/mobile/detail/checks-inl.hpp>
#include <hooke/mobile/detail/design-inl.hpp>
#include <hooke/mobile/detail/plan-inl.hpp>
#include <hooke/mobile/detail/solver-inl.hpp>
