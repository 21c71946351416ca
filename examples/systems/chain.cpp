// hooke-chain: masses on springs between two walls.

#include <hooke/models/spring_chain.hpp>

#include "common/recorder.hpp"

namespace {

using namespace hooke;

constexpr RunOptions usual{.duration = 10, .integrator = Integrator::automatic};

void run_chain(const SpringChain& chain, const common::Arguments& arguments) {
  const SpringChain::State start = chain.state_at(common::read<ChainStart>(arguments));
  const double at_start = chain.energy(start);
  const int shown = arguments.has("all") ? chain.rig().masses : 1;

  std::vector<std::string> columns{"x1", "energy", "drift", "dissipated"};
  for (int i = 2; i <= shown; ++i) columns.push_back(common::text("x", i));
  common::Recorder out(arguments, columns, "A spring chain",
                       {{"The first mass", "t", "time (s)", "x1", "displacement (m)"},
                        {"Energy drift", "t", "time (s)", "drift", "share of the start's energy"}});
  RunOptions options = common::read(arguments, usual);
  // A step is given here to see Euler's drift.
  if (options.step && options.integrator == Integrator::automatic)
    options.integrator = Integrator::euler;
  out.run(
      chain, start, options,
      [&](const auto& y) {
        const auto x = chain.position(y);
        const double energy = chain.energy(y);
        std::vector row{x[0], energy, at_start > 0 ? energy / at_start - 1 : 0,
                        SpringChain::dissipated(y)};
        row.insert(row.end(), x.begin() + 1, x.begin() + shown);
        return row;
      },
      "fewer masses, a lower k, a larger mass or a shorter duration");

  common::Report summary;
  summary.add("f_lowest", chain.frequency(1), "Hz", "the first mode");
  summary.add("f_highest", chain.frequency(chain.rig().masses), "Hz", "the last mode");
  summary.add("drift", out.last("drift"), "", "the last energy over the first, less 1");
  out.finish(summary);
}

void run(const common::Arguments& arguments) {
  const SpringChain chain(common::read<ChainRig>(arguments));
  try {
    run_chain(chain, arguments);
  } catch (const std::bad_alloc&) {
    const double gigabytes = 1e-9 * sizeof(double) * static_cast<double>(chain.size());
    throw std::runtime_error(common::text(
        "out of memory: masses is ", chain.rig().masses, ", so one state takes ", gigabytes,
        " GB, and a run keeps several; use fewer masses, or raise the memory limit"));
  }
}

}  // namespace

int main(int argc, char** argv) {
  const common::Flag all{"all", "", "add a column for every other mass"};
  return common::run({"hooke-chain",
                      "Equal masses on springs between two walls, as CSV.",
                      {{"", "", common::joined({common::recorder_flags(), {all}}), run}},
                      common::joined({common::flags_of<ChainRig>({{"masses", "Chain"}}),
                                      common::flags_of<ChainStart>({{"amplitude", "Start"}}),
                                      common::flags_of({{"duration", "Run"}}, usual)}),
                      "Examples:\n"
                      "  hooke-chain --masses 5 --mode 2 --amplitude 10cm --all\n"
                      "  hooke-chain --pluck 1 --damping 0.3 --output run.csv --plot trace.svg"},
                     argc, argv);
}
