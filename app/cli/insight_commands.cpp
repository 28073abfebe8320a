// The commands that read a store's results: explain, select, report and gui.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <system_error>

#include "app/cli/commands.hpp"
#include "app/cli/design.hpp"
#include "app/report/insight_text.hpp"
#include "app/report/report.hpp"
#include "app/report/wording.hpp"
#include "core/base/files.hpp"
#include "core/base/process.hpp"
#include "core/insight/choice.hpp"

namespace cohort {
namespace {

void warnIfStale(const Results& results) {
  if (const std::string stale = stalenessOf(results); !stale.empty()) fmt::print(stderr, "warning: {}\n", stale);
}

Indices rowsMatching(const Matrix& matrix, const std::string& glob) {
  if (const auto row = matrix.rowNamed(glob)) return {*row};
  Indices rows;
  std::vector<std::string> names;
  for (const Matrix::Row& row : matrix.rows) {
    if (matchesGlob(glob, row.name)) rows.push_back(names.size());
    names.push_back(row.name);
  }
  if (rows.empty()) throw InputError("there are no results for a property '" + glob + "'" + suggestion(glob, names));
  return rows;
}

/// Becomes cohort-gui, which alone links Qt.
[[noreturn]] void handOver(const Arguments& arguments, std::vector<std::string> words) {
  const std::string program = executableFolder() + "/cohort-gui";
  if (!isFile(program))
    throw InputError({program}, "it is not installed; the window and PDF reports need Cohort built with Qt 6");
  // Paths stay as they were typed, since the variants of a family of circuits are named by theirs.
  for (const std::string& input : arguments.inputs) words.push_back("--design=" + input);
  for (const std::string& word : designWords(arguments))
    if (!word.starts_with("--design=")) words.push_back(word);
  words.insert(words.end(), {"--store=" + arguments.store, "--where=" + arguments.where});
  if (arguments.allowsPython) words.emplace_back("--allow-python");
  if (arguments.goalRows) words.emplace_back("--goals");
  std::vector<char*> list{const_cast<char*>(program.c_str())};
  for (std::string& word : words) list.push_back(word.data());
  list.push_back(nullptr);
  execv(list[0], list.data());
  throw std::system_error(errno, std::generic_category(), "cannot run " + program);
}

}  // namespace

int explainCommand(const Arguments& arguments) {
  const StoredResults stored(arguments);
  const Matrix& matrix = stored.results->matrix();
  const Indices rows = rowsMatching(matrix, arguments.property);
  if (!arguments.json.empty() && rows.size() > 1)
    throw InputError("'" + arguments.property + "' matches " + counted(rows.size(), "property", "properties") +
                     "; --json takes one");
  std::optional<uint32_t> variant;
  if (!arguments.variant.empty()) variant = chooseVariant(matrix.project, matrix.variants, arguments.variant);
  warnIfStale(*stored.results);
  RuleFinder finder(matrix);
  for (const uint32_t row : rows) {
    const Explanation explanation = finder.explain(row);
    fmt::print("{}{}", row == rows[0] ? "" : "\n", explanationText(matrix, row, explanation, variant));
    if (!arguments.json.empty()) writeFile(arguments.json, explanationJson(matrix, row, explanation, variant));
  }
  return statusAsExpected;
}

int selectCommand(const Arguments& arguments) {
  const StoredResults stored(arguments);
  const Matrix& matrix = stored.results->matrix();
  std::set<uint32_t> rows;
  for (const std::string& glob : arguments.required)
    for (const uint32_t row : rowsMatching(matrix, glob)) rows.insert(row);
  const Indices required = rows.empty() ? defaultRequirements(matrix) : Indices(rows.begin(), rows.end());
  const std::vector<std::string> costs = costNames(matrix.project);
  size_t measure = defaultCost(matrix.project);
  if (!arguments.cost.empty()) measure = costs.rend() - std::find(costs.rbegin(), costs.rend(), arguments.cost) - 1;
  if (measure >= costs.size())
    throw InputError("there is no cost '" + arguments.cost + "'; choose from " + join(costs, ", "));
  warnIfStale(*stored.results);
  fmt::print("{}", selectionText(matrix, required, measure));
  if (!arguments.json.empty()) writeFile(arguments.json, selectionJson(matrix, required, measure));
  return variantsMeeting(matrix, required, firstIndices(matrix.variants.size())).empty() ? statusFailure
                                                                                         : statusAsExpected;
}

int reportCommand(const Arguments& arguments, const StopFlag& stop) {
  const auto* info = std::find_if(reportFormats.begin(), reportFormats.end(), [&](const ReportFormatInfo& format) {
    return arguments.format.empty() ? format.extension == extensionOf(arguments.output)
                                    : format.name == arguments.format;
  });
  if (info == reportFormats.end()) throw InputError("choose a --format: html, pdf, md, csv, json or junit");
  const auto format = static_cast<ReportFormat>(info - reportFormats.begin());
  if (format == ReportFormat::Pdf && arguments.output.empty()) throw InputError("a PDF needs a file; name it with -o");
  if (format == ReportFormat::Pdf) handOver(arguments, {"--pdf=" + arguments.output});
  StoredResults stored(arguments);
  warnIfStale(*stored.results);
  const std::string text = reportText(*stored.results, stored.store, format, stop);
  if (arguments.output.empty()) return fmt::print("{}", text), statusAsExpected;
  writeFile(arguments.output, text);
  fmt::print("Wrote {}\n", arguments.output);
  return statusAsExpected;
}

int guiCommand(const Arguments& arguments) { handOver(arguments, {}); }

}  // namespace cohort
