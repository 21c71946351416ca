#include "common/inputs.hpp"

#include <hooke/core/error.hpp>
#include <mutex>
#include <set>
#include <utility>

namespace common {
namespace {

namespace fs = std::filesystem;

struct OpenFiles {
  std::mutex mutex;
  std::set<fs::path> inputs;
  std::multiset<fs::path> outputs;
};

OpenFiles& open_files() {
  static OpenFiles files;
  return files;
}

void require_distinct(const fs::path& output, const fs::path& input) {
  std::error_code missing;
  if (!equivalent(output, input, missing)) return;
  throw hooke::BadInput("output", "writing " + output.string() + " would replace the input file " +
                                      input.string() + "; choose another name for the output");
}

}  // namespace

void note_input(const fs::path& path) {
  OpenFiles& files = open_files();
  const std::scoped_lock lock(files.mutex);
  for (const fs::path& output : files.outputs) require_distinct(output, path);
  files.inputs.insert(path);
}

ReplacedFile::ReplacedFile(fs::path path) : path_(std::move(path)) {
  OpenFiles& files = open_files();
  const std::scoped_lock lock(files.mutex);
  for (const fs::path& input : files.inputs) require_distinct(path_, input);
  files.outputs.insert(path_);
}

ReplacedFile::~ReplacedFile() {
  OpenFiles& files = open_files();
  const std::scoped_lock lock(files.mutex);
  files.outputs.erase(files.outputs.find(path_));
}

}  // namespace common
