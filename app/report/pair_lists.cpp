#include "app/report/pair_lists.hpp"

#include <fmt/format.h>

#include "app/report/document.hpp"
#include "app/report/text.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

std::string csvField(const std::string& text) {
  const bool isFormula =
      !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos && !parseInteger(text);
  std::string field = isFormula ? "'" + text : text;
  if (field.find_first_of(",\"\r\n;") == std::string::npos) return field;
  return '"' + replaceAll(field, "\"", "\"\"") + '"';
}

struct CaseCounts {
  size_t tests = 0;
  size_t failures = 0;
  size_t errors = 0;
  size_t skipped = 0;
  double seconds = 0;

  [[nodiscard]] std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")", tests, failures, errors,
                       skipped, seconds);
  }
};

/// What keeps a case from passing.
struct Remark {
  size_t CaseCounts::*count = nullptr;
  std::string_view type;
  std::string message;
};

Remark remarkOn(Mark mark, const PairResult* result, const Outcome& outcome, bool stale) {
  if (mark == Mark::Pending) return {&CaseCounts::errors, "unchecked", "the variant has not been checked"};
  if (stale) return {&CaseCounts::errors, "stale", "the sources, settings or tools have changed since it was checked"};
  if (!result || mark == Mark::Error) return {&CaseCounts::errors, "error", outcome.error};
  if (outcome.deadEnd && outcome.deadEnd->steps == 0) return {&CaseCounts::failures, "vacuous", vacuityOf({}, outcome)};
  switch (mark) {
    case Mark::Fails: return {&CaseCounts::failures, "fails", fmt::format("fails in step {}", result->depth)};
    case Mark::NoRuns: return {&CaseCounts::failures, "vacuous", vacuityOf(*result, outcome)};
    case Mark::Unknown: return {&CaseCounts::errors, "unknown", "unknown; clear for " + counted(result->depth, "step")};
    case Mark::Expected: return {&CaseCounts::skipped, {}, "fails as expected"};
    case Mark::Vacuous: return {&CaseCounts::skipped, {}, "vacuous: " + vacuityOf(*result, outcome)};
    case Mark::Unreachable: return {&CaseCounts::skipped, {}, "unreachable"};
    default: return {};
  }
}

class JunitWriter {
 public:
  explicit JunitWriter(const Results& results) : results_(results) {
    for (size_t variant = 0; variant < results.outcomes.size(); ++variant)
      labels_.push_back(escapedXml(results.matrix().label(variant)));
  }

  std::string write() {
    const Matrix& matrix = results_.matrix();
    for (size_t row = 0; row < matrix.rows.size(); ++row)
      addSuite(matrix.rows[row].name, matrix.marksOf(row),
               [&](size_t variant) { return matrix.resultAt(row, variant); });
    if (matrix.rows.empty()) addSuite("elaboration", matrix.blankRow(), [](size_t) { return nullptr; });
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" {}>\n{}</testsuites>\n",
                       escapedXml(results_.project().name), total_.attributes(), suites_);
  }

 private:
  void addSuite(const std::string& property, std::span<const Mark> marks,
                const std::function<const PairResult*(size_t)>& resultOf) {
    const std::string name = escapedXml(results_.project().name + "." + property);
    CaseCounts counts;
    std::string cases;
    for (size_t variant = 0; variant < marks.size(); ++variant) {
      if (marks[variant] == Mark::Absent) continue;
      const PairResult* result = resultOf(variant);
      const Remark remark = remarkOn(marks[variant], result, results_.outcomes[variant], results_.stale[variant]);
      const float seconds = result ? result->seconds : 0;
      for (CaseCounts* sum : {&counts, &total_}) {
        ++sum->tests;
        sum->seconds += seconds;
        if (remark.count) ++(sum->*remark.count);
      }
      cases.append("  <testcase classname=\"")
          .append(name)
          .append("\" name=\"")
          .append(labels_[variant])
          .append("\" time=\"");
      cases.append(seconds == 0 ? "0" : fmt::format("{:.6f}", seconds)).append(remark.count ? "\">" : "\"/>\n");
      if (!remark.count) continue;
      cases +=
          remark.count == &CaseCounts::skipped
              ? "<skipped"
              : fmt::format(R"(<{} type="{}")", remark.count == &CaseCounts::errors ? "error" : "failure", remark.type);
      cases.append(" message=\"").append(escapedXml(remark.message)).append("\"/></testcase>\n");
    }
    suites_.append(fmt::format(" <testsuite name=\"{}\" {}>\n", name, counts.attributes()))
        .append(cases)
        .append(" </testsuite>\n");
  }

  const Results& results_;
  std::vector<std::string> labels_;
  CaseCounts total_;
  std::string suites_;
};

}  // namespace

std::string resultsAsCsv(const Results& results) {
  std::string out;
  for (const Parameter& parameter : results.project().parameters) out += csvField(parameter.name) + ",";
  out += "property,verdict,origin,depth,seconds,stale,error\r\n";
  for (size_t variant = 0; variant < results.outcomes.size(); ++variant) {
    const Outcome& outcome = results.outcomes[variant];
    std::string start;
    for (const Value* value : results.space->variants[variant]) start += csvField(value->text) + ",";
    const std::string end = (results.stale[variant] ? ",1," : ",0,") + csvField(outcome.error) + "\r\n";
    if (outcome.results.empty() && !outcome.error.empty()) out += start + ",error,,,0" + end;
    for (const PairResult& result : outcome.results) {
      out.append(start).append(csvField(result.property)).append(",").append(nameOf(result.verdict)).append(",");
      out.append(nameOf(result.origin))
          .append(",")
          .append(result.hasDepth() ? std::to_string(result.depth) : "")
          .append(",");
      out.append(result.seconds == 0 ? "0" : fmt::format("{:.6f}", result.seconds)).append(end);
    }
  }
  return out;
}

std::string resultsAsJunit(const Results& results) { return JunitWriter(results).write(); }

}  // namespace cohort
