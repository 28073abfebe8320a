#include "core/rtl/preprocessor.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "core/base/files.hpp"
#include "core/rtl/statements.hpp"

namespace cohort {

const std::string& FileSnapshot::text(const std::string& path) {
  const auto found = files_.find(path);
  return found != files_.end() ? found->second : files_[path] = readText(path);
}

bool FileSnapshot::has(const std::string& path) const { return files_.contains(path) || isFile(path); }

namespace {

constexpr size_t maxSteps = 20'000'000;
constexpr size_t maxPending = 4'000'000;
constexpr size_t maxIncludes = 20'000;

struct Macro {
  struct Parameter {
    std::string name;
    std::optional<Tokens> fallback;
  };
  bool takesArguments = false;
  std::vector<Parameter> parameters;
  Tokens body;
};

class Preprocessor {
 public:
  Preprocessor(FileSnapshot& snapshot, const std::vector<std::string>& includeFolders, Defines defines)
      : snapshot_(snapshot), includeFolders_(includeFolders) {
    defines.insert({{"FORMAL", "1"}, {"YOSYS", "1"}});
    for (const auto& [name, value] : defines) macros_[name].body = tokenize(value, "the macro " + name);
  }

  Preprocessed run(const std::vector<std::string>& sources, const FileDefines& fileDefines,
                   const std::vector<Addition>& additions) {
    for (const std::string& source : sources) {
      std::map<std::string, std::optional<Macro>> swapped;
      if (const auto own = fileDefines.find(source); own != fileDefines.end())
        for (const auto& [name, value] : own->second)
          swapped[name] = value ? std::optional(Macro{.body = tokenize(*value, "the macro " + name)}) : std::nullopt;
      swapMacros(swapped);
      open(source);
      drainInto(out_.tokens);
      swapMacros(swapped);
    }
    for (const auto& [text, position] : additions) {
      out_.files.push_back(position.file);
      Tokens tokens;
      appendAt(tokens, tokenize(text, position.text()),
               {.file = static_cast<uint32_t>(out_.files.size() - 1), .line = position.line});
      push(tokens);
      const size_t first = out_.additions.size();
      drainInto(out_.additions);
      if (afterDeclaration(out_.additions, first) != out_.additions.size() || out_.additions.back() != ";" ||
          std::ranges::count(TokenSpan(out_.additions).subspan(first), "(", &Token::text) !=
              std::ranges::count(TokenSpan(out_.additions).subspan(first), ")", &Token::text))
        throw InputError(position, "this is not one expression; do its brackets match?");
    }
    return std::move(out_);
  }

 private:
  struct Condition {
    bool active;
    bool decided;
    SourcePosition position;
  };

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(out_.position(current_), cause); }
  [[nodiscard]] bool active() const { return conditions_.empty() || conditions_.back().active; }
  void push(const Tokens& tokens) { pending_.insert(pending_.end(), tokens.rbegin(), tokens.rend()); }
  Token take() {
    if (pending_.empty()) fail("the file ends in the middle of " + current_.text);
    Token token = std::move(pending_.back());
    pending_.pop_back();
    return token;
  }
  Tokens restOfLine() {
    Tokens line;
    while (!pending_.empty() && !pending_.back().startsLine) line.push_back(take());
    return line;
  }
  void open(const std::string& path) {
    out_.files.push_back(path);
    push(tokenize(snapshot_.text(path), path, static_cast<uint32_t>(out_.files.size() - 1)));
  }

  void swapMacros(std::map<std::string, std::optional<Macro>>& others) {
    for (auto& [name, other] : others) {
      auto current = macros_.extract(name);
      if (other) macros_[name] = std::move(*other);
      other = current ? std::optional(std::move(current.mapped())) : std::nullopt;
    }
  }
  void drainInto(Tokens& tokens) {
    for (size_t steps = 0; !pending_.empty(); ++steps) {
      current_ = take();
      if (steps > maxSteps || pending_.size() > maxPending) fail("macros or includes expand without end");
      if (current_.kind == TokenKind::Directive) {
        obey(current_.text.substr(1));
      } else if (active()) {
        tokens.push_back(current_);
      }
    }
    if (!conditions_.empty()) throw InputError(conditions_.back().position, "`endif is missing");
  }

  void obey(const std::string& name) {
    static const std::set<std::string> ignoredLines{"timescale", "pragma", "line", "begin_keywords"};
    static const std::set<std::string> ignoredWords{"resetall", "celldefine", "endcelldefine", "end_keywords"};
    if (name == "ifdef" || name == "ifndef") {
      const bool taken = macros_.contains(take().text) == (name == "ifdef");
      conditions_.push_back({active() && taken, !active() || taken, out_.position(current_)});
    } else if (name == "elsif" || name == "else" || name == "endif") {
      if (conditions_.empty()) fail("`" + name + " without `ifdef");
      if (name == "endif") return conditions_.pop_back();
      Condition& condition = conditions_.back();
      condition.active = (name == "else" || macros_.contains(take().text)) && !condition.decided;
      condition.decided |= condition.active;
    } else if (name == "define") {
      define(restOfLine());
    } else if (!active() || ignoredWords.contains(name)) {
      return;
    } else if (ignoredLines.contains(name)) {
      restOfLine();
    } else if (name == "default_nettype") {
      out_.tokens.push_back(current_);
    } else if (name == "undef") {
      macros_.erase(take().text);
    } else if (name == "include") {
      include();
    } else if (name == "__LINE__" || name == "__FILE__") {
      substitute(tokenize(
          name == "__LINE__" ? std::to_string(current_.line) : '"' + stemOf(out_.files[current_.file]) + '"', {}));
    } else {
      expand(name);
    }
  }

  void include() {
    Token name = take();
    if (name.kind == TokenKind::Directive) {
      expand(name.text.substr(1));
      name = take();
    }
    if (name.kind != TokenKind::String) fail("`include needs a file name in quotes");
    if (out_.files.size() > maxIncludes) fail("files include each other without end");
    std::vector<std::string> folders{folderOf(out_.files[current_.file])};
    folders.insert(folders.end(), includeFolders_.begin(), includeFolders_.end());
    for (const std::string& folder : folders)
      if (const std::string path = resolvePath(folder, name.text.substr(1, name.text.size() - 2)); snapshot_.has(path))
        return open(path);
    fail("cannot find the included file " + name.text);
  }

  void define(const Tokens& line) {
    if (!active()) return;
    if (line.empty() || line[0].kind != TokenKind::Name) fail("`define needs a name");
    Macro macro{line.size() > 1 && line[1] == "(" && !line[1].spaced};
    const size_t body = macro.takesArguments ? afterBrackets(line, 1) : 1;
    for (const Tokens& part : splitAtCommas(insideBrackets(TokenSpan(line).first(body), 1))) {
      if (part.empty()) continue;
      macro.parameters.push_back({part[0].text});
      if (part.size() > 1) macro.parameters.back().fallback.emplace(part.begin() + 2, part.end());
    }
    macro.body.assign(line.begin() + static_cast<ptrdiff_t>(body), line.end());
    macros_[line[0].text] = std::move(macro);
  }

  std::map<std::string, Tokens> takeArguments(const Macro& macro) {
    Tokens call{take()};
    if (call[0] != "(") fail(current_.text + " needs arguments");
    for (int depth = 1; depth > 0; depth += (call.back() == "(") - (call.back() == ")")) call.push_back(take());
    const std::vector<Tokens> given = splitAtCommas(TokenSpan(call).subspan(1, call.size() - 2));
    if (given.size() > std::max<size_t>(macro.parameters.size(), 1)) fail(current_.text + " has too many arguments");
    std::map<std::string, Tokens> values;
    for (size_t i = 0; i < macro.parameters.size(); ++i) {
      const auto& [name, fallback] = macro.parameters[i];
      if (i >= given.size() && !fallback) fail(current_.text + " has too few arguments");
      values[name] = i < given.size() && !given[i].empty() ? given[i] : fallback.value_or(Tokens{});
    }
    return values;
  }

  void expand(const std::string& name) {
    const auto found = macros_.find(name);
    if (found == macros_.end()) fail("the macro `" + name + " is not defined");
    std::map<std::string, Tokens> values;
    if (found->second.takesArguments) values = takeArguments(found->second);
    // Pasting and quoting work on text, so the body is put together as text and split again.
    std::string text;
    bool pasting = false;
    for (const Token& token : found->second.body) {
      if (token.spaced && !pasting && token != "``") text += ' ';
      pasting = token == "``";
      if (const auto value = values.find(token.text); value != values.end()) {
        for (const Token& part : value->second)
          text += (part.spaced && &part != value->second.data() ? " " : "") + part.text;
      } else if (!pasting) {
        text += token == "`\"" ? "\"" : token.text;
      }
    }
    substitute(tokenize(text, out_.position(current_).text()));
  }

  void substitute(Tokens tokens) {
    for (Token& token : tokens) token = {token.text, token.kind, token.spaced, false, current_.file, current_.line};
    if (!tokens.empty()) tokens[0].spaced = current_.spaced;
    if (tokens.empty() && !pending_.empty()) pending_.back().spaced |= current_.spaced;
    push(tokens);
  }

  FileSnapshot& snapshot_;
  const std::vector<std::string>& includeFolders_;
  std::map<std::string, Macro> macros_;
  std::vector<Condition> conditions_;
  Tokens pending_;  // in reverse
  Token current_;
  Preprocessed out_;
};

}  // namespace

Preprocessed preprocess(FileSnapshot& snapshot, const std::vector<std::string>& sources,
                        const std::vector<std::string>& includeFolders, const Defines& defines,
                        const FileDefines& fileDefines, const std::vector<Addition>& additions) {
  return Preprocessor(snapshot, includeFolders, defines).run(sources, fileDefines, additions);
}

}  // namespace cohort
