#include "core/program/syntax.hpp"

#include <tuple>

#include "core/base/bytes.hpp"

namespace cohort::cfa {
namespace {

template <typename T>
auto fieldsOf(T& x) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Field>) return std::tie(x.name, x.type, x.offset, x.bits);
  if constexpr (std::is_same_v<Plain, Type>)
    return std::tie(x.kind, x.bits, x.alignment, x.element, x.fields, x.name, x.hasVolatile);
  if constexpr (std::is_same_v<Plain, Span>) return std::tie(x.file, x.line, x.column, x.begin, x.end);
  if constexpr (std::is_same_v<Plain, Node>)
    return std::tie(x.kind, x.type, x.span, x.value, x.bits, x.text, x.children, x.isVolatile);
  if constexpr (std::is_same_v<Plain, Symbol>)
    return std::tie(x.kind, x.name, x.type, x.span, x.function, x.isDefined, x.definition, x.parameters);
  if constexpr (std::is_same_v<Plain, Syntax>) return std::tie(x.pointerBits, x.types, x.nodes, x.symbols);
  if constexpr (std::is_same_v<Plain, SourceFile>) return std::tie(x.path, x.text);
  if constexpr (std::is_same_v<Plain, Lookup>) return std::tie(x.path, x.exists, x.content.low, x.content.high);
  if constexpr (std::is_same_v<Plain, ParseRequest>) return std::tie(x.sources, x.options, x.variants);
  if constexpr (std::is_same_v<Plain, ParseReply::Variant>) return std::tie(x.syntax, x.error);
  if constexpr (std::is_same_v<Plain, ParseReply>) return std::tie(x.variants, x.files, x.lookups);
}

template <typename T>
void write(ByteWriter& out, const T& value) {
  if constexpr (std::is_scalar_v<T>) {
    out.number(static_cast<uint64_t>(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    out.text(value);
  } else if constexpr (requires { value.size(); }) {
    out.number(value.size());
    for (const auto& item : value) write(out, item);
  } else {
    std::apply([&](const auto&... fields) { (write(out, fields), ...); }, fieldsOf(value));
  }
}

template <typename T>
void read(ByteReader& in, T& value) {
  if constexpr (std::is_scalar_v<T>) {
    value = static_cast<T>(in.number());
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = in.text();
  } else if constexpr (requires { value.size(); }) {
    value.resize(in.count());
    for (auto& item : value) read(in, item);
  } else {
    std::apply([&](auto&... fields) { (read(in, fields), ...); }, fieldsOf(value));
  }
}

}  // namespace

template <typename Message>
std::string encode(const Message& message) {
  ByteWriter out;
  write(out, message);
  return out.bytes();
}

template <typename Message>
Message decode(std::string_view bytes) {
  ByteReader in(bytes);
  Message message;
  read(in, message);
  return message;
}

template std::string encode(const Syntax&);
template std::string encode(const ParseRequest&);
template std::string encode(const ParseReply&);
template std::string encode(const std::vector<Lookup>&);
template Syntax decode(std::string_view);
template ParseRequest decode(std::string_view);
template ParseReply decode(std::string_view);
template std::vector<Lookup> decode(std::string_view);

}  // namespace cohort::cfa
