// Assemblies, for hooke::compiled.

#include <hooke/assembly/detail/linear-inl.hpp>
#include <hooke/assembly/detail/model-inl.hpp>
#include <hooke/assembly/detail/part_stiffness-inl.hpp>
#include <hooke/assembly/detail/shaken-inl.hpp>
#include <hooke/assembly/detail/statics-inl.hpp>
#include <hooke/assembly/detail/stepped_coil-inl.hpp>
#include <hooke/assembly/detail/watch-inl.hpp>

HOOKE_STEPPERS(, hooke::assembly::Model);
template hooke::Vector<double> hooke::equilibrium(const hooke::assembly::Model&);

namespace hooke::assembly {

#define HOOKE_OVER(S)                                                             \
  template void Model::derivative<S>(const Vector<S>&, Vector<S>&, double) const; \
  template Vector<S> Model::displaced(const State&, const Vector<S>&) const;      \
  template S Model::potential(const Vector<S>&) const;                            \
  template Vector<S> Model::gradient(const Vector<S>&) const
HOOKE_OVER(double);
HOOKE_OVER(Dual<>);

}  // namespace hooke::assembly
