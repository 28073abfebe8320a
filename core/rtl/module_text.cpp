#include "core/rtl/module_text.hpp"

#include <algorithm>

#include "core/rtl/assertion_marks.hpp"
#include "core/rtl/statements.hpp"

namespace cohort {
namespace {

constexpr size_t maxExpandedTokens = 20'000'000;

bool isDirection(const Token& token) { return isAny(token, {"input", "output", "inout", "ref"}); }

size_t afterValue(TokenSpan tokens, size_t at) {
  while (at < tokens.size() && !isAny(tokens[at], {",", ";", ")"})) at = afterBrackets(tokens, at);
  return at;
}

/// The index of the next token that is not inside a task or a function.
size_t nextOwnToken(TokenSpan module, size_t at) {
  ++at;
  while (at < module.size() && isAny(module[at], {"task", "function"})) at = afterStatement(module, at);
  return at;
}

}  // namespace

std::vector<DeclaredParameter> declaredParameters(const Tokens& module) {
  std::vector<DeclaredParameter> found;
  const size_t header = afterModuleHeader(module);
  bool declaring = false;
  bool isType = false;
  for (size_t at = 1; at < module.size(); ++at) {
    declaring |= module[at] == "parameter" || (at < header && module[at] == "#");
    declaring &= module[at] != "localparam" && module[at] != ";" && !isDirection(module[at]);
    isType = module[at] == "type" || (isType && module[at] != "parameter");
    if (module[at] == "[") at = afterBrackets(module, at) - 1;
    if (!declaring || module[at] != "=") continue;
    const size_t end = afterValue(module, at + 1);
    found.push_back({module[at - 1].text, textOf(TokenSpan(module).subspan(at + 1, end - at - 1)), isType});
    at = end - 1;
  }
  return found;
}

std::vector<std::string> declaredInputs(const Tokens& module) {
  std::vector<std::string> names;
  for (size_t at = 0; at < module.size(); at = nextOwnToken(module, at)) {
    if (module[at] != "input") continue;
    for (std::string name; ++at < module.size() && !isDirection(module[at]); at = afterBrackets(module, at) - 1) {
      if (module[at] == "=") at = afterValue(module, at);
      if (at == module.size()) break;
      if (module[at].kind == TokenKind::Name) name = module[at].text;
      if (isAny(module[at], {",", ";", ")"})) names.push_back(name.substr(name.starts_with('\\')));
      if (isAny(module[at], {";", ")"})) break;
    }
    --at;
  }
  return names;
}

std::string interfaceOf(const Tokens& module) {
  size_t at = afterModuleHeader(module);
  std::string text = textOf(TokenSpan(module).first(at));
  for (; at < module.size(); ++at)
    if (module[at] == "parameter" || module[at] == "import")
      text += textOf(TokenSpan(module).subspan(at, afterDeclaration(module, at) - at));
  return text;
}

void hollowOut(Tokens& module) {
  Tokens kept;
  const auto keep = [&](size_t at, size_t end) {
    for (bool isPort = false; at < end; ++at) {
      isPort |= isDirection(module[at]);
      if (isPort && module[at] == "=") at = afterValue(module, at);
      if (at < end && isPort && module[at] == "[")
        for (const size_t last = afterBrackets(module, at) - 1; at < last; ++at) kept.push_back(module[at]);
      if (at < end) kept.push_back(module[at]);
    }
  };
  const size_t header = afterModuleHeader(module);
  keep(0, header);
  int depth = 0;
  for (size_t at = nextOwnToken(module, header - 1); at < module.size(); at = nextOwnToken(module, at)) {
    depth += (module[at] == "begin") - (module[at] == "end");
    if (depth == 0 && (isDirection(module[at]) || isAny(module[at], {"parameter", "localparam", "typedef", "import"})))
      keep(at, afterDeclaration(module, at));
  }
  appendAt(kept, "endmodule", module.back());
  module = std::move(kept);
}

void expandSystemFunctions(Tokens& module, const Preprocessed& source) {
  // % stands for the argument.
  static const std::map<std::string_view, std::string_view> spellings{
      {"$rose", "(1'(%) && !$past(1'(%)))"}, {"$fell", "(!1'(%) && $past(1'(%)))"},
      {"$stable", "($past(%) == (%))"},      {"$changed", "($past(%) != (%))"},
      {"$onehot", "($countones(%) == 1)"},   {"$onehot0", "($countones(%) <= 1)"}};
  bool needsFirstStep = false;
  Tokens out;
  for (Tokens pending(module.rbegin(), module.rend()); !pending.empty();) {
    Token token = std::move(pending.back());
    pending.pop_back();
    needsFirstStep |= token == "$initstate";
    if (token == "$initstate") token.text = firstStepWire;
    const auto found = spellings.find(token.text);
    if (found == spellings.end() || pending.empty() || pending.back() != "(") {
      out.push_back(std::move(token));
      continue;
    }
    Tokens argument;
    for (int depth = 0; !pending.empty() && (argument.empty() || depth > 0); pending.pop_back()) {
      depth += (pending.back() == "(") - (pending.back() == ")");
      argument.push_back(pending.back());
    }
    Tokens call;
    for (const Token& part : tokenize(found->second, {})) {
      const size_t first = call.size();
      appendAt(call, part == "%" ? TokenSpan(argument) : TokenSpan(&part, 1), token);
      call[first].spaced = part.spaced;
    }
    pending.insert(pending.end(), call.rbegin(), call.rend());
    if (pending.size() + out.size() > maxExpandedTokens)
      throw InputError(source.position(token), token.text + " is nested too deeply");
  }
  if (needsFirstStep) declareWire(out, firstStepWire);
  module = std::move(out);
}

}  // namespace cohort
