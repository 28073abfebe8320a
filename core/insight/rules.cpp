#include "core/insight/rules.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace cohort {
namespace {

std::string literalOf(const Value& value) {
  // Expressions have no names but parameters, and compare any other constant by its text.
  return value.kind == Value::Kind::Verilog && !value.isNumeric() ? '"' + value.text + '"' : value.shown();
}

/// Comparisons joined by || or by &&.
struct Phrase {
  std::vector<std::string> parts;
  bool isChoice = false;
  size_t comparisons = 0;

  void add(std::string part, size_t count = 1) {
    parts.push_back(std::move(part));
    comparisons += count;
  }
};

/// The stretches of allowed values, in numeric order, that hold a needed one.
Phrase rangesOf(const Parameter& parameter, const Condition& condition) {
  Indices order = firstIndices(parameter.values.size());
  std::sort(order.begin(), order.end(),
            [&](uint32_t a, uint32_t b) { return parameter.values[a].number < parameter.values[b].number; });
  const auto compare = [&](const char* op, uint32_t value) {
    return parameter.name + op + parameter.values[value].text;
  };
  Phrase phrase{.isChoice = true};
  for (auto first = order.begin(); first != order.end();) {
    const auto last = std::find_if(first, order.end(), [&](uint32_t value) { return !condition.allowed[value]; });
    Indices needed;
    std::copy_if(first, last, std::back_inserter(needed), [&](uint32_t value) { return condition.needed[value]; });
    if (needed.size() == 1) {
      phrase.add(compare(" == ", needed[0]));
    } else if (!needed.empty() && (first == order.begin() || last == order.end())) {
      phrase.add(first == order.begin() ? compare(" <= ", needed.back()) : compare(" >= ", needed[0]));
    } else if (!needed.empty()) {
      phrase.add(compare(" >= ", needed[0]) + " && " + compare(" <= ", needed.back()), 2);
    }
    first = last == order.end() ? last : last + 1;
  }
  return phrase;
}

Phrase phraseOf(const Parameter& parameter, const Condition& condition) {
  const std::vector<Value>& values = parameter.values;
  const bool numeric = std::all_of(values.begin(), values.end(), [](const Value& v) { return v.isNumeric(); });
  if (numeric && values.size() == 2 && values[0].number + values[1].number == 1 &&
      (!values[0].number || !values[1].number))
    return {{(values[condition.allowed[1]].number ? "" : "!") + parameter.name}};
  Phrase among{.isChoice = true};
  Phrase except;
  for (size_t i = 0; i < values.size(); ++i) {
    if (condition.needed[i]) among.add(parameter.name + " == " + literalOf(values[i]));
    if (!condition.allowed[i]) except.add(parameter.name + " != " + literalOf(values[i]));
  }
  const Phrase listed = numeric ? rangesOf(parameter, condition) : among;
  return except.comparisons < listed.comparisons ? except : listed;
}

std::string textOf(const Project& project, const Term& term) {
  std::vector<std::string> conditions;
  for (const Condition& condition : term) {
    Phrase phrase = phraseOf(project.parameters[condition.variable], condition);
    const bool isChoice = phrase.isChoice && phrase.parts.size() > 1;
    for (std::string& part : phrase.parts)
      if (isChoice && part.find(" && ") != std::string::npos) part = "(" + part + ")";
    const std::string text = join(phrase.parts, isChoice ? " || " : " && ");
    conditions.push_back(isChoice && term.size() > 1 ? "(" + text + ")" : text);
  }
  return term.empty() ? "true" : join(conditions, " && ");
}

bool isAbout(Topic topic, Mark mark) {
  switch (topic) {
    case Topic::Fails: return isFailure(mark);
    case Topic::Vacuous: return mark == Mark::Vacuous || mark == Mark::NoRuns;
    case Topic::Unreachable: return mark == Mark::Unreachable;
    default: return isOpen(mark);
  }
}

}  // namespace

std::string Rule::text() const {
  std::vector<std::string> parts = terms;
  for (std::string& part : parts)
    if (terms.size() > 1 && part.find(" && ") != std::string::npos) part = "(" + part + ")";
  return terms.empty() ? "false" : join(parts, " || ");
}

size_t countAbout(const Matrix::Row& row, Topic topic) {
  size_t count = 0;
  for (size_t mark = 0; mark < markNames.size(); ++mark)
    if (isAbout(topic, static_cast<Mark>(mark))) count += row.counts[mark];
  return count;
}

RuleFinder::RuleFinder(const Matrix& matrix, Indices within, size_t maxTerms)
    : matrix_(matrix), within_(std::move(within)), maxTerms_(maxTerms) {
  for (const Parameter& parameter : matrix.project.parameters) samples_.sizes.push_back(parameter.values.size());
  samples_.values.reserve(within_.size() * samples_.sizes.size());
  for (const uint32_t variant : within_)
    for (size_t p = 0; p < samples_.sizes.size(); ++p) samples_.values.push_back(matrix.choice(variant, p));
}

const Rule& RuleFinder::ruleFor(const std::vector<bool>& selected) {
  const auto [entry, isNew] = found_.try_emplace(selected);
  Rule& rule = entry->second;
  if (isNew) rule.variants = std::count(selected.begin(), selected.end(), true);
  if (!isNew || !rule.variants) return rule;
  samples_.wanted = selected;
  for (const Term& term : minimalTerms(samples_, maxTerms_).value_or(std::vector<Term>{}))
    rule.terms.push_back(textOf(matrix_.project, term));
  return rule;
}

const Rule& RuleFinder::ruleFor(const Indices& variants) {
  std::vector<bool> selected(within_.size());
  for (size_t i = 0; i < within_.size(); ++i)
    selected[i] = std::binary_search(variants.begin(), variants.end(), within_[i]);
  return ruleFor(selected);
}

const Rule& RuleFinder::ruleFor(size_t row, Topic topic) {
  static const Rule none;
  if (!countAbout(matrix_.rows[row], topic)) return none;
  std::vector<bool> selected(within_.size());
  for (size_t i = 0; i < within_.size(); ++i) selected[i] = isAbout(topic, matrix_.at(row, within_[i]));
  return ruleFor(selected);
}

std::vector<SharedRule> RuleFinder::survey(size_t limit, size_t& leftOut, const StopFlag& stop) {
  constexpr std::array<std::pair<Topic, Mark>, 4> order{{{Topic::Fails, Mark::Fails},
                                                         {Topic::Unknown, Mark::Unknown},
                                                         {Topic::Vacuous, Mark::Vacuous},
                                                         {Topic::Unreachable, Mark::Unreachable}}};
  std::vector<SharedRule> shared;
  std::map<std::pair<const Rule*, Mark>, size_t> places;
  size_t listed = leftOut = 0;
  for (const auto& [topic, usual] : order) {
    for (uint32_t row = 0; row < matrix_.rows.size(); ++row) {
      if (stop) throw Interrupted();
      const size_t count = countAbout(matrix_.rows[row], topic);
      leftOut += count && listed == limit;
      if (!count || listed == limit) continue;
      const Rule& rule = ruleFor(row, topic);
      if (!rule.variants) continue;
      Mark mark = usual;
      for (const Mark special : {Mark::Expected, Mark::Error, Mark::Pending})
        if (isAbout(topic, special) && matrix_.rows[row].counts[static_cast<size_t>(special)] == count) mark = special;
      const auto [place, isNew] = places.try_emplace({&rule, mark}, shared.size());
      if (isNew) shared.push_back({{}, mark, rule});
      shared[place->second].rows.push_back(row);
      ++listed;
    }
  }
  return shared;
}

Explanation RuleFinder::explain(size_t row) {
  Explanation explanation;
  for (size_t topic = 0; topic < explanation.size(); ++topic)
    explanation[topic] = ruleFor(row, static_cast<Topic>(topic));
  return explanation;
}

std::string verbOf(Topic topic) {
  if (topic == Topic::Unknown) return "is undecided";
  return (topic == Topic::Fails ? "" : "is ") + std::string(topicNames[static_cast<size_t>(topic)]);
}

std::string sentenceOf(const Rule& rule, Topic topic) {
  const std::string verb = verbOf(topic);
  if (rule.terms.empty()) return verb + " in " + counted(rule.variants, "variant") + ", by no short rule";
  return verb + (rule.terms[0] == "true" ? " in every variant" : " when " + rule.text());
}

}  // namespace cohort
