// cohort-paths is the whole command line with this in place of app/cli/paths_handover.cpp, and so with Z3.
#include <fmt/core.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/tests_command.hpp"
#include "app/runner/program_models.hpp"
#include "app/runner/test_generation.hpp"
#include "core/base/files.hpp"
#include "engines/paths/search.hpp"

namespace cohort {
namespace {

using Json = nlohmann::ordered_json;
using paths::Method;
using paths::PathFinding;

/// A test is finite, so it can hold only so many of the inputs that repeat for ever.
constexpr size_t roundsInTest = 100;
constexpr size_t maxLinesShown = 24;
constexpr size_t maxInputsShown = 8;

const char* nameOf(Method method) {
  return method == Method::Equality ? "equality" : method == Method::Monotonicity ? "monotonicity" : "finite";
}

std::string linesText(const std::vector<unsigned>& lines) {
  if (lines.size() <= maxLinesShown) return fmt::format("{}", fmt::join(lines, " "));
  return fmt::format("{} ... {}", fmt::join(std::span(lines).first(maxLinesShown / 2), " "),
                     fmt::join(std::span(lines).last(maxLinesShown / 2), " "));
}

std::string inputsText(const std::vector<paths::NamedInput>& inputs) {
  std::vector<std::string> parts;
  parts.reserve(inputs.size());
  for (const auto& [name, type, value] : inputs) parts.push_back(name + " = " + type.shown(value));
  if (parts.size() > maxInputsShown) {
    parts[maxInputsShown] = fmt::format("and {} more", parts.size() - maxInputsShown);
    parts.resize(maxInputsShown + 1);
  }
  return parts.empty() ? "no inputs" : join(parts, ", ");
}

void print(const PathFinding& finding, bool hasFormula, const std::string& test) {
  const bool loops = finding.method != Method::Finite;
  fmt::print("{}: {}{}\n", finding.position.text(),
             !loops       ? "meets the formula"
             : hasFormula ? "never ends and meets the formula"
                          : "never ends",
             finding.condition == "1" ? ", whatever the inputs" : " when " + finding.condition);
  fmt::print("  {}{}\n", loops ? fmt::format("by {}; ", nameOf(finding.method)) : "",
             finding.assumesNoWrapping ? "assumes signed integers that do not wrap" : "also if integers wrap");
  fmt::print("  lines: {}{}\n", linesText(finding.prefixLines),
             !loops           ? ""
             : finding.merged ? ", then the loop with its branches merged"
                              : ", then (" + linesText(finding.loopLines) + ") for ever");
  if (test.empty()) return fmt::print("  no test: it depends on uninitialised memory\n");
  fmt::print("  {}: {}{}\n", test, inputsText(finding.inputs),
             finding.repeatedInputs.empty() ? "" : "; in every round " + inputsText(finding.repeatedInputs));
}

Json rowOf(const PathFinding& finding, const std::string& test) {
  const auto values = [](const std::vector<paths::NamedInput>& inputs) {
    Json object = Json::object();
    for (const auto& [name, type, value] : inputs) object[name] = Json::parse(type.shown(value));
    return object;
  };
  return {{"file", finding.position.file},
          {"line", finding.position.line},
          {"condition", finding.condition},
          {"method", nameOf(finding.method)},
          {"merged", finding.merged},
          {"assumes_no_wrapping", finding.assumesNoWrapping},
          {"prefix", finding.prefixLines},
          {"loop", finding.loopLines},
          {"inputs", values(finding.inputs)},
          {"repeated_inputs", values(finding.repeatedInputs)},
          {"test", test.empty() ? Json() : Json(test)}};
}

/// Returns the name of its file; empty if there can be no test.
std::string addTest(Suite& suite, const PathFinding& finding, const std::string& variant) {
  if (finding.readsUninitialised) return {};
  std::vector<std::string> inputs;
  for (size_t round = 0; round <= roundsInTest; ++round)
    for (const auto& [name, type, value] : round ? finding.repeatedInputs : finding.inputs)
      inputs.push_back(type.shown(value));
  auto test = std::find_if(suite.tests.begin(), suite.tests.end(),
                           [&](const SuiteTest& other) { return other.inputs == inputs; });
  if (test == suite.tests.end()) test = suite.tests.insert(test, {inputs});
  if (test->variants.empty() || test->variants.back() != variant) test->variants.push_back(variant);
  test->goals.insert(finding.condition);
  return fmt::format("test-{}.xml", test - suite.tests.begin() + 1);
}

void printEnd(const paths::PathReport& report, bool hasFormula) {
  if (report.exhaustive)
    return fmt::print("{}, undefined behaviour aside.\n", hasFormula ? "No run meets the formula" : "It always ends");
  if (report.timedOut) fmt::print("The search was cut short.\n");
  if (report.findings.empty())
    fmt::print("No condition was found within {} of loops, which does not prove that there is none.\n",
               counted(report.depth, "round"));
}

}  // namespace

int pathsCommand(const Arguments& arguments, const TestsArguments& tests, const StopFlag& stop) {
  const Project project = arguments.project();
  if (project.language() != Language::C) throw InputError("--ltl and --endless take a C program");
  const std::vector<Variant> variants = variantsOf(project);
  const paths::PathQuery query{tests.ltl, tests.endless, tests.depth};
  const double seconds = std::min(arguments.run.solving.secondsPerTarget, tests.secondsPerVariant);
  Suite suite{tests.ltl.empty() ? "endless" : tests.ltl};
  Json rows = Json::array();
  bool unsure = false, refused = false;
  for (const Variant& variant : variants) {
    if (stop) throw Interrupted();
    const std::string values = describe(project, variant);
    if (!values.empty()) fmt::print("{}\n", values);
    Json row{{"variant", values}, {"paths", Json::array()}};
    try {
      cfa::Automaton automaton = automatonOf(project, variant, Budget(&stop));
      noteInputTypes(automaton, suite);
      suite.macros[values] = macrosOf(project, variant);
      const paths::PathReport report = findPaths(std::move(automaton), query, Budget(&stop).slice(seconds));
      for (const PathFinding& finding : report.findings) {
        const std::string test = addTest(suite, finding, values);
        print(finding, !tests.ltl.empty(), test);
        row["paths"].push_back(rowOf(finding, test));
      }
      printEnd(report, !tests.ltl.empty());
      row["verdict"] = !report.findings.empty() ? "covered" : report.exhaustive ? "unreachable" : "unknown";
      unsure |= report.findings.empty() && !report.exhaustive;
    } catch (const InputError& error) {
      fmt::print(stderr, "error: {}\n", error.what());
      row.update({{"verdict", "error"}, {"error", error.what()}});
      refused = true;
    }
    rows.push_back(std::move(row));
  }
  if (!arguments.json.empty())
    writeFile(arguments.json,
              Json{{"format", 1}, {"results", rows}}.dump(1, ' ', false, Json::error_handler_t::replace) + "\n");
  if (!suite.tests.empty()) {
    addTestCompFiles(project, suite);
    writeSuite(suite, tests.out);
    fmt::print("Wrote {} to {}\n", counted(suite.tests.size(), "test"), tests.out);
  }
  return refused ? statusBadInput : unsure ? statusUnknown : statusAsExpected;
}

}  // namespace cohort
