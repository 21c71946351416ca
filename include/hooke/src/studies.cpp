// An assembly's columns, sweeps and fits, for hooke::compiled.

#include <hooke/assembly/detail/columns-inl.hpp>
#include <hooke/assembly/detail/fit-inl.hpp>
#include <hooke/assembly/detail/sweep-inl.hpp>
