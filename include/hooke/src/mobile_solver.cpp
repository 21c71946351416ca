// The motion of a mobile, for hooke::compiled.

#include <hooke/mobile/detail/solver-inl.hpp>
