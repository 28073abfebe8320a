#include "core/rtl/design_source.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "core/base/bytes.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/rtl/statements.hpp"

namespace cohort {
namespace {

bool startsModule(const Token& token) { return token == "module" || token == "interface"; }

}  // namespace

std::string quoted(std::string_view text) {
  return '"' + replaceAll(replaceAll(replaceAll(std::string(text), "\\", "\\\\"), "\"", "\\\""), "\n", "\\n") + '"';
}

DesignSource::DesignSource(Preprocessed source, FileSnapshot& snapshot, const std::string& folder,
                           SourceOptions options)
    : source_(std::move(source)), options_(std::move(options)) {
  screen(snapshot, folder);
  rewrite();
}

DesignSource::DesignSource(const DesignSource& original, Reader reader)
    : source_(original.source_), options_(original.options_), reader_(reader), dataFiles_(original.dataFiles_) {
  rewrite();
}

const DesignSource& DesignSource::forSlang() const {
  std::call_once(madeForSlang_, [&] { forSlang_.reset(new DesignSource(*this, Reader::Slang)); });
  return *forSlang_;
}

void DesignSource::rewrite() {
  const Tokens& tokens = source_.tokens;
  Tokens none;
  SvaDeclarations shared(none, source_, nullptr);
  std::vector<std::pair<Tokens, std::string>> pieces;  // what comes before a module, and its name
  for (size_t at = 0; at < tokens.size();) {
    const auto start = std::find_if(tokens.begin() + at, tokens.end(), startsModule);
    auto& [before, name] = pieces.emplace_back(Tokens(tokens.begin() + at, start), "");
    outside_.insert(outside_.end(), before.begin(), before.end());
    shared.addShared(before);
    if (start == tokens.end()) break;
    const auto end = std::find(start, tokens.end(), "end" + start->text);
    if (end == tokens.end()) throw InputError(source_.position(*start), "end" + start->text + " is missing");
    at = afterEndLabel(tokens, end + 1 - tokens.begin());
    name = start[isAny(start[1], {"automatic", "static"}) ? 2 : 1].text;
    if (!modules_.try_emplace(name, ModuleSource{{start, end + 1}}).second)
      throw InputError(source_.position(*start), "the module " + name + " is defined twice");
  }
  for (const std::string& name : options_.freedModules) hollowOut(tokensOf(name));
  if (!source_.additions.empty()) {
    Tokens& top = tokensOf(options_.top.empty() ? soleRoot() : options_.top);
    top.insert(top.end() - 1, source_.additions.begin(), source_.additions.end());
  }
  for (auto& piece : pieces) moveBindsByPath(piece.first);
  std::map<std::string, std::string> claims;
  for (auto& [before, name] : pieces) {
    if (std::ranges::count(options_.freedModules, name))
      for (Token& token : before) token.text += token == "blackbox" || token == "whitebox" ? "_ignored" : "";
    emit(before);
    if (name.empty()) continue;
    Tokens& own = modules_.at(name).tokens;
    for (auto& [number, site] : markAssertions(own, name, source_, shared, reader_)) {
      claims[name] += site.text + "\n";
      if (!sites_.try_emplace(number, std::move(site)).second) throw InternalError("two assertions have one number");
    }
    if (reader_ == Reader::Slang) expandSystemFunctions(own, source_);
    emit(own);
  }
  computeKeys(claims);
}

/// Under Cohort's wrapper no path starts at the top module, so `bind top.u` goes into that module as `bind u`.
void DesignSource::moveBindsByPath(Tokens& outside) {
  for (size_t at = 0; at + 3 < outside.size();) {
    if (outside[at] != "bind" || outside[at + 2] != "." || !modules_.contains(outside[at + 1].text)) {
      ++at;
      continue;
    }
    const auto first = outside.begin() + at;
    const auto end = outside.begin() + afterDeclaration(outside, at);
    Tokens bind{*first};
    appendAt(bind, TokenSpan(first + 3, std::max(first + 3, end)), *first);
    Tokens& target = tokensOf(first[1].text);
    target.insert(target.end() - 1, bind.begin(), bind.end());
    outside.erase(first, end);
  }
}

void DesignSource::screen(FileSnapshot& snapshot, const std::string& folder) {
  Tokens& tokens = source_.tokens;
  readsDataFiles_ =
      std::any_of(tokens.begin(), tokens.end(), [](const Token& t) { return t.text.starts_with("$readmem"); });
  static const std::map<std::string_view, std::string_view> refused{
      {"endchecker", "checker blocks are not supported; use a module"},
      {"endprogram", "program blocks are not supported"},
      {"force", "force is not supported"},
      {"$allconst", "$allconst is not supported"},
      {"$allseq", "$allseq is not supported"}};
  for (size_t at = 0; at < tokens.size(); ++at) {
    Token& token = tokens[at];
    if (const auto found = refused.find(token.text); found != refused.end())
      throw InputError(source_.position(token), std::string(found->second));
    if (token == "iff" && at > 0 && tokens[at - 1] != "disable")
      throw InputError(source_.position(token), "iff is only supported in 'disable iff'");
    if (token == "bind" && !needsSlang_) needsSlang_ = source_.position(token);
    hasDataTypes_ |= isAny(token, {"package", "typedef", "struct", "enum", "interface", "type"});
    needsReadVerilog_ |= isAny(token, {"$anyseq", "$anyconst", "$global_clock", "rand"});
    // These let synthesis differ from simulation; without them the first matching arm wins, as the language says.
    if (token == "parallel_case" || token == "full_case") token.text += "_ignored";
    const bool qualifies =
        at + 1 < tokens.size() && (tokens[at + 1].text.starts_with("case") || tokens[at + 1] == "if");
    if (qualifies && (token == "unique" || token == "unique0" || token == "priority")) token.text.clear();
    if (token.kind != TokenKind::String || !readsDataFiles_) continue;
    // Yosys runs in an empty folder, so it can only open the data files that are found, and hashed, here.
    for (const std::string& base : {folderOf(source_.files[token.file]), folder}) {
      const std::string path = resolvePath(base, token.text.substr(1, token.text.size() - 2));
      if (std::error_code absent; std::filesystem::is_other(path, absent))
        throw InputError(source_.position(token), path + " is a device or a pipe, not a data file");
      if (!isFile(path)) continue;
      dataFiles_ += keyOf(snapshot.text(path)).hex();
      token.text = cohort::quoted(std::filesystem::absolute(path).string());
      break;
    }
  }
  std::erase_if(tokens, [](const Token& token) { return token.text.empty(); });
}

void DesignSource::emit(const Tokens& tokens) {
  for (const Token& token : tokens) {
    if (origins_.empty() || (token.spaced && origins_.back() != std::pair(token.file, token.line))) {
      text_ += origins_.empty() ? "" : "\n";
      origins_.emplace_back(token.file, token.line);
    }
    text_ += (token.spaced ? " " : "") + token.text + (token.text[0] == '\\' ? " " : "");
  }
}

void DesignSource::computeKeys(const std::map<std::string, std::string>& claims) {
  ByteWriter shared;
  shared.text(dataFiles_).text(textOf(outside_));
  for (const std::string& name : options_.freedModules) shared.text(name);
  for (const auto& [name, module] : modules_)
    if (module.tokens[0] == "interface") shared.text(textOf(module.tokens));
  const Key sharedKey = shared.digest();
  ByteWriter whole;
  whole.key(sharedKey);
  for (auto& [name, module] : modules_) {
    ByteWriter own;
    own.key(sharedKey).text(textOf(module.tokens)).text(claims.contains(name) ? claims.at(name) : "");
    std::set<std::string_view> children;
    for (const Token& token : module.tokens)
      if (const auto child = modules_.find(token.text); child != modules_.end() && children.insert(token.text).second)
        own.text(interfaceOf(child->second.tokens));
    whole.key(module.key = own.digest());
  }
  // Not the folder: a design is the same from any working directory.
  for (const auto& [number, site] : sites_)
    whole.text(site.label).text(stemOf(site.position.file)).number(site.position.line);
  key_ = whole.digest();
}

SourcePosition DesignSource::origin(size_t line) const {
  if (line == 0 || origins_.empty()) return {};
  const auto [file, original] = origins_[std::min(line, origins_.size()) - 1];
  return {source_.files[file], original};
}

const ModuleSource& DesignSource::module(const std::string& name) const {
  if (!modules_.contains(name)) refuseUnknown(name);
  return modules_.at(name);
}

Tokens& DesignSource::tokensOf(const std::string& name) {
  if (!modules_.contains(name)) refuseUnknown(name);
  return modules_.at(name).tokens;
}

void DesignSource::refuseUnknown(const std::string& name) const {
  std::vector<std::string> names;
  names.reserve(modules_.size());
  for (const auto& entry : modules_) names.push_back(entry.first);
  throw InputError("the sources have no module '" + name + "'" + suggestion(name, names));
}

SourcePosition DesignSource::locate(const std::string& moduleName, std::string_view name) const {
  const Tokens& tokens = module(moduleName).tokens;
  name = name.substr(name.rfind('.') + 1);
  const auto found = std::find(tokens.begin(), tokens.end(), name.substr(0, name.find('[')));
  return found != tokens.end() ? source_.position(*found)
                               : mention(name.substr(0, name.find('['))).value_or(source_.position(tokens[0]));
}

std::optional<SourcePosition> DesignSource::mention(std::string_view name) const {
  for (const auto& [moduleName, module] : modules_)
    if (const auto found = std::find(module.tokens.begin(), module.tokens.end(), name); found != module.tokens.end())
      return source_.position(*found);
  return std::nullopt;
}

std::vector<DeclaredParameter> DesignSource::parameters(const std::string& moduleName) const {
  return declaredParameters(module(moduleName).tokens);
}

std::optional<std::string> DesignSource::enumerator(std::string_view name) const {
  std::vector<std::string> found;
  std::string package;
  bool inEnum = false;
  for (size_t at = 1; at < outside_.size(); ++at) {
    if (outside_[at - 1] == "package") package = outside_[at].text + "::";
    if (outside_[at] == "endpackage") package.clear();
    inEnum = outside_[at] == "enum" || (inEnum && outside_[at] != ";");
    if (inEnum && outside_[at] == name && isAny(outside_[at - 1], {"{", ","}))
      found.push_back(package + outside_[at].text);
  }
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

std::string DesignSource::soleRoot() const {
  std::set<std::string_view> mentioned;
  for (const auto& [name, module] : modules_)
    for (const Token& token : module.tokens)
      if (token != name) mentioned.insert(token.text);
  for (size_t at = 0; at < outside_.size(); ++at)
    for (size_t bound = at + 2, end = outside_[at] == "bind" ? afterDeclaration(outside_, at) : 0; bound < end; ++bound)
      mentioned.insert(outside_[bound].text);
  std::vector<std::string> roots;
  for (const auto& [name, module] : modules_)
    if (!mentioned.contains(name) && module.tokens[0] == "module") roots.push_back(name);
  if (roots.size() == 1) return roots[0];
  throw InputError(roots.empty() ? "the sources have no top module"
                                 : "name the top module with --top: one of " + join(roots, ", "));
}

}  // namespace cohort
