// Lowers the syntax to an automaton. builder.cpp has the edges and the program as a whole; statements, expressions and
// calls have a file each.
//
// A construct that cannot be modelled becomes a Refuse edge, and is an error only if constant propagation leaves it
// reachable.
#pragma once
#include "core/program/memory.hpp"
#include "core/program/survey.hpp"

namespace cohort::cfa {

class Builder {
 public:
  Builder(const Syntax& syntax, SourceFiles files, SymbolId entry);
  Automaton build();

 private:
  struct Frame {
    SymbolId function;
    uint32_t context;
    Location exit;
    std::map<std::string, Location> labels;
    std::map<NodeId, Location> cases;
    Location breakTo = none;
    Location continueTo = none;
  };
  /// A scalar, or an aggregate that is held in a place.
  struct Operand {
    Term term = none;
    Place place;
  };

  [[nodiscard]] const Node& node(NodeId id) const { return syntax_.nodes[id]; }
  [[nodiscard]] const Type& typeOf(NodeId id) const { return syntax_.types[node(id).type]; }
  [[nodiscard]] Scalar scalarOf(NodeId id) const { return memory_.scalarOf(node(id).type); }
  [[nodiscard]] Scalar pointerType() const { return {static_cast<uint8_t>(syntax_.pointerBits), false}; }
  [[nodiscard]] const Symbol& function() const { return syntax_.symbols[frames_.back().function]; }
  Frame& frame() { return frames_.back(); }

  // builder.cpp
  Location newLocation() { return locations_++; }
  void addEdge(Edge edge, Location to);
  void step(Edge edge);
  void jump(Location to);
  void join(Location at);
  void assign(std::vector<Assignment> assignments, SiteId site = none);
  SiteId site(NodeId at, SiteKind kind, const std::string& detail = {});
  void note(const Place& place, std::vector<std::string>& names);
  uint32_t checkOf(NodeId at, CheckKind kind, const Symbol& within);
  void check(NodeId at, CheckKind kind, Term fails);
  Term refuse(NodeId at, const std::string& cause);
  void refuseIf(Term condition, NodeId at, const std::string& cause);
  VariableId temporary(NodeId at, char role, Scalar type);
  Place temporaryPlace(NodeId at, char role, TypeId type);
  Term hold(NodeId at, char role, Term term);
  Term anyValue(NodeId at, Scalar type);
  void declareAssertions();
  std::vector<Operand> entryArguments();
  void initialiseGlobals();

  // build_statements.cpp
  void statement(NodeId id);
  void declare(NodeId id);
  void initialise(const Place& target, NodeId value, NodeId shownAs);
  void loop(const Node& loop);
  void switchOver(NodeId id);
  void decide(NodeId condition, Location whenTrue, Location whenFalse);
  void branch(NodeId condition, Location whenTrue, Location whenFalse, bool isDecision);
  Location label(const std::string& name);

  // build_expressions.cpp
  void discard(NodeId id);
  Term value(NodeId id);
  Place place(NodeId id, bool forWriting = false);
  Place checkedPlace(NodeId id, bool forWriting = false);
  Term address(NodeId id);
  [[nodiscard]] bool changesUnseen(NodeId at, const Place& place) const;
  Term load(NodeId at, const Place& from);
  Term cast(NodeId id);
  Term converted(Term term, TypeId type);
  Term unary(NodeId id);
  Term binary(NodeId id);
  Term operate(NodeId at, const std::string& op, Term a, Term b);
  Term divide(NodeId at, Op op, Term a, Term b);
  Term shift(NodeId at, Op op, Term a, Term b);
  Term operateOnPointer(NodeId at, const std::string& op, Term pointer, Term other, TypeId type, bool bothPointers);
  Term update(NodeId id, bool isUsed);
  Operand choice(NodeId id);
  Operand operand(NodeId id, bool held);
  std::vector<Assignment> store(const Place& target, const Operand& source);

  // build_calls.cpp
  Operand call(NodeId id);
  void callFunction(NodeId at, SymbolId callee, const std::vector<Operand>& arguments, const Place& result);
  void callThrough(NodeId at, Term pointer, const std::vector<Operand>& arguments, const Place& result);
  void callBuiltin(NodeId at, const Symbol& callee, const std::vector<Operand>& arguments, const Place& result);
  void writeBytes(NodeId at, const Symbol& callee, const std::vector<Operand>& arguments, SiteId shown);
  void inlineBody(SymbolId callee, const std::vector<Operand>& arguments);
  Place resultOf(SymbolId callee);

  const Syntax& syntax_;
  SymbolId entry_;
  Automaton automaton_;
  Terms& terms_ = automaton_.terms;
  Survey survey_;
  Memory memory_;
  std::deque<Frame> frames_;
  Location locations_ = 1;
  Location here_ = Automaton::start;
  Location ending_ = none;  // where every run that ends goes
  Span span_;               // of the statement at hand
  bool atBlockStart_ = false;
  std::vector<std::string> defined_;  // since the last site
  std::vector<std::string> used_;
  std::map<std::tuple<NodeId, SiteKind, std::string>, SiteId> sites_;
  std::map<std::pair<NodeId, char>, VariableId> temporaries_;
  std::map<std::pair<NodeId, char>, Place> temporaryPlaces_;
  std::map<std::pair<NodeId, CheckKind>, uint32_t> checks_;
  std::map<std::string, uint32_t> checksByName_;
  std::vector<std::pair<Span, std::string>> refusals_;
};

}  // namespace cohort::cfa
