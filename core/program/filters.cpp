#include "core/program/filters.hpp"

#include <strings.h>

#include "core/base/text.hpp"

namespace cohort::cfa {
namespace {

bool isWordCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_'; }

class FilterParser {
 public:
  FilterParser(QueryText& text, const Automaton& program) : text_(text), program_(program) {}

  Bits either(unsigned depth) {
    checkNesting(depth);
    Bits sites = both(depth);
    while (text_.accept("|")) sites.add(both(depth));
    return sites;
  }

 private:
  Bits select(const std::function<bool(SiteId, const Site&)>& wanted) const {
    Bits sites(program_.sites.size());
    for (SiteId id = Automaton::endSite + 1; id < program_.sites.size(); ++id)
      if (wanted(id, program_.sites[id])) sites.set(id);
    return sites;
  }
  Bits where(const std::function<bool(const Site&)>& wanted) const {
    return select([&](SiteId, const Site& site) { return wanted(site); });
  }

  Bits both(unsigned depth) {
    Bits sites = primary(depth);
    while (text_.accept("&")) {
      const Bits other = primary(depth);
      sites = select([&](SiteId id, const Site&) { return sites[id] && other[id]; });
    }
    return sites;
  }

  Bits enclosed(unsigned depth, std::string_view closing) {
    Bits sites = either(depth + 1);
    text_.expect(closing);
    return sites;
  }

  Bits primary(unsigned depth) {
    if (text_.accept("(")) return enclosed(depth, ")");
    if (text_.accept("ID")) return where([](const Site&) { return true; });
    if (text_.accept("@")) return basic();
    if (text_.accept("NOT")) {
      text_.expect("(");
      const Bits inner = enclosed(depth, ")");
      return select([&](SiteId id, const Site&) { return !inner[id]; });
    }
    const bool subtracts = text_.accept("SETMINUS");
    if (!subtracts && !text_.accept("COMPOSE")) text_.fail("a filter such as @BASICBLOCKENTRY");
    text_.expect("(");
    const Bits first = enclosed(depth, ",");
    const Bits second = enclosed(depth, ")");
    return select([&](SiteId id, const Site&) { return first[id] && second[id] != subtracts; });
  }

  std::string argument() {
    text_.expect("(");
    std::string name = text_.accept("'") ? text_.until('\'') : text_.word();
    text_.expect(")");
    return name;
  }

  Bits basic() {
    if (text_.accept("BASICBLOCKENTRY")) return where([](const Site& s) { return s.startsBlock; });
    if (text_.accept("CONDITIONEDGE")) return where([](const Site& s) { return s.kind == SiteKind::Condition; });
    if (text_.accept("DECISIONEDGE")) return where([](const Site& s) { return s.isDecision; });
    if (text_.accept("CALLS")) return where([](const Site& s) { return s.kind == SiteKind::Call; });
    using Test = std::function<bool(const Site&, const std::string&)>;
    const auto has = [](const std::vector<std::string>& names, const std::string& name) {
      return std::count(names.begin(), names.end(), name) > 0;
    };
    const std::array<std::pair<const char*, Test>, 8> named{{
        {"FILE", [&](const Site& s,
                     const std::string& n) { return ("/" + program_.positionOf(s.span).file).ends_with("/" + n); }},
        {"FUNC", [](const Site& s, const std::string& n) { return s.function == n; }},
        {"LABEL", [](const Site& s, const std::string& n) { return s.kind == SiteKind::Label && s.detail == n; }},
        {"CALL", [](const Site& s, const std::string& n) { return s.kind == SiteKind::Call && s.detail == n; }},
        {"ENTRY", [](const Site& s, const std::string& n) { return s.kind == SiteKind::Entry && s.function == n; }},
        {"EXIT", [](const Site& s, const std::string& n) { return s.kind == SiteKind::Exit && s.function == n; }},
        {"DEF", [&](const Site& s, const std::string& n) { return has(s.defined, n); }},
        {"USE", [&](const Site& s, const std::string& n) { return has(s.used, n); }},
    }};
    for (const auto& filter : named) {
      if (!text_.accept(filter.first)) continue;
      const std::string name = argument();
      return where([&](const Site& s) { return filter.second(s, name); });
    }
    const size_t start = text_.position;
    const bool isSpelt = text_.accept("LINE");
    if (!isSpelt && !parseInteger(text_.word())) {
      text_.position = start;
      text_.fail(
          "BASICBLOCKENTRY, CONDITIONEDGE, DECISIONEDGE, CALLS, FILE, LINE, FUNC, LABEL, CALL, ENTRY, EXIT, DEF, USE "
          "or a line");
    }
    isSpelt ? text_.expect("(") : void(text_.position = start);
    const unsigned line = text_.number(1, INT32_MAX);
    if (isSpelt) text_.expect(")");
    return where([&](const Site& s) { return s.span.line == line && s.kind != SiteKind::Exit; });
  }

  QueryText& text_;
  const Automaton& program_;
};

}  // namespace

void QueryText::skipSpaces() {
  while (position < text_.size() && std::isspace(static_cast<unsigned char>(text_[position]))) ++position;
}

bool QueryText::atEnd() {
  skipSpaces();
  return position == text_.size();
}

bool QueryText::accept(std::string_view token) {
  skipSpaces();
  const size_t end = position + token.size();
  if (end > text_.size() || strncasecmp(text_.data() + position, token.data(), token.size()) != 0) return false;
  if (isWordCharacter(token.back()) && end < text_.size() && isWordCharacter(text_[end])) return false;
  position = end;
  return true;
}

void QueryText::expect(std::string_view token) {
  if (!accept(token)) fail("'" + std::string(token) + "'");
}

std::string QueryText::word() {
  skipSpaces();
  const size_t start = position;
  while (position < text_.size() && isWordCharacter(text_[position])) ++position;
  if (position == start) fail("a name or a number");
  return since(start);
}

unsigned QueryText::number(unsigned lowest, unsigned highest) {
  const size_t start = position;
  const std::optional<int64_t> value = parseInteger(word());
  if (value && *value >= lowest && *value <= highest) return static_cast<unsigned>(*value);
  position = start;
  fail("a number from " + std::to_string(lowest) + " to " + withCommas(highest));
}

std::string QueryText::until(char closing) {
  const size_t start = position;
  position = std::min(text_.find(closing, start), text_.size());
  std::string inner = since(start);
  expect({&closing, 1});
  return inner;
}

std::string QueryText::since(size_t start) const { return std::string(trim(text_.substr(start, position - start))); }

void QueryText::fail(const std::string& expected) const {
  const std::string rest(trim(text_.substr(position, 40)));
  throw InputError("in the goals: expected " + expected + (rest.empty() ? " at the end" : " before '" + rest + "'"));
}

void checkNesting(unsigned depth) {
  if (depth > 100) throw InputError("the goals are nested more than 100 deep");
}

Bits parseFilter(QueryText& text, const Automaton& program, unsigned depth) {
  return FilterParser(text, program).either(depth);
}

}  // namespace cohort::cfa
