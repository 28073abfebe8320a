#include "core/space/sby_text.hpp"

#include <algorithm>
#include <regex>
#include <set>
#include <utility>

#include "core/base/files.hpp"
#include "core/base/process.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr size_t maxNameLength = 200;
constexpr size_t maxTasks = 10'000;

/// Gives a block the names that SymbiYosys documents for it.
constexpr const char* pythonHost = R"(import os, re, sys
with open(sys.argv[2], "w") as lines, open(sys.argv[1]) as block:
    exec(block.read(), dict(os=os, re=re, sys=sys, task=sys.argv[3] or None, tags=set(sys.argv[4:]),
                            output=lambda line: print(line, file=lines)))
)";

bool isPattern(std::string_view name) { return name.find_first_of("(?*.[]|)") != std::string_view::npos; }

class Selector {
 public:
  Selector(const std::string& path, const std::optional<std::string>& task, bool allowPython)
      : position_{path}, task_(task), allowPython_(allowPython) {}

  SbyText run(std::string_view content) {
    for (const std::string_view line : split(content, '\n')) {
      ++position_.line;
      take(line);
    }
    if (python_) throw InputError(position_, "--pycode-end-- is missing");
    return std::move(text_);
  }

 private:
  void take(std::string_view line) {
    if (python_ && trim(line) == "--pycode-end--") return runPython(*std::exchange(python_, std::nullopt));
    if (python_) return void(python_->append(line) += '\n');
    if (trim(line) == "--pycode-begin--") {
      if (!allowPython_) throw InputError(position_, "this file has Python in it; if you trust it, add --allow-python");
      python_.emplace();
      return;
    }
    if (line.starts_with('[')) inTasks_ = trim(line) == "[tasks]";
    if (block_ != Block::None && trim(line) == "--") {
      block_ = Block::None;
    } else if (inTasks_) {
      if (!line.starts_with('[')) declare(line.substr(0, line.find('#')));
    } else if (applies(line) && block_ != Block::Skipped) {
      text_.lines.push_back({std::string(line), position_.line});
    }
  }

  /// Takes `tag:` or `~tag:` off the line. Alone on a line, it opens a block.
  bool applies(std::string_view& line) {
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos || known_.empty()) return true;
    const bool negated = line.starts_with('~');
    const std::string tag(line.substr(negated, colon - negated));
    if (!known_.contains(tag)) {
      if (isIdentifier(tag) && words(line)[0].ends_with(':'))
        throw InputError(position_, "there is no task or tag '" + tag + "'");
      return true;
    }
    const bool matches = active_.contains(tag) != negated;
    line = trim(line.substr(colon + 1));
    if (line.empty()) block_ = matches ? Block::Taken : Block::Skipped;
    return matches && !line.empty();
  }

  [[nodiscard]] bool matches(std::string_view pattern, const std::string& name) const {
    try {
      return isPattern(pattern) ? std::regex_match(name, std::regex(pattern.begin(), pattern.end())) : pattern == name;
    } catch (const std::regex_error&) {
      throw InputError(position_, "'" + std::string(pattern) + "' is not a regular expression");
    }
  }

  /// `task tag tag`, or `task task : tag tag`.
  void declare(std::string_view line) {
    const size_t colon = line.find(':');
    std::vector<std::string_view> names = words(line.substr(0, colon));
    if (names.empty()) return;
    std::vector<std::string_view> tags =
        colon == std::string_view::npos ? std::vector(names.begin() + 1, names.end()) : words(line.substr(colon + 1));
    if (colon == std::string_view::npos) names.resize(1);
    if (text_.tasks.size() > maxTasks ||
        std::ranges::max(words(line), {}, &std::string_view::size).size() > maxNameLength)
      throw InputError(position_, "there may be 10,000 tasks, with names of 200 characters");
    std::erase(tags, "default");
    for (const std::string_view tag : tags)
      if (!isPattern(tag)) known_.emplace(tag);
    for (const std::string_view name : names) {
      if (!isPattern(name)) known_.emplace(name);
      if (!isPattern(name) && !std::ranges::count(text_.tasks, name)) text_.tasks.emplace_back(name);
      if (!task_ || !matches(name, *task_)) continue;
      active_.insert(*task_);
      for (const std::string_view tag : tags)
        for (const std::string& candidate : known_)
          if (matches(tag, candidate)) active_.insert(candidate);
    }
  }

  void runPython(const std::string& code) {
    const auto python = findProgram("python3");
    if (!python) throw InputError(position_, "python3 was not found");
    const TemporaryFolder folder;
    writeFile(folder.file("block.py"), code);
    std::vector<std::string> command{*python,           "-c", pythonHost, folder.file("block.py"), folder.file("lines"),
                                     task_.value_or("")};
    command.insert(command.end(), active_.begin(), active_.end());
    const ProcessResult result = runProcess(command, folderOf(position_.file));
    if (result.status != 0)
      throw InputError(position_,
                       "the Python that ends here failed: " + std::string(split(trim(result.output), '\n').back()));
    const std::string lines = readText(folder.file("lines"));
    for (const std::string_view line : split(lines, '\n')) take(line);
  }

  enum class Block : uint8_t { None, Taken, Skipped };

  SourcePosition position_;
  const std::optional<std::string>& task_;
  bool allowPython_;
  SbyText text_;
  std::set<std::string> known_;
  std::set<std::string> active_;
  std::optional<std::string> python_;
  bool inTasks_ = false;
  Block block_ = Block::None;
};

}  // namespace

SbyText selectSbyTask(const std::string& path, std::string_view content, const std::optional<std::string>& task,
                      bool allowPython) {
  return Selector(path, task, allowPython).run(content);
}

}  // namespace cohort
