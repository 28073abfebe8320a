// A typed C program as cohort-clang hands it over: preprocessed, linked, and with every conversion explicit.
#pragma once
#include <memory>
#include <string>
#include <vector>

#include "core/base/hash.hpp"

namespace cohort::cfa {

using TypeId = uint32_t;
using NodeId = uint32_t;
using SymbolId = uint32_t;
inline constexpr uint32_t none = 0xffffffff;

enum class TypeKind : uint8_t { Void, Bool, Signed, Unsigned, Pointer, Array, Struct, Union, Function, Unsupported };

struct Field {
  std::string name;
  TypeId type = 0;
  uint64_t offset = 0;  // in bits, like every size and offset
  uint32_t bits = 0;    // of a bit-field
};

struct Type {
  TypeKind kind = TypeKind::Void;
  uint64_t bits = 0;
  uint32_t alignment = 8;
  TypeId element = 0;  // of a pointer or an array
  std::vector<Field> fields;
  std::string name;          // of an unsupported type
  bool hasVolatile = false;  // among its parts

  [[nodiscard]] bool isScalar() const { return kind >= TypeKind::Bool && kind <= TypeKind::Pointer; }
  [[nodiscard]] bool isAggregate() const { return kind >= TypeKind::Array && kind <= TypeKind::Union; }
};

/// A stretch of a source file. What a macro expands to has the span of the macro's use.
struct Span {
  uint32_t file = 0;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t begin = 0;
  uint32_t end = 0;
};

enum class NodeKind : uint8_t {
  Constant,     // value
  Name,         // value: the symbol
  Member,       // (record); value: the offset; bits
  Index,        // (array, index)
  Dereference,  // (pointer)
  AddressOf,    // (place)
  Load,         // (place)
  Cast,         // (operand); value: whether a pointer is made to point to another type
  Unary,        // (operand); text: the operator
  Binary,       // (left, right); text: the operator
  Assign,       // (place, value)
  Update,       // (place, value); text: the operator without its '='; value: the type that it computes in
  Increment,    // (place); text: "+" or "-"; value: whether it yields the old value
  Conditional,  // (condition, then, else)
  Comma,        // (left, right)
  Call,         // (callee, arguments...)
  List,         // (parts...): an initialiser; the rest is zero
  Part,         // (value); value: the offset; bits
  Block,        // (statements...), with the value of the last
  Declare,      // ([initialiser]); value: the symbol
  If,           // (condition, then, else)
  Loop,         // (condition, body, step); value: whether the body comes first
  Switch,       // (value, body)
  Case,         // (statement[, lowest, highest])
  Label,        // (statement); text
  Goto,         // text
  Break,
  Continue,
  Return,      // ([value])
  Unsupported  // text: what it is
};

struct Node {
  NodeKind kind = NodeKind::Block;
  TypeId type = 0;
  Span span;
  uint64_t value = 0;
  uint32_t bits = 0;
  std::string text;
  std::vector<NodeId> children;  // all come before this node
  bool isVolatile = false;
};

enum class SymbolKind : uint8_t { Global, Local, Text, Function };

struct Symbol {
  SymbolKind kind = SymbolKind::Global;
  std::string name;  // of a text: its bytes
  TypeId type = 0;   // of a function: its result's
  Span span;
  SymbolId function = none;  // that declares it
  bool isDefined = false;
  NodeId definition = none;  // the body or the initialiser
  std::vector<SymbolId> parameters;
};

struct Syntax {
  uint32_t pointerBits = 64;
  std::vector<Type> types;  // the first is void
  std::vector<Node> nodes;
  std::vector<Symbol> symbols;
};

struct SourceFile {
  std::string path;
  std::string text;
};
using SourceFiles = std::shared_ptr<const std::vector<SourceFile>>;

/// A path that Clang looked at.
struct Lookup {
  std::string path;
  bool exists = false;
  Key content;
};

/// What cohort-clang is asked to do.
struct ParseRequest {
  std::vector<std::string> sources;
  std::vector<std::string> options;
  std::vector<std::vector<std::string>> variants;  // the macros of each, as NAME=VALUE
};

struct ParseReply {
  struct Variant {
    std::string syntax;  // encoded
    std::string error;
  };
  std::vector<Variant> variants;
  std::vector<SourceFile> files;  // that spans refer to
  std::vector<Lookup> lookups;
};

/// For Syntax, ParseRequest, ParseReply and lists of Lookup. `decode` throws MalformedBytes.
template <typename Message>
std::string encode(const Message& message);
template <typename Message>
Message decode(std::string_view bytes);

}  // namespace cohort::cfa
