// Word-level operators, bit-blasted. Operands of binary operators have equal widths.
#pragma once
#include <optional>

#include "core/circuit/aig.hpp"

namespace cohort {

Word constantWord(uint64_t value, size_t width);
/// The value of a word of constants that fits 64 bits.
std::optional<uint64_t> constantValue(const Word& word);
Word resized(Word word, size_t width, bool isSigned);
Word slice(const Word& word, size_t start, size_t width);

Word bitwise(Aig& aig, Lit (Aig::*op)(Lit, Lit), const Word& a, const Word& b);
Word muxWords(Aig& aig, Lit condition, const Word& whenTrue, const Word& whenFalse);
Lit parity(Aig& aig, const Word& word);
Lit equalWords(Aig& aig, const Word& a, const Word& b);
Lit lessThan(Aig& aig, const Word& a, const Word& b, bool isSigned);

Word add(Aig& aig, const Word& a, const Word& b, Lit carry = falseLit);
Word subtract(Aig& aig, const Word& a, const Word& b);
Word negate(Aig& aig, const Word& a);
Word multiply(Aig& aig, const Word& a, const Word& b);

struct Division {
  Word quotient;   // rounded towards zero
  Word remainder;  // has the sign of the dividend
};
/// Division by zero gives what SMT-LIB defines.
Division divide(Aig& aig, const Word& a, const Word& b, bool isSigned);

/// `amount` is unsigned and of any width. Vacated bits take `fill`.
Word shiftLeft(Aig& aig, Word word, const Word& amount, Lit fill = falseLit);
Word shiftRight(Aig& aig, Word word, const Word& amount, Lit fill = falseLit);

/// `choices[index]`; an index past the end gives any one of the choices.
Word select(Aig& aig, std::vector<Word> choices, const Word& index);

}  // namespace cohort
