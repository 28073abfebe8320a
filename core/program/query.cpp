#include "core/program/query.hpp"

#include <utility>

#include "core/program/bounded_paths.hpp"
#include "core/program/condition.hpp"
#include "core/program/filters.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t maxProducts = 1000;
constexpr unsigned maxRepetitions = 1000;

using Sum = std::vector<Goals::Product>;

class QueryParser {
 public:
  QueryParser(std::string_view text, Automaton& program)
      : text_(text), program_(program), query_{{std::make_shared<SiteSets>(program.sites.size())}} {
    std::map<std::string, unsigned> uses;
    for (const Site& site : program.sites) {
      std::string name = site.kind == SiteKind::End ? "$" : program.nameOf(site);
      const unsigned count = ++uses[name];
      names_.push_back(count == 1 ? name : name + "#" + std::to_string(count));
    }
  }

  Query parse() {
    Goals& goals = query_.goals;
    if (text_.accept("IN")) scope_ = parseFilter(text_, program_, 0);
    text_.expect("COVER");
    goals.fromStart = text_.accept("^");
    goals.products = sum(0);
    goals.toEnd = text_.accept("$");
    if (text_.accept("PASSING")) {
      scope_.reset();
      const Pattern before = text_.accept("^") ? Pattern::test({}) : repeated(sets(), Pattern::step({}));
      goals.passing = sequence(sets(), before, paths(0));
      if (text_.accept("$")) goals.passing = sequence(sets(), *goals.passing, Pattern::step({Automaton::endSite}));
    }
    if (!text_.atEnd()) text_.fail("'.', '+', '->' or the end");
    if (goals.size() > maxGoals)
      throw InputError("there are more than 10 million goals; narrow them, as in IN @FUNC(f) COVER ...");
    return std::move(query_);
  }

 private:
  SiteSets& sets() { return *query_.goals.sets; }

  static Sum single(std::string text, std::vector<Alternative> alternatives) {
    return {{{std::move(text), std::make_shared<const std::vector<Alternative>>(std::move(alternatives))}}};
  }

  /// A bracket opens a filter if all that it encloses is one.
  bool acceptGroup(unsigned depth) {
    const size_t start = text_.position;
    if (!text_.accept("(")) return false;
    const size_t inside = std::exchange(text_.position, start);
    try {
      parseFilter(text_, program_, depth);
      text_.position = start;
      return false;
    } catch (const InputError&) {
      text_.position = inside;
      return true;
    }
  }

  Sum sum(unsigned depth) {
    checkNesting(depth);
    Sum all = concatenation(depth);
    while (text_.accept("+"))
      for (Goals::Product& product : concatenation(depth)) all.push_back(std::move(product));
    return all;
  }

  Sum concatenation(unsigned depth) {
    Sum left = coverage(depth);
    for (bool hasGap = false; (hasGap = text_.accept("->")) || text_.accept(".");) {
      const Sum right = coverage(depth);
      if (left.size() * right.size() > maxProducts) throw InputError("the goals expand to more than 1,000 sequences");
      Sum joined;
      for (Goals::Product& first : left) {
        first.back().gapAfter = hasGap;
        for (const Goals::Product& second : right) {
          joined.push_back(first);
          joined.back().insert(joined.back().end(), second.begin(), second.end());
          checkNesting(joined.back().size());
        }
      }
      left = std::move(joined);
    }
    return left;
  }

  Sum coverage(unsigned depth) {
    const size_t start = text_.position;
    if (acceptGroup(depth)) {
      Sum inner = sum(depth + 1);
      text_.expect(")");
      return inner;
    }
    if (!text_.accept("\"")) {
      std::vector<Alternative> alternatives = atom(depth, false);
      return single(text_.since(start), std::move(alternatives));
    }
    const std::optional<Bits> scope = std::exchange(scope_, std::nullopt);
    Pattern pattern = paths(depth + 1);
    scope_ = scope;
    text_.expect("\"");
    return single(text_.since(start), {{text_.since(start), std::move(pattern)}});
  }

  Pattern paths(unsigned depth) {
    checkNesting(depth);
    Pattern all = path(depth);
    while (text_.accept("+")) all = alternative(std::move(all), path(depth));
    return all;
  }

  Pattern path(unsigned depth) {
    Pattern left = repetition(depth);
    for (bool hasGap = false; (hasGap = text_.accept("->")) || text_.accept(".");)
      left = sequence(sets(), hasGap ? thenAnything(sets(), std::move(left)) : left, repetition(depth));
    return left;
  }

  Pattern repetition(unsigned depth) {
    Pattern once;
    if (acceptGroup(depth)) {
      once = paths(depth + 1);
      text_.expect(")");
    } else {
      for (const Alternative& member : atom(depth, true)) once = alternative(std::move(once), member.pattern);
    }
    const auto times = [&](const Pattern& part) {
      Pattern all = Pattern::test({});
      for (unsigned count = text_.number(0, maxRepetitions); count > 0; --count)
        all = sequence(sets(), std::move(all), part);
      return all;
    };
    while (true) {
      if (text_.accept("*")) {
        once = repeated(sets(), std::move(once));
      } else if (text_.accept(">=")) {
        once = sequence(sets(), times(once), repeated(sets(), once));
      } else if (text_.accept("==")) {
        once = times(once);
      } else if (text_.accept("<=")) {
        once = times(alternative(once, Pattern::test({})));
      } else {
        return once;
      }
    }
  }

  Bits filter(unsigned depth) {
    const Bits all = parseFilter(text_, program_, depth);
    Bits sites = all;
    all.forEach([&](SiteId site) { scope_ && !(*scope_)[site] ? sites.reset(site) : void(); });
    return sites;
  }

  /// With `asOne`, any member will do, and they need not be told apart.
  std::vector<Alternative> atom(unsigned depth, bool asOne) {
    if (text_.accept("{")) return {predicate(text_.until('}'))};
    const bool isPaths = text_.accept("PATHS");
    const bool isNodes = !isPaths && text_.accept("NODES");
    const bool isCall = isPaths || isNodes || text_.accept("EDGES");
    if (isCall) text_.expect("(");
    const Bits sites = filter(depth);
    if (isPaths) text_.expect(",");
    const unsigned bound = isPaths ? text_.number(1, maxRepetitions) : 0;
    if (isCall) text_.expect(")");
    if (isPaths) return boundedPaths(program_, sites, bound, sets(), names_);
    if (isNodes) return nodes(sites);
    if (asOne) return {{"", Pattern::step({sets().intern(sites)})}};
    std::vector<Alternative> edges;
    sites.forEach([&](SiteId site) { edges.push_back({names_[site], Pattern::step({site}), site}); });
    return edges;
  }

  std::vector<Alternative> nodes(const Bits& sites) {
    std::map<SiteId, Bits> points;
    sites.forEach([&](SiteId site) { points.try_emplace(program_.sites[site].point, program_.sites.size()); });
    for (SiteId site = 0; site < program_.sites.size(); ++site)
      if (const auto found = points.find(program_.sites[site].point); found != points.end()) found->second.set(site);
    std::vector<Alternative> all;
    all.reserve(points.size());
    for (const auto& [point, leaving] : points)
      all.push_back({"before " + names_[point], Pattern::test({sets().intern(leaving)}), point});
    return all;
  }

  /// Its names mean what they do in the function that the run is in.
  Alternative predicate(const std::string& condition) {
    std::map<std::string, Bits> functions{{"", Bits(program_.sites.size())}};
    for (SiteId site = 0; site < program_.sites.size(); ++site)
      functions.try_emplace(program_.sites[site].function, program_.sites.size()).first->second.set(site);
    std::map<Term, Bits> meanings;
    std::string unknown;
    for (const auto& [function, sites] : functions)
      if (const Term term = parseCondition(program_, condition, function, unknown); term != none)
        meanings.try_emplace(term, program_.sites.size()).first->second.add(sites);
    if (meanings.empty()) query_.unknownNames.push_back(unknown);
    Alternative result{"{" + condition + "}"};
    std::vector<Term>& observed = query_.observed;
    for (const auto& [term, sites] : meanings) {
      const size_t index = std::find(observed.begin(), observed.end(), term) - observed.begin();
      if (index == 64) throw InputError("the goals have more than 64 predicates");
      if (index == observed.size()) observed.push_back(term);
      result.pattern.empty.push_back({sets().intern(sites), uint64_t{1} << index});
    }
    return result;
  }

  QueryText text_;
  Automaton& program_;
  Query query_;
  std::vector<std::string> names_;
  std::optional<Bits> scope_;
};

}  // namespace

Query parseQuery(std::string_view text, Automaton& program) { return QueryParser(text, program).parse(); }

void checkQuery(std::string_view text) {
  Automaton empty;
  empty.tidy();
  parseQuery(text, empty);
}

}  // namespace cohort::cfa
