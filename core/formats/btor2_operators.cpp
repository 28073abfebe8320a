#include "core/formats/btor2_operators.hpp"

#include <algorithm>

#include "core/circuit/words.hpp"

namespace cohort {
namespace {

Word rotateRight(Aig& aig, Word word, const Word& amount, bool leftwards) {
  size_t distance = 1 % word.size();
  for (const Lit bit : amount) {
    Word moved = word;
    const size_t first = leftwards ? word.size() - distance : distance;
    std::rotate(moved.begin(), moved.begin() + static_cast<ptrdiff_t>(first), moved.end());
    word = muxWords(aig, bit, moved, word);
    distance = distance * 2 % word.size();
  }
  return word;
}

/// Whether the exact result of `op` does not fit the operands' width.
Word overflows(Aig& aig, std::string_view op, const Word& a, const Word& b, bool isSigned) {
  const size_t wide = op == "mulo" ? 2 * a.size() : a.size() + 1;
  const Word x = resized(a, wide, isSigned);
  const Word y = resized(b, wide, isSigned);
  const Word exact = op == "addo"   ? add(aig, x, y)
                     : op == "subo" ? subtract(aig, x, y)
                     : op == "mulo" ? multiply(aig, x, y)
                                    : divide(aig, x, y, true).quotient;
  const Lit cut = ~equalWords(aig, exact, resized(slice(exact, 0, a.size()), wide, isSigned));
  return {op == "divo" ? aig.makeAnd(cut, aig.makeAny(b)) : cut};
}

Word flooredModulo(Aig& aig, const Word& a, const Word& b) {
  const Word remainder = divide(aig, a, b, true).remainder;
  const Lit signsDiffer = aig.makeXor(a.back(), b.back());
  const Lit adjust = aig.makeAnd(signsDiffer, aig.makeAny(remainder));
  return muxWords(aig, adjust, add(aig, remainder, b), remainder);
}

}  // namespace

std::optional<Word> applyBtor2Unary(Aig& aig, std::string_view name, const Word& a) {
  if (name == "not") return negated(a);
  if (name == "inc") return add(aig, a, constantWord(1, a.size()));
  if (name == "dec") return subtract(aig, a, constantWord(1, a.size()));
  if (name == "neg") return negate(aig, a);
  if (name == "redand") return Word{aig.makeAll(a)};
  if (name == "redor") return Word{aig.makeAny(a)};
  if (name == "redxor") return Word{parity(aig, a)};
  return std::nullopt;
}

std::optional<Word> applyBtor2Binary(Aig& aig, std::string_view name, const Word& a, const Word& b) {
  if (name == "and") return bitwise(aig, &Aig::makeAnd, a, b);
  if (name == "or") return bitwise(aig, &Aig::makeOr, a, b);
  if (name == "xor") return bitwise(aig, &Aig::makeXor, a, b);
  if (name == "nand") return negated(bitwise(aig, &Aig::makeAnd, a, b));
  if (name == "nor") return negated(bitwise(aig, &Aig::makeOr, a, b));
  if (name == "xnor" || name == "iff") return bitwise(aig, &Aig::makeEqual, a, b);
  if (name == "implies") return bitwise(aig, &Aig::makeOr, negated(a), b);
  if (name == "eq" || name == "neq") return Word{equalWords(aig, a, b) ^ (name == "neq")};
  if (name == "add") return add(aig, a, b);
  if (name == "sub") return subtract(aig, a, b);
  if (name == "mul") return multiply(aig, a, b);
  if (name == "sll") return shiftLeft(aig, a, b);
  if (name == "srl" || name == "sra") return shiftRight(aig, a, b, name == "sra" ? a.back() : falseLit);
  if (name == "rol" || name == "ror") return rotateRight(aig, a, b, name == "rol");
  if (name == "smod") return flooredModulo(aig, a, b);
  if (!name.starts_with('s') && !name.starts_with('u')) return std::nullopt;
  const bool isSigned = name[0] == 's';
  const std::string_view op = name.substr(1);
  if (op == "lt" || op == "gte") return Word{lessThan(aig, a, b, isSigned) ^ (op == "gte")};
  if (op == "gt" || op == "lte") return Word{lessThan(aig, b, a, isSigned) ^ (op == "lte")};
  if (op == "div") return divide(aig, a, b, isSigned).quotient;
  if (op == "rem") return divide(aig, a, b, isSigned).remainder;
  if (op == "addo" || op == "subo" || op == "mulo" || name == "sdivo") return overflows(aig, op, a, b, isSigned);
  return std::nullopt;
}

}  // namespace cohort
