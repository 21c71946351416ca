// Eigen's solvers, as the dynamics use them, for hooke::compiled.

#include <hooke/dynamics/detail/matrices-inl.hpp>

namespace hooke::detail {

using Eigen::MatrixXd;
template std::vector<Complex> eigenvalues_of(MatrixXd);
template std::pair<Vector<Complex>, Eigen::MatrixXcd> eigenvectors_of(const MatrixXd&);
template Eigen::MatrixXcd complex_inverse(const Eigen::MatrixXcd&);
template MatrixXd shortest_solver(const MatrixXd&, double);
template MatrixXd independent_rows(const MatrixXd&);
template Vector<double> orthonormalise(MatrixXd&);

}  // namespace hooke::detail
