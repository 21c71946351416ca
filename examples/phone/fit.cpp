// The `fit` command.

#include <hooke/phone/joint_fit.hpp>

#include "common/progress.hpp"
#include "phone/advice.hpp"
#include "phone/fit_report.hpp"

namespace app {
namespace {

/// The report goes to standard output, since `--output` is the rig file.
class FitDestinations {
 public:
  explicit FitDestinations(const common::Arguments& arguments)
      : files_(checked(arguments)),
        wants_rig_(arguments.has("output")),
        as_json_(arguments.has("json")),
        lists_all_(arguments.has("all")) {}

  void write(const std::vector<hooke::Estimate>& estimates, const common::Report& report,
             const common::Figure& figure, const phone::RecordingFit& replayed) {
    common::Output console("");
    if (!as_json_) write_parameters(console.stream(), estimates, lists_all_);
    report.write(console.stream(), as_json_);
    if (wants_rig_) write_rig(files_.result(), replayed);
    if (files_.wants_plot()) files_.draw(figure);
    console.commit();
    files_.commit();
  }

 private:
  static common::Arguments checked(const common::Arguments& arguments) {
    if (arguments.has("output") && !arguments.text("output").ends_with(".toml")) {
      throw hooke::BadInput(
          "output",
          "output is " + arguments.text("output") +
              ", but must be a rig file that ends in .toml; the report goes to standard output");
    }
    return arguments;
  }

  common::Destinations files_;
  bool wants_rig_;
  bool as_json_;
  bool lists_all_;
};

void write_series(FitDestinations& out, const phone::JointFit& joint,
                  const std::vector<std::string>& paths, const std::vector<double>& masses) {
  const std::vector<hooke::Estimate> estimates{joint.spring_k, joint.spring_mass};
  common::Report report;
  common::Figure figure{.title = "One spring under several masses",
                        .subtitle = "spring_k = " + with_sigma(joint.spring_k),
                        .columns = 2};
  report.add_warnings(joint.warnings);
  report.add_json("parameters", parameters_json(estimates));
  report.add("mass_scatter", joint.mass_scatter, "kg", "by which each stated mass must be off");
  add_residual(report, joint.fits, 0);

  nlohmann::ordered_json each = nlohmann::ordered_json::array();
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const phone::RecordingFit& found = joint.fits[i];
    const std::string name = short_name(paths[i]);
    std::ostringstream own;
    fit_report(found).write(own, true);
    each.push_back(nlohmann::ordered_json::parse(own.str()));
    each.back()["added_mass"] = masses[i];
    for (const auto& [code, message] : found.warnings) {
      each.back()["warnings"].push_back({{"code", code}, {"message", message}});
      if (code != "undetermined")
        report.add_warnings({{code, common::text("file ", i + 1, ": ", message)}});
    }
    report.add_json(common::text("spring_k_", i + 1), found.setup.rig.spring_k,
                    common::shown(found.setup.rig.spring_k, "N/m"), "from " + name + " alone");
    for (hooke::Index column = 0; column < 3; ++column) {
      if (was_recorded(found, column))
        add_panels(figure, found, column, name + ", " + axis_name(column));
    }
  }
  report.add_json("fits", each);
  out.write(estimates, report, figure, joint.fits.front());
}

/// Runs `work(options)` under a progress bar.
template <class Work>
auto with_bar(phone::RecordingFitOptions options, const Work& work) {
  common::ProgressBar bar("fitting");
  options.progress = [&](double fraction) {
    bar.update(fraction);
    return true;
  };
  return with_flags([&] { return work(options); });
}

std::vector<hooke::Warning> mass_warnings(const common::Arguments& arguments,
                                          const hooke::Settings& stored,
                                          const phone::Setup& setup) {
  for (const hooke::Settings* source : {&stored, &arguments.parameters}) {
    if (hooke::find_setting(*source, "phone_mass") != nullptr) return {};
  }
  return {
      {"mass_assumed", "phone_mass was not given, so " + common::shown(setup.rig.phone_mass, "kg") +
                           " is assumed; spring_k and the damping scale with the hanging mass"}};
}

/// The fit may have turned damping on, and then the dampers' values were its guesses.
std::vector<hooke::Warning> ignored_by_fit(const common::Arguments& arguments, phone::Setup given,
                                           const phone::RecordingFit& found) {
  given.rig.damping = found.setup.rig.damping;
  return key_warnings(arguments, given, Work::fitting);
}

}  // namespace

void fit(const common::Arguments& arguments) {
  const std::vector<std::string> paths = recording_paths(arguments);
  const std::vector<double> masses = read_added_masses(arguments, paths.size());
  const hooke::Settings stored = read_stored(arguments);
  phone::Setup setup = read_setup(arguments, stored);
  const phone::RecordingFitOptions options{.from = arguments.quantity("from", "s"),
                                           .to = arguments.quantity("to", "s"),
                                           .uncertainties = read_uncertainties(arguments, stored),
                                           .threads = common::read_threads(arguments)};
  const std::vector<hooke::Warning> assumed = mass_warnings(arguments, stored, setup);
  FitDestinations out(arguments);
  std::vector<recording::Recording> recordings(paths.size());
  std::ranges::transform(paths, recordings.begin(), [&](const std::string& path) {
    return with_flags(
        [&] { return open_recording(path, read_options(arguments), common::note_input); });
  });

  if (paths.size() > 1) {
    phone::JointFit joint = with_bar(
        options, [&](const auto& how) { return phone::fit(recordings, masses, setup, how); });
    for (phone::RecordingFit& each : joint.fits) name_flags(each.warnings);
    joint.warnings.insert(joint.warnings.begin(), assumed.begin(), assumed.end());
    std::ranges::copy(ignored_by_fit(arguments, setup, joint.fits.front()),
                      std::back_inserter(joint.warnings));
    write_series(out, joint, paths, masses);
    return;
  }
  setup.rig.extra_mass += masses[0];
  phone::RecordingFit found =
      with_bar(options, [&](const auto& how) { return phone::fit(recordings[0], setup, how); });
  name_flags(found.warnings);
  common::Report report = fit_report(found);
  report.add_warnings(assumed);
  report.add_warnings(ignored_by_fit(arguments, setup, found));
  // The table says what is not determined, so only JSON repeats it in warnings.
  for (const hooke::Warning& warning : found.warnings) {
    if (warning.code != "undetermined" || arguments.has("json")) report.add_warnings({warning});
  }
  std::vector<hooke::Estimate> estimates = found.parameters;
  if (found.stiffness_per_mass.determined)
    estimates.insert(estimates.begin(), found.stiffness_per_mass);
  out.write(estimates, report, fit_figure(short_name(paths[0]), found), found);
}

}  // namespace app
