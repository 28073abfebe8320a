#include "core/rtl/operators.hpp"

#include <algorithm>

#include "core/circuit/words.hpp"

namespace cohort {
namespace {

/// Right by `amount`, or left by its magnitude if it is signed and negative.
Word shiftEitherWay(Aig& aig, const Word& word, const Word& amount, bool isSigned) {
  const Lit negative = isSigned && !amount.empty() ? amount.back() : falseLit;
  if (negative == falseLit) return shiftRight(aig, word, amount);
  const Word left = shiftLeft(aig, word, negate(aig, amount));
  return muxWords(aig, negative, left, shiftRight(aig, word, amount));
}

std::optional<Word> lowerShift(Aig& aig, const OperatorCell& cell, const std::function<Lit()>& freeBit) {
  const std::string_view type = cell.type;
  const size_t width = std::max(cell.a.size(), cell.width);
  const Word a = resized(cell.a, width, cell.aSigned && type != "$shiftx");
  if (type == "$shl" || type == "$sshl") return shiftLeft(aig, resized(a, cell.width, false), cell.b);
  if (type == "$shr" || type == "$sshr")
    return shiftRight(aig, a, cell.b, type == "$sshr" && cell.aSigned && width ? a.back() : falseLit);
  if (type != "$shift" && type != "$shiftx") return std::nullopt;
  Word result = shiftEitherWay(aig, a, cell.b, cell.bSigned);
  if (type == "$shift") return result;
  const Word inside = shiftEitherWay(aig, resized(Word(cell.a.size(), trueLit), width, false), cell.b, cell.bSigned);
  for (size_t bit = 0; bit < cell.width; ++bit) result[bit] = freeWhen(aig, ~inside[bit], {result[bit]}, freeBit)[0];
  return result;
}

std::optional<Lit> lowerPredicate(Aig& aig, const OperatorCell& cell) {
  const std::string_view type = cell.type;
  if (type == "$reduce_and") return aig.makeAll(cell.a);
  if (type == "$reduce_or" || type == "$reduce_bool" || type == "$logic_not")
    return aig.makeAny(cell.a) ^ (type == "$logic_not");
  if (type == "$reduce_xor" || type == "$reduce_xnor") return parity(aig, cell.a) ^ (type == "$reduce_xnor");
  if (type == "$logic_and" || type == "$logic_or") {
    const Lit a = aig.makeAny(cell.a);
    return type == "$logic_and" ? aig.makeAnd(a, aig.makeAny(cell.b)) : aig.makeOr(a, aig.makeAny(cell.b));
  }
  const bool isSigned = cell.aSigned && cell.bSigned;
  const auto a = [&] { return resized(cell.a, std::max(cell.a.size(), cell.b.size()), isSigned); };
  const auto b = [&] { return resized(cell.b, std::max(cell.a.size(), cell.b.size()), isSigned); };
  if (type == "$eq" || type == "$eqx" || type == "$ne" || type == "$nex")
    return equalWords(aig, a(), b()) ^ (type[1] == 'n');
  if (type == "$lt" || type == "$ge") return lessThan(aig, a(), b(), isSigned) ^ (type == "$ge");
  if (type == "$gt" || type == "$le") return lessThan(aig, b(), a(), isSigned) ^ (type == "$le");
  return std::nullopt;
}

std::optional<Word> power(Aig& aig, const OperatorCell& cell) {
  if (cell.bSigned && !cell.b.empty() && cell.b.back() != falseLit) return std::nullopt;
  Word square = resized(cell.a, cell.width, cell.aSigned);
  Word result = constantWord(1, cell.width);
  for (auto bit = cell.b.begin(); std::any_of(bit, cell.b.end(), [](Lit lit) { return lit != falseLit; }); ++bit) {
    if (bit != cell.b.begin()) square = multiply(aig, square, square);
    if (*bit != falseLit) result = muxWords(aig, *bit, multiply(aig, result, square), result);
  }
  return result;
}

std::optional<Word> lowerArithmetic(Aig& aig, const OperatorCell& cell, const std::function<Lit()>& freeBit) {
  const std::string_view type = cell.type;
  if (type == "$pos") return resized(cell.a, cell.width, cell.aSigned);
  if (type == "$not") return negated(resized(cell.a, cell.width, cell.aSigned));
  if (type == "$neg") return negate(aig, resized(cell.a, cell.width, cell.aSigned));
  if (type == "$pow") return power(aig, cell);
  const bool isSigned = cell.aSigned && cell.bSigned;
  const bool divides = type == "$div" || type == "$mod";
  const size_t width = divides ? std::max({cell.a.size(), cell.b.size(), cell.width}) : cell.width;
  const Word a = resized(cell.a, width, isSigned);
  const Word b = resized(cell.b, width, isSigned);
  if (type == "$and") return bitwise(aig, &Aig::makeAnd, a, b);
  if (type == "$or") return bitwise(aig, &Aig::makeOr, a, b);
  if (type == "$xor") return bitwise(aig, &Aig::makeXor, a, b);
  if (type == "$xnor") return bitwise(aig, &Aig::makeEqual, a, b);
  if (type == "$add") return add(aig, a, b);
  if (type == "$sub") return subtract(aig, a, b);
  if (type == "$mul") return multiply(aig, a, b);
  if (!divides) return std::nullopt;
  const Division division = divide(aig, a, b, isSigned);
  return freeWhen(aig, ~aig.makeAny(b), type == "$div" ? division.quotient : division.remainder, freeBit);
}

}  // namespace

Word freeWhen(Aig& aig, Lit undefined, Word value, const std::function<Lit()>& freeBit) {
  if (undefined != falseLit)
    for (Lit& bit : value) bit = aig.makeMux(undefined, freeBit(), bit);
  return value;
}

std::optional<Word> lowerOperator(Aig& aig, const OperatorCell& cell, const std::function<Lit()>& freeBit) {
  if (const auto bit = lowerPredicate(aig, cell)) return resized({*bit}, cell.width, false);
  const bool shifts = cell.type.starts_with("$sh") || cell.type.starts_with("$ssh");
  const auto result = shifts ? lowerShift(aig, cell, freeBit) : lowerArithmetic(aig, cell, freeBit);
  return result ? std::optional(resized(*result, cell.width, false)) : std::nullopt;
}

}  // namespace cohort
