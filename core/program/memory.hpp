// Objects as scalar variables. An access is a choice among the spots that it can touch, so no memory is left to model.
//
// A pointer is a number: each object has a window of addresses to itself, and lies in the middle of it. Arithmetic that
// leaves the window gives a pointer to nothing, so one object is never reached from another.
#pragma once
#include <deque>
#include <set>

#include "core/program/automaton.hpp"

namespace cohort::cfa {

inline constexpr uint64_t windowSize = uint64_t{1} << 20;
inline constexpr uint64_t windowMiddle = windowSize / 2;
constexpr uint64_t baseOf(uint64_t address) { return (address & ~(windowSize - 1)) + windowMiddle; }

struct Cell {
  uint64_t offset;
  uint32_t bits;
  Term content;  // a variable; a constant in a string literal
};

struct Object {
  std::string name;  // in the source
  SymbolId symbol = none;
  std::vector<Cell> cells;  // in order, without gaps
};

struct Spot {
  Term when;
  const Object* object;
  uint64_t offset;
};

/// What an lvalue stands for. Where none of the spots applies, it is out of bounds.
struct Place {
  TypeId type = 0;
  uint32_t bits = 0;  // of a bit-field, or of a stretch of bytes
  std::vector<Spot> spots;
};

class Memory {
 public:
  static constexpr size_t maxCells = 8192;

  /// `addressed` are the symbols whose address is taken. If `punning`, a pointer may point to another type than its
  /// own.
  Memory(const Syntax& syntax, Automaton& automaton, const std::set<SymbolId>& addressed, bool punning);

  [[nodiscard]] Scalar scalarOf(TypeId type) const;
  [[nodiscard]] bool fits(TypeId type) const { return cellCount(type) <= maxCells; }
  [[nodiscard]] const std::map<SymbolId, uint64_t>& addresses() const { return addresses_; }
  /// In the order of first use; it grows as they are used.
  [[nodiscard]] const std::vector<SymbolId>& globalsUsed() const { return globalsUsed_; }
  /// Per function with a local whose address is taken: a variable that is true while it runs.
  [[nodiscard]] const std::map<SymbolId, VariableId>& activity() const { return activity_; }

  VariableId addVariable(const std::string& function, const std::string& name, Scalar type, bool isTemporary);
  Place placeOf(SymbolId symbol);
  Place temporary(const std::string& function, TypeId type);
  Place pointedTo(Term pointer, TypeId type, bool forWriting);
  Place bytesAt(Term pointer, uint32_t count, bool forWriting);
  Place element(const Place& array, Term index);
  static Place part(Place whole, uint64_t offset, TypeId type, uint32_t bits);
  Term isValid(const Place& place);
  Term advance(Term pointer, Term index, int64_t strideBytes);

  /// Of a scalar place. Out of bounds, a read gives `otherwise` and a write does nothing.
  Term read(const Place& place, Term otherwise);
  std::vector<Assignment> write(const Place& place, Term value);
  /// Of any place.
  std::vector<Assignment> copy(const Place& to, const Place& from);
  std::vector<Assignment> setBytes(const Place& place, Term byte);
  std::vector<Assignment> clear(const Place& place) { return setBytes(place, falseTerm); }
  /// Of a whole object.
  [[nodiscard]] std::vector<Assignment> variablesOf(const Place& place) const;
  /// The value that a scalar place has after `value` is written to it.
  Term stored(const Place& place, Term value);

 private:
  using Writes = std::map<VariableId, Term>;
  [[nodiscard]] uint64_t cellCount(TypeId type) const;
  [[nodiscard]] uint32_t widthOf(const Place& place) const;
  void addCells(Object& object, const std::string& function, const std::string& name, TypeId type, uint64_t offset);
  void addRawCells(Object& object, const std::string& function, const std::string& name, uint64_t end);
  std::vector<Spot> spotsAt(Term pointer, const Type& type, bool anywhere, bool forWriting);
  void findOffsets(TypeId within, uint64_t offset, const Type& wanted, std::set<uint64_t>& offsets) const;
  Term readBits(const Spot& spot, uint64_t offset, uint32_t bits);
  void writeBits(const Spot& spot, uint64_t offset, uint32_t bits, Term value, Writes& writes);
  std::vector<Assignment> fill(const Place& place, const std::function<Term(uint64_t, uint32_t)>& valueAt);

  const Syntax& syntax_;
  Automaton& automaton_;
  Terms& terms_;
  bool punning_;
  std::deque<Object> objects_;
  std::map<SymbolId, const Object*> bySymbol_;
  std::map<SymbolId, uint64_t> addresses_;
  std::map<SymbolId, VariableId> activity_;
  std::vector<SymbolId> globalsUsed_;
  std::map<std::string, unsigned> nameUses_;
};

}  // namespace cohort::cfa
