#include <cstdlib>

#include "common/ranks.hpp"
#include "support/catch.hpp"

TEST_CASE("a build without MPI refuses a launcher's several ranks", "[examples]") {
  setenv("OMPI_COMM_WORLD_RANK", "0", 1);
  setenv("OMPI_COMM_WORLD_SIZE", "1", 1);
  CHECK(common::Ranks().size() == 1);
  setenv("OMPI_COMM_WORLD_SIZE", "2", 1);
  CHECK_THROWS_WITH(common::Ranks(), ContainsSubstring("-DHOOKE_WITH_MPI=ON"));
  unsetenv("OMPI_COMM_WORLD_RANK");
  unsetenv("OMPI_COMM_WORLD_SIZE");
}
