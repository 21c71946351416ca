#include <cstdlib>

#include "common/ranks.hpp"

namespace common {
namespace {

std::optional<Launch> named_by(const char* rank_variable, const char* size_variable) {
  const char* const rank = std::getenv(rank_variable);
  const char* const size = std::getenv(size_variable);
  if (rank == nullptr || size == nullptr) return std::nullopt;
  const auto number = [](const char* text) {
    return static_cast<int>(std::strtol(text, nullptr, 10));
  };
  const Launch place{number(rank), number(size)};
  if (place.rank < 0 || place.rank >= place.size) return std::nullopt;
  return place;
}

}  // namespace

std::optional<Launch> launch() {
  if (const auto open_mpi = named_by("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"))
    return open_mpi;
  if (const auto mpich = named_by("PMI_RANK", "PMI_SIZE")) return mpich;
  // A Slurm step of one task is usually a shell.
  const auto slurm = named_by("SLURM_PROCID", "SLURM_STEP_NUM_TASKS");
  return slurm && slurm->size > 1 ? slurm : std::nullopt;
}

}  // namespace common
