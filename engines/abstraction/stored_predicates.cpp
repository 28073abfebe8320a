#include "engines/abstraction/stored_predicates.hpp"

#include "core/base/bytes.hpp"

namespace cohort::cfa {
namespace {

using Names = std::unordered_map<std::string_view, VariableId>;

/// Each node once, after its operands, which it refers to by position.
size_t write(const Automaton& program, const Terms& terms, Term term, std::map<Term, size_t>& written,
             ByteWriter& out) {
  if (const auto found = written.find(term); found != written.end()) return found->second;
  const TermNode& node = terms[term];
  std::vector<size_t> operands;
  for (const Term operand : node.used()) operands.push_back(write(program, terms, operand, written, out));
  out.number(static_cast<uint64_t>(node.op)).number(node.type.width - 1).number(node.type.isSigned);
  for (const size_t operand : operands) out.number(operand);
  node.op == Op::Variable ? out.text(program.variables[node.value].name) : out.number(node.value);
  return written.emplace(term, written.size()).first->second;
}

Term read(const Automaton& program, const Names& names, Terms& terms, std::string_view bytes) try {
  std::vector<Term> made;
  for (ByteReader in(bytes); !in.atEnd();) {
    TermNode node{static_cast<Op>(in.below(static_cast<uint64_t>(Op::Choose) + 1)),
                  {static_cast<uint8_t>(in.below(64) + 1), in.below(2) == 1}};
    for (size_t i = 0; i < node.used().size(); ++i) node.operands[i] = made[in.below(made.size())];
    if (node.op == Op::Variable) {
      const auto found = names.find(in.text());
      if (found == names.end() || program.variables[found->second].type != node.type) return none;
      node.value = found->second;
    } else {
      node.value = in.number();
    }
    made.push_back(terms.make(node));
  }
  return made.empty() || terms.typeOf(made.back()) != boolType ? none : made.back();
} catch (const MalformedBytes&) {
  return none;
}

}  // namespace

std::string storePredicate(const Automaton& program, const Terms& terms, Term predicate) {
  ByteWriter out;
  std::map<Term, size_t> written;
  write(program, terms, predicate, written, out);
  return out.bytes();
}

std::vector<Term> loadPredicates(const Automaton& program, Terms& terms, std::span<const std::string> stored) {
  Names names;
  for (VariableId id = 0; id < program.variables.size(); ++id) names.emplace(program.variables[id].name, id);
  std::vector<Term> predicates;
  for (const std::string& bytes : stored)
    if (const Term term = read(program, names, terms, bytes); term != none) predicates.push_back(term);
  return predicates;
}

}  // namespace cohort::cfa
