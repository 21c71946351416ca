#include "common/sweep/resume.hpp"

#include <algorithm>
#include <fstream>
#include <hooke/core/error.hpp>
#include <sstream>

#include "common/sweep/csv.hpp"
#include "common/text.hpp"

namespace common {
namespace {

/// Reads a line, but keeps no more of it than any sweep writes. Returns false if it has no end.
bool read_line(std::istream& in, std::string& line, std::size_t longest) {
  line.clear();
  for (int c = 0; (c = in.rdbuf()->sbumpc()) != std::char_traits<char>::eof();) {
    if (c == '\n') return true;
    if (line.size() < longest) line += static_cast<char>(c);
  }
  return false;
}

std::string shown_word(std::string word) {
  word.resize(std::min<std::size_t>(word.size(), 100));
  std::ranges::replace_if(word, [](char c) { return c < ' ' || c > '~'; }, '?');
  return word.empty() ? "nothing" : text("'", word, "'");
}

/// Names the first word in which a line of the head is not as wanted.
std::string head_difference(const std::string& found, const std::string& wanted, int number,
                            const std::string& program) {
  if (found.find('\r') != std::string::npos || found.starts_with("\xEF\xBB\xBF"))
    return "another program has saved it, with other line ends or another encoding";
  if (number == 1 && !found.starts_with(text("# ", program, " sweep ")))
    return "it does not begin as a sweep does";
  if (!wanted.starts_with('#'))
    return text("line ", number, " is not the header as a sweep writes it");
  std::istringstream theirs(found);
  std::istringstream ours(wanted);
  while (theirs || ours) {
    std::string their_word;
    std::string our_word;
    theirs >> their_word;
    ours >> our_word;
    if (their_word != our_word) {
      return text("it holds a different sweep: line ", number, " has ", shown_word(their_word),
                  " where this one has ", shown_word(our_word));
    }
  }
  return text("the spaces in line ", number, " have been changed");
}

}  // namespace

KeptRows read_finished_rows(const SweepJob& job, const std::filesystem::path& file,
                            const std::function<void(const SweepResult&)>& take) {
  const auto refuse = [&](const std::string& why) {
    return hooke::BadInput("resume", text("cannot resume '", file.string(), "': ", why,
                                          "; give another --output, or leave out --resume to "
                                          "start over"));
  };
  std::ifstream in(file, std::ios::binary);
  if (!in || !is_regular_file(file)) throw refuse("it cannot be read");

  const std::string whole_head = sweep_head(job);
  std::istringstream head(whole_head);
  const std::size_t longest = 8192 + whole_head.size() + 32 * job.layout.columns.size();
  std::string line;
  int number = 1;
  for (std::string wanted; std::getline(head, wanted); ++number) {
    const bool ended = read_line(in, line, longest);
    if (!ended && wanted.starts_with(line)) return {};
    if (line != wanted) throw refuse(head_difference(line, wanted, number, job.program));
  }

  KeptRows kept{.bytes = whole_head.size()};
  for (; read_line(in, line, longest); ++kept.rows) {
    if (kept.rows == job.size)
      throw refuse(text("line ", number + kept.rows, " is past the end of this grid"));
    const std::optional<SweepResult> result = parse_sweep_line(job, kept.rows, line);
    if (!result) {
      throw refuse(text("line ", number + kept.rows, " is not row ", kept.rows + 1,
                        " of this grid as a sweep writes it"));
    }
    take(*result);
    kept.bytes += line.size() + 1;
  }
  return kept;
}

}  // namespace common
