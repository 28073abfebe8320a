#include "engines/testgen/runs.hpp"

#include <set>

namespace cohort::cfa {
namespace {

constexpr size_t styles = 5;

}  // namespace

void execute(const Automaton& program, std::span<const Term> observed,
             const std::function<std::optional<uint64_t>(size_t)>& supply, size_t maxEdges, Run& run) {
  run.events.clear();
  run.progress.clear();
  run.inputs.clear();
  run.types.clear();
  run.reachedError = false;
  Machine machine(program);
  for (uint32_t taken = 1; taken <= maxEdges; ++taken) {
    const Edge* edge = machine.next();
    if (!edge) break;
    const bool reads = edge->kind == EdgeKind::Input;
    const std::optional<uint64_t> value = reads ? supply(run.inputs.size()) : 0;
    if (!value) break;
    if (edge->site != none) {
      uint64_t holding = 0;
      for (size_t i = 0; i < observed.size(); ++i) holding |= uint64_t{machine.holds(observed[i])} << i;
      run.events.push_back({edge->site, holding});
      run.progress.push_back({taken, static_cast<uint32_t>(run.inputs.size() + reads)});
    }
    run.reachedError |= edge->kind == EdgeKind::Check && program.checks[edge->check].kind == CheckKind::ErrorCall;
    machine.take(*edge, [&](size_t) { return *value; });
    if (!reads) continue;
    run.inputs.push_back(machine.values[edge->assignments[0].variable]);
    run.types.push_back(program.variables[edge->assignments[0].variable].type);
  }
  run.ended = !run.events.empty() && run.events.back().site == Automaton::endSite;
}

RandomTests::RandomTests(const Automaton& program) {
  std::set<uint64_t> compared;
  for (Term term = 0; term < program.terms.size(); ++term) {
    const TermNode& node = program.terms[term];
    if (node.op != Op::Equal && node.op != Op::Less) continue;
    for (const Term operand : node.used()) {
      if (!program.terms.isConstant(operand)) continue;
      const uint64_t value = program.terms[operand].value;
      compared.insert(value);
      if (node.op == Op::Less) compared.insert({value - 1, value + 1});
    }
  }
  constants_.insert(constants_.end(), compared.begin(), compared.end());
}

uint64_t RandomTests::draw(size_t style) {
  switch (style) {
    case 0: return random_.below(2);
    case 1: return random_.below(9) - 3;
    case 2: return constants_[random_.below(constants_.size())];
    case 3: return random_.oneIn(4) ? random_.next() : random_.below(64);
    default: return random_.oneIn(3) ? 0 : draw(random_.below(styles - 1));
  }
}

void RandomTests::restart(std::span<const Test> useful) {
  style_ = std::min(random_.below(2 * styles), styles - 1);
  start_.clear();
  if (!useful.empty() && !random_.oneIn(8)) start_ = useful[random_.below(useful.size())];
  if (!start_.empty() && random_.oneIn(3)) {
    const Test& other = useful[random_.below(useful.size())];
    start_.resize(random_.below(start_.size()));
    if (other.size() > start_.size())
      start_.insert(start_.end(), other.begin() + static_cast<ptrdiff_t>(start_.size()), other.end());
  }
  for (size_t changes = 1 + random_.below(1 + start_.size() / 8); changes > 0 && !start_.empty(); --changes)
    start_[random_.below(start_.size())] = draw(style_);
  length_ = start_.size() + (size_t{16} << random_.below(6));
}

std::optional<uint64_t> RandomTests::input(size_t index) {
  if (index >= length_) return std::nullopt;
  return index < start_.size() ? start_[index] : draw(style_);
}

}  // namespace cohort::cfa
