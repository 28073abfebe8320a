#include "core/program/memory.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace cohort::cfa {
namespace {

constexpr uint64_t windows = 4095;

Scalar rawType(uint32_t bits) { return {static_cast<uint8_t>(bits), false}; }
uint64_t endOf(const Object& object) {
  return object.cells.empty() ? 0 : object.cells.back().offset + object.cells.back().bits;
}

std::span<const Cell> cellsIn(const Object& object, uint64_t offset, uint64_t bits) {
  const auto first = std::partition_point(object.cells.begin(), object.cells.end(),
                                          [&](const Cell& cell) { return cell.offset + cell.bits <= offset; });
  return {first, std::partition_point(first, object.cells.end(),
                                      [&](const Cell& cell) { return cell.offset < offset + bits; })};
}

std::vector<Assignment> listed(const std::map<VariableId, Term>& writes) {
  std::vector<Assignment> assignments;
  assignments.reserve(writes.size());
  for (const auto& [variable, value] : writes) assignments.push_back({variable, value});
  return assignments;
}

}  // namespace

Memory::Memory(const Syntax& syntax, Automaton& automaton, const std::set<SymbolId>& addressed, bool punning)
    : syntax_(syntax), automaton_(automaton), terms_(automaton.terms), punning_(punning) {
  for (const SymbolId id : addressed) {
    const Symbol& symbol = syntax.symbols[id];
    if (addresses_.size() == windows)
      throw InputError(automaton.positionOf(symbol.span), "the addresses of more than 4,095 objects are taken");
    const std::string function = symbol.function == none ? "" : syntax.symbols[symbol.function].name;
    // By name, so that an object has the same address in every variant and lemmas about pointers carry over.
    uint64_t window = hash64(function + symbol.name) % windows;
    while (automaton.addresses.contains((window + 1) * windowSize + windowMiddle)) window = (window + 1) % windows;
    addresses_[id] = (window + 1) * windowSize + windowMiddle;
    automaton.addresses[addresses_[id]] = symbol.kind == SymbolKind::Text ? "a string" : "&" + symbol.name;
    if (symbol.kind == SymbolKind::Local && !activity_.contains(symbol.function))
      activity_[symbol.function] = addVariable(function, "$active", boolType, true);
  }
}

Scalar Memory::scalarOf(TypeId id) const {
  const Type& type = syntax_.types[id];
  if (type.kind == TypeKind::Bool) return boolType;
  return type.isScalar() ? Scalar{static_cast<uint8_t>(type.bits), type.kind == TypeKind::Signed} : intType;
}

uint64_t Memory::cellCount(TypeId id) const {
  const Type& type = syntax_.types[id];
  if (type.bits > 64 * maxCells) return maxCells + 1;
  if (type.kind == TypeKind::Array && type.bits)
    return type.bits / syntax_.types[type.element].bits * cellCount(type.element);
  if (type.kind != TypeKind::Struct) return type.isScalar() ? 1 : type.bits / 8;
  uint64_t count = 0;
  for (const Field& field : type.fields) count += cellCount(field.type);
  return count;
}

uint32_t Memory::widthOf(const Place& place) const {
  return place.bits ? place.bits : static_cast<uint32_t>(syntax_.types[place.type].bits);
}

VariableId Memory::addVariable(const std::string& function, const std::string& name, Scalar type, bool isTemporary) {
  std::string full = function.empty() ? name : function + "." + name;
  if (const unsigned uses = ++nameUses_[full]; uses > 1) full += "'" + std::to_string(uses);
  automaton_.variables.push_back({full, function, type, false, isTemporary || name.find('$') != std::string::npos});
  return static_cast<VariableId>(automaton_.variables.size() - 1);
}

/// Bytes, for padding and for what has no single type.
void Memory::addRawCells(Object& object, const std::string& function, const std::string& name, uint64_t end) {
  for (uint64_t at = endOf(object); at < end; at = endOf(object)) {
    const auto bits = static_cast<uint32_t>(std::min(end - at, 8 - at % 8));
    const VariableId byte = addVariable(function, name + std::to_string(at / 8), rawType(bits), false);
    object.cells.push_back({at, bits, automaton_.termOf(byte)});
  }
}

void Memory::addCells(Object& object, const std::string& function, const std::string& name, TypeId id,
                      uint64_t offset) {
  const Type& type = syntax_.types[id];
  if (type.isScalar()) {
    const VariableId variable = addVariable(function, name, scalarOf(id), false);
    automaton_.variables[variable].isPointer = type.kind == TypeKind::Pointer;
    object.cells.push_back({offset, static_cast<uint32_t>(type.bits), automaton_.termOf(variable)});
  } else if (type.kind == TypeKind::Array) {
    const uint64_t stride = syntax_.types[type.element].bits;
    for (uint64_t i = 0; i * stride < type.bits; ++i)
      addCells(object, function, name + "[" + std::to_string(i) + "]", type.element, offset + i * stride);
  } else if (type.kind == TypeKind::Struct) {
    for (const Field& field : type.fields) {
      addRawCells(object, function, name + ".$padding", offset + field.offset);
      const std::string member = field.name.empty() ? name : name + "." + field.name;
      if (!field.bits) {
        addCells(object, function, member, field.type, offset + field.offset);
        continue;
      }
      const Scalar narrow{static_cast<uint8_t>(field.bits), scalarOf(field.type).isSigned};
      object.cells.push_back(
          {offset + field.offset, field.bits, automaton_.termOf(addVariable(function, member, narrow, false))});
    }
  }
  addRawCells(object, function, name + (type.kind == TypeKind::Union ? ".byte" : ".$padding"), offset + type.bits);
}

Place Memory::placeOf(SymbolId id) {
  const Symbol& symbol = syntax_.symbols[id];
  const Object*& known = bySymbol_[id];
  if (!known) {
    Object& object = objects_.emplace_back(Object{symbol.kind == SymbolKind::Text ? "" : symbol.name, id});
    known = &object;
    if (symbol.kind == SymbolKind::Text) {
      for (uint64_t i = 0; i < syntax_.types[symbol.type].bits / 8; ++i)
        object.cells.push_back({8 * i, 8, terms_.constant(i < symbol.name.size() ? symbol.name[i] : 0, rawType(8))});
    } else {
      addCells(object, symbol.function == none ? "" : syntax_.symbols[symbol.function].name, symbol.name, symbol.type,
               0);
    }
    if (symbol.kind == SymbolKind::Global) globalsUsed_.push_back(id);
  }
  return {symbol.type, 0, {{trueTerm, known, 0}}};
}

Place Memory::temporary(const std::string& function, TypeId type) {
  Object& object = objects_.emplace_back();
  addCells(object, function, "$", type, 0);
  return {type, 0, {{trueTerm, &object, 0}}};
}

void Memory::findOffsets(TypeId within, uint64_t offset, const Type& wanted, std::set<uint64_t>& offsets) const {
  const Type& type = syntax_.types[within];
  if (type.bits < wanted.bits) return;
  if (type.kind == wanted.kind && type.bits == wanted.bits) offsets.insert(offset);
  if (type.kind == TypeKind::Array)
    for (uint64_t at = 0; at < type.bits; at += syntax_.types[type.element].bits)
      findOffsets(type.element, offset + at, wanted, offsets);
  for (const Field& field : type.fields)
    if (!field.bits) findOffsets(field.type, offset + field.offset, wanted, offsets);
}

std::vector<Spot> Memory::spotsAt(Term pointer, const Type& type, bool anywhere, bool forWriting) {
  std::vector<Spot> spots;
  for (const auto& [owner, address] : addresses_) {
    const Symbol& symbol = syntax_.symbols[owner];
    if (symbol.kind == SymbolKind::Function || (forWriting && symbol.kind == SymbolKind::Text)) continue;
    std::set<uint64_t> offsets;
    if (fits(symbol.type)) findOffsets(symbol.type, 0, type, offsets);
    for (uint64_t at = 0; anywhere && fits(symbol.type) && at + type.bits <= syntax_.types[symbol.type].bits;
         at += type.alignment)
      offsets.insert(at);
    const Term alive = symbol.kind == SymbolKind::Local ? automaton_.termOf(activity_.at(symbol.function)) : trueTerm;
    for (const uint64_t offset : offsets)
      if (const Term when = terms_.both(terms_.equals(pointer, address + offset / 8), alive); when != falseTerm)
        spots.push_back({when, placeOf(owner).spots[0].object, offset});
  }
  return spots;
}

Place Memory::pointedTo(Term pointer, TypeId type, bool forWriting) {
  return {type, 0, spotsAt(pointer, syntax_.types[type], punning_, forWriting)};
}

Place Memory::bytesAt(Term pointer, uint32_t count, bool forWriting) {
  return {0, 8 * count, spotsAt(pointer, {TypeKind::Void, 8 * uint64_t{count}}, true, forWriting)};
}

Place Memory::element(const Place& array, Term index) {
  const Type& type = syntax_.types[array.type];
  const uint64_t stride = syntax_.types[type.element].bits;
  const Term wide = terms_.convert(index, wideType);
  Place place{type.element};
  const bool isFixed = terms_.isConstant(wide);
  const uint64_t length = stride ? type.bits / stride : 0;
  for (uint64_t i = isFixed ? terms_[wide].value : 0; i < length; i = isFixed ? length : i + 1)
    for (const Spot& spot : array.spots)
      if (const Term when = terms_.both(spot.when, terms_.equals(wide, i)); when != falseTerm)
        place.spots.push_back({when, spot.object, spot.offset + i * stride});
  return place;
}

Place Memory::part(Place whole, uint64_t offset, TypeId type, uint32_t bits) {
  for (Spot& spot : whole.spots) spot.offset += offset;
  return {type, bits, std::move(whole.spots)};
}

Term Memory::isValid(const Place& place) {
  Term valid = falseTerm;
  for (const Spot& spot : place.spots) valid = terms_.either(valid, spot.when);
  return valid;
}

Term Memory::advance(Term pointer, Term index, int64_t strideBytes) {
  const Scalar type = terms_.typeOf(pointer);
  const Scalar offsetType{64, false};
  if (terms_.equals(index, 0) == trueTerm) return pointer;
  const auto number = [&](uint64_t value) { return terms_.constant(value, offsetType); };
  const Term steps = terms_.convert(index, offsetType);
  const Term isNear =
      terms_.binary(Op::Less, terms_.binary(Op::Add, steps, number(windowSize)), number(2 * windowSize));
  const Term within = terms_.convert(terms_.convert(pointer, rawType(20)), offsetType);
  const Term moved = terms_.binary(Op::Add, within, terms_.binary(Op::Multiply, steps, number(strideBytes)));
  const Term stays = terms_.both(isNear, terms_.binary(Op::Less, moved, number(windowSize)));
  const Term window = terms_.binary(Op::And, pointer, terms_.constant(~(windowSize - 1), type));
  return terms_.choose(stays, terms_.binary(Op::Or, window, terms_.convert(moved, rawType(20))),
                       terms_.constant(windowMiddle, type));
}

Term Memory::readBits(const Spot& spot, uint64_t offset, uint32_t bits) {
  offset += spot.offset;
  Term value = terms_.constant(0, rawType(bits));
  for (const Cell& cell : cellsIn(*spot.object, offset, bits)) {
    Term piece = terms_.convert(cell.content, rawType(cell.bits));
    if (cell.offset < offset)
      piece = terms_.binary(Op::ShiftRight, piece, terms_.constant(offset - cell.offset, intType));
    piece = terms_.convert(piece, rawType(bits));
    if (cell.offset > offset)
      piece = terms_.binary(Op::ShiftLeft, piece, terms_.constant(cell.offset - offset, intType));
    value = terms_.binary(Op::Or, value, piece);
  }
  return value;
}

void Memory::writeBits(const Spot& spot, uint64_t offset, uint32_t bits, Term value, Writes& writes) {
  offset += spot.offset;
  value = terms_.convert(value, rawType(bits));
  for (const Cell& cell : cellsIn(*spot.object, offset, bits)) {
    if (terms_.isConstant(cell.content)) continue;
    const auto aligned = [&](Term term) {
      if (cell.offset > offset)
        term = terms_.binary(Op::ShiftRight, term, terms_.constant(cell.offset - offset, intType));
      term = terms_.convert(term, rawType(cell.bits));
      return cell.offset < offset ? terms_.binary(Op::ShiftLeft, term, terms_.constant(offset - cell.offset, intType))
                                  : term;
    };
    Term& current = writes.try_emplace(static_cast<VariableId>(terms_[cell.content].value), cell.content).first->second;
    const Term kept =
        terms_.binary(Op::And, terms_.invert(aligned(terms_.constant(~0ULL, rawType(bits)))), cell.content);
    const Term merged = terms_.convert(terms_.binary(Op::Or, kept, aligned(value)), terms_.typeOf(cell.content));
    current = terms_.choose(spot.when, merged, current);
  }
}

Term Memory::stored(const Place& place, Term value) {
  const Scalar type = scalarOf(place.type);
  return terms_.convert(terms_.convert(value, {static_cast<uint8_t>(widthOf(place)), type.isSigned}), type);
}

Term Memory::read(const Place& place, Term otherwise) {
  Term value = otherwise;
  for (const Spot& spot : place.spots)
    value = terms_.choose(spot.when, stored(place, readBits(spot, 0, widthOf(place))), value);
  return value;
}

std::vector<Assignment> Memory::write(const Place& place, Term value) {
  Writes writes;
  for (const Spot& spot : place.spots) writeBits(spot, 0, widthOf(place), value, writes);
  return listed(writes);
}

/// Goes by the cells of each spot, so that each is written once.
std::vector<Assignment> Memory::fill(const Place& place, const std::function<Term(uint64_t, uint32_t)>& valueAt) {
  Writes writes;
  const uint64_t size = widthOf(place);
  for (const Spot& spot : place.spots) {
    for (const Cell& cell : cellsIn(*spot.object, spot.offset, size)) {
      const uint64_t offset = std::max(cell.offset, spot.offset) - spot.offset;
      const auto bits = static_cast<uint32_t>(std::min(cell.offset + cell.bits - spot.offset, size) - offset);
      writeBits(spot, offset, bits, valueAt(offset, bits), writes);
    }
  }
  return listed(writes);
}

std::vector<Assignment> Memory::copy(const Place& to, const Place& from) {
  return fill(to, [&](uint64_t offset, uint32_t bits) {
    // Out of bounds, it keeps what it has.
    Term value = to.spots.size() == 1 ? readBits(to.spots[0], offset, bits) : terms_.constant(0, rawType(bits));
    for (const Spot& spot : from.spots) value = terms_.choose(spot.when, readBits(spot, offset, bits), value);
    return value;
  });
}

std::vector<Assignment> Memory::setBytes(const Place& place, Term byte) {
  Term repeated = terms_.convert(terms_.convert(byte, rawType(8)), rawType(64));
  for (const uint64_t shift : {8, 16, 32})
    repeated = terms_.binary(Op::Or, repeated, terms_.binary(Op::ShiftLeft, repeated, terms_.constant(shift, intType)));
  return fill(place, [&](uint64_t offset, uint32_t) {
    // A bit-field may start within a byte.
    const Term rest = terms_.binary(Op::ShiftLeft, repeated, terms_.constant(64 - offset % 8, intType));
    const Term moved = terms_.binary(Op::ShiftRight, repeated, terms_.constant(offset % 8, intType));
    return offset % 8 ? terms_.binary(Op::Or, moved, rest) : moved;
  });
}

std::vector<Assignment> Memory::variablesOf(const Place& place) const {
  std::vector<Assignment> variables;
  for (const Spot& spot : place.spots)
    for (const Cell& cell : spot.object->cells)
      variables.push_back({static_cast<VariableId>(terms_[cell.content].value)});
  return variables;
}

}  // namespace cohort::cfa
