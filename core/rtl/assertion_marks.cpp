#include "core/rtl/assertion_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "core/rtl/statements.hpp"
#include "core/temporal/ltl.hpp"
#include "core/temporal/sva.hpp"

namespace cohort {
namespace {

/// `name :` before an assertion is its label, unless it names a block or is the selector of a case item.
bool hasLabel(const Tokens& before, bool inCaseItemPosition) {
  const size_t size = before.size();
  if (size >= 4 && before[size - 3] == ":" && before[size - 4] == ":") return false;
  return size >= 3 && before[size - 1] == ":" && before[size - 2].kind == TokenKind::Name && !inCaseItemPosition &&
         !isAny(before[size - 2], {"default", "begin"}) &&
         (before[size - 3].kind == TokenKind::Name || isAny(before[size - 3], {";", ")", "*", ":"}));
}

/// Whether the innermost open construct is a case statement in which no item has begun since the last one ended.
bool startsCaseItem(const Tokens& before) {
  int depth = 0;
  bool sawItemEnd = false;
  for (size_t at = before.size() - std::min<size_t>(before.size(), 2); at-- > 0;) {
    const Token& token = before[at];
    if (depth == 0 && !sawItemEnd && isAny(token, {":", "if", "else"})) return false;
    sawItemEnd |= isAny(token, {";", "end", "endcase"});
    depth += isAny(token, {"end", "endcase"});
    if (isAny(token, {"begin", "case", "casez", "casex"}) && depth-- == 0) return token != "begin";
  }
  return false;
}

/// Such as `assert_count_3fa1`: the keyword, the first signal and a hash of the text, none of which an edit elsewhere
/// moves.
std::string labelFromText(const Tokens& tokens, size_t keyword, size_t end) {
  std::string text;
  std::string signal;
  size_t skippedUntil = 0;
  for (size_t at = keyword + 1; at < end; ++at) {
    text += tokens[at].text;
    if (tokens[at] == "@" || tokens[at] == "iff") skippedUntil = afterBrackets(tokens, at + 1);
    if (signal.empty() && at >= skippedUntil && isIdentifier(tokens[at].text) &&
        !isAny(tokens[at], {"property", "sequence"}) && !hasSvaOperator({&tokens[at], 1}))
      signal = "_" + tokens[at].text;
  }
  return fmt::format("{}{}_{:04x}", tokens[keyword].text, signal, hash64(text) >> 48);
}

bool readsThePast(const Token& token) { return isAny(token, {"$past", "$rose", "$fell", "$stable", "$changed"}); }

class Marker {
 public:
  Marker(Tokens module, std::string_view name, const Preprocessed& source, const SvaDeclarations& shared, Reader reader)
      : tokens_(std::move(module)),
        declarations_(tokens_, source, &shared),
        source_(source),
        reader_(reader),
        firstNumber_((hash64(name) >> 24) * 1'000'000) {}

  AssertionSites run(Tokens& module) {
    for (size_t at = 0; at < tokens_.size();) {
      const Token& token = tokens_[at];
      if (at >= repeatedUntil_ && isAny(token, {"for", "while", "repeat", "foreach", "task", "function"}))
        repeatedUntil_ = afterStatement(tokens_, at);
      if (at < process_.end && at >= process_.loopUntil && isAny(token, {"for", "while", "repeat", "foreach", "do"}))
        process_.loopUntil = afterStatement(tokens_, at);
      if (at >= process_.end &&
          isAny(token, {"always", "always_ff", "always_comb", "always_latch", "initial", "task", "function"}))
        process_ = {at, afterStatement(tokens_, at), out_.size()};
      // `read_slang` runs an initial block while it elaborates, when no signal has a value.
      if (at == process_.first && token == "initial" && reader_ == Reader::Slang && (process_.isMoved = onlyChecks())) {
        appendAt(out_, "always_comb begin if ($initstate)", tokens_[at++]);
      } else {
        at = conditionOf(at) ? markAssertion(at) : keep(at);
      }
      if (at == process_.end && process_.isMoved) appendAt(out_, "end", tokens_[at - 1]);
      if (at >= process_.end && !process_.samplers.empty()) closeProcess();
    }
    if (usesStepClock_) declareWire(out_, stepClock);
    module = std::move(out_);
    return std::move(sites_);
  }

 private:
  /// The always block, task or the like that was last entered.
  struct Process {
    size_t first = 0;
    size_t end = 0;
    size_t written = 0;  // where it starts in the output
    size_t loopUntil = 0;
    Tokens samplers;       // to follow it
    bool isMoved = false;  // from an initial block to the first step
  };

  [[noreturn]] void fail(size_t at, const std::string& cause) const {
    throw InputError(source_.position(tokens_[at]), cause);
  }
  size_t keep(size_t at) {
    openCases_ += isAny(tokens_[at], {"case", "casez", "casex"}) - (tokens_[at] == "endcase");
    out_.push_back(tokens_[at]);
    return at + 1;
  }
  [[nodiscard]] TokenSpan between(size_t first, size_t end) const {
    return TokenSpan(tokens_).subspan(first, end - first);
  }

  [[nodiscard]] bool isInInitial(size_t at) const { return at < process_.end && tokens_[process_.first] == "initial"; }

  /// Whether the current process has assertions and nothing else that acts.
  [[nodiscard]] bool onlyChecks() const {
    bool checks = false;
    for (size_t at = process_.first; at < process_.end;) {
      if (tokens_[at] == "=" || tokens_[at].text.starts_with('$')) return false;
      const size_t open = conditionOf(at);
      checks |= open > 0;
      at = open ? afterActions(afterBrackets(tokens_, open)) : afterBrackets(tokens_, at);
    }
    return checks;
  }
  /// Where the parenthesis of the assertion at `at` opens; 0 if there is no assertion.
  [[nodiscard]] size_t conditionOf(size_t at) const {
    if (!isAny(tokens_[at], {"assert", "assume", "cover", "restrict"})) return 0;
    size_t open = at + 1;
    while (open < tokens_.size() && open < at + 3 && isAny(tokens_[open], {"property", "sequence", "final", "#", "0"}))
      ++open;
    return open < tokens_.size() && tokens_[open] == "(" ? open : 0;
  }

  void closeProcess() {
    // A process that is the whole body of a generate construct needs a block around it to have company.
    const size_t before = process_.written - 1;
    const bool alone = isAny(out_[before], {"else", ":"}) || (out_[before] == ")" && out_[before - 1] != "*");
    if (alone)
      out_.insert(out_.begin() + process_.written,
                  {"begin", TokenKind::Name, true, false, out_[before].file, out_[before].line});
    if (alone) appendAt(process_.samplers, "end", Token(process_.samplers.back()));
    out_.insert(out_.end(), process_.samplers.begin(), process_.samplers.end());
    process_.samplers.clear();
  }

  /// The edge that the current process waits for and does not read, as it would a reset.
  [[nodiscard]] Tokens inferredClock() const {
    const size_t open = process_.first + 2;
    if (open >= process_.end || tokens_[open - 1] != "@" || tokens_[open] != "(") return {};
    const size_t close = afterBrackets(tokens_, open);
    Tokens events(tokens_.begin() + open + 1, tokens_.begin() + std::max(close - 1, open + 1));
    for (Token& token : events)
      if (token == "or") token.text = ",";
    std::vector<Tokens> edges = splitAtCommas(events);
    const TokenSpan body = between(close, std::max(close, process_.end));
    const auto isReset = [&](const Tokens& edge) {
      const auto test = std::ranges::find(body, "if", &Token::text);
      const size_t first = test - body.begin();
      return edge.size() < 2 ||
             std::ranges::count(body.subspan(first, std::min(body.size(), afterBrackets(body, first + 1)) - first),
                                edge[1].text, &Token::text);
    };
    if (edges.size() > 1) std::erase_if(edges, isReset);
    return edges.size() == 1 && !edges[0].empty() && isAny(edges[0][0], {"posedge", "negedge"}) ? edges[0] : Tokens{};
  }

  /// An immediate assertion would see what the current process has assigned with `=`; a concurrent one must not.
  [[nodiscard]] bool readsBlockingResult(TokenSpan property) const {
    for (size_t at = process_.first; at < process_.end; at = afterBrackets(tokens_, at)) {
      if (tokens_[at].kind != TokenKind::Name || !std::ranges::count(property, tokens_[at].text, &Token::text))
        continue;
      size_t next = at + 1;
      while (next < process_.end && isAny(tokens_[next], {"[", "."}))
        next = tokens_[next] == "." ? next + 2 : afterBrackets(tokens_, next);
      for (const char* assigns : {"=", "+=", "-=", "|=", "&=", "^=", "++", "--"})
        if (spells(tokens_, next, assigns) && !spells(tokens_, next, "==")) return true;
    }
    return false;
  }

  /// Pass and fail actions are dropped, which is only right if they do nothing to the design.
  [[nodiscard]] size_t afterActions(size_t first) const {
    size_t end = afterStatement(tokens_, first);
    if (end < tokens_.size() && !isAny(tokens_[first], {";", "else"}) && tokens_[end] == "else")
      end = afterStatement(tokens_, end);
    if (end == tokens_.size()) fail(std::min(first, end - 1), "expected ';' after the assertion");
    for (size_t at = first; at < end; at = afterBrackets(tokens_, at))
      if (isAny(tokens_[at], {"=", "assert", "assume", "cover"}) || spells(tokens_, at, "++") ||
          spells(tokens_, at, "--"))
        fail(at, "the action of an assertion may only report; is a ';' missing before this?");
    return end;
  }

  void writeCheck(const std::string& statement, TokenSpan condition, const std::string& mark, size_t at, bool marked) {
    const bool procedural = at < process_.end;
    const std::string check = statement + (procedural ? "" : " property");
    const std::string block = procedural ? "" : reader_ == Reader::Slang ? "always_comb" : "if (1)";
    appendAt(out_,
             marked ? fmt::format("{0} begin : {1}b {2} {1}{3}; {4} ({1}{3} == !(", block, mark,
                                  reader_ == Reader::Slang ? "static reg" : "reg", markerSuffix,
                                  reader_ == Reader::Slang ? statement : check)
                    : fmt::format("{}: {} (", mark, check),
             tokens_[at]);
    out_.insert(out_.end(), condition.begin(), condition.end());
    appendAt(out_, marked ? ")); end" : ");", tokens_[at]);
  }

  void writeSampler(Tokens& out, const Claim& claim, const std::string& mark, const Token& place) {
    const std::string sampler = mark + samplerSuffix;
    usesStepClock_ |= claim.clock.empty();
    appendAt(out, claim.clock.empty() ? fmt::format("always @(posedge {}", stepClock) : "always @(", place);
    appendAt(out, claim.clock, place);
    appendAt(
        out,
        fmt::format(") begin : {}t reg [{}:0] {};", mark,
                    claim.operands.size() + boundBits * std::ranges::count_if(claim.bounds, std::not_fn(plainBound)),
                    sampler),
        place);
    size_t bit = 0;
    const auto sample = [&](TokenSpan expression, size_t width) {
      appendAt(out, fmt::format("{}[{}:{}] <= {}(", sampler, bit + width - 1, bit, width == 1 ? "!(!" : "("), place);
      expression.empty() ? appendAt(out, "0", place) : appendAt(out, expression, place);
      appendAt(out, "));", place);
      bit += width;
    };
    for (const Tokens& operand : claim.operands) sample(operand, 1);
    sample(claim.disable, 1);
    for (const Tokens& bound : claim.bounds)
      if (!plainBound(bound)) sample(bound, boundBits);
    appendAt(out, "end", place);
  }

  /// Returns false if it is no more than an immediate assertion.
  bool lift(AssertionSite& site, const Tokens& property, const std::string& mark, size_t at) {
    const bool procedural = at < process_.end;
    const bool isLtl = !property.empty() && property[0] == ltlKeyword;
    Tokens clock = procedural ? inferredClock() : Tokens{};
    const bool sampled = !clock.empty();
    if (!sampled) clock = declarations_.defaultClock(at);
    const Tokens disable = declarations_.defaultDisable(at);
    if (!isLtl && !hasSvaOperator(property) && disable.empty() && !(sampled && readsBlockingResult(property)) &&
        (sampled || (clock.empty() && std::ranges::none_of(property, readsThePast))))
      return false;
    Claim claim = isLtl ? parseLtl(TokenSpan(property).subspan(1), site.position)
                        : parseSva(property, clock, disable, site.position);
    if (procedural && (at < process_.loopUntil || isAny(tokens_[process_.first], {"task", "function"})))
      fail(at, "a temporal property in a procedural loop, task or function is not supported; use a generate loop");
    if (isInInitial(at)) {
      if (std::ranges::any_of(between(process_.first, at), [](const Token& t) {
            return isAny(t, {"if", "case", "casez", "casex"});
          }))
        fail(at, "a temporal property under a condition in an initial block is not supported");
      claim.startsOnce = true;
      appendAt(out_, "begin end", tokens_[at]);
    } else if (procedural) {
      site.isConditional = true;
      writeCheck("cover", tokenize("1", {}), mark, at, true);
    }
    writeSampler(procedural ? process_.samplers : out_, claim, mark, tokens_[at]);
    site.text = fmt::format("{} {} {} {}", tokens_[at].text, site.label, claim.startsOnce, textOf(property));
    site.claim = std::make_shared<const Claim>(std::move(claim));
    return true;
  }

  size_t markAssertion(size_t at) {
    const Token& keyword = tokens_[at];
    const size_t open = conditionOf(at);
    const size_t close = afterBrackets(tokens_, open);
    const size_t end = afterActions(close);
    const uint64_t number = firstNumber_ + sites_.size();
    AssertionSite& site = sites_[number] = {labelFromText(tokens_, at, close), source_.position(keyword),
                                            keyword == "assert"  ? Role::Assert
                                            : keyword == "cover" ? Role::Cover
                                                                 : Role::Assume};
    if (hasLabel(out_, openCases_ > 0 && startsCaseItem(out_))) {
      site.label = out_[out_.size() - 2].text;
      out_.resize(out_.size() - 2);
    }
    const std::string mark = fmt::format("{}{}", markPrefix, number);
    const bool concurrent = isAny(tokens_[at + 1], {"property", "sequence"});
    const TokenSpan written = between(open + 1, close - 1);
    const Tokens condition = concurrent ? declarations_.expand(written, at) : Tokens(written.begin(), written.end());
    if (concurrent && lift(site, condition, mark, at)) return end;
    // Such a run also hides a marker, but keeps a label.
    const bool elaborated = reader_ == Reader::Slang && isInInitial(at) && !process_.isMoved;
    if (elaborated && at < process_.loopUntil) fail(at, "give this loop of assertions an initial block of its own");
    writeCheck(keyword == "restrict" ? "assume" : keyword.text, condition, mark, at,
               !elaborated && (at < repeatedUntil_ || reader_ == Reader::Slang));
    return end;
  }

  Tokens tokens_;
  SvaDeclarations declarations_;
  const Preprocessed& source_;
  Reader reader_;
  uint64_t firstNumber_;
  Tokens out_;
  AssertionSites sites_;
  size_t repeatedUntil_ = 0;
  Process process_;
  int openCases_ = 0;
  bool usesStepClock_ = false;
};

}  // namespace

std::optional<int64_t> plainBound(const Tokens& bound) {
  return bound.size() == 1 ? parseInteger(bound[0].text) : std::nullopt;
}

AssertionSites markAssertions(Tokens& module, std::string_view name, const Preprocessed& source,
                              const SvaDeclarations& shared, Reader reader) {
  return Marker(std::move(module), name, source, shared, reader).run(module);
}

}  // namespace cohort
