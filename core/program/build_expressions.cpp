// Where C leaves the behaviour undefined, a check fails and the run goes on: overflow wraps, a store out of bounds is
// dropped, and any other result is free.
#include "core/program/builder.hpp"

namespace cohort::cfa {
namespace {

bool isComparison(const std::string& op) {
  return op == "==" || op == "!=" || op == "<" || op == ">" || op == "<=" || op == ">=";
}

}  // namespace

void Builder::discard(NodeId id) {
  const Node& n = node(id);
  if (n.kind == NodeKind::Block) return statement(id);
  if (n.kind >= NodeKind::Assign && n.kind <= NodeKind::Increment && typeOf(id).isScalar())
    return void(update(id, false));
  if (n.kind >= NodeKind::Name && n.kind <= NodeKind::Dereference) {
    for (const NodeId child : n.children) discard(child);
  } else if (n.kind == NodeKind::Declare) {
    declare(id);
  } else {
    operand(id, false);
  }
}

Builder::Operand Builder::operand(NodeId id, bool held) {
  if (!typeOf(id).isAggregate()) return {held ? hold(id, 'a', value(id)) : value(id)};
  const Place source = checkedPlace(id);
  note(source, used_);
  const bool isFree = node(id).kind == NodeKind::Load && changesUnseen(node(id).children[0], source);
  if (!held && !isFree && memory_.isValid(source) == trueTerm) return {none, source};
  const Place copy = temporaryPlace(id, 'a', node(id).type);
  if (isFree || memory_.isValid(source) != trueTerm)
    step({.kind = EdgeKind::Havoc, .assignments = memory_.variablesOf(copy)});
  if (!isFree) assign(memory_.copy(copy, source));
  return {none, copy};
}

std::vector<Assignment> Builder::store(const Place& target, const Operand& source) {
  if (source.term == none) return memory_.copy(target, source.place);
  return syntax_.types[target.type].isScalar() ? memory_.write(target, converted(source.term, target.type))
                                               : std::vector<Assignment>{};
}

Term Builder::converted(Term term, TypeId type) {
  return syntax_.types[type].kind == TypeKind::Bool ? terms_.truth(term) : terms_.convert(term, memory_.scalarOf(type));
}

Term Builder::value(NodeId id) {
  const Node& n = node(id);
  if (n.kind == NodeKind::Unsupported) return refuse(id, n.text + " is not supported");
  if (typeOf(id).kind == TypeKind::Unsupported) return refuse(id, typeOf(id).name + " is not supported");
  switch (n.kind) {
    case NodeKind::Constant: return terms_.constant(n.value, scalarOf(id));
    case NodeKind::AddressOf: return address(n.children[0]);
    case NodeKind::Load: {
      const Place from = checkedPlace(n.children[0]);
      return changesUnseen(n.children[0], from) ? anyValue(id, scalarOf(id)) : load(id, from);
    }
    case NodeKind::Member: return load(id, checkedPlace(id));
    case NodeKind::Cast: return cast(id);
    case NodeKind::Unary: return unary(id);
    case NodeKind::Binary: return binary(id);
    case NodeKind::Assign:
    case NodeKind::Update:
    case NodeKind::Increment: return update(id, true);
    case NodeKind::Conditional: return choice(id).term;
    case NodeKind::Call: return call(id).term;
    case NodeKind::Comma: discard(n.children[0]); return value(n.children[1]);
    case NodeKind::Block:
      for (size_t i = 0; i < n.children.size(); ++i) {
        if (i + 1 == n.children.size() && typeOf(id).isScalar()) return value(n.children[i]);
        statement(n.children[i]);
      }
      return falseTerm;
    default: return refuse(id, "this expression is not supported");
  }
}

Place Builder::place(NodeId id, bool forWriting) {
  const Node& n = node(id);
  switch (n.kind) {
    case NodeKind::Name:
      if (memory_.fits(syntax_.symbols[n.value].type)) return memory_.placeOf(n.value);
      refuse(id, "an object may have at most 8,192 scalars");
      return {n.type};
    case NodeKind::Member: return Memory::part(place(n.children[0], forWriting), n.value, n.type, n.bits);
    case NodeKind::Index: {
      const Term index = operand(n.children[1], survey_.hasEffects[n.children[0]]).term;
      const Place array = place(n.children[0], forWriting);
      return array.spots.empty() ? Place{n.type} : memory_.element(array, index);
    }
    case NodeKind::Dereference: {
      Term pointer = value(n.children[0]);
      if (terms_[pointer].op != Op::Variable) pointer = hold(id, 'p', pointer);
      return memory_.pointedTo(pointer, n.type, forWriting);
    }
    case NodeKind::Load: return place(n.children[0]);
    case NodeKind::Assign: {
      const Operand source = operand(n.children[1], survey_.hasEffects[n.children[0]]);
      Place target = checkedPlace(n.children[0], true);
      note(target, defined_);
      assign(store(target, source), site(id, SiteKind::Statement));
      return target;
    }
    case NodeKind::Conditional: return choice(id).place;
    case NodeKind::Call: return call(id).place;
    case NodeKind::Comma: discard(n.children[0]); return place(n.children[1], forWriting);
    default:
      refuse(id, (n.kind == NodeKind::Unsupported ? n.text : "this expression") + " is not supported");
      return {n.type};
  }
}

Place Builder::checkedPlace(NodeId id, bool forWriting) {
  if (node(id).kind == NodeKind::Load) return checkedPlace(node(id).children[0]);
  Place found = place(id, forWriting);
  check(id, CheckKind::Bounds, terms_.invert(memory_.isValid(found)));
  return found;
}

bool Builder::changesUnseen(NodeId at, const Place& place) const {
  const auto isOwn = [&](const Spot& spot) {
    return spot.object->symbol == none || syntax_.symbols[spot.object->symbol].kind == SymbolKind::Local;
  };
  return (node(at).isVolatile || typeOf(at).hasVolatile) && !std::all_of(place.spots.begin(), place.spots.end(), isOwn);
}

Term Builder::load(NodeId at, const Place& from) {
  note(from, used_);
  const Scalar type = memory_.scalarOf(from.type);
  if (memory_.isValid(from) == trueTerm) return memory_.read(from, terms_.constant(0, type));
  return hold(at, 'l', memory_.read(from, anyValue(at, type)));
}

Term Builder::address(NodeId id) {
  const Node& n = node(id);
  switch (n.kind) {
    case NodeKind::Name: {
      const Symbol& symbol = syntax_.symbols[n.value];
      if (symbol.kind != SymbolKind::Function && !memory_.fits(symbol.type)) break;
      const auto found = memory_.addresses().find(n.value);
      return terms_.constant(found == memory_.addresses().end() ? windowMiddle : found->second, pointerType());
    }
    case NodeKind::Member: return memory_.advance(address(n.children[0]), terms_.constant(n.value / 8, wideType), 1);
    case NodeKind::Index: {
      const Term index = operand(n.children[1], survey_.hasEffects[n.children[0]]).term;
      const uint64_t stride = typeOf(id).bits;
      // One past the end is an address, though not an element.
      const Term length = terms_.constant(stride ? typeOf(n.children[0]).bits / stride : 0, {64, false});
      check(id, CheckKind::Bounds, terms_.binary(Op::Less, length, index));
      return hold(id, 'p', memory_.advance(address(n.children[0]), index, static_cast<int64_t>(stride / 8)));
    }
    case NodeKind::Dereference: return value(n.children[0]);
    case NodeKind::Comma: discard(n.children[0]); return address(n.children[1]);
    default: break;
  }
  refuse(id, n.kind == NodeKind::Name ? "an object may have at most 8,192 scalars" : "this address is not supported");
  return terms_.constant(0, pointerType());
}

Term Builder::cast(NodeId id) {
  const NodeId from = node(id).children[0];
  if (typeOf(id).kind == TypeKind::Void) {
    discard(from);
    return falseTerm;
  }
  const Term term = value(from);
  if ((typeOf(id).kind == TypeKind::Pointer) != (typeOf(from).kind == TypeKind::Pointer) &&
      typeOf(id).kind != TypeKind::Bool)
    refuseIf(terms_.binary(Op::Less, terms_.constant(windowMiddle - 1, pointerType()), term), id,
             "a cast between an address and an integer is not supported");
  return converted(term, node(id).type);
}

Term Builder::unary(NodeId id) {
  const Node& n = node(id);
  const Term term = value(n.children[0]);
  if (n.text == "!") return terms_.convert(terms_.equals(term, 0), intType);
  return n.text == "~" ? terms_.invert(term) : operate(id, n.text, terms_.constant(0, terms_.typeOf(term)), term);
}

Term Builder::binary(NodeId id) {
  const Node& n = node(id);
  if (n.text == "&&" || n.text == "||") {
    const Location met = newLocation(), missed = newLocation(), after = newLocation();
    const VariableId result = temporary(id, 'b', boolType);
    branch(id, met, missed, false);
    for (const Location outcome : {met, missed}) {
      here_ = outcome;
      addEdge({.assignments = {{result, outcome == met ? trueTerm : falseTerm}}}, after);
    }
    here_ = after;
    return terms_.convert(automaton_.termOf(result), intType);
  }
  const NodeId left = n.children[0], right = n.children[1];
  const Term a = operand(left, survey_.hasEffects[right]).term;
  const Term b = value(right);
  const bool leftPoints = typeOf(left).kind == TypeKind::Pointer, rightPoints = typeOf(right).kind == TypeKind::Pointer;
  if (leftPoints) return converted(operateOnPointer(id, n.text, a, b, node(left).type, rightPoints), n.type);
  return converted(
      rightPoints ? operateOnPointer(id, n.text, b, a, node(right).type, false) : operate(id, n.text, a, b), n.type);
}

Term Builder::operate(NodeId at, const std::string& op, Term a, Term b) {
  if (op == "==" || op == "!=")
    return op == "==" ? terms_.binary(Op::Equal, a, b) : terms_.invert(terms_.binary(Op::Equal, a, b));
  if (op == "<" || op == ">") return op == "<" ? terms_.binary(Op::Less, a, b) : terms_.binary(Op::Less, b, a);
  if (op == "<=" || op == ">=") return terms_.invert(operate(at, op == "<=" ? ">" : "<", a, b));
  if (op == "<<" || op == ">>") return shift(at, op == "<<" ? Op::ShiftLeft : Op::ShiftRight, a, b);
  if (op == "/" || op == "%") return divide(at, op == "/" ? Op::Divide : Op::Remainder, a, b);
  if (op == "&" || op == "|" || op == "^")
    return terms_.binary(op == "&" ? Op::And : op == "|" ? Op::Or : Op::Xor, a, b);
  const auto [plain, overflows] = op == "+"   ? std::pair(Op::Add, Op::AddOverflows)
                                  : op == "-" ? std::pair(Op::Subtract, Op::SubtractOverflows)
                                              : std::pair(Op::Multiply, Op::MultiplyOverflows);
  if (terms_.typeOf(a).isSigned) check(at, CheckKind::Overflow, terms_.binary(overflows, a, b));
  return terms_.binary(plain, a, b);
}

Term Builder::divide(NodeId at, Op op, Term a, Term b) {
  const Scalar type = terms_.typeOf(a);
  const Term byZero = terms_.equals(b, 0);
  const Term tooLarge = type.isSigned
                            ? terms_.both(terms_.equals(a, uint64_t{1} << (type.width - 1)), terms_.equals(b, ~0ULL))
                            : falseTerm;
  const Term undefined = terms_.either(byZero, tooLarge);
  check(at, CheckKind::Division, undefined);
  const Term result = terms_.binary(op, a, b);
  return undefined == falseTerm ? result : hold(at, 'd', terms_.choose(undefined, anyValue(at, type), result));
}

Term Builder::shift(NodeId at, Op op, Term a, Term b) {
  const Scalar type = terms_.typeOf(a);
  const Term tooFar = terms_.binary(Op::Less, terms_.constant(type.width - 1, {terms_.typeOf(b).width, false}), b);
  check(at, CheckKind::Shift, tooFar);
  if (op == Op::ShiftLeft && type.isSigned) {
    const Term largest = terms_.constant((uint64_t{1} << (type.width - 1)) - 1, {type.width, false});
    const Term loses = terms_.binary(Op::Less, terms_.binary(Op::ShiftRight, largest, b), a);
    check(at, CheckKind::Overflow, terms_.both(terms_.invert(tooFar), loses));
  }
  const Term result = terms_.binary(op, a, b);
  return tooFar == falseTerm ? result : hold(at, 'd', terms_.choose(tooFar, anyValue(at, type), result));
}

Term Builder::operateOnPointer(NodeId at, const std::string& op, Term pointer, Term other, TypeId type,
                               bool bothPointers) {
  if (op == "==" || op == "!=") return operate(at, op, pointer, other);
  const auto stride = std::max<int64_t>(1, static_cast<int64_t>(syntax_.types[syntax_.types[type].element].bits / 8));
  if (!bothPointers) return hold(at, 'p', memory_.advance(pointer, other, op == "-" ? -stride : stride));
  const Term apart =
      terms_.binary(Op::Less, terms_.constant(windowSize - 1, pointerType()), terms_.binary(Op::Xor, pointer, other));
  check(at, CheckKind::Bounds, apart);
  const Term distance = terms_.convert(terms_.binary(Op::Subtract, pointer, other), intType);
  const Term result = isComparison(op) ? operate(at, op, pointer, other)
                                       : terms_.binary(Op::Divide, distance, terms_.constant(stride, intType));
  return apart == falseTerm ? result : terms_.choose(apart, anyValue(at, terms_.typeOf(result)), result);
}

Term Builder::update(NodeId id, bool isUsed) {
  const Node& n = node(id);
  const NodeId left = n.children[0];
  const bool steps = n.kind == NodeKind::Increment;
  Term result = steps ? terms_.constant(1, intType) : operand(n.children[1], survey_.hasEffects[left]).term;
  const Place target = checkedPlace(left, true);
  Term old = none;
  if (n.kind != NodeKind::Assign) {
    old = changesUnseen(left, target) ? anyValue(left, scalarOf(left)) : load(left, target);
    if (steps && n.value && isUsed) old = hold(id, 'o', old);
    const Scalar own = scalarOf(left);
    const bool isPromoted = (target.bits ? target.bits : own.width) < intType.width;
    const Scalar computed = !steps ? memory_.scalarOf(static_cast<TypeId>(n.value)) : isPromoted ? intType : own;
    result = typeOf(left).kind == TypeKind::Pointer ? operateOnPointer(id, n.text, old, result, node(left).type, false)
                                                    : operate(id, n.text, terms_.convert(old, computed), result);
  }
  result = memory_.stored(target, converted(result, node(left).type));
  if (isUsed) result = hold(id, 'n', result);
  note(target, defined_);
  assign(memory_.write(target, result), site(id, SiteKind::Statement));
  return steps && n.value ? old : result;
}

Builder::Operand Builder::choice(NodeId id) {
  const Node& n = node(id);
  const Place result = temporaryPlace(id, 'c', n.type);
  const Location first = newLocation(), second = newLocation(), after = newLocation();
  decide(n.children[0], first, second);
  for (const Location side : {first, second}) {
    join(side);
    const Operand chosen = operand(n.children[side == first ? 1 : 2], false);
    assign(store(result, chosen));
    jump(after);
  }
  join(after);
  return {typeOf(id).isScalar() ? load(id, result) : falseTerm, result};
}

}  // namespace cohort::cfa
