#include "engines/paths/walker.hpp"

#include <set>

namespace cohort::paths {
namespace {

using cfa::Op;

bool holdsAllOf(cfa::Scalar wide, cfa::Scalar narrow) {
  return wide == narrow || (wide.width > narrow.width && (wide.isSigned || !narrow.isSigned));
}

Expr decided(Integers& integers, const Letters& letters, const Exprs& atoms, size_t first, size_t undecided) {
  if (undecided == 0) return integers.truth(letters[first]);
  const Expr whenFalse = decided(integers, letters, atoms, first, undecided - 1);
  const Expr whenTrue = decided(integers, letters, atoms, first + (size_t{1} << (undecided - 1)), undecided - 1);
  return z3::eq(whenTrue, whenFalse) ? whenTrue : z3::ite(atoms[undecided - 1], whenTrue, whenFalse);
}

}  // namespace

Walker::Walker(const Setting& setting, Overflow overflow, std::string tag)
    : setting_(&setting), overflow_(overflow), tag_(std::move(tag)) {
  std::vector<Unknown> initial;
  for (const cfa::Variable& variable : setting.automaton.variables) {
    values.push_back(setting.integers.symbol(tag_ + "v" + std::to_string(values.size())));
    initial.push_back({values.back(), variable.type, variable.shortName()});
  }
  initial_ = std::make_shared<const std::vector<Unknown>>(std::move(initial));
}

Expr Walker::truthOf(cfa::Term term, Memo& memo) const {
  const cfa::Terms& terms = setting_->automaton.terms;
  if (const auto known = memo.find(term); known != memo.end()) return known->second;
  const cfa::TermNode& node = terms[term];
  const auto truth = [&](size_t i) { return truthOf(node.operands[i], memo); };
  const auto value = [&](size_t i) { return valueOf(node.operands[i], memo); };
  const auto overflows = [&](const Expr& exact) {
    return !setting_->integers.inRange(exact, terms.typeOf(node.operands[0]));
  };
  const Expr result = [&] {
    switch (node.op) {
      case Op::Not: return !truth(0);
      case Op::And: return truth(0) && truth(1);
      case Op::Or: return truth(0) || truth(1);
      case Op::Xor: return truth(0) != truth(1);
      case Op::Choose: return z3::ite(truth(0), truth(1), truth(2));
      case Op::Equal: return value(0) == value(1);
      case Op::Less: return value(0) < value(1);
      case Op::AddOverflows: return overflows(value(0) + value(1));
      case Op::SubtractOverflows: return overflows(value(0) - value(1));
      case Op::MultiplyOverflows: return overflows(value(0) * value(1));
      default: return arithmetic(node, memo) != 0;
    }
  }();
  return memo.emplace(term, result).first->second;
}

Expr Walker::valueOf(cfa::Term term, Memo& memo) const {
  const cfa::TermNode& node = setting_->automaton.terms[term];
  if (node.op <= Op::Variable) return arithmetic(node, memo);
  if (node.type == cfa::boolType)
    return z3::ite(truthOf(term, memo), setting_->integers.number(1), setting_->integers.number(0));
  if (const auto known = memo.find(term); known != memo.end()) return known->second;
  const Expr result = arithmetic(node, memo);
  return memo.emplace(term, result).first->second;
}

Expr Walker::arithmetic(const cfa::TermNode& node, Memo& memo) const {
  Integers& integers = setting_->integers;
  const auto value = [&](size_t i) { return valueOf(node.operands[i], memo); };
  const auto operate = [&](const char* op) { return integers.operate(op, value(0), value(1)); };
  const bool wraps = overflow_ == Overflow::Wraps || !mayGrowFreely(node.type);
  const auto fitted = [&](const Expr& exact) { return wraps ? integers.cast(exact, node.type) : exact; };
  switch (node.op) {
    case Op::Constant:
      return integers.number(node.type.isSigned ? Wide{static_cast<int64_t>(node.value)} : Wide{node.value});
    case Op::Variable: return values[node.value];
    case Op::Convert:
      return holdsAllOf(node.type, setting_->automaton.terms.typeOf(node.operands[0]))
                 ? value(0)
                 : integers.cast(value(0), node.type);
    case Op::Not: return integers.number(node.type.isSigned ? -1 : Wide{node.type.wrap(~0ULL)}) - value(0);
    case Op::And: return operate("&");
    case Op::Or: return operate("|");
    case Op::Xor: return operate("^");
    case Op::Add: return fitted(value(0) + value(1));
    case Op::Subtract: return fitted(value(0) - value(1));
    case Op::Multiply: return fitted(value(0) * value(1));
    case Op::Divide: return node.type.isSigned ? fitted(operate("/")) : operate("/");
    case Op::Remainder: return operate("%");
    case Op::ShiftLeft: return fitted(operate("<<"));
    case Op::ShiftRight: return operate(">>");
    case Op::Choose: return z3::ite(truthOf(node.operands[0], memo), value(1), value(2));
    default: throw InternalError("a comparison is used as a number");
  }
}

Expr Walker::guardOf(const cfa::Edge& edge) const {
  Memo memo;
  if (edge.kind == cfa::EdgeKind::Assume) return truthOf(edge.condition, memo).simplify();
  const bool isUndefined =
      edge.kind == cfa::EdgeKind::Check && setting_->automaton.checks[edge.check].kind > cfa::CheckKind::Overflow;
  return isUndefined ? (!truthOf(edge.condition, memo)).simplify() : setting_->integers.truth(true);
}

void Walker::apply(const cfa::Edge& edge) {
  Memo memo;
  Exprs results;
  for (const auto& [id, value] : edge.assignments) {
    const cfa::Variable& variable = setting_->automaton.variables[id];
    const std::string name = variable.isTemporary ? "" : variable.shortName();
    if (value == cfa::none) {
      const bool isInput = edge.kind == cfa::EdgeKind::Input;
      std::vector<Unknown>& list = isInput ? inputs : garbage;
      results.push_back(setting_->integers.symbol(tag_ + (isInput ? "i" : "g") + std::to_string(list.size())));
      list.push_back({results.back(), variable.type, name});
      continue;
    }
    results.push_back(valueOf(value, memo).simplify());
    if (!inputs.empty() && inputs.back().name.empty() && z3::eq(inputs.back().symbol, results.back()))
      inputs.back().name = name;
  }
  for (size_t i = 0; i < results.size(); ++i) values[edge.assignments[i].variable] = results[i];
}

Expr Walker::reads(const Letters& letters, const cfa::Edge& edge) const {
  Memo memo;
  Exprs atoms;
  for (const Guide::Atom& atom : setting_->guide.atoms)
    atoms.push_back(atom.condition != cfa::none
                        ? truthOf(atom.condition, memo)
                        : setting_->integers.truth(edge.site != cfa::none && atom.sites[edge.site]));
  return decided(setting_->integers, letters, atoms, 0, atoms.size()).simplify();
}

void Walker::require(const Expr& conjunct) {
  for (const Expr& part : conjunctsOf(conjunct))
    if (std::none_of(condition.begin(), condition.end(), [&](const Expr& known) { return z3::eq(known, part); }))
      condition.push_back(part);
}

void Walker::take(const Step& step) {
  require(guardOf(*step.edge));
  apply(*step.edge);
  if (step.move) require(reads(step.move->letters, *step.edge));
}

Expr Walker::rangesFor(const Expr& formula) const {
  std::set<unsigned> used;
  for (const Expr& symbol : symbolsOf(formula)) used.insert(symbol.id());
  Exprs ranges;
  for (const std::vector<Unknown>* list : {initial_.get(), &inputs, &garbage})
    for (const Unknown& unknown : *list)
      if (used.contains(unknown.symbol.id()))
        ranges.push_back(setting_->integers.inRange(unknown.symbol, unknown.type));
  return setting_->integers.all(ranges);
}

}  // namespace cohort::paths
