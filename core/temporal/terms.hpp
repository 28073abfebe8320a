// The alternating automaton of a formula, as shared terms in negation normal form. A sequence moves by its partial
// derivatives (Antimirov, 1996); a property unfolds into what must hold now and what must hold next.
#pragma once
#include <deque>
#include <map>
#include <tuple>

#include "core/circuit/aig.hpp"

namespace cohort {

struct Term {
  enum class Kind : uint8_t {
    Condition,  // `lit` holds in this step; as a sequence it lasts for one
    // Sequences
    Empty,
    Never,
    Concat,
    Fuse,  // b starts in the step in which a ends
    Either,
    Both,
    Throughout,  // `lit` holds all along a
    Repeat,
    // Properties
    And,
    Or,
    Next,
    SomeMatch,   // b holds at the end of some match of a
    EveryMatch,  // b holds at the end of every match of a
    Until,
    Release
  };
  Kind kind;
  const Term* a = nullptr;
  const Term* b = nullptr;
  Lit lit;
  uint32_t low = 0;
  uint32_t high = 0;
  bool strong = false;  // it may not be put off for ever

  uint32_t number = 0;
  bool matchesEmpty = false;
  bool canLoop = false;

  [[nodiscard]] bool is(Lit condition) const { return kind == Kind::Condition && lit == condition; }
  /// Whether a sequence has a match of at least one step.
  [[nodiscard]] bool goesOn() const { return kind != Kind::Empty && kind != Kind::Never; }
  [[nodiscard]] bool isOwed() const { return strong && canLoop; }
};

class Terms {
 public:
  using Ref = const Term*;
  /// In a step in which `guard` holds, the sequence may go on as `rest`.
  struct Move {
    Lit guard;
    Ref rest;
  };
  static constexpr uint32_t unbounded = UINT32_MAX;

  explicit Terms(Aig& logic) : logic_(logic) {}

  Ref condition(Lit lit) { return intern({.kind = Term::Kind::Condition, .lit = lit}); }
  /// Concat, Fuse, Either or Both.
  Ref sequence(Term::Kind kind, Ref a, Ref b);
  Ref throughout(Lit lit, Ref a);
  Ref repeat(Ref a, uint32_t low, uint32_t high);
  /// And or Or.
  Ref connect(Term::Kind kind, Ref a, Ref b);
  /// SomeMatch, EveryMatch, Until or Release.
  Ref temporal(Term::Kind kind, Ref a, Ref b, bool strong);
  Ref next(Ref a) { return intern({Term::Kind::Next, a}); }

  std::vector<Move> moves(Ref sequence);
  /// An equal term of conditions and Next terms, joined by And and Or.
  Ref unfolded(Ref property);
  /// What must hold in this step for an unfolded property to have a chance.
  Lit possible(Ref property);

 private:
  /// Throws InputError once there are too many.
  Ref intern(Term term);
  Ref unfoldMatches(Ref property);

  Aig& logic_;
  std::deque<Term> terms_;
  std::map<std::tuple<Term::Kind, Ref, Ref, Lit, uint32_t, uint32_t, bool>, Ref> known_;
  std::map<Ref, Ref> unfolded_;
  std::map<Ref, Lit> possible_;
  size_t requests_ = 0;
};

}  // namespace cohort
