#include "core/space/json_editor.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace cohort {
namespace {

constexpr const char* blanks = " \t\r\n";

std::string asJson(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

size_t JsonEditor::Container::indexOf(const std::string& name) const {
  return std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) { return entry.name == name; }) -
         entries.begin();
}

/// Past a string, a comment, a word or a sign.
size_t JsonEditor::skipToken(size_t at) const {
  size_t end = at + 1;
  if (text_.at(at) == '"') {
    while (text_.at(end) != '"') end += text_[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  if (text_.compare(at, 2, "//") == 0) end = text_.find('\n', at);
  if (text_.compare(at, 2, "/*") == 0) end = std::min(text_.find("*/", at + 2), text_.size()) + 2;
  if (std::string_view("{}[],:/ \t\r\n").find(text_[at]) == std::string_view::npos)
    end = text_.find_first_of(",]}/ \t\r\n", at);
  return std::min(end, text_.size());
}

size_t JsonEditor::skipBlanks(size_t at) const {
  while (text_.at(at = text_.find_first_not_of(blanks, at)) == '/') at = skipToken(at);
  return at;
}

size_t JsonEditor::skipValue(size_t at) const {
  int depth = 0;
  do {
    at = skipBlanks(at);
    depth += (text_[at] == '{' || text_[at] == '[') - (text_[at] == '}' || text_[at] == ']');
    at = skipToken(at);
  } while (depth > 0);
  return at;
}

std::string JsonEditor::indentAt(size_t at) const {
  const size_t start = text_.rfind('\n', at) + 1;
  return text_.substr(start, text_.find_first_not_of(" \t", start) - start);
}

/// Ready to stand before another token.
std::string JsonEditor::commentsIn(size_t begin, size_t end) const {
  std::string comments;
  for (size_t at = begin; at < end; at = skipToken(at))
    if (text_[at] == '/')
      comments += text_.substr(at, skipToken(at) - at) + (text_[at + 1] == '/' ? "\n" + indentAt(begin) : " ");
  return comments;
}

JsonEditor::Container JsonEditor::containerAt(size_t open) const {
  Container container{open, skipBlanks(open + 1)};
  for (size_t& at = container.close; text_[at] != '}' && text_[at] != ']';) {
    Entry& entry = container.entries.emplace_back(Entry{{}, at, at});
    if (text_[at] == '"') entry.name = nlohmann::json::parse(text_.substr(at, skipToken(at) - at)).get<std::string>();
    if (text_[open] == '{') entry.valueBegin = skipBlanks(skipBlanks(skipToken(at)) + 1);
    at = skipBlanks(entry.end = skipValue(entry.valueBegin));
    if (text_[at] != ',') continue;
    entry.comma = at;
    at = skipBlanks(at + 1);
  }
  return container;
}

std::optional<JsonEditor::Container> JsonEditor::find(const Path& path) const {
  Container container = containerAt(skipBlanks(0));
  for (const std::string& key : path) {
    const size_t index = container.indexOf(key);
    if (index == container.entries.size()) return std::nullopt;
    container = containerAt(container.entries[index].valueBegin);
  }
  return container;
}

std::vector<std::string> JsonEditor::stringsAt(const Path& list) const {
  std::vector<std::string> strings;
  for (const Entry& entry : find(list).value_or(Container{}).entries) strings.push_back(entry.name);
  return strings;
}

void JsonEditor::replace(size_t begin, size_t end, const std::string& text) {
  text_.replace(begin, end - begin, commentsIn(begin, end) + text);
}

void JsonEditor::append(const Container& container, const std::string& entry) {
  const size_t place = text_.find_last_not_of(blanks, container.close - 1) + 1;
  const bool inLines = text_.find('\n', place) < container.close;
  const bool isFirst = container.entries.empty();
  const std::string indent = isFirst ? indentAt(container.close) + "  " : indentAt(container.entries.back().begin);
  text_.insert(place, (inLines ? "\n" + indent : isFirst ? "" : " ") + entry);
  if (!isFirst) text_.insert(container.entries.back().end, ",");
}

void JsonEditor::remove(const Container& container, size_t index) {
  const Entry& entry = container.entries[index];
  if (entry.comma) text_.erase(*entry.comma, text_[*entry.comma + 1] == ' ' && *entry.comma == entry.end ? 2 : 1);
  replace(entry.begin, entry.end, "");
  const size_t before = text_.find_last_not_of(" \t", entry.begin - 1);
  const size_t after = text_.find_first_not_of(" \t", entry.begin);
  if (text_[before] == '\n' && text_[after] == '\n') {
    text_.erase(before, after - before);
  } else if (text_[before] == ',' && !entry.comma && after == entry.begin) {
    text_.erase(before + 1, after - before - 1);
  }
  if (const auto comma = index && !entry.comma ? container.entries[index - 1].comma : std::nullopt)
    text_.erase(*comma, 1);
}

void JsonEditor::set(const Path& object, const std::string& key, const std::string& value) {
  const auto container = find(object);
  if (!container) return set({object.begin(), object.end() - 1}, object.back(), "{" + asJson(key) + ": " + value + "}");
  const size_t index = container->indexOf(key);
  if (index == container->entries.size()) return append(*container, asJson(key) + ": " + value);
  replace(container->entries[index].valueBegin, container->entries[index].end, value);
}

void JsonEditor::erase(const Path& object, const std::string& key) {
  if (const auto container = find(object); container && container->indexOf(key) < container->entries.size())
    remove(*container, container->indexOf(key));
}

void JsonEditor::setStrings(const Path& object, const std::string& key, const std::vector<std::string>& strings) {
  Path path = object;
  path.push_back(key);
  if (!find(path) && strings.empty()) return;
  if (!find(path)) set(object, key, "[]");
  // What is still wanted later stays beside its comments; anything else is overwritten or removed.
  for (size_t at = 0;;) {
    const Container list = find(path).value_or(Container{});
    const auto rest = strings.begin() + static_cast<ptrdiff_t>(at);
    if (at == list.entries.size() && rest == strings.end()) return;
    if (at == list.entries.size()) {
      append(list, asJson(strings[at++]));
    } else if (rest != strings.end() && list.entries[at].name == *rest) {
      ++at;
    } else if (std::find(rest, strings.end(), list.entries[at].name) != strings.end()) {
      const size_t begin = list.entries[at].begin;
      const bool startsLine = text_[text_.find_last_not_of(" \t", begin - 1)] == '\n';
      text_.insert(begin, asJson(strings[at++]) + (startsLine ? ",\n" + indentAt(begin) : ", "));
    } else if (rest == strings.end() || (list.indexOf(*rest) > at && list.indexOf(*rest) < list.entries.size())) {
      remove(list, at);
    } else {
      replace(list.entries[at].begin, list.entries[at].end, asJson(*rest));
      ++at;
    }
  }
}

}  // namespace cohort
