#pragma once
#include <optional>
#include <string>
#include <vector>

namespace cohort {

/// Changes single entries of a JSON text that may have comments. Every comment stays, and so does the layout of
/// whatever is not changed. The text must be valid, and an object.
class JsonEditor {
 public:
  /// The keys that lead from the root to an object or a list.
  using Path = std::vector<std::string>;

  explicit JsonEditor(std::string text) : text_(std::move(text)) {}
  [[nodiscard]] const std::string& text() const { return text_; }

  /// Empty if there is no such list.
  [[nodiscard]] std::vector<std::string> stringsAt(const Path& list) const;

  /// `value` is JSON. Objects along the path are added if they are missing.
  void set(const Path& object, const std::string& key, const std::string& value);
  void erase(const Path& object, const std::string& key);
  /// Makes a member a list of these strings.
  void setStrings(const Path& object, const std::string& key, const std::vector<std::string>& strings);

 private:
  struct Entry {
    std::string name;  // a member's key, or an element's text if it is a string
    size_t begin = 0;
    size_t valueBegin = 0;
    size_t end = 0;
    std::optional<size_t> comma;
  };
  struct Container {
    size_t open = 0;
    size_t close = 0;
    std::vector<Entry> entries;

    /// The number of entries if there is none.
    [[nodiscard]] size_t indexOf(const std::string& name) const;
  };

  [[nodiscard]] size_t skipBlanks(size_t at) const;
  [[nodiscard]] size_t skipToken(size_t at) const;
  [[nodiscard]] size_t skipValue(size_t at) const;
  [[nodiscard]] std::string commentsIn(size_t begin, size_t end) const;
  [[nodiscard]] std::string indentAt(size_t at) const;
  [[nodiscard]] Container containerAt(size_t open) const;
  [[nodiscard]] std::optional<Container> find(const Path& path) const;
  void replace(size_t begin, size_t end, const std::string& text);
  void append(const Container& container, const std::string& entry);
  void remove(const Container& container, size_t index);

  std::string text_;
};

}  // namespace cohort
