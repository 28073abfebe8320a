// The value analysis and the predicate analysis of one program, as engines that take turns (CoVeriTest: Beyer and
// Jakobs, 2019). They share the open targets through the board, and can outlive it to serve one goal automaton after
// another. They work on the program's own circuit, whatever reduction of it the board has.
#pragma once
#include <array>
#include <functional>

#include "core/base/techniques.hpp"
#include "engines/common/engine.hpp"

namespace cohort::cfa {

class Analysis;
class Monitor;
class Objective;
class Workspace;

enum class AnalysisKind : uint8_t { Value, Predicate };

/// What an analysis starts a turn with.
enum class Exchange : uint8_t {
  Graph,      // its own graph, to go on where it stopped
  Precision,  // its own precision
  Condition,  // its own precision, and the other's completely explored states to leave out
  Scratch
};
inline constexpr std::array<std::string_view, 4> exchangeNames{"graph", "precision", "condition", "scratch"};

class Cooperation {
 public:
  /// The circuit must outlive it.
  Cooperation(const Circuit& program, const Techniques& techniques, Exchange exchange);
  ~Cooperation();

  /// Before each search. The targets are the program's failures, or those of a monitor in a circuit that extends it.
  void aimAt(std::span<const Lit> targets);
  void aimAt(const Circuit& monitored, std::shared_ptr<const Monitor> monitor, std::vector<Lit> states);
  void adoptPredicates(const std::vector<std::string>& predicates);

  /// `toBoard` turns a trace of the circuit into one of the board's.
  std::unique_ptr<Engine> engine(AnalysisKind kind, Board& board, std::function<Trace(Trace)> toBoard);

  /// After the search: what excludes the targets that the analyses proved, over the circuit that they belong to.
  [[nodiscard]] const Invariant& invariant() const { return invariant_; }
  [[nodiscard]] std::vector<std::string> predicates();

 private:
  class Turns;
  Analysis& prepared(AnalysisKind kind);
  void addInvariant(const Analysis& analysis);

  const Circuit& program_;
  Techniques techniques_;
  Exchange exchange_;
  const Circuit* circuit_ = &program_;
  std::shared_ptr<Objective> objective_;
  std::vector<std::string> seeds_;
  Invariant invariant_;
  std::mutex mutex_;
  std::unique_ptr<Workspace> workspace_;  // made at the first turn, so that easy problems do not pay for it
  std::array<std::unique_ptr<Analysis>, 2> analyses_;
};

}  // namespace cohort::cfa
