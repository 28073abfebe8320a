#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "core/formats/aiger.hpp"

namespace cohort {
namespace {

class AigerReader {
 public:
  AigerReader(std::string_view bytes, std::string file) : rest_(bytes), file_(std::move(file)) {}

  Circuit read() {
    readHeader();
    readLeaves();
    const auto outputs = readLiterals(header_.outputs, "an output");
    const auto bad = readLiterals(header_.bad, "a bad state");
    const auto constraints = readLiterals(header_.constraints, "a constraint");
    std::vector<std::vector<Use>> justice;
    std::vector<uint32_t> sizes(header_.justice);
    for (uint32_t& size : sizes) size = numberLine("the size of a justice property");
    justice.reserve(sizes.size());
    for (const uint32_t size : sizes) justice.push_back(readLiterals(size, "a justice literal"));
    const auto fairness = readLiterals(header_.fairness, "a fairness constraint");
    binary_ ? readBinaryGates() : readAsciiGates();
    readSymbols();

    for (size_t i = 0; i < nextStates_.size(); ++i) circuit_.latches[i].next = resolve(nextStates_[i]);
    for (size_t i = 0; i < circuit_.inputs.size(); ++i) circuit_.inputs[i].name = nameOf('i', i);
    for (size_t i = 0; i < circuit_.latches.size(); ++i) circuit_.latches[i].name = nameOf('l', i);
    taken_.clear();
    const bool checkOutputs = bad.empty() && justice.empty();
    const auto& targets = checkOutputs ? outputs : bad;
    for (size_t i = 0; i < targets.size(); ++i)
      circuit_.properties.push_back(
          {.name = nameOf(checkOutputs ? 'o' : 'b', i), .target = resolve(targets[i]), .position = {file_}});
    for (size_t i = 0; i < justice.size(); ++i) {
      Property property{.name = nameOf('j', i), .kind = PropertyKind::Live, .position = {file_}};
      for (const Use use : justice[i]) property.recurring.push_back(resolve(use));
      circuit_.properties.push_back(std::move(property));
    }
    for (size_t i = 0; i < constraints.size(); ++i)
      circuit_.assumptions.push_back({resolve(constraints[i]), nameOf('c', i), {file_}});
    for (size_t i = 0; i < fairness.size(); ++i)
      circuit_.fairness.push_back({resolve(fairness[i]), nameOf('f', i), {file_}});
    return std::move(circuit_);
  }

 private:
  struct Header {
    uint32_t variables, inputs, latches, outputs, gates, bad, constraints, justice, fairness;
  };
  struct Use {
    Lit lit;
    unsigned line;
  };
  struct Definition {
    Gate gate;
    unsigned line;
    bool entered = false;
  };

  [[noreturn]] void fail(const std::string& cause) const { throw InputError({file_, line_}, cause); }

  bool skip(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }
  bool atDigit() {
    while (skip(" ") || skip("\t")) {
    }
    return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9';
  }
  uint32_t number(const char* what) {
    if (!atDigit())
      fail(fmt::format(fmt::runtime(rest_.empty() ? "truncated: the file ends before {}" : "expected {}"), what));
    uint64_t value = 0;
    for (; !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; rest_.remove_prefix(1))
      if ((value = value * 10 + (rest_[0] - '0')) > 2 * Aig::maxNodes)
        fail("a number is past the limit of 50 million nodes");
    return static_cast<uint32_t>(value);
  }
  void endLine() {
    if (atDigit() || !(skip("\n") || skip("\r\n") || (rest_.empty() && !binary_)))
      fail(rest_.empty() ? "truncated: the file ends in the middle of a line" : "expected the end of the line");
    ++line_;
  }
  uint32_t numberLine(const char* what) {
    const uint32_t value = number(what);
    endLine();
    return value;
  }
  Use literal(const char* what) {
    const Lit lit{number(what)};
    if (lit.node() > header_.variables) fail(fmt::format("literal {} is above the header's maximum", lit.code));
    return {lit, line_};
  }
  Lit freshLiteral(const char* what) {
    const Lit lit = literal(what).lit;
    if (lit.negated() || map_.has(lit) || definitions_.contains(lit.node()))
      fail(fmt::format("literal {} cannot be defined here", lit.code));
    return lit;
  }
  std::vector<Use> readLiterals(uint32_t count, const char* what) {
    std::vector<Use> uses;
    for (uint32_t i = 0; i < count; ++i) {
      uses.push_back(literal(what));
      endLine();
    }
    return uses;
  }

  void readHeader() {
    skip("\xEF\xBB\xBF");
    binary_ = skip("aig ");
    if (!binary_ && !skip("aag ")) fail("not an AIGER file: it must start with 'aig' or 'aag'");
    Header& h = header_;
    for (uint32_t* field : {&h.variables, &h.inputs, &h.latches, &h.outputs, &h.gates})
      *field = number("the header's counts");
    for (uint32_t* field : {&h.bad, &h.constraints, &h.justice, &h.fairness})
      if (atDigit()) *field = number("a count");
    const uint64_t defined = uint64_t{h.inputs} + h.latches + h.gates;
    if (binary_ ? defined != h.variables : defined > h.variables) fail("the header's counts do not add up");
    if (h.variables >= Aig::maxNodes) fail("the circuit is past the limit of 50 million nodes");
    if (h.inputs > 2'000'000) fail("the circuit is past the limit of 2 million inputs");
    if (uint64_t{h.latches} + h.outputs + h.gates + h.bad + h.constraints + h.justice + h.fairness > rest_.size())
      fail("truncated: the file is too short for the header's counts");
    endLine();
    map_ = NodeMap(h.variables + 1);
    circuit_.reserve(defined + 1);
  }

  void readLeaves() {
    for (uint32_t i = 0; i < header_.inputs; ++i) {
      map_.set(binary_ ? Lit::of(i + 1) : freshLiteral("an input"), circuit_.addInput({}));
      if (!binary_) endLine();
    }
    for (uint32_t i = 0; i < header_.latches; ++i) {
      const Lit lit = binary_ ? Lit::of(header_.inputs + i + 1) : freshLiteral("a latch");
      nextStates_.push_back(literal("a latch's next state"));
      const Lit reset = atDigit() ? literal("a reset value").lit : falseLit;
      if (!reset.isConstant() && reset != lit) fail("a latch must start at 0, at 1 or as itself");
      map_.set(lit, circuit_.addLatch({}, reset == lit ? Init::Free : reset == trueLit ? Init::One : Init::Zero));
      endLine();
    }
  }

  Lit operandBelow(Lit above) {
    uint64_t delta = 0;
    for (int shift = 0;; shift += 7) {
      if (rest_.empty()) fail("truncated: the file ends among the gates");
      const auto byte = static_cast<uint8_t>(rest_[0]);
      rest_.remove_prefix(1);
      delta |= uint64_t{byte & 0x7fU} << shift;
      if (delta > above.code || shift > 28) fail("a gate has an invalid operand");
      if (byte < 0x80) return {above.code - static_cast<uint32_t>(delta)};
    }
  }
  void readBinaryGates() {
    for (uint32_t node = header_.inputs + header_.latches + 1; node <= header_.variables; ++node) {
      const Lit left = operandBelow(Lit::of(node));
      if (left.node() == node) fail("a gate depends on itself");
      map_.images[node] = circuit_.makeAnd(map_(left), map_(operandBelow(left)));
    }
  }
  void readAsciiGates() {
    for (uint32_t i = 0; i < header_.gates; ++i) {
      const Lit lit = freshLiteral("a gate");
      definitions_[lit.node()] = {{literal("an operand").lit, literal("an operand").lit}, line_};
      endLine();
    }
  }

  /// ASCII gates come in any order, so they are built on demand.
  Lit resolve(Use use) {
    std::vector<Use> pending;
    if (!map_.has(use.lit)) pending.push_back(use);
    while (!pending.empty()) {
      const auto [lit, line] = pending.back();
      const auto found = definitions_.find(lit.node());
      if (found == definitions_.end())
        throw InputError({file_, line}, fmt::format("literal {} is not defined", lit.code));
      Definition& definition = found->second;
      definition.entered = true;
      const Lit missing = map_.has(definition.gate.left) ? definition.gate.right : definition.gate.left;
      if (map_.has(missing)) {
        map_.images[lit.node()] = circuit_.makeAnd(map_(definition.gate.left), map_(definition.gate.right));
        pending.pop_back();
      } else if (definitions_.contains(missing.node()) && definitions_[missing.node()].entered) {
        throw InputError({file_, definition.line}, "the gates form a loop");
      } else {
        pending.push_back({missing, definition.line});
      }
    }
    return map_(use.lit);
  }

  void readSymbols() {
    while (!rest_.empty()) {
      std::string_view line = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
      if (line.ends_with('\r')) line.remove_suffix(1);
      const size_t space = line.find(' ');
      if (line.starts_with('c') && (line.size() == 1 || line[1] < '0' || line[1] > '9')) return;
      if (!line.empty() && (space == std::string_view::npos || line.find_first_of("ilobcjf") != 0))
        fail("expected a symbol or a comment; the header's counts may be too low");
      if (!line.empty()) symbols_[line.substr(0, space)] = line.substr(space + 1);
      ++line_;
    }
  }
  std::string nameOf(char kind, size_t index) {
    std::string position = kind + std::to_string(index);
    if (symbols_.empty()) return position;
    const auto symbol = symbols_.find(position);
    std::string name = symbol == symbols_.end() ? position : std::string(symbol->second);
    while (!taken_.insert(name).second) name += "#" + position;
    return name;
  }

  std::string_view rest_;
  std::string file_;
  unsigned line_ = 1;
  bool binary_ = false;
  Header header_{};
  Circuit circuit_;
  NodeMap map_;
  std::vector<Use> nextStates_;
  std::unordered_map<uint32_t, Definition> definitions_;
  std::unordered_map<std::string_view, std::string_view> symbols_;
  std::unordered_set<std::string> taken_;
};

}  // namespace

Circuit parseAiger(std::string_view bytes, const std::string& fileName) { return AigerReader(bytes, fileName).read(); }

}  // namespace cohort
