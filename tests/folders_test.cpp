// The rules of which folder may use which.

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>

#include "support/catch.hpp"

namespace {

/// Whether a header in `folder` may have `#include target`. An umbrella is its own folder.
bool may_include(const std::string& folder, const std::string& target) {
  using Folders = std::set<std::string>;
  static const Folders generic{"core",      "geometry", "solve", "elements",
                               "integrate", "analysis", "io",    "models"};
  const auto generic_and = [](Folders more) {
    more.insert(generic.begin(), generic.end());
    return more;
  };
  static const std::map<std::string, Folders> allowed{
      {"core", {}},
      {"geometry", {"core"}},
      {"solve", {"core"}},
      {"elements", {"core", "geometry"}},
      {"integrate", {"core", "geometry", "solve"}},
      {"analysis", {"core", "solve", "integrate"}},
      {"io", {"core"}},
      {"src", generic_and({"coil", "assembly", "dynamics", "recording", "phone", "mobile"})},
      {"models", generic},
      {"recording", {"core", "geometry", "solve", "elements", "integrate", "analysis", "io"}},
      {"phone", generic_and({"recording", "dynamics"})},
      {"mobile", generic},
      {"coil", generic},
      {"assembly", generic_and({"coil", "dynamics"})},
      {"dynamics", {"core", "geometry", "solve", "elements", "integrate", "analysis"}},
      {"coil.hpp", {"coil"}},
      {"assembly.hpp", {"assembly"}},
      {"dynamics.hpp", {"dynamics"}},
      {"hooke.hpp", generic},
      {"phone.hpp", {"phone"}},
      {"recording.hpp", {"recording"}},
      {"phone_recordings.hpp", {"phone", "recording.hpp"}},
      {"mobile.hpp", {"mobile"}}};
  if (!allowed.contains(folder) || !target.starts_with('<')) return false;
  const std::string name = target.substr(1, target.find('>') - 1);
  if (name.starts_with("hooke/")) {
    const std::string other = name.substr(6, name.find('/', 6) - 6);
    return name.find("..") == std::string::npos &&
           (other == folder || allowed.at(folder).contains(other));
  }
  if (name.ends_with("mmintrin.h") || name == "arm_neon.h") return folder == "core";
  // A standard header has no folder and no extension.
  return name.find_first_of("./") == std::string::npos || name.starts_with("Eigen/") ||
         name.starts_with("unsupported/Eigen/");
}

/// Whether a line of source names a private namespace or a private header.
bool uses_detail(const std::string& line) {
  return std::ranges::any_of(std::array{"detail::", "::detail", "/detail/", "namespace detail"},
                             [&](const char* use) { return line.find(use) != std::string::npos; });
}

}  // namespace

TEST_CASE("the folder rule refuses what it should", "[folders]") {
  CHECK(may_include("analysis", "<hooke/solve/newton.hpp>"));
  for (const char* target :
       {"<hooke/models/chain.hpp>", "<hooke/hooke.hpp>", "<hooke/core/../io/csv.hpp>",
        "\"../io/csv.hpp\"", "<unistd.h>", "<CLI/CLI.hpp>"})
    CHECK_FALSE(may_include("analysis", target));
  CHECK_FALSE(may_include("mobile", "<hooke/phone/rig.hpp>"));
  CHECK_FALSE(may_include("recording", "<hooke/src/readers/tables.hpp>"));
  CHECK_FALSE(may_include("io", "<iconv.h>"));
  CHECK_FALSE(may_include("unlisted", "<vector>"));
}

TEST_CASE("headers include only the folders below them, Eigen and the standard library",
          "[folders]") {
  const std::filesystem::path root = HOOKE_SOURCE_DIR "/include/hooke";
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.path().extension() != ".hpp") continue;
    const std::filesystem::path header = entry.path().lexically_relative(root);
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      std::erase(line, ' ');
      if (!line.starts_with("#include")) continue;
      ++includes;
      CAPTURE(header, line);
      CHECK(may_include(header.begin()->string(), line.substr(8)));
    }
  }
  CHECK(includes > 100);
}

TEST_CASE("the rule on private names refuses what it should", "[folders]") {
  for (const char* line : {"hooke::detail::text(1)", "  detail::check(x);", "namespace detail {",
                           "using namespace hooke::detail;", "#include <hooke/io/detail/cell.hpp>"})
    CHECK(uses_detail(line));
  for (const char* line :
       {"// in more detail", "std::string detail;", "#include <hooke/io/csv.hpp>"})
    CHECK_FALSE(uses_detail(line));
}

TEST_CASE("the programs and the lessons use only the public interface", "[folders]") {
  namespace fs = std::filesystem;
  const fs::path root = HOOKE_SOURCE_DIR "/examples";
  int sources = 0;
  for (fs::recursive_directory_iterator at(root), end; at != end; ++at) {
    const fs::path path = at->path().lexically_relative(root);
    // That folder is no program: it is the browser's build of hooke::readers.
    if (path == "web/wasm/readers" || path.filename() == "node_modules")
      at.disable_recursion_pending();
    if (path.extension() != ".hpp" && path.extension() != ".cpp") continue;
    ++sources;
    std::ifstream file(at->path());
    std::string found;
    for (std::string line; std::getline(file, line);) {
      if (uses_detail(line)) found += line + '\n';
    }
    CAPTURE(path, found);
    CHECK(found.empty());
  }
  CHECK(sources > 100);
}
