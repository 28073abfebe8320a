// The control-flow automaton of a C program, with calls inlined and every object split into scalar variables.
//
// It is deterministic: a location has one edge, or Assume edges whose conditions exclude each other. A run ends where
// no edge can be taken.
#pragma once
#include <map>

#include "core/base/error.hpp"
#include "core/program/terms.hpp"

namespace cohort::cfa {

using Location = uint32_t;
using EdgeId = uint32_t;
using SiteId = uint32_t;

struct Variable {
  std::string name;      // unique: "g", "main.x", "main.queue[2].size"
  std::string function;  // empty for a global
  Scalar type;
  bool isPointer = false;
  bool isTemporary = false;  // it has no name in the source

  /// As the source has it.
  [[nodiscard]] std::string shortName() const { return function.empty() ? name : name.substr(function.size() + 1); }
};

enum class SiteKind : uint8_t {
  Statement,
  Condition,  // one outcome of an operand of && or ||, of a whole simple condition, or of a switch
  Outcome,    // of a decision that has several conditions
  Call,
  Entry,
  Exit,
  Label,
  End  // of the run: by return from the entry function, exit, abort or a failure
};

/// An edge as the source has it. All its inlined copies share it.
struct Site {
  SiteKind kind = SiteKind::Statement;
  Span span;
  std::string function;
  std::string detail;  // the callee, the label, or the outcome: "true", "false", "case 3", "default"
  bool isDecision = false;
  bool startsBlock = false;
  SiteId point = 0;                  // the first of the sites that leave the same point of the source
  std::vector<std::string> defined;  // objects, by their names in the source
  std::vector<std::string> used;
};

enum class EdgeKind : uint8_t {
  Assign,  // all assignments at once; there may be none
  Assume,  // can be taken if `condition` holds
  Input,   // its one variable takes the test's next value
  Havoc,   // its variables take values that no test controls, such as those of uninitialised memory
  Check,   // `check` fails if `condition` holds; the run goes on
  Refuse   // a construct that cannot be modelled; a finished automaton has none
};

struct Assignment {
  VariableId variable;
  Term value = none;
};

struct Edge {
  Location from = 0;
  Location to = 0;
  EdgeKind kind = EdgeKind::Assign;
  Term condition = trueTerm;
  std::vector<Assignment> assignments;
  uint32_t check = none;
  SiteId site = none;    // `none` for a step that the source does not show
  uint32_t context = 0;  // the inlined call that it belongs to
  uint32_t line = 0;     // counted from the start of the function, so that edits elsewhere leave it alone
};

struct Context {
  std::string path;  // "main+4/send"
  uint32_t depth = 0;
};

enum class CheckKind : uint8_t { Assertion, ErrorCall, Overflow, Division, Shift, Bounds };

struct Check {
  std::string name;
  CheckKind kind;
  Span span;
  std::string function;
};

struct Automaton {
  static constexpr Location start = 0;
  static constexpr SiteId endSite = 0;

  SourceFiles files;
  std::string entry;
  std::vector<VariableId> parameters;  // of an entry function other than main; the first Input edges read them
  uint32_t pointerBits = 64;
  Terms terms;
  std::vector<Variable> variables;
  std::vector<Site> sites;  // also those in dead branches, which have no edge
  std::vector<Context> contexts;
  std::vector<Check> checks;
  std::map<uint64_t, std::string> addresses;  // of the objects and functions that pointers can point to

  /// Locations are in reverse postorder, so only an edge that closes a loop has `to <= from`. Edges are sorted by
  /// `from`.
  std::vector<Edge> edges;
  std::vector<EdgeId> firstEdge;  // per location, and one more

  [[nodiscard]] size_t locationCount() const { return firstEdge.size() - 1; }
  [[nodiscard]] std::span<const Edge> edgesFrom(Location location) const {
    return std::span(edges).subspan(firstEdge[location], firstEdge[location + 1] - firstEdge[location]);
  }
  [[nodiscard]] EdgeId idOf(const Edge& edge) const { return static_cast<EdgeId>(&edge - edges.data()); }
  Term termOf(VariableId variable) { return terms.variable(variable, variables[variable].type); }

  [[nodiscard]] SourcePosition positionOf(const Span& span) const { return {(*files)[span.file].path, span.line}; }
  /// On one line, and cut short if it is long.
  [[nodiscard]] std::string textOf(const Span& span) const;
  /// "main:12:7", "main:12:7:true": unique enough for a goal, and the same in every variant.
  [[nodiscard]] std::string nameOf(const Site& site) const;
  /// A number, or for a pointer "NULL" or "&queue + 4".
  [[nodiscard]] std::string shownValue(VariableId variable, uint64_t value) const;

  /// Drops what cannot be reached and steps that do nothing, and restores the order of locations and edges.
  void tidy();
};

/// Throws InputError with the line of a construct that cannot be modelled, unless it is in dead code.
Automaton buildAutomaton(const Syntax& syntax, SourceFiles files, const std::string& entry);

}  // namespace cohort::cfa
