#include "core/program/source_path.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/base/text.hpp"
#include "core/circuit/simulator.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t mostChangesShown = 12;

/// Calls `visit(edge, step, machine)` after each edge, until it returns false.
template <typename Visit>
void follow(const Circuit& circuit, const Trace& trace, Visit&& visit) {
  const ProgramModel& model = *circuit.program;
  Machine machine(model.automaton);
  for (uint32_t step = 0; step < trace.steps.size(); step += model.blockStartingAt[machine.location] != none) {
    const Edge* edge = machine.next();
    if (!edge) return;
    machine.take(*edge, [&](size_t i) {
      const Word& word = model.edges[model.automaton.idOf(*edge)].inputs.at(i);
      uint64_t value = 0;
      for (size_t bit = 0; bit < word.size(); ++bit)
        value |= uint64_t{trace.steps[step][circuit.leafIndex(word[bit].node())]} << bit;
      return value;
    });
    if (!visit(*edge, step, machine)) return;
  }
}

class PathWriter {
 public:
  explicit PathWriter(const Automaton& automaton) : automaton_(automaton), shown_(automaton.variables.size()) {}

  void add(const Edge& edge, uint32_t step, const Machine& machine) {
    const Site* site = edge.site == none ? nullptr : &automaton_.sites[edge.site];
    if (site && isShown(*site)) start(edge, step, site->span, site->function, textOf(*site));
    if (edge.kind == EdgeKind::Input && !site) {
      const Variable& parameter = automaton_.variables[edge.assignments[0].variable];
      start(edge, step, automaton_.sites[Automaton::endSite].span, parameter.function,
            "parameter " + parameter.shortName());
    }
    for (const Assignment& assignment : edge.assignments) {
      const VariableId id = assignment.variable;
      const std::string value = automaton_.shownValue(id, machine.values[id]);
      if (edge.kind == EdgeKind::Input) path.back().inputs.push_back(value);
      // What is uninitialised has no value to compare the next one with.
      const std::string before = std::exchange(shown_[id], edge.kind == EdgeKind::Havoc ? "" : value);
      const bool isNews = edge.kind == EdgeKind::Assign && (value != before || (site && site->kind == SiteKind::Entry));
      if (isNews && !path.empty() && !automaton_.variables[id].isTemporary)
        change(automaton_.variables[id].shortName(), value);
    }
  }

  void fail(const Edge& edge, uint32_t step) {
    const Check& check = automaton_.checks[edge.check];
    static constexpr std::array<const char*, 6> causes{
        " fails", " is reached", " overflows", " is an undefined division", " shifts too far", " is out of bounds"};
    if (check.kind <= CheckKind::ErrorCall) path.pop_back();
    start(edge, step, check.span, check.function,
          automaton_.textOf(check.span) + causes[static_cast<size_t>(check.kind)]);
  }

  std::vector<PathStep> path;

 private:
  static bool isShown(const Site& site) { return site.kind <= SiteKind::Condition || site.kind == SiteKind::Call; }

  [[nodiscard]] std::string textOf(const Site& site) const {
    std::string text = automaton_.textOf(site.span);
    if (site.kind != SiteKind::Condition) return text;
    return text + (site.detail == "true" || site.detail == "false" ? " is " : " takes ") + site.detail;
  }

  void start(const Edge& edge, uint32_t step, const Span& span, const std::string& function, std::string text) {
    PathStep next{step, automaton_.positionOf(span), function,
                  std::max(automaton_.contexts[edge.context].depth, 1U) - 1, std::move(text)};
    // An input is shown with the statement that it is read in.
    if (!path.empty() && !path.back().inputs.empty() && path.back().position == next.position &&
        path.back().changes.empty() && next.text.find(path.back().text) != std::string::npos) {
      next.inputs = std::move(path.back().inputs);
      path.pop_back();
    }
    path.push_back(std::move(next));
  }

  void change(const std::string& name, const std::string& value) {
    std::vector<PathStep::Value>& changes = path.back().changes;
    std::erase_if(changes, [&](const PathStep::Value& earlier) { return earlier.name == name; });
    changes.push_back({name, value});
  }

  const Automaton& automaton_;
  std::vector<std::string> shown_;
};

}  // namespace

std::vector<PathStep> sourcePath(const Circuit& circuit, const Trace& trace, const std::string& property,
                                 size_t maxEdges) {
  const Automaton& automaton = circuit.program->automaton;
  PathWriter writer(automaton);
  follow(circuit, trace, [&](const Edge& edge, uint32_t step, const Machine& machine) {
    writer.add(edge, step, machine);
    const bool fails =
        edge.kind == EdgeKind::Check && automaton.checks[edge.check].name == property && machine.holds(edge.condition);
    if (fails) writer.fail(edge, step);
    return !fails && --maxEdges > 0;
  });
  return std::move(writer.path);
}

std::string pathText(const std::vector<PathStep>& path) {
  constexpr size_t widestColumn = 56;
  size_t positionWidth = 0;
  size_t textWidth = 0;
  for (const PathStep& step : path) {
    positionWidth = std::max(positionWidth, step.position.text().size());
    textWidth = std::max(textWidth, std::min(widestColumn, 2 * step.depth + step.text.size()));
  }
  std::string text;
  for (const PathStep& step : path) {
    std::vector<std::string> notes;
    for (const std::string& input : step.inputs) notes.push_back("input " + input);
    for (size_t i = 0; i < std::min(step.changes.size(), mostChangesShown); ++i)
      notes.push_back(step.changes[i].name + " = " + step.changes[i].value);
    if (step.changes.size() > mostChangesShown)
      notes.push_back(fmt::format("and {} more", step.changes.size() - mostChangesShown));
    text += trim(fmt::format("{:<{}}  {:<{}}  {}", step.position.text(), positionWidth,
                             std::string(2 * step.depth, ' ') + step.text, textWidth, join(notes, ", ")));
    text += '\n';
  }
  return text;
}

Test testOf(const Circuit& circuit, const Trace& trace) {
  Test test;
  follow(circuit, trace, [&](const Edge& edge, uint32_t, const Machine& machine) {
    if (edge.kind == EdgeKind::Input) test.push_back(machine.values[edge.assignments[0].variable]);
    return true;
  });
  return test;
}

Trace traceOf(const Circuit& circuit, const Test& test, size_t edges) {
  const ProgramModel& model = *circuit.program;
  Trace trace = blankTrace(circuit, 0);
  Machine machine(model.automaton);
  size_t read = 0;
  for (const Edge* edge = machine.next(); edge && edges-- > 0; edge = machine.next()) {
    if (model.blockStartingAt[machine.location] != none) trace.steps.emplace_back(circuit.inputs.size());
    machine.take(*edge, [&](size_t) { return edge->kind == EdgeKind::Input && read < test.size() ? test[read++] : 0; });
    if (edge->kind != EdgeKind::Input) continue;
    const Word& word = model.edges[model.automaton.idOf(*edge)].inputs.at(0);
    for (size_t bit = 0; bit < word.size(); ++bit)
      trace.steps.back()[circuit.leafIndex(word[bit].node())] =
          machine.values[edge->assignments[0].variable] >> bit & 1;
  }
  return trace;
}

}  // namespace cohort::cfa
