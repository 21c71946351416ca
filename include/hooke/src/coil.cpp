// A spring by itself, for hooke::compiled.

#include <hooke/coil/detail/design-inl.hpp>
#include <hooke/coil/detail/load_curve-inl.hpp>
#include <hooke/coil/detail/shape-inl.hpp>
#include <hooke/coil/detail/shaped_spring-inl.hpp>
#include <hooke/coil/detail/winding-inl.hpp>
#include <hooke/coil/detail/wire_modes-inl.hpp>
